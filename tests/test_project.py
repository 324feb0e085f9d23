"""The manual and the layers stay as they are described."""

import ast
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from graphkeep.cli.run import COMMANDS
from graphkeep.config import Config, Hooks

PROJECT = Path(__file__).parent.parent
PACKAGE = PROJECT / "src/graphkeep"


def page(name):
    return (PROJECT / name).read_text("utf-8")


@pytest.mark.parametrize("name", COMMANDS)
def test_the_manual_has_each_command_with_its_options_and_an_example_that_runs(shop, name):
    row = re.search(rf"^\| `graphkeep ({name}[^`]*)`.*", page("docs/commands.md"), re.MULTILINE)
    assert [option for option, _ in COMMANDS[name].options if option[0] == "-" and option not in row[0]] == []
    # `watch` would not end.
    shop.run(*shlex.split(row[1]), *["--help"] * (name == "watch"))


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


def test_imports_point_down_the_layers():
    layers = re.findall(r"^\| `(\w+)` \|", page("docs/architecture.md"), re.MULTILINE)
    assert set(layers) == {path.parent.name for path in PACKAGE.glob("*/__init__.py")}
    upward = []
    for path in PACKAGE.rglob("*.py"):
        own = path.relative_to(PACKAGE).parts[0]
        above = layers[: layers.index(own)] if own in layers else [] if own == "__main__.py" else layers
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.ImportFrom) and node.module.startswith("graphkeep"):
                names = [f"{node.module}.{alias.name}" for alias in node.names]
                upward += [(path.name, name) for name in names if name.split(".")[1] in above]
    assert upward == []


@pytest.mark.parametrize("arguments", [["callers", "total"], ["hook", "prompt"]])
def test_a_query_on_a_fresh_graph_loads_no_parser_or_linker(shop, arguments):
    shop.run("build")
    shop.run("status")
    command = [sys.executable, "-X", "importtime", "-m", "graphkeep", *arguments]
    done = subprocess.run(
        command, cwd=shop.root, env=shop.env, input='{"prompt": "Cart.total"}', capture_output=True, text=True
    )
    assert "Cart.total" in done.stdout
    assert "graphkeep.store.graph" in done.stderr
    assert not re.search(r"\b(?:tree_sitter|msgspec|yaml|pathspec|graphkeep\.link)\b", done.stderr)
