"""A `.graphkeep/` that graphkeep did not make here."""

import json
import os
import shutil
import sqlite3
import tarfile
from contextlib import closing
from pathlib import Path

import pytest
from conftest import SHOP, Repo
from debt_helpers import Agent

from graphkeep.store.sessions import remembered
from graphkeep.workspace.workspace import create_store, find_store
from graphkeep.worktree.provenance import ANCHOR, RECORD

USERS_FILES = {".graphkeep/plan.md": "My plan\n", ".graphkeep/cards/mine.md": "Mine\n", ".graphkeep/my.db": "x"}


def unpacked(repo):
    """In the same place, where it may even get the same inodes."""
    archive = repo.home / "project.tar"
    with tarfile.open(archive, "w", format=tarfile.GNU_FORMAT) as packing:
        packing.add(repo.root, ".")
    shutil.rmtree(repo.root)
    shutil.unpack_archive(archive, repo.root)
    return repo


def plant(repo):
    """A symbol that no file has, under a file whose digest still fits."""
    with closing(sqlite3.connect(repo.root / ".graphkeep/graph.db")) as db, db:
        db.execute("UPDATE symbols SET signature = 'def planted()' WHERE name = 'vat_rate'")
    assert "planted" in repo.out("export")


@pytest.mark.parametrize("place", ["repo", "folder"])
@pytest.mark.slow
def test_a_graph_from_an_archive_is_built_again_in_place(request, place):
    repo = request.getfixturevalue(place).write(SHOP)
    repo.run("build")
    plant(repo.write(USERS_FILES))
    assert "planted" not in unpacked(repo).out("export")
    assert repo.json("status")["store"] == str(repo.root / ".graphkeep")
    assert {name: repo.read(name) for name in USERS_FILES} == USERS_FILES
    assert repo.out("build") == "The graph is up to date.\n"


@pytest.mark.slow
def test_only_locks_and_the_users_files_are_left_of_a_store_in_full_use(folder):
    folder.write(SHOP | {".graphkeep.yml": "cards: true"}).run("init", "--target", "claude")
    agent = Agent(folder).begin()
    folder.write({"shop/new.py": "def new(): ...\n"})
    agent.wrote("shop/new.py")
    agent.stop()
    folder.run("check")
    folder.run("export", "--format", "cards")
    assert (folder.root / ".graphkeep/cards/shop/tax.py.md").exists()
    unpacked(folder.write(USERS_FILES)).run("status", "--last")
    files = (file for file in (folder.root / ".graphkeep").rglob("[!.]*") if file.is_file() and file.stat().st_size)
    # The last command has made the first three anew, and the last counts only where state.db has it too.
    ours = {".graphkeep/sessions.db", ".graphkeep/listing.json", ".graphkeep/version.json", ".graphkeep/root"}
    assert {file.relative_to(folder.root).as_posix() for file in files} - ours == {*USERS_FILES}
    assert folder.json("status", "--last") == {"last": {}}


def test_a_store_without_the_proof_keeps_the_record_that_init_wrote_here(folder):
    folder.write(SHOP).run("init", "--target", "claude", "--scope", "shop")
    for name in (ANCHOR, RECORD):
        (folder.root / ".graphkeep" / name).unlink()
    folder.run("uninstall")
    assert not (folder.root / ".graphkeep.yml").exists()


def test_an_empty_store_is_used_and_hidden_from_git(shop):
    shop.commit()
    (shop.root / ".graphkeep").mkdir()
    assert [shop.json("status")["store"] for _ in range(2)] == [str(shop.root / ".graphkeep")] * 2
    assert shop.git("status", "--porcelain") == ""


def test_a_moved_project_keeps_its_graph(shop, tmp_path):
    shop.run("build")
    os.rename(shop.root, tmp_path / "moved")
    assert Repo(tmp_path / "moved", shop.home).out("build") == "The graph is up to date.\n"


def test_another_users_store_is_left_to_them(shop):
    shop.run("build")
    shop.write({f".graphkeep/{RECORD}": "9" + shop.read(f".graphkeep/{RECORD}")})
    assert json.loads(shop.out("status", "--format", "json"))["store"].startswith(str(shop.home))
    assert (shop.root / ".graphkeep/graph.db").exists()


def test_an_archive_that_is_unpacked_over_a_store_voids_its_proof(shop):
    shop.run("build")
    plant(shop)
    archive = shutil.make_archive(str(shop.home / "project"), "zip", shop.root, ".graphkeep")
    shutil.unpack_archive(archive, shop.root)
    assert "planted" not in shop.out("export")


@pytest.mark.slow
def test_what_an_unmarked_store_in_the_cache_folder_held_is_deleted(shop):
    shop.write({".graphkeep/tracked": ""}).commit()
    store = Path(shop.json("status")["store"])
    assert store.is_relative_to(shop.home)
    shop.run("build")
    with remembered(store, "hooks of claude") as log:
        log["prompt"] = {"sent": {"context": "hunter2"}}
    for name in (ANCHOR, RECORD):
        (store / name).unlink()
    shop.run("build")
    assert [file.name for file in store.iterdir() if b"hunter2" in file.read_bytes()] == []
    assert shop.out("build") == "The graph is up to date.\n"


def test_a_store_that_is_met_before_its_mark_is_not_taken_over_while_in_use(shop):
    store = shop.root / ".graphkeep"
    store.mkdir()
    (store / ".gitignore").write_text("*\n")
    create_store(store)
    (store / "debt.db").touch()
    assert find_store(shop.root) == store
    assert (store / "debt.db").exists()
