import json
import random
import shutil
from unittest.mock import patch

import pytest
import yaml
from conftest import PROGRAM, Repo
from debt_helpers import Agent
from kept_settings import TOML_FILES, YAML_FILES, as_hermes_rewrites, kept_files

from graphkeep.agents.findings_block import write_block
from graphkeep.agents.install.adding import Adding
from graphkeep.agents.install.pieces import HOOKS, INSTRUCTIONS, MCP, STATUS_LINE
from graphkeep.agents.install.removing import plan_findings_removal, plan_removal
from graphkeep.agents.install.site import Site
from graphkeep.agents.table import AGENTS
from graphkeep.store.state import open_state
from graphkeep.store.state_location import state_path

LOCAL = ".claude/settings.local.json"
CODEX = ".codex/config.toml"
HERMES = "../home/.hermes/config.yaml"
TOML_SAVINGS = [
    saved for text in TOML_FILES[2:] for saved in (text, text.removesuffix("\n"), "\ufeff" + text.replace("\n", "\r\n"))
]


def everything(repo, but=()):
    """Every file, link and folder of the project and of the home folder."""
    return {
        path: (path.is_symlink(), path.is_file() and path.read_bytes())
        for path in repo.root.parent.rglob("*")
        if not set(but) & set(path.parts)
    }


def wire(repo, agent, program=PROGRAM):
    """The edits of `init`, without its build."""
    with patch("os.environ", repo.env), patch("sys.argv", [program]):
        site = Site(repo.root, is_global=agent == "hermes")
        wired = Adding([site], [HOOKS, MCP, INSTRUCTIONS], is_shared=False).wire(agent)
        assert (wired.error, wired.programs) == ("", {program})
        site.commit(record_first=True)


def unwire(repo, *, is_global=False):
    with patch("os.environ", repo.env):
        site = Site(repo.root, is_global=is_global)
        removed = plan_removal(site, [])
        assert removed.errors == []
        plan_findings_removal(site)
        site.commit(record_first=False)
        return removed.notes


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.slow
def test_any_inits_then_uninstalls_restore_every_byte(tmp_path, monkeypatch, seed):
    chance = random.Random(seed)
    repo = Repo(tmp_path.resolve() / "repo", tmp_path.resolve() / "home").write(kept_files(chance))
    monkeypatch.setattr("os.environ", repo.env)
    monkeypatch.setattr("sys.argv", [PROGRAM])
    if seed % 4 == 0:
        repo.git("init", "--quiet", "--template=" if seed % 8 else "--quiet")
    if seed % 3 == 0 and (repo.root / "AGENTS.md").exists():
        (repo.root / "CLAUDE.md").unlink(missing_ok=True)
        (repo.root / "CLAUDE.md").symlink_to("AGENTS.md")
    before, wired = everything(repo), []
    for is_global in chance.sample([False, False, True], 3):
        sites = [*[Site(repo.root, is_global=True)] * is_global, Site(repo.root)]
        features = [INSTRUCTIONS, *chance.sample([HOOKS, MCP, STATUS_LINE], chance.choice([2, 3]))]
        adding = Adding(sites, features, is_shared=not is_global and chance.random() < 0.5)
        wired += (agents := chance.sample(list(AGENTS), chance.randrange(4, 10)))
        assert [adding.wire(agent).error for agent in agents] == [""] * len(agents)
        for site in sites:
            site.commit(record_first=True)
    assert everything(repo) != before
    for targets in (chance.sample(wired, 3), []):
        for site in (Site(repo.root), Site(repo.root, is_global=True)):
            assert plan_removal(site, targets).errors == []
            site.commit(record_first=False)
    assert everything(repo, but=[".graphkeep"]) == before


@pytest.mark.parametrize("options", [["--scope", "shop"], ["--shared", "--statusline"], ["--global"]])
@pytest.mark.slow
def test_init_then_uninstall_leaves_no_trace(shop, options):
    shop.write(kept_files(random.Random(len(options[0]))) | {".graphkeep.yml": "scope:\n  - tests\n# ours"}).commit()
    before = everything(shop)
    shop.run("init", "--target", "all", *options)
    wired = everything(shop, but=[".graphkeep"])
    home = [option for option in options if option == "--global"]
    assert "Would delete" in shop.out("uninstall", "--dry-run", *home)
    assert everything(shop, but=[".graphkeep"]) == wired
    shop.run("uninstall", *home)
    assert everything(shop) == before


@pytest.mark.slow
def test_the_users_edits_in_between_stay(shop):
    shop.write({"AGENTS.md": "Ours.\n", "opencode.jsonc": '{\n  "a": 1 // mine\n}\n', HERMES: "model: x\nhooks: {}\n"})
    shop.run("init", "--target", "claude,codex,opencode,cursor", "--scope", "shop")
    shop.run("init", "--target", "hermes", "--global")
    settings, mine = json.loads(shop.read(LOCAL)), {"type": "command", "command": "notify"}
    settings["hooks"]["Stop"][0]["hooks"].append(mine)
    settings["permissions"]["allow"].append("Bash(ls)")
    shop.write({LOCAL: json.dumps(settings), HERMES: as_hermes_rewrites(shop.read(HERMES) + "theme: dark\n")})
    shop.replace("AGENTS.md", "## graphkeep\n", "## graphkeep\nAlso mine.\n")
    shop.replace("opencode.jsonc", "\n  }\n}", '\n  }, "b": 2\n}')
    shop.replace(".codex/config.toml", '"approve"\n', '"approve"\nenabled = true\n\n# mine\n[tui]\nx = 1\n')
    shop.replace(".cursor/hooks.json", '"stop": [', '"stop": [{"command": "notify"},')
    shop.replace(".claude/rules/graphkeep.md", "## graphkeep", "## Mine")
    shop.replace(".graphkeep.yml", "\n", "\nexclude: [x]\n")
    assert "Left your own version of the instructions in .claude/rules" in shop.out("uninstall", "--global")
    assert json.loads(shop.read(LOCAL)) == {
        "hooks": {"Stop": [{"hooks": [mine]}]},
        "permissions": {"allow": ["Bash(ls)"]},
    }
    assert shop.read("AGENTS.md") == "Ours.\n\nAlso mine.\n"
    assert shop.read("opencode.jsonc") == '{\n  "a": 1, // mine\n  "b": 2\n}\n'
    assert shop.read(".codex/config.toml") == "\n# mine\n[tui]\nx = 1\n"
    assert json.loads(shop.read(".cursor/hooks.json")) == {"version": 1, "hooks": {"stop": [{"command": "notify"}]}}
    assert yaml.safe_load(shop.read(HERMES)) == {"hooks": {}, "model": "x", "theme": "dark"}
    assert shop.read(".graphkeep.yml") == "exclude: [x]\n"


@pytest.mark.parametrize(
    ("agent", "name", "texts"), [("codex", CODEX, TOML_SAVINGS), ("hermes", HERMES, YAML_FILES[3:6])]
)
def test_unusual_toml_and_yaml_are_restored(folder, agent, name, texts):
    for text in texts:
        wire(folder.write({name: text.encode()}), agent)
        assert PROGRAM in folder.read(name)
        unwire(folder, is_global=agent == "hermes")
        assert folder.read(name) == text


@pytest.mark.parametrize(
    ("agent", "name", "before", "edits", "after"),
    [
        ("codex", CODEX, "a = 1\n", {'"approve"\n': '"approve"\nmodel = "x"\n'}, 'a = 1\nmodel = "x"\n'),
        ("codex", CODEX, "a = 1\n", {'["mcp"]': '[\n"mcp", # one\n] # two'}, "a = 1\n# one\n# two\n"),
        (
            "codex",
            CODEX,
            "a = 1\n",
            {".graphkeep]\n": "]\ngraphkeep.", "\nargs": "\ngraphkeep.args", "\ndefault": "\ngraphkeep.default"},
            "a = 1\n\n[mcp_servers]\n",
        ),
        ("opencode", "opencode.json", '{"mcp": {}}', {'"local",': '"local", // mine\n'}, '{"mcp": {// mine\n}}'),
        ("hermes", HERMES, "a: 1\n", {"args:": "args: # one", "hooks:": "hooks: # two"}, "a: 1\n# two\n# one\n"),
        ("claude", LOCAL, "", {"\n": ""}, ""),
        ("codex", "AGENTS.md", "Ours.\n", {"the\ngraph": "the graph", "- `": "* `", "##": "\n##"}, "Ours.\n"),
        ("codex", "AGENTS.md", "Ours.\n", {"<!-- /": "\nOne.\n\nTwo.\n<!-- /"}, "Ours.\n\nOne.\n\nTwo.\n"),
        ("kiro", ".kiro/steering/graphkeep.md", "", {"the\ngraph": "the graph", "-->\n": "-->"}, ""),
    ],
)
def test_what_the_user_typed_into_an_entry_stays_and_a_reformatted_one_goes(folder, agent, name, before, edits, after):
    wire(folder.write({name: before}), agent)
    for old, new in edits.items():
        folder.replace(name, old, new)
    edited = folder.read(name)
    wire(folder, agent)
    assert folder.read(name) == edited
    unwire(folder, is_global=agent == "hermes")
    assert folder.read(name) == after


@pytest.mark.parametrize(
    ("agent", "name", "old", "new"),
    [
        ("codex", CODEX, "args", 'env.TOKEN = "mine"\nargs'),
        ("cursor", ".cursor/mcp.json", '"env": {', '"env": {"TOKEN": "mine",'),
    ],
)
def test_a_server_with_the_users_variables_goes_only_at_a_second_asking(folder, agent, name, old, new):
    wire(folder, agent)
    folder.replace(name, old, new)
    assert f"variables of yours, in {name}" in unwire(folder)[0]
    assert "mine" in folder.read(name)
    unwire(folder)
    assert folder.snapshot() == {}


def test_an_installation_is_followed_to_a_path_with_spaces_and_quotes(folder):
    before = everything(folder)
    for program in (PROGRAM, """/it's "my" $é\\tools/graphkeep"""):
        for agent in AGENTS:
            wire(folder, agent, program)
    unwire(folder)
    unwire(folder, is_global=True)
    assert everything(folder, but=[".graphkeep"]) == before


@pytest.mark.slow
def test_one_target_leaves_what_the_others_need(shop):
    shop.run("init", "--target", "opencode,copilot")
    before = everything(shop, but=[".graphkeep"])
    shop.run("init", "--target", "codex,claude")
    shop.run("uninstall", "--target", "codex", "--target", "claude")
    assert everything(shop, but=[".graphkeep"]) == before
    assert (shop.root / ".graphkeep").is_dir()


@pytest.mark.slow
def test_in_a_clone_the_teams_wiring_goes_only_when_it_is_all_there_is(shop):
    bare = shop.snapshot().keys()
    shop.run("init", "--shared", "--target", "all")
    shop.commit()
    clone = Repo(shop.root.with_name("clone"), shop.home)
    clone.git("clone", "--quiet", str(shop.root), ".")
    clone.run("init", "--target", "claude,codex")
    assert "there before `init`" in clone.out("uninstall")
    assert clone.git("status", "--porcelain", "--ignored") == ""
    clone.run("uninstall")
    shutil.rmtree(clone.root / ".git")
    assert clone.snapshot().keys() == {name for name in bare if not name.startswith(".git/")}
    assert {path.name for path in clone.root.iterdir()} == {"shop", "tests"}


def test_a_worktrees_files_stay_hidden_from_git_while_it_is_wired(shop):
    shop.commit()
    other, rules = Repo(shop.root.with_name("other"), shop.home), shop.read(".git/info/exclude")
    shop.git("worktree", "add", "--quiet", str(other.root))
    for first, last in ((shop, other), (other, shop)):
        for tree in (shop, other):
            wire(tree, "cursor")
        unwire(first)
        assert last.git("status", "--porcelain") == ""
        unwire(last)
        assert shop.read(".git/info/exclude") == rules


@pytest.mark.parametrize("own", [b"", b"Ours.", b"Ours.\r\n", b"\xef\xbb\xbf", b"Ours.\n\n"])
def test_the_findings_block_leaves_no_trace(folder, own):
    write_block(folder.write({"CLAUDE.md": own}).root, "No findings.", [], 0)
    assert "No findings." in folder.read("CLAUDE.md")
    unwire(folder)
    assert folder.snapshot() == {"CLAUDE.md": own}


@pytest.mark.slow
def test_a_file_that_no_longer_parses_is_left_for_a_second_try(shop):
    before = everything(shop)
    shop.run("init", "--target", "claude,kiro")
    shop.replace(LOCAL, '"hooks": {', '"hooks": {,')
    assert f"{LOCAL}:2:" in shop.fails("uninstall")
    assert not (shop.root / ".kiro").exists()
    shop.replace(LOCAL, "{,", "{")
    shop.run("uninstall")
    assert everything(shop) == before


@pytest.mark.slow
def test_it_asks_before_deleting_the_history_and_leaves_the_home_folder_alone(shop):
    shop.run("init", "--global", "--target", "codex", "--no-hooks")
    with open_state(shop.root):
        state = state_path(shop.root)
    said = shop.out("uninstall")
    assert "Your home folder still wires Codex CLI" in said
    assert f"Kept {state}" in said
    assert "[y/N]" in shop.on_a_terminal("uninstall", typed="\n")
    assert state.exists()
    shop.on_a_terminal("uninstall", typed="y\n")
    assert not state.parent.exists()


def test_global_wiring_needs_no_project(shop):
    before = everything(shop)
    assert "no graph is built" in shop.out("init", "--global", "--target", "all", cwd="../home")
    assert (shop.home / ".claude.json").stat().st_mode & 0o777 == 0o600
    shop.run("uninstall", "--global", cwd="..")
    assert everything(shop) == before


@pytest.mark.slow
def test_a_plan_and_the_users_other_files_in_the_store_stay(shop):
    flow = "version: 1\nnodes: {work: {step: Make the change., next: end}}"
    shop.write({"graphkeep-flow.yml": flow}).commit()
    shop.run("init", "--yes", "--target", "claude")
    shop.run("export", "--format", "cards")
    shop.run("note", "Cart.total", "Rounded last.")
    Agent(shop).begin().finish()
    theirs = {"plan.md": "my plan", "cards/shop/MINE.md": "mine", "Notes/graph.db": "mine too"}
    shop.write({f".graphkeep/{name}": text for name, text in theirs.items()})
    assert "Notes/graph.db, cards/shop/MINE.md, plan.md\n" in shop.out("uninstall")
    store = shop.root / ".graphkeep"
    left = {file.relative_to(store).as_posix(): file.read_text() for file in store.rglob("*") if file.is_file()}
    assert left == theirs | {".gitignore": "*\n"}
