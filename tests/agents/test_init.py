import json
import os
import re
import subprocess
from pathlib import Path

import pytest
from agent_payloads import payload
from conftest import EVENT_NAMES, PROGRAM, SCRIPTS

from graphkeep.agents.table import AGENTS

LOCAL, SHARED = ".claude/settings.local.json", ".claude/settings.json"
SKILL = ".claude/skills/graphkeep/SKILL.md"
RULES = ".claude/rules/graphkeep.md"


def commands(repo, name):
    hooks = json.loads(repo.read(name).removeprefix("\ufeff"))["hooks"]
    return {event: [hook["command"] for group in groups for hook in group["hooks"]] for event, groups in hooks.items()}


def only_grew(before, after):
    rest = iter(after)
    return all(character in rest for character in before)


def test_init_builds_wires_this_user_and_says_what_it_wrote(shop):
    shop.commit()
    said = shop.out("init", cwd="shop")
    assert "5 files (5 Python)" in said
    assert all(f"Wrote {name}" in said for name in (LOCAL, ".mcp.json", RULES, SKILL, ".git/info/exclude"))
    assert "The hook ran and answered" in said
    assert commands(shop, LOCAL) == {
        name: [f"{PROGRAM} hook {event} 2>/dev/null || true"]
        for event, name in (*EVENT_NAMES.items(), ("post-tool", "PostToolUseFailure"))
        # Only a flow needs that one.
        if event != "pre-tool"
    }
    assert shop.read(SKILL).startswith("---\nname: graphkeep\n")
    assert shop.git("status", "--porcelain") == ""
    assert json.loads(shop.read(".mcp.json")) == {"mcpServers": {"graphkeep": {"command": PROGRAM, "args": ["mcp"]}}}
    assert json.loads(shop.read(LOCAL))["permissions"] == {"allow": ["mcp__graphkeep"]}
    assert "trust the folder" in said


@pytest.mark.parametrize("options", [["--target", "all"], ["--shared", "--scope", "shop"]])
@pytest.mark.slow
def test_a_dry_run_writes_nothing_and_a_second_run_changes_nothing(shop, options):
    untouched = shop.snapshot()
    shown = shop.out("init", "--dry-run", *options)
    assert shop.snapshot() == untouched
    assert not (shop.root / ".graphkeep").exists()
    shop.run("init", *options)
    wired = shop.snapshot()
    for name in (name for name in wired if wired[name] != untouched.get(name) and not name.startswith(".git/")):
        assert f"+++ {name}\n@@ -0,0" in shown
        assert "".join(f"+{line}\n" for line in shop.read(name).splitlines()) in shown
    assert "Wrote" not in shop.out("init", *options)
    assert shop.snapshot() == wired


@pytest.mark.slow
def test_shared_settings_can_be_committed_and_are_silent_without_graphkeep(shop):
    shop.commit()
    shop.run("init")
    shop.run("init", "--shared")
    shop.run("init")
    teams = [RULES, SHARED, SKILL, ".mcp.json"]
    assert shop.git("status", "--porcelain", "--untracked-files=all").splitlines() == [f"?? {name}" for name in teams]
    assert SCRIPTS not in "".join(map(shop.read, teams))
    for (command,) in commands(shop, SHARED).values():
        done = subprocess.run(
            ["/bin/sh", "-c", command], env={"PATH": str(shop.home)}, input=b"{}", capture_output=True
        )
        assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")


@pytest.mark.slow
def test_it_says_what_to_do_when_graphkeep_is_not_on_the_path(shop):
    bare = {"PATH": os.defpath}
    said = shop.out("init", "--shared", env=bare)
    assert (
        f"`graphkeep` is not found on your PATH: the wiring of Claude Code stays silent. Add {SCRIPTS} to PATH" in said
    )
    assert "The hook ran" not in said
    assert "Its settings start `graphkeep`, which is not found." in shop.out("status", env=bare)
    assert "The hook ran and answered" in shop.out("init", env=bare)


@pytest.mark.parametrize(
    "before",
    [
        '{"model":"opus","env":{"NAME":"Zoë \\u00e9"}}',
        '\ufeff{\r\n\t"z": 1.50,\r\n\t"hooks": {},\r\n\t"a": []\r\n}\r\n',
        '{\n    "hooks": {\n        "Stop": [\n            '
        '{"hooks": [{"type": "command", "command": "notify"}]}\n        ]\n    }\n}',
        "",
    ],
)
@pytest.mark.slow
def test_the_users_settings_keep_every_byte(shop, before):
    shop.write({LOCAL: before.encode()})
    (shop.root / LOCAL).chmod(0o600)
    shop.run("init")
    after = shop.read(LOCAL)
    assert only_grew(before, after)
    assert all("graphkeep hook" in listed[-1] for listed in commands(shop, LOCAL).values())
    assert ("\n" in after.replace("\r\n", "")) == ("\r\n" not in before and not before.startswith('{"'))
    assert (shop.root / LOCAL).stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    ("before", "message"),
    [
        ('{\n  "a": 1\n  // mine\n}', f"{LOCAL}:3: a comment"),
        ('{"a": 1,\n}', f"{LOCAL}:1: a trailing comma"),
        ("[]", f"{LOCAL}:1: the file must be an object"),
        ('{"hooks":\n{"Stop": {}}}', f"{LOCAL}:2: `hooks.Stop` must be a list"),
        ('{"a": 1}'.encode("utf-16"), f"{LOCAL}:1: not UTF-8 text"),
    ],
)
def test_settings_that_do_not_parse_are_left_alone(shop, before, message):
    untouched = shop.write({LOCAL: before}).snapshot()
    assert message in shop.fails("init", "--scope", "shop")
    assert shop.snapshot() == untouched


@pytest.mark.slow
def test_a_moved_installation_is_followed_and_the_users_own_wording_is_kept(shop):
    shop.run("init")
    shop.replace(LOCAL, f"{PROGRAM} hook stop", "/gone/graphkeep hook stop")
    shop.replace(LOCAL, f"{PROGRAM} hook session-start", "touch ran; graphkeep hook session-start")
    shop.replace(SKILL, "# graphkeep", "# Our own notes")
    assert "Its settings start `/gone/graphkeep`, which is not found." in shop.out("status")
    assert "kept and not tried" in shop.out("init")
    assert commands(shop, LOCAL)["Stop"] == [f"{PROGRAM} hook stop 2>/dev/null || true"]
    assert commands(shop, LOCAL)["SessionStart"] == ["touch ran; graphkeep hook session-start 2>/dev/null || true"]
    assert "# Our own notes" in shop.read(SKILL)
    assert not (shop.root / "ran").exists()


def test_the_users_link_is_followed_but_not_one_that_came_with_the_repository(shop):
    dotfile = shop.home / "settings.json"
    dotfile.write_text("{}")
    (shop.root / ".claude").mkdir()
    (shop.root / LOCAL).symlink_to(dotfile)
    shop.git("add", LOCAL)
    assert "leads out of the repository" in shop.fails("init")
    assert dotfile.read_text() == "{}"
    shop.git("rm", "--cached", "--quiet", LOCAL)
    shop.run("init")
    assert (shop.root / LOCAL).is_symlink()
    assert "hook prompt" in dotfile.read_text()


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (None, 'scope: ["shop"]\n'),
        ("# ours\nexclude: [x]  # slow\n", '# ours\nscope: ["shop"]\nexclude: [x]  # slow\n'),
        ("scope:\r\n  - tests\r\n# next\r\nexclude: [x]\r\n", 'scope: ["shop"]\r\n# next\r\nexclude: [x]\r\n'),
        ("scope:\nexclude: [x]\n", 'scope: ["shop"]\nexclude: [x]\n'),
    ],
)
@pytest.mark.slow
def test_scope_is_written_into_the_config_and_used(shop, before, after):
    shop.write({} if before is None else {".graphkeep.yml": before.encode()}).run("init", "--scope", "shop/")
    assert shop.read(".graphkeep.yml") == after
    assert "tests/test_cart.py" not in shop.symbols()


def test_hooks_that_the_settings_switch_off_are_not_called_working(shop):
    said = shop.write({SHARED: '{"disableAllHooks": true}'}).out("init")
    assert "The hook ran" not in said
    assert all("disableAllHooks" in text for text in (said, shop.out("status")))


def test_a_subfolder_named_as_root_keeps_its_own_graph_in_hooks(shop):
    assert "The hook ran and answered" in shop.out("init", "--root", "shop")
    assert not (shop.root / ".graphkeep").exists()


def test_a_scope_that_is_no_folder_is_refused(shop):
    assert "--scope nowhere is not a folder" in shop.fails("init", "--scope", "nowhere")


def test_it_wires_what_it_detects_inside_the_project_and_names_the_steps_left(shop):
    shop.write({"../home/.codex/config.toml": "", "../home/.hermes/config.yaml": "", ".cursor/rules/ours.mdc": ""})
    shop.write({"../bin/opencode": ""})
    (shop.root / "../bin/opencode").chmod(0o755)
    home = set(shop.home.rglob("*"))
    said = shop.out("init", env={"PATH": f"{shop.root.parent}/bin:{shop.env['PATH']}"})
    assert "Found Codex CLI, Cursor, OpenCode, Hermes Agent." in said
    assert "Codex CLI: Trust each hook" in said
    assert "run `graphkeep init --global --target hermes`" in said
    assert shop.read("AGENTS.md").count("## graphkeep") == 1
    assert not (shop.root / ".claude").exists()
    assert (set(shop.home.rglob("*")), shop.read("../home/.hermes/config.yaml")) == (home, "")


def test_on_a_terminal_it_offers_a_choice(shop):
    shop.write({".kiro/steering/ours.md": ""})
    shown = shop.on_a_terminal("init", "--dry-run", "--no-hooks", "--no-mcp", typed="vim\n3, cursor\n")
    assert "Kiro  (found)" in shown
    assert "'vim' is none of these" in shown
    assert re.findall(r"Would write (\S+)", shown) == ["GEMINI.md", ".cursor/rules/graphkeep.mdc", ".git/info/exclude"]


@pytest.mark.parametrize(("flag", "gone", "kept"), [("--no-mcp", "mcp", "hook"), ("--no-hooks", "hook", "mcp")])
def test_a_part_can_be_left_out(shop, flag, gone, kept):
    shown = shop.out("init", "--target", "all", "--global", "--dry-run", flag)
    marks = {"mcp": r'(?m)^\+.*(?:"mcp"|- mcp|mcp__graphkeep)', "hook": r'(?m)^\+.*(?:graphkeep hook|"hook")'}
    assert not re.search(marks[gone], shown)
    assert len(re.findall(marks[kept], shown)) >= len(AGENTS)


@pytest.mark.slow
def test_every_agents_hooks_answer_as_written_and_are_silent_without_graphkeep(shop):
    shop.run("init", "--target", "all", "--shared")
    files = {
        "codex": ".codex/hooks.json",
        "gemini": ".gemini/settings.json",
        "cursor": ".cursor/hooks.json",
        "copilot": ".github/hooks/graphkeep.json",
        "kiro": ".kiro/hooks/graphkeep.json",
        "antigravity": ".agents/hooks.json",
    }
    for agent, name in files.items():
        (command,) = re.findall(r'"(graphkeep hook session-start .*)"', shop.read(name))
        given = json.dumps(payload(agent, "session-start", shop.root))
        for path, answers in ((SCRIPTS + os.pathsep + os.defpath, True), (os.defpath, False)):
            done = subprocess.run(
                command, shell=True, env=shop.env | {"PATH": path}, input=given, capture_output=True, text=True
            )
            assert (done.returncode, "Cart.total" in done.stdout, done.stderr) == (0, answers, "")
    assert '"timeout": 30000' in shop.read(files["gemini"])


def test_a_file_that_git_would_share_gets_no_path_of_this_machine(shop):
    shop.write({".mcp.json": "{}", "AGENTS.md": "Ours.\n"}).commit()
    shop.write({"opencode.json": "{}"}).run("init", "--target", "claude,opencode")
    assert SCRIPTS not in shop.read(".mcp.json") + shop.read("opencode.json")
    assert shop.git("status", "--porcelain").splitlines() == [" M .mcp.json", " M AGENTS.md", "?? opencode.json"]


@pytest.mark.parametrize(
    ("agent", "name", "content", "message"),
    [
        ("gemini", ".gemini/settings.json", '// fine\n{"a": 1,\n}', ":2: a trailing comma"),
        ("gemini", ".gemini/settings.json", "\ufeff{}", ":1: a byte order mark"),
        ("codex", ".codex/config.toml", "a = 1\na = 2\n", ":2: not valid TOML"),
        ("opencode", "opencode.jsonc", '{\n"a": [,]}', ":2: a comma with no value"),
        ("hermes", "../home/.hermes/config.yaml", "a: 1\n\tb: 2", ":2: not valid YAML"),
        ("hermes", "../home/.hermes/config.yaml", "hooks:\r  pre_llm_call:\r  - command: x\r", ":1: written in a way"),
    ],
)
def test_one_agents_bad_file_is_left_alone_and_the_others_are_wired(shop, agent, name, content, message):
    shop.write({name: content})
    done = shop.run("init", "--target", f"{agent},kiro", "--dry-run", *["--global"] * (agent == "hermes"), status=2)
    assert Path(name).name + message in done.stderr
    assert all("kiro" in line or ".git/" in line for line in done.stdout.splitlines() if line.startswith("Would write"))
    assert "kiro/hooks/graphkeep.json" in done.stdout


def test_a_server_of_the_same_name_that_is_not_ours_is_not_allowed(shop):
    theirs = '{"mcpServers": {"graphkeep": {"command": "tools/graphkeep", "args": ["mcp"]}}}'
    shop.write({".mcp.json": theirs}).run("init")
    assert shop.read(".mcp.json") == theirs
    assert list(json.loads(shop.read(LOCAL))) == ["hooks"]


@pytest.mark.slow
def test_no_instructions_or_servers_of_the_users_are_hidden_by_a_new_file(shop):
    shop.write({"CLAUDE.md": "Ours.\n", ".github/mcp.json": "{}"})
    shop.write({".gemini/settings.json": '{"context": {"fileName": ["../outside.md", "CONTEXT.md"]}}'})
    assert "claude mcp add" in shop.out("init", "--target", "claude,opencode,hermes,gemini,copilot")
    assert [
        name for name in ("AGENTS.md", "GEMINI.md", ".mcp.json", "../outside.md") if (shop.root / name).exists()
    ] == []
    assert all("graphkeep" in shop.read(name) for name in ("CLAUDE.md", "CONTEXT.md", ".github/mcp.json"))
    shop.run("init", "--target", "codex,opencode")
    assert "own instructions are in CLAUDE.md" in shop.read("AGENTS.md")
