"""Source that its name or its first line tells, notebooks, and a repository of documents alone."""

import json

import pytest

pytestmark = pytest.mark.slow

LIBRARY = {"prep.py": "def clean(rows):\n    return rows\n"}


def notebook(*cells, language="python", **layout):
    listed = [{"cell_type": kind, "outputs": outputs, "source": source} for kind, source, *outputs in cells]
    return json.dumps({"cells": listed, "metadata": {"kernelspec": {"language": language}}}, **layout)


def test_a_first_line_names_the_language_in_any_usual_way(repo):
    scripts = {
        "bin/env": "#!/usr/bin/env -S python3.12 -u\r\ndef one(): ...\r\n",
        "bin/uv": "\ufeff#!/usr/bin/env -S uv run --script\ndef one(): ...\n",
        "bin/www": "#! /usr/local/bin/node\nfunction one() {}\n",
        "hooks/pre.commit": "#!/bin/sh\none() { :; }\n",
        "Rakefile": "def one; end\n",
    }
    others = {"bin/perl": "#!/usr/share/bin/perl\none() { :; }\n", "NOTES": "python\ndef one(): ...\n"}
    found = repo.write(LIBRARY | scripts | others).symbols()
    assert {symbol for symbol in found if symbol.endswith("::one")} == {f"{path}::one" for path in scripts}


def test_a_script_follows_its_first_line_when_that_changes(repo):
    repo.write(LIBRARY | {"job": "#!/usr/bin/python\nimport prep\nprep.clean([])\n"})
    assert [site["path"] for site in repo.json("callers", "clean")["callers"]] == ["job"]
    repo.replace("job", "#!/usr/bin/python", "An example:")
    assert repo.json("callers", "clean")["callers"] == []


def test_a_script_keeps_code_alive_and_is_never_reported(repo):
    script = "#!/usr/bin/env python\nfrom prep import clean\n\ndef unused(): ...\n\nclean([])\n"
    repo.write(
        LIBRARY | {"bin/job": script, "pyproject.toml": "[project]\nname = 'x'\n", "lost.py": "def gone(): ...\n"}
    )
    assert [finding["subject"] for finding in repo.json("check", status=None)["findings"]] == ["lost.py"]


def test_a_notebook_shows_its_cells_at_their_lines_and_none_of_its_outputs(repo):
    output = {"data": {"application/json": {"source": ["printed_before()"]}}}
    code = ["def tidy(rows):\n", "    !ls\n", '    return prep.clean(rows) + ["é"]']
    saved = notebook(
        ("code", ["import prep"], output), ("code", ["%%bash\n", "prep.clean()"]), ("code", code), indent=1
    )
    repo.write(LIBRARY | {"look.ipynb": saved})
    (site,) = repo.json("callers", "clean")["callers"]
    assert site["id"] == "look.ipynb::tidy"
    assert "return prep.clean(rows)" in saved.split("\n")[site["line"] - 1]
    assert '    return prep.clean(rows) + ["é"]\n' in repo.out("show", "tidy")
    assert "look.ipynb" not in repo.out("grep", "printed_before", status=None)


@pytest.mark.parametrize(
    ("saved", "callers"),
    [
        (notebook(("code", "import prep\nprep.clean([])")), ["look.ipynb"]),
        (notebook(("code", "import prep\nprep.clean([])"), language="R"), []),
        ('{"cells": [{"source": 1}], "metadata": 2}', []),
        ("<<<<<<< HEAD\n{", []),
    ],
)
def test_a_notebook_on_one_line_in_another_language_or_broken_is_read_as_far_as_it_can_be(repo, saved, callers):
    repo.write(LIBRARY | {"look.ipynb": saved})
    assert [site["id"] for site in repo.json("callers", "clean")["callers"]] == callers
    assert "look.ipynb" in repo.symbols()


def test_a_rename_leaves_a_notebook_to_the_user(repo):
    repo.write(LIBRARY | {"look.ipynb": notebook(("code", ["import prep\n", "prep.clean([])"]), indent=1)})
    plan = repo.json("rename", "clean", "tidy")
    assert [file["path"] for file in plan["files"]] == ["prep.py"]
    assert [(left["path"], left["blocks"]) for left in plan["left"]] == [("look.ipynb", True)]


def test_a_repository_of_documents_alone_has_a_graph(repo):
    repo.write({"main.tf": 'variable "region" {\n  default = "north"\n}\n'})
    assert "main.tf" in repo.out("ask", "which region is the default?")
    assert "main.tf" in repo.out("grep", "north")
    assert "1 HCL" in repo.out("status")
    repo.run("map")
    assert "No code in" in repo.fails("check")
