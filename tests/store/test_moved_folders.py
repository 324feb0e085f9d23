"""Notes, history and a flow's run go with their folder."""

import shutil

import pytest
from conftest import SHOP, Repo

pytestmark = pytest.mark.slow

FLOW = {"graphkeep-flow.yml": "version: 1\nnodes: {work: {step: Make the change., next: end}}\n"}
PROJECT = SHOP | {".graphkeep.yml": "cards: false\n"}


def notes(repo):
    return [(note["text"], note["orphaned"]) for note in repo.json("note")["notes"]]


def at(repo, path):
    return Repo((repo.root / path).resolve(), repo.home)


@pytest.mark.parametrize("has_git", [False, True])
def test_notes_and_a_run_outlast_a_move_and_a_copy_takes_none_away(folder, has_git):
    if has_git:
        folder.git("init", "--quiet")
    folder.write(PROJECT | FLOW).run("note", "vat_rate", "kept")
    folder.run("flow", "start", "raise the rate")
    shutil.copytree(folder.root, folder.root.with_name("copy"))
    assert notes(at(folder, "../copy")) == ([("kept", False)] if has_git else [])
    for name in ("moved", "moved again"):
        shutil.copytree(folder.root, target := folder.root.with_name(name))
        shutil.rmtree(folder.root)
        folder = Repo(target, folder.home)
        assert "kept" in folder.out("show", "vat_rate")
        assert "raise the rate" in folder.out("flow", "status")


def test_a_token_that_this_user_never_got_leads_to_no_notes(folder):
    folder.write(PROJECT).run("note", "vat_rate", "kept")
    shutil.rmtree(folder.root)
    unpacked = at(folder, "../unpacked").write(PROJECT | {".graphkeep/root": f"0123abcd\n{folder.root}"})
    assert notes(unpacked) == []


def test_a_root_keeps_its_notes_within_into_and_out_of_a_repository(repo):
    project = at(repo, "../alone").write(PROJECT)
    project.run("note", "vat_rate", "kept")
    for place in ("api", "../alone again"):
        project = Repo(project.root.rename((repo.root / place).resolve()), repo.home)
        assert notes(project) == [("kept", False)]
    born_inside = at(repo, "web").write(PROJECT)
    born_inside.run("note", "vat_rate", "inside")
    for place in ("site", "../outside"):
        born_inside = Repo(born_inside.root.rename((repo.root / place).resolve()), repo.home)
        assert notes(born_inside) == [("inside", False)]


def test_a_root_that_a_checkout_moves_keeps_its_notes_and_a_sibling_gets_none(repo):
    at(repo, "api").write(PROJECT)
    at(repo, "twin").write(PROJECT)
    repo.commit()
    repo.git("checkout", "--quiet", "-b", "tidy")
    repo.git("mv", "api", "service")
    repo.commit()
    repo.git("checkout", "--quiet", "main")
    at(repo, "api").run("note", "vat_rate", "kept")
    assert notes(at(repo, "twin")) == []
    for branch, place in (("tidy", "service"), ("main", "api")):
        repo.git("checkout", "--quiet", branch)
        assert notes(at(repo, place)) == [("kept", False)]
