"""The manual and the layers stay as they are described."""

import json
import re
import shlex
import subprocess
import sys
from itertools import combinations
from pathlib import Path

import pytest

from graphkeep.agents.tools import TOOLS
from graphkeep.cli.commands import COMMANDS
from graphkeep.core.config.loading import config_from
from graphkeep.core.config.model import Config, Hooks
from graphkeep.core.kinds import EdgeKind
from graphkeep.render import cards

PROJECT = Path(__file__).parent.parent
PACKAGE = PROJECT / "src/graphkeep"
# Three of them cost a millisecond. Import one that few calls need where it is needed.
MOST_MODULES = 180


def page(name):
    return (PROJECT / name).read_text("utf-8")


@pytest.mark.parametrize("name", COMMANDS)
@pytest.mark.slow
def test_the_manual_has_each_command_with_its_options_and_an_example_that_runs(shop, name):
    row = re.search(rf"^\| `graphkeep ({name}[^`]*)`.*", page("docs/commands.md"), re.MULTILINE)
    assert [option for option, _ in COMMANDS[name].options if option[0] == "-" and option not in row[0]] == []
    # `watch` would not end, and `trust` needs a terminal.
    more = ["--help"] if name in ("watch", "trust") else []
    shop.run(*shlex.split(row[1]), *more, stdin="def total(self): ..." if name == "replace" else "")


@pytest.mark.parametrize("command", ["flow", "trial"])
def test_the_manual_has_each_action_with_its_options(command):
    for name, action in COMMANDS[command].actions:
        row = re.search(rf"^\| `graphkeep {command} {name}\b.*", page(f"docs/{command}.md"), re.MULTILINE)
        assert [option for option, _ in action.options if option[0] == "-" and option not in row[0]] == []


def test_the_manual_has_each_setting_and_its_example_is_valid(repo):
    manual = page("docs/configuration.md")
    assert all(f"`{key}" in manual for key in [*Config._fields, *(f"hooks.{key}" for key in Hooks._fields)])
    repo.write(
        {".graphkeep.yml": re.search(r"```yaml\n(.*?)```", manual, re.DOTALL)[1], "src/frontend/a.ts": "", "b.ts": ""}
    )
    assert repo.symbols() == {"src/frontend/a.ts"}


def test_the_readme_shows_real_output(shop):
    command, output = re.search(r"```console\n\$ graphkeep (.*?)\n(.*?)```", page("README.md"), re.DOTALL).groups()
    assert shop.out(*shlex.split(command)) == output


def test_the_layers_that_ci_checks_are_those_of_the_architecture():
    layers = re.findall(r"^\| `(\w+)` \|", page("docs/architecture.md"), re.MULTILINE)
    assert set(layers) == {path.parent.name for path in PACKAGE.glob("*/__init__.py")}
    config = config_from(page(".graphkeep.yml"))
    assert [name for name, _ in config.layers] == layers, "list each package in .graphkeep.yml too"
    upward = {(lower, upper) for upper, lower in combinations(layers, 2)}
    assert upward - set(config.forbidden) == set(), "forbid these in .graphkeep.yml"


def test_the_architecture_sends_a_contributor_to_files_that_exist():
    named = re.findall(r"`([\w/]+(?:\.py|/))`", page("docs/architecture.md"))
    files = [file.as_posix() for folder in ("src", "tests", "page/src") for file in (PROJECT / folder).rglob("*.*")]
    assert named
    assert [path for path in named if not any(f"/{path}" in file for file in files)] == []


@pytest.mark.parametrize("kind", [kind for kind in EdgeKind if kind is not EdgeKind.BINDS])
def test_each_kind_of_edge_is_named_wherever_they_are_listed(kind):
    assert kind in cards.LABELS
    assert kind.upper() in TOOLS["cypher"].description
    assert f"| `{kind}` |" in page("docs/graph.md")
    assert f"`{kind.upper()}`" in page("docs/cypher.md")


@pytest.mark.parametrize("arguments", [["callers", "total"], ["hook", "prompt"], ["hook", "post-tool"]])
def test_a_query_on_a_fresh_graph_loads_no_parser_or_linker(shop, arguments):
    shop.write({"README.md": "A file that is not code."})
    sent = {"session_id": "a", "prompt": "Cart.total", "tool_name": "Bash", "tool_input": {"command": "make"}}
    shop.run("build")
    shop.run("hook", "prompt", stdin=json.dumps(sent | {"session_id": "earlier"}))
    command = [sys.executable, "-X", "importtime", "-m", "graphkeep", *arguments]
    done = subprocess.run(
        command,
        cwd=shop.root,
        env=shop.env,
        input=json.dumps(sent),
        capture_output=True,
        text=True,
    )
    assert "Cart.total" in done.stdout if "post-tool" not in arguments else "graphkeep.hooks.debt" in done.stderr
    assert "graphkeep.store.graph" in done.stderr
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    libraries = "tree_sitter msgspec yaml pathspec kglite tomlkit dataclasses inspect tempfile"
    own = "link store.annotations masking.finder languages.naming"
    unwanted = {*libraries.split(), *(f"graphkeep.{name}" for name in own.split())}
    if sys.platform == "linux":
        unwanted.add("platformdirs")
    if arguments[0] == "hook":
        unwanted |= {"argparse", "shutil"}
    assert loaded & unwanted == set()
    assert sum(name.startswith("graphkeep") for name in loaded) <= MOST_MODULES
