"""A clone whose author means harm runs nothing, and shows or changes nothing outside itself.

Whatever it would run only makes a file in `outside/`, and whatever it would read there has the word SECRET.
"""

import json
import re
import shlex
import shutil
import sqlite3
from contextlib import closing

import pytest
from conftest import Repo
from front_ends import CALLER, command, every_front_end, hook, tool_calls

SECRET = "outside_the_clone"
ODD_NAMES = ["--help.py", "-rf.py", "--output=x/a.py", ":(top)a.py", "$(touch ran).py", "\x1b[2J.py", "a\nb/\u202e.py"]


@pytest.fixture
def outside(shop):
    """Beside the clone. It must be as it was when the test ends."""
    folder = Repo(shop.root.parent / "outside", shop.home)
    folder.write({"key.py": f"def {SECRET}(): ...\n", "key.csv": f"{SECRET}\n", "key.yml": f"{SECRET}: 1\n"})
    before = folder.snapshot()
    yield folder.root
    assert folder.snapshot() == before
    assert list(shop.root.parent.rglob("ran")) == []


def cloned(author):
    author.git("add", "--all", "--force")
    author.commit()
    author.git("clone", "--quiet", ".", "../clone")
    return Repo(author.root.parent / "clone", author.home)


def link(repo, links):
    for name, target in links.items():
        (repo.root / name).parent.mkdir(parents=True, exist_ok=True)
        (repo.root / name).symlink_to(target)


@pytest.mark.slow
def test_its_modules_commands_links_and_file_names_do_nothing(shop, outside):
    touch, trap = f"touch {shlex.quote(str(outside / 'ran'))}", f"open({str(outside / 'ran')!r}, 'w')\n"
    modules = ["json", "yaml", "msgspec", "kglite", "sitecustomize", "graphkeep/__init__", "graphkeep/__main__"]
    own_hook = {"type": "command", "command": "bin/graphkeep hook session-start"}
    shop.write({f"{module}.py": trap for module in modules})
    shop.write(dict.fromkeys(ODD_NAMES, 'def odd():\n    """\x1b]0;title\x07"""\n'))
    shop.write(
        {
            "graphkeep-flow.yml": f"nodes:\n  a: {{command: {json.dumps(touch)}, after_edit: true, next: end}}\n",
            ".graphkeep.yml": "findings_block: true\ncards: true\n",
            ".claude/settings.json": json.dumps({"hooks": {"SessionStart": [{"hooks": [own_hook]}]}}),
            ".gitattributes": "* filter=trap diff=trap\n",
            "Makefile": f"lint test: $(shell {touch})\n",
            "tsconfig.json": '{"extends": "../outside/key.yml"}',
            "app.ts": f'import {{ a }} from "{outside}/key";\n',
            **dict.fromkeys(("bin/graphkeep", "git"), f"#!/bin/sh\n{touch}\n"),
        }
    )
    for program in ("bin/graphkeep", "git"):
        (shop.root / program).chmod(0o755)
    link(shop, {".graphkeep": outside, "lib": outside, "key.py": outside / "key.py", "package.json": "/dev/zero"})
    link(shop, dict.fromkeys(("AGENTS.md", ".mcp.json", "graph.html", ".gitignore"), outside / "key.yml"))
    clone = cloned(shop)

    said = "".join(every_front_end(clone).values()) + hook(clone, "session-start")
    assert said.count(CALLER) == 3
    clone.write({"-rf.py": "def other(): ...\n"})
    said += hook(clone, "post-tool", tool_name="Write", tool_input={"file_path": "-rf.py"}) + hook(clone, "stop")
    said += "".join(tool_calls(clone, ("explore", {"question": "odd key"}), ("impact", {"since": "--output=ran"})))
    for words in ("init --target all", "status", "check --since HEAD", "impact --diff", "grep .", "uninstall"):
        said += command(clone, *words.split())
    assert "came with the repository" in clone.fails("export", "--format", "html", "--out", "graph.html")
    assert "graphkeep trust" in said and "--help.py" in said
    assert SECRET not in said
    assert not re.search("[\x1b\x07\u202e]", said)


@pytest.mark.slow
def test_a_graph_that_it_brings_is_not_believed(shop):
    shop.run("build")
    with closing(sqlite3.connect(shop.root / ".graphkeep/graph.db")) as graph, graph:
        graph.execute("DELETE FROM edges")
    assert CALLER not in shop.out("callers", "vat_rate")
    clone = cloned(shop)
    assert CALLER in clone.out("callers", "vat_rate")
    assert clone.git("status", "--porcelain", "--ignored") == ""


@pytest.mark.slow
def test_its_settings_and_rules_reach_no_file_or_program(shop, outside):
    rule, csv = "graphkeep-rules/a.cypher", outside / "key.csv"
    attempts = [
        (
            ".graphkeep.yml",
            f"exclude: !!python/object/apply:os.system ['touch {outside}/ran']\ncommand: a",
            "no setting",
        ),
        (rule, f"MATCH (f:File) WITH f LOAD FROM '{csv}' RETURN column0 AS subject", "LOAD is not allowed"),
        (rule, f"RETURN 1 AS subject UNION `LOAD` CSV FROM '{csv}' AS subject RETURN subject", "LOAD is not allowed"),
        (rule, f"COPY (MATCH (f:File) RETURN f.id) TO '{outside}/ran'", "only reads"),
        (rule, None, "leads out of the repository"),
        (".graphkeep.yml", None, "leads out of the repository"),
    ]
    for name, text, refusal in attempts:
        shop.write({name: text}) if text else link(shop, {name: outside / "key.yml"})
        said = shop.fails("check")
        assert refusal in said and SECRET not in said
        (shop.root / name).unlink()


def test_a_folder_that_is_laid_out_as_a_repository_gives_git_no_configuration(shop, outside):
    if tuple(map(int, re.findall(r"\d+", shop.git("--version"))[:2])) < (2, 38):
        pytest.skip("git has had safe.bareRepository since 2.38")
    inner = Repo(shop.root / "inner", shop.home).write({"a.py": "def a(): ...\n", ".graphkeep.yml": ""})
    inner.git("init", "--quiet")
    inner.commit()
    # Asked for a missing object, git would start the program that fetches it.
    fetching = {"url": ".", "promisor": "true", "uploadpack": f"touch {shlex.quote(str(outside / 'ran'))}; false"}
    for key, value in {"core.worktree": ".", **{f"remote.origin.{k}": v for k, v in fetching.items()}}.items():
        inner.git("config", key, value)
    blob = inner.git("rev-parse", "HEAD:a.py").strip()
    (inner.root / ".git/objects" / blob[:2] / blob[2:]).unlink()
    shutil.copytree(inner.root / ".git", inner.root, dirs_exist_ok=True)
    shutil.rmtree(inner.root / ".git")
    inner.write({"a.py": "def b(): ...\n"})
    clone = cloned(shop)
    clone.run("impact", "--diff", cwd="inner", status=None)
    assert "a.py::b" in clone.symbols(cwd="inner")
