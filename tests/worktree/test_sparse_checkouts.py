"""A checkout that leaves tracked files out, and a clone that leaves contents out."""

import pytest
from conftest import Repo
from debt_helpers import Agent, append, found, unused

from graphkeep.worktree.arrivals import arrivals
from graphkeep.worktree.listing import list_files
from graphkeep.worktree.moments import git_mark

TAXES = {
    "lib/__init__.py": "",
    "lib/tax.py": "def rate():\n    return 2\n\n\ndef fee():\n    return 3\n",
    "lib/run.py": 'from lib.tax import fee\n\nif __name__ == "__main__":\n    print(fee())\n',
    "app/main.py": 'from lib.tax import rate\n\nif __name__ == "__main__":\n    print(rate())\n',
    "app/deep/notes.txt": "",
}


@pytest.fixture
def taxes(repo):
    repo.write(TAXES).commit()
    return repo


def partial_clone(origin, *options, without="blob:none"):
    origin.git("config", "uploadpack.allowFilter", "true")
    origin.git("clone", "--quiet", f"--filter={without}", *options, origin.root.as_uri(), "../clone")
    clone = Repo(origin.root.with_name("clone"), origin.home)
    clone.env = origin.env
    return clone


@pytest.mark.parametrize("how", ["--no-sparse-index", "--sparse-index", "--no-cone"])
def test_the_listing_names_the_files_that_are_left_out(taxes, how):
    taxes.git("sparse-checkout", "set", how, "lib")
    listing = list_files(taxes.root)
    assert listing.absent == ["app/deep/notes.txt", "app/main.py"]
    assert listing.everything == listing.paths == ["lib/__init__.py", "lib/run.py", "lib/tax.py"]
    assert list_files(taxes.write({"app/main.py": ""}).root).absent == ["app/deep/notes.txt"]


def test_a_file_that_is_deleted_or_only_marked_is_not_left_out(taxes):
    taxes.git("update-index", "--skip-worktree", "app/main.py")
    (taxes.root / "lib/run.py").unlink()
    listing = list_files(taxes.root)
    assert (listing.absent, "app/main.py" in listing.paths) == ([], True)


@pytest.mark.slow
def test_files_outside_the_cone_keep_code_alive_and_are_said_to_be_unread(any_git):
    any_git.write(TAXES).commit()
    any_git.git("sparse-checkout", "set", "--sparse-index", "lib")
    assert found(any_git) == []
    done = any_git.run("impact", "--diff")
    assert done.stdout == "No indexed code has changed.\n"
    assert "1 source file outside the sparse checkout" in done.stderr
    append(any_git, "lib/tax.py", unused("spare"))
    assert found(any_git, "--since", "HEAD") == [("unused-export", "lib/tax.py::spare")]


@pytest.mark.slow
def test_a_sparse_checkout_has_the_findings_of_the_whole_one(taxes):
    rule = "MATCH (s:Symbol) WHERE s.name = 'fee' RETURN s.id AS subject"
    settings = {
        "graphkeep-rules/no-fees.cypher": rule,
        ".graphkeep.yml": "layers: {app: [app]}\nrules: {no-fees: info}",
    }
    taxes.git("tag", "start")
    taxes.write(settings | {"app/main.py": "print()\n"}).commit()
    whole = found(taxes), found(taxes, "--since", "start")
    assert whole == ([("unused-export", "lib/tax.py::rate"), ("no-fees", "lib/tax.py::fee")], whole[0][:1])
    taxes.git("sparse-checkout", "set", "lib")
    assert (found(taxes), found(taxes, "--since", "start"), found(taxes, "--staged")) == (*whole, [])
    assert "outside the sparse checkout" in taxes.out("status")


@pytest.mark.slow
def test_a_manifest_that_is_left_out_still_makes_a_library(repo):
    project = '[build-system]\nrequires = []\n[project]\nname = "lib"\n'
    repo.write({name: text for name, text in TAXES.items() if name.startswith("lib/")} | {"pyproject.toml": project})
    repo.commit()
    repo.git("sparse-checkout", "set", "--no-cone", "/lib/")
    assert found(repo) == []


def test_the_files_that_a_new_cone_takes_or_brings_are_gits_doing(taxes):
    for change in (["set", "lib"], ["add", "app"], ["set", "app"], ["disable"]):
        start, before = git_mark(taxes.root), set(list_files(taxes.root).everything)
        taxes.git("sparse-checkout", *change)
        moved = before.symmetric_difference(list_files(taxes.root).everything)
        taxes.write({"mine.py": " ".join(change)}).git("add", "--sparse", "mine.py")
        arrived = arrivals(taxes.root, start, git_mark(taxes.root))
        assert (moved - arrived.keys(), "mine.py" in arrived) == (set(), False)
        assert moved


@pytest.mark.slow
def test_moving_the_cone_is_nobodys_edit(taxes):
    append(taxes, "app/main.py", unused("old"))
    taxes.commit()
    taxes.git("sparse-checkout", "set", "lib")
    agent = Agent(taxes).begin()
    for change in (["add", "app"], ["set", "lib"], ["disable"]):
        taxes.git("sparse-checkout", *change)
        agent.ran("./setup.sh")
        assert agent.stop() == {}
        agent.prompt()
    assert taxes.json("history") == {"sessions": []}


@pytest.mark.slow
def test_a_sparse_partial_clone_calls_nothing_dead_and_says_so(any_git):
    any_git.write(TAXES).commit()
    clone = partial_clone(any_git, "--sparse")
    clone.git("sparse-checkout", "set", "lib")
    done = clone.run("check", "--since", "HEAD", "--fail-on", "info")
    assert "Dead code is not reported, since git does not have the text of 1 file" in done.stderr
    assert found(clone) == []


@pytest.mark.slow
@pytest.mark.parametrize("without", ["blob:none", "tree:0"])
def test_a_partial_clone_fetches_nothing_and_names_the_command_that_does(any_git, without):
    any_git.write(TAXES).commit()
    any_git.replace("lib/tax.py", "3", "4")
    any_git.commit()
    clone = partial_clone(any_git, without=without)
    command = f"git diff --stat {clone.git('rev-parse', 'HEAD~').strip()}"
    assert f"here. If this is a partial clone, `{command}`" in clone.fails("impact", "--diff", "HEAD~")
    assert command in clone.fails("check", "--since", "HEAD~")
    clone.git(*command.split()[1:])
    changed = clone.json("impact", "--diff", "HEAD~")["changed"]
    assert [(symbol["id"], symbol["how"]) for symbol in changed] == [("lib/tax.py::fee", "body")]
