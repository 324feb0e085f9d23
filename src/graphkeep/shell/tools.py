"""The other programs that commit or push: git's extensions, forges' clients, release tools and MCP servers' tools."""

import re
from pathlib import Path
from typing import NamedTuple

from graphkeep.shell.model import GIT_ADD, GIT_COMMIT, GIT_PUSH, Cause, Effects, split_options
from graphkeep.worktree.contents import read_text

COMMIT, PUSH, BOTH = (GIT_COMMIT,), (GIT_PUSH,), (GIT_COMMIT, GIT_PUSH)
VALUE_OPTIONS = frozenset(
    """
    -R --repo --repository -C --prefix --cwd --dir --filter --workspace -m --message -b --branch --body --title
    --source -X --method --preid --config
    """.split()
)
DOES_NOTHING = r"--help|-h|--version|--dry-run(?:=true)?|--dry|--noop|-DdryRun(?:=true)?"


class ToolRule(NamedTuple):
    """Patterns for one command. `needs` and `unless` each match a whole option, or a line of one of `settings`."""

    command: str  # the program, spelled out, and its first operands
    actions: tuple[str, ...]
    unless: str = ""
    instead: str = ""  # what a refusal offers
    needs: str = ""
    settings: tuple[str, ...] = ()


NO_TAG = r"--no-git-tag-version|--git-tag-version=false"
BUMPVERSION = (".bumpversion.cfg", ".bumpversion.toml", "setup.cfg", "pyproject.toml")
LERNA = r"lerna (?:version|publish(?! from-))"
MAVEN = r"(?:mvn|mvnw)(?: \S+)* release:(?:prepare|branch|rollback)"
RULES = (
    ToolRule(r"git subtree (?:add|merge|pull)", COMMIT),
    ToolRule(r"git subtree(?: \S+)? push|git svn (?:dcommit|set-tree)|git p4 submit|git lfs push", PUSH),
    ToolRule(r"git svn rebase|git lfs migrate (?:import|export)|git absorb|git revise", COMMIT),
    ToolRule(r"git filter-repo", COMMIT, "--analyze"),
    ToolRule(r"git review", PUSH, r"-[dlsn]|--download|--list|--setup"),
    ToolRule(r"git flow \w+ finish", COMMIT),
    ToolRule(r"git flow \w+ publish", PUSH),
    ToolRule(r"git town (?:sync|ship|propose|compress|commit|merge|continue)", COMMIT),
    ToolRule(r"git town (?:sync|ship|propose|compress|continue)", PUSH, "--no-push", "--no-push"),
    ToolRule(r"gh pr (?:create|new)", PUSH, r"-H|--head(?:=.*)?", "--head BRANCH"),
    ToolRule(r"gh pr (?:merge|update-branch|revert)", BOTH, "--disable-auto"),
    # With no operand it fast-forwards the local repository.
    ToolRule(r"gh repo sync(?= \S)", PUSH),
    ToolRule(r"gh repo (?:create|new)", PUSH, needs="--push"),
    ToolRule(r"gh release (?:create|new)", PUSH, r"--verify-tag|--draft|-d", "--verify-tag"),
    ToolRule(r"gh api \S+/(?:merges?|contents/\S+)", BOTH, needs=r"(?:-X=?|--method=)(?i:PUT|POST|DELETE)"),
    ToolRule(r"glab mr (?:create|new)", PUSH, needs=r"--push|--fill|-f"),
    ToolRule(r"glab mr (?:merge|accept|rebase)", BOTH),
    ToolRule(r"glab (?:release create|stack sync)", PUSH),
    ToolRule(r"glab stack (?:save|amend)", COMMIT),
    ToolRule(r"jj (?:commit|ci|describe|desc|squash|split|rebase|absorb|duplicate|revert|backout)", COMMIT),
    ToolRule(r"jj (?:git push|gerrit upload)", PUSH),
    ToolRule(r"gt (?:create|c|modify|m|absorb|squash|restack|continue|commit \w+)", COMMIT),
    ToolRule(r"gt (?:sync|get)", COMMIT, "--no-restack", "--no-restack"),
    ToolRule(r"gt (?:(?:\w*stack |branch )?submit|s|ss|merge)", PUSH),
    ToolRule(r"sl (?:commit|ci|amend)|stg (?:new|refresh|commit)", COMMIT),
    ToolRule(r"sl (?:push|pr submit)|spr (?:update|diff|land|merge)|ghstack", PUSH),
    ToolRule(
        r"(?:npm|pnpm) version(?= \S)",
        COMMIT,
        rf"{NO_TAG}|git-tag-version *= *false|-w|-ws|--workspaces?(?:=.*)?",
        "--no-git-tag-version",
        settings=(".npmrc",),
    ),
    ToolRule(r"bun pm version(?= \S)", COMMIT, NO_TAG, "--no-git-tag-version"),
    # Since version 2, yarn leaves git alone.
    ToolRule(
        r"yarn version",
        COMMIT,
        rf'{NO_TAG}|version-git-tag false|(?:yarnPath|nodeLinker):.*|.*"yarn@[2-9].*',
        "--no-git-tag-version",
        settings=(".yarnrc", ".yarnrc.yml", "package.json"),
    ),
    ToolRule(LERNA, COMMIT, rf"{NO_TAG}|--canary", "--no-git-tag-version"),
    ToolRule(LERNA, PUSH, rf"{NO_TAG}|--canary|--no-push|--amend", "--no-push"),
    ToolRule(r"release-it", COMMIT, r"--no-git(?:\.commit)?|-d|--release-version|--changelog", "--no-git"),
    ToolRule(r"release-it", PUSH, r"--no-git(?:\.push)?|-d|--release-version|--changelog", "--no-git"),
    ToolRule(
        r"standard-version|commit-and-tag-version", COMMIT, r"--skip\.commit(?:=true)?", "--skip.commit --skip.tag"
    ),
    ToolRule(r"bumpp", COMMIT, "--no-commit", "--no-commit --no-tag --no-push"),
    ToolRule(r"bumpp", PUSH, "--no-push", "--no-push"),
    ToolRule(r"np", BOTH, "--preview", "--preview"),
    ToolRule(r"gh-pages|mkdocs gh-deploy|docusaurus deploy", BOTH),
    ToolRule(r"semantic-release$", PUSH, "-d", "--dry-run"),
    ToolRule(r"semantic-release version", COMMIT, r"--no-commit|--print.*", "--no-commit --no-tag"),
    ToolRule(r"semantic-release version", PUSH, r"--no-commit|--no-push|--print.*", "--no-push"),
    ToolRule(r"changeset version", COMMIT, needs=r'"commit": (?:true|["\[]).*', settings=(".changeset/config.json",)),
    ToolRule(r"cz$|cz (?:commit|c)|git cz|cog (?:commit|bump)|aicommits$|oco$|gitmoji commit", COMMIT),
    ToolRule(r"cz bump", COMMIT, r"--(?:version-)?files-only|--get-next", "--files-only"),
    ToolRule(
        r"(?:bumpversion|bump2version)(?= \S)|bump-my-version bump",
        COMMIT,
        "--no-commit|-n",
        "--no-commit --no-tag",
        r"--commit|commit *= *(?i:true)",
        BUMPVERSION,
    ),
    ToolRule(r"bumpver update", COMMIT, "--no-commit|-d", "--no-commit", r"--commit|commit *= *(?i:true)", BUMPVERSION),
    ToolRule(r"tbump(?= \d)", COMMIT, "--only-patch", "--only-patch"),
    ToolRule(r"tbump(?= \d)", PUSH, "--only-patch|--no-push", "--no-push"),
    ToolRule(r"cargo release(?! (?:version|replace|hook|publish|tag|push|owner))", COMMIT, needs="--execute|-x"),
    ToolRule(
        r"cargo release(?! (?:version|replace|hook|publish|tag|commit|owner))",
        PUSH,
        "--no-push",
        "--no-push",
        "--execute|-x",
    ),
    ToolRule(MAVEN, COMMIT, instead="-DdryRun=true"),
    ToolRule(MAVEN, PUSH, "-DpushChanges=false", "-DpushChanges=false"),
    ToolRule(
        r"(?:gradle|gradlew)(?: \S+)* :?release",
        BOTH,
        needs=r".*net\.researchgate\.release.*",
        settings=("build.gradle", "build.gradle.kts"),
    ),
    ToolRule(r"rake release", PUSH, needs=r".*bundler/gem_tasks.*", settings=("Rakefile",)),
    ToolRule(r"gem bump", COMMIT, "--no-commit|--pretend", "--no-commit"),
)
# Clients put the server's name before a tool's, each with a separator of its own.
MCP_TOOLS = {
    r"git[_-]add": (GIT_ADD,),
    r"git[_-](?:commit|cherry[_-]pick)": COMMIT,
    r"git[_-]push": PUSH,
    r"push_files|create_or_update_file|merge_(?:pull|merge)_request|update_pull_request_branch": BOTH,
}


def actions_of(program: str, arguments: list[str], folder: Path) -> dict[str, Cause]:
    options, operands = split_options(arguments, VALUE_OPTIONS)
    # `git-town` is `git town`.
    name = re.sub(r"^(git|cargo)-", r"\1 ", program)
    command = " ".join([name, *operands])
    found: dict[str, Cause] = {}
    # Compiling every pattern would be the slowest part of reading a command.
    for rule in (rule for rule in RULES if name.partition(" ")[0] in rule.command):
        if (match := re.match(rf"(?:{rule.command})(?= |$)", command)) and _applies(rule, options, folder):
            instead = rule.instead and f"`{match[0]} {rule.instead}`"
            found |= dict.fromkeys(rule.actions, Cause(match[0], instead))
    return found


def _applies(rule: ToolRule, options: list[str], folder: Path) -> bool:
    texts = (read_text(folder, name) for name in rule.settings)
    said = [*options, *(line.strip() for text in texts for line in text.splitlines())]

    def is_said(pattern: str) -> bool:
        return any(map(re.compile(pattern).fullmatch, said))

    is_off = is_said(DOES_NOTHING) or (bool(rule.unless) and is_said(rule.unless))
    return not is_off and (not rule.needs or is_said(rule.needs))


def effects_of_tool(name: str) -> Effects:
    """Of an MCP server's, which only its name tells of."""
    fitting = (actions for pattern, actions in MCP_TOOLS.items() if re.search(rf"(?<![a-z])(?:{pattern})$", name))
    return Effects(git=dict.fromkeys(next(fitting, ()), Cause(name)), may_write=True, may_edit_unnamed=True)
