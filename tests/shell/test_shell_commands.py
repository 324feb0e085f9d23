"""Which commands count as a commit or a push, in each shell's language."""

import json
import subprocess
from base64 import b64encode

import pytest
from flow_helpers import FLOW

from graphkeep.shell import effects_of

THEIRS = "human_only: [git commit, git push]\nnodes: {work: {step: Work., next: end}}"
HELD = "nodes: {agree: {human: Ready, opens: [git commit, git push], next: end}}"
COMMITS = """
    git merge --continue
    git merge --no-ff team -m done
    git merge --ff-only --no-ff team
    git merge -m --abort team
    GIT_EDITOR=true git rebase --continue
    git rebase --skip
    git rebase -i HEAD~3
    git cherry-pick --continue
    git am -n fix.patch
    git pull --rebase --no-commit
    git subtree add --prefix lib ../lib main
    git flow feature finish login
    npm version patch
    npm.cmd --prefix . version 1.2.3 -m 'Release %s'
    pnpm version minor
    yarn version --patch
    npx lerna@8 version --no-push
    npx standard-version
    uv run cz bump
    cz commit
    bump2version --commit patch
    cargo release patch -x --no-push
    jj commit -m done
    gt create -am done
    git town sync --no-push
"""
PUSHES = """
    git svn dcommit
    git subtree push --prefix a origin main
    git submodule foreach --recursive 'git push'
    gh pr create --fill
    gh -R a/b release create v1
    gh repo sync me/fork
    gh repo create x --source . --push
    glab mr create --fill
    jj git push
    gt submit --stack
    npx semantic-release
"""
BOTH = """
    gh pr merge 3 --squash
    gh api -X PUT repos/a/b/pulls/3/merge
    glab mr merge 3
    yarn lerna publish
    pnpm exec release-it --ci
    cargo release minor --execute
    ./mvnw -B clean release:prepare
    git-town ship
"""
NEITHER = """
    git merge --ff-only team
    git merge --no-commit --no-ff team
    git merge --squash team
    git merge --abort
    git rebase --abort
    git rebase --show-current-patch
    git pull --ff-only
    git -c pull.ff=only pull
    git cherry-pick -n abc
    git revert --no-commit HEAD
    git am --show-current-patch=diff
    git commit --dry-run
    git subtree split --prefix a
    git svn dcommit --dry-run
    gh pr create --head topic --title 'pr merge'
    gh pr view 3
    gh pr merge --help
    gh repo sync
    gh release create v1 --draft
    gh api repos/a/b/pulls/3/merge
    glab mr create --title x
    npm version
    npm version patch --no-git-tag-version
    npm view lerna version
    npm install -D release-it np
    yarn add release-it
    yarn --version
    lerna publish from-package
    lerna version --no-git-tag-version
    pip install bump2version
    bump2version patch
    cz check -m x
    cz bump --dry-run
    cargo release patch
    cargo build --release
    mvn release:prepare -DdryRun=true
    jj log
    jj git fetch
    gt log
"""


def actions(repo, command):
    return sorted(action.removeprefix("git ") for action in effects_of(command, repo.root).git)


def refusal(team, command):
    return team.hook("pre-tool", tool_name="Bash", tool_input={"command": command}).deny


@pytest.mark.parametrize(
    ("commands", "expected"), [(COMMITS, ["commit"]), (PUSHES, ["push"]), (BOTH, ["commit", "push"]), (NEITHER, [])]
)
def test_everyday_commands(repo, commands, expected):
    found = {command.strip(): actions(repo, command) for command in commands.strip().splitlines()}
    assert {command: given for command, given in found.items() if given != expected} == {}


@pytest.mark.parametrize(("flow", "status"), [(THEIRS, "is the user's here"), (HELD, "is held until agree")])
def test_a_refusal_names_a_form_that_passes(team, flow, status):
    team.use(flow).flow("start x")
    for command, instead in (
        ("git pull", "git pull --ff-only"),
        ("git revert HEAD", "git revert --no-commit"),
        ("npm version patch", "npm version --no-git-tag-version"),
        ("gh pr create", "gh pr create --head BRANCH"),
    ):
        assert status in refusal(team, command) and f"You may use `{instead}`" in refusal(team, command)
        assert not refusal(team, f"{instead} x")


@pytest.mark.parametrize("branch", ["behind", "apart"])
@pytest.mark.parametrize(
    "command", ["git merge main", "git merge --no-ff main", "git rebase main", "git pull --no-rebase", "git pull -r"]
)
def test_a_merge_counts_only_where_git_would_make_a_commit(repo, branch, command):
    repo.write({"a.txt": "a"}).commit()
    repo.git("switch", "--create", branch, "--track", "main")
    if branch == "apart":
        repo.write({"b.txt": "b"}).commit()
    repo.git("switch", "main")
    repo.write({"c.txt": "c"}).commit()
    for key, value in (("user.name", "A"), ("user.email", "a@example.com"), ("core.editor", "true")):
        repo.git("config", key, value)
    script, known = f"git switch {branch} && {command}", repo.git("rev-list", "--all")
    foreseen = actions(repo, script)
    subprocess.run(script, shell=True, cwd=repo.root, check=True, capture_output=True)
    assert foreseen == ([] if repo.git("rev-parse", "HEAD") in known else ["commit"])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("before", "made"),
    [
        ("git checkout -q behind", []),
        ("git switch -c new behind", []),
        ("git reset --hard behind", []),
        ("git switch behind && git checkout -- a.txt && git reset --hard && git checkout -b new", []),
        ("git checkout -b new", ["commit"]),
        ("git checkout behind -- a.txt", ["commit"]),
        ("git checkout behind a.txt", ["commit"]),
    ],
)
def test_a_merge_is_judged_from_where_the_commands_before_it_lead(repo, before, made):
    repo.write({"a.txt": "a"}).commit()
    repo.git("branch", "behind")
    repo.write({"a.txt": "b"}).commit()
    assert actions(repo, f"{before} && git merge behind") == made


def test_a_tools_settings_decide(repo):
    repo.write({".npmrc": "git-tag-version=false\r\n", ".yarnrc.yml": "nodeLinker: pnp", "setup.cfg": "commit = True"})
    assert [actions(repo, f"{tool} patch") for tool in ("npm version", "yarn version", "bumpversion")] == [
        [],
        [],
        ["commit"],
    ]


def test_an_alias_gets_its_arguments(repo):
    repo.write({"a.txt": ""}).commit()
    repo.git("config", "alias.m", "merge")
    assert [actions(repo, f"git m {option} other") for option in ("--ff-only", "--no-ff")] == [[], ["commit"]]


MAKEFILE = """\
GIT := git
.PHONY: all ship
all: test
test:
\ttmp=$$(mktemp -d); cd $$tmp && git commit -m fixture
tag: ; @$(GIT) commit -am "v$(VERSION)"
ship: test tag ## everything
\t-@git \\
\t  push
again:
\t$(MAKE) again ship
maybe:
\t@if [ -n "$(PUSH)" ]; then git push; fi
\t[ -z "$$CI" ] || git push
ifdef CI
\tgit push
endif
"""


def test_a_projects_script_counts_where_it_plainly_commits_or_pushes(repo):
    scripts = {"test": "jest", "ship": "npm test && npm run up", "up": "git push", "loop": "npm run loop"}
    scripts |= {"postversion": "git push --tags", "out": "./out.sh"}
    repo.write({"package.json": json.dumps({"scripts": scripts}), "Makefile": MAKEFILE, "src/a.js": ""})
    repo.write({"out.sh": "set -e\ngit push\n", "justfile": "ship version:\n    git push\n"})
    expected = {
        "npm run ship": ["push"],
        "cd src && yarn ship": ["push"],
        "pnpm out": ["push"],
        "npm version patch": ["commit", "push"],
        "just ship 1.0": ["push"],
        "make ship": ["commit", "push"],
        "make -C . again": ["commit", "push"],
        "make tag VERSION=1": ["commit"],
    }
    harmless = ["npm test", "npm run loop", "npm run up -- --dry-run", "npm version", "make", "make -n ship"]
    expected |= {command: [] for command in (*harmless, "make maybe", "./out.sh --check", "cat out.sh", "sh -n out.sh")}
    assert {command: actions(repo, command) for command in expected} == expected


REFUSED_ON_WINDOWS = [
    "& git.exe push",
    r'& "C:\Program Files\Git\cmd\git.exe" push origin',
    r"C:\Git\bin\git.exe commit -m 'it''s done'",
    "git `\r\n  push origin",
    r"Set-Location C:\work\; git push",
    "if ($LASTEXITCODE -eq 0) { git push } else { Write-Host no }",
    "$out = git push 2>&1",
    "$git = 'git'; & $git push",
    'git add -A; if ($?) { git commit -m "say `"done`"" }',
    'git add "a`nb"; git push',
    r'git add "docs\"; git push',
    f'Push-Location sub; Pop-Location; Clear-Content -LiteralPath "$PWD/{FLOW}"',
    "$env:GIT_EDITOR='true'; git merge --continue",
    "git commit -m @'\nit's done\n'@",
    'Write-Host "pushed: $(git push)"',
    "pwsh -NoProfile -Command git push",
    "powershell.exe -ExecutionPolicy Bypass -c \"& { & 'git' push }\"",
    'powershell "git push"',
    f"pwsh -EncodedCommand {b64encode('git push'.encode('utf-16-le')).decode()}",
    "cmd /c git push",
    'cmd.exe /d /C "cd /d . & call git.exe push"',
    'cmd //c "echo it\'s time && git push"',
    "Invoke-Expression 'git push'",
    "Start-Process -FilePath git -ArgumentList 'push','origin' -Wait",
    "& graphkeep.exe flow approve",
    f"Set-Content -Path {FLOW} -Value x",
    rf"'x' | Out-File -Encoding utf8 -FilePath:.\{FLOW}",
    rf"(Get-Content {FLOW}) -replace 'human','step' | Set-Content .\{FLOW}",
    r"Remove-Item -Recurse -Force .git\graphkeep",
    rf"Set-Location sub; Remove-Item ..\{FLOW}",
    f"Copy-Item other.yml -Destination {FLOW}",
    f"Rename-Item {FLOW} old.yml",
    f"Write-Output x > {FLOW}",
    f'[IO.File]::WriteAllText("{FLOW}", "x")',
    rf'cmd /c "del /q .\{FLOW}"',
]
ALLOWED_ON_WINDOWS = [
    "& git.exe status",
    "git push `\n  --dry-run",
    "Write-Host git push",
    '$text = "git push"',
    "Get-ChildItem # git push",
    "@'\ngit push\n'@ | Set-Content notes.md",
    "cat > run.ps1 <<'EOF'\n& git push\nEOF",
    "pwsh -Command \"Select-String 'git push' README.md\"",
    "pwsh -File run.ps1 'then git push'",
    "cmd /c echo git push",
    f"Get-Content {FLOW} | Select-Object -First 5 2>$null",
    f"Test-Path {FLOW}",
    f"Add-Content notes.md -Value {FLOW}",
    rf"Copy-Item {FLOW} ..\copy.yml",
    f"Remove-Item {FLOW} -WhatIf",
]


def test_powershell_and_cmd(team):
    team.use(THEIRS)
    assert [command for command in REFUSED_ON_WINDOWS if not refusal(team, command)] == []
    assert [command for command in ALLOWED_ON_WINDOWS if refusal(team, command)] == []


@pytest.mark.parametrize("command", ["mv test tests", "curl -sO localhost/a.py", "rubocop -a", "echo x | tee {a,b}.py"])
def test_what_only_looks_like_a_check_or_a_chore_may_edit_any_file(tmp_path, command):
    assert effects_of(command, tmp_path).may_edit_unnamed
