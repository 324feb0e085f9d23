"""The index of the latest commits, in real git repositories."""

import os
import sqlite3
import sys
from contextlib import closing

import pytest
from conftest import Repo

import graphkeep
from graphkeep.store.commits import NAME, open_commits

WORDS = "apple", "banana", "cherry", "damson", "elder", "fig"
needs_posix = pytest.mark.skipif(sys.platform == "win32", reason="uses file names and scripts that Windows lacks")


def commit(repo, message, files, *options):
    repo.write(files).git("add", "--all")
    repo.git("commit", "--quiet", "--allow-empty", "--allow-empty-message", "--message", message, *options)


def read(store, root, most=None):
    """All that the index tells, without its keys: the touches, and the files of each word."""
    store.mkdir(exist_ok=True)
    if not (index := open_commits(store, root, most)):
        return None
    with closing(index):
        touches = [(touch.path, touch.age, touch.size, touch.is_new) for touch in index.touches_by(range(1000))]
        words = {word: [touch.path for touch in index.touches_by(index.with_word(word))] for word in WORDS}
    return touches, {word: paths for word, paths in words.items() if paths}


def followed(repo, root=None):
    """The files of each word, once it is shown that following gives what reading from nothing does."""
    (repo.home / "fresh" / NAME).unlink(missing_ok=True)
    found = read(repo.home / "kept", root or repo.root)
    assert found == read(repo.home / "fresh", root or repo.root)
    return found[1]


@pytest.fixture
def orchard(in_process):
    commit(in_process, "Add an apple", {"a.py": "1"})
    commit(in_process, "Add bananas", {"a.py": "2", "sub/b.py": "1"})
    commit(in_process, "Add a cherry", {"sub/c.py": "1"})
    return in_process


ORCHARD = {"apple": ["a.py"], "banana": ["a.py", "sub/b.py"], "cherry": ["sub/c.py"]}


def test_it_follows_head_and_holds_only_its_ancestors(orchard):
    assert followed(orchard) == ORCHARD
    touches = [("sub/c.py", 0, 1, True), ("a.py", 1, 2, False), ("sub/b.py", 1, 2, True), ("a.py", 2, 1, True)]
    assert read(orchard.home / "kept", orchard.root)[0] == touches
    commit(orchard, "A damson", {"d.py": "1"})
    assert followed(orchard) == ORCHARD | {"damson": ["d.py"]}
    commit(orchard, "An elder", {}, "--amend")
    assert followed(orchard) == ORCHARD | {"elder": ["d.py"]}
    orchard.git("reset", "--quiet", "--hard", "HEAD^")
    assert followed(orchard) == ORCHARD
    orchard.git("checkout", "--quiet", "HEAD~2")
    assert followed(orchard) == {"apple": ["a.py"]}
    orchard.git("checkout", "--quiet", "-b", "side")
    commit(orchard, "A fig", {"f.py": "1"})
    assert followed(orchard) == {"apple": ["a.py"], "fig": ["f.py"]}
    orchard.git("merge", "--quiet", "--message", "Merge an elder", "main")
    assert followed(orchard) == ORCHARD | {"fig": ["f.py"]}
    orchard.git("rebase", "--quiet", "main")
    orchard.git("pack-refs", "--all")
    assert followed(orchard) == ORCHARD | {"fig": ["f.py"]}
    orchard.git("replace", "--graft", "HEAD", "main~2")
    assert followed(orchard) == ORCHARD | {"fig": ["f.py"]}
    orchard.git("worktree", "add", "--quiet", "--detach", "../other", "main~2")
    assert followed(orchard, orchard.root.parent / "other") == {"apple": ["a.py"]}
    assert followed(orchard, orchard.root / "sub") == {"banana": ["b.py"], "cherry": ["c.py"]}


def test_a_long_way_is_read_in_steps_from_the_newest(orchard):
    steps = [list(read(orchard.home / "kept", orchard.root, 1)[1]) for _ in range(3)]
    assert steps == [["cherry"], ["banana", "cherry"], ["apple", "banana", "cherry"]]


def cloned(repo, option):
    repo.git("config", "uploadpack.allowFilter", "true")
    repo.git("clone", "--quiet", option, repo.root.as_uri(), "../clone")
    return Repo(repo.root.parent / "clone", repo.home)


def test_the_end_of_a_shallow_clone_adds_nothing_until_it_is_deepened(orchard):
    clone = cloned(orchard, "--depth=2")
    assert followed(clone) == {"cherry": ["sub/c.py"]}
    clone.git("fetch", "--quiet", "--unshallow")
    assert followed(clone) == ORCHARD


@pytest.mark.parametrize(("lacking", "expected"), [("blob:none", ORCHARD), ("tree:0", None)])
def test_a_partial_clone_fetches_nothing(orchard, lacking, expected):
    clone = cloned(orchard, f"--filter={lacking}")
    objects = clone.git("count-objects", "-v")
    found = read(clone.home / "kept", clone.root)
    assert (found and found[1]) == expected
    assert clone.git("count-objects", "-v") == objects


def test_there_is_none_without_a_commit_and_one_with_sha256(in_process, tmp_path):
    other = Repo(tmp_path / "other", in_process.home)
    assert read(other.home / "kept", other.root) is None
    other.git("init", "--quiet", "--object-format=sha256")
    assert read(other.home / "kept", other.root) is None
    commit(other, "An apple", {"a.py": "1"})
    assert followed(other) == {"apple": ["a.py"]}


@needs_posix
def test_odd_commits_do_not_disturb_their_neighbours(orchard):
    commit(orchard, "A damson without files", {})
    commit(orchard, "", {"M": "1", "a" * 40: "1", "b" * 40 + "\nc.py": "1"})
    commit(orchard, f'"élder* OR\n\n{"c" * 40}\nA\tz.py\x01', {'ü "q".py': "1"})
    (orchard.home / "message").write_bytes(b"Une fig \xe9trange")
    orchard.git("rm", "--quiet", "M")
    orchard.write({"f.py": "1"}).git("add", "--all")
    orchard.git("-c", "i18n.commitEncoding=latin1", "commit", "--quiet", "--file", orchard.home / "message")
    commit(orchard, "Import a damson", {f"many/{number}.py": "" for number in range(61)})
    assert followed(orchard) == ORCHARD | {"elder": ['ü "q".py'], "fig": ["f.py"]}
    assert {("M", 3, 2, True), ("a" * 40, 3, 2, True)} <= set(read(orchard.home / "kept", orchard.root)[0])


def test_no_secret_of_a_message_is_stored(orchard):
    secret = "zqxjkvwpzmfhtrbn"
    messages = [
        f"token ghp_{secret}A1b2C3d4E5f6G7h8I9j0",
        f"set DB_PASSWORD={secret}9X",
        f'with password: "{secret}9X"',
        f"the password is {secret}9X",
        f"use postgres://app:{secret}@db/app",
        f"call https://app:{secret}@example.invalid/?key={secret}",
        f"curl -H 'Authorization: Bearer {secret}9X7Yq2'",
        f"{'word ' * 68}\n-----BEGIN RSA PRIVATE KEY-----\n{secret}{'A1b2' * 12}\n-----END RSA PRIVATE KEY-----",
    ]
    for number, message in enumerate(messages):
        commit(orchard, f"A fig: {message}", {"f.py": str(number)})
    assert followed(orchard)["fig"] == ["f.py"] * len(messages)
    with closing(sqlite3.connect(orchard.home / "kept" / NAME)) as db:
        assert [words for (words,) in db.execute("SELECT words FROM messages") if secret[:8] in words] == []


@needs_posix
def test_no_configured_program_runs(orchard):
    program, ran = orchard.home / "program", orchard.home / "ran"
    program.write_text(f"#!/bin/sh\ntouch '{ran}'\n")
    program.chmod(0o755)
    commit(orchard, "A fig", {".gitattributes": "* diff=own filter=own"})
    signature = "\ngpgsig -----BEGIN PGP SIGNATURE-----\n \n -----END PGP SIGNATURE-----\n\n"
    (orchard.home / "signed").write_text(orchard.git("cat-file", "commit", "HEAD").replace("\n\n", signature, 1))
    signed = orchard.git("hash-object", "-t", "commit", "-w", orchard.home / "signed").strip()
    orchard.git("update-ref", "HEAD", signed)
    orchard.git("config", "log.showSignature", "true")
    for key in "gpg.program core.fsmonitor core.pager diff.external diff.own.textconv filter.own.clean".split():
        orchard.git("config", key, program)
    assert followed(orchard) == ORCHARD | {"fig": [".gitattributes"]}
    assert not ran.exists()
    orchard.git("log", "-1")
    assert ran.exists()


def test_a_failure_of_git_is_not_recorded(orchard, monkeypatch):
    followed(orchard)
    orchard.git("reset", "--quiet", "--hard", "HEAD^")
    with monkeypatch.context() as without_git:
        without_git.setenv("PATH", os.devnull)
        assert read(orchard.home / "kept", orchard.root) is None
    assert list(followed(orchard)) == ["apple", "banana"]


def test_a_locked_file_is_waited_for_briefly_and_kept(orchard):
    followed(orchard)
    with closing(sqlite3.connect(orchard.home / "kept" / NAME)) as other:
        other.execute("BEGIN EXCLUSIVE")
        assert read(orchard.home / "kept", orchard.root) is None
    assert (orchard.home / "kept" / NAME).exists()
    assert followed(orchard) == ORCHARD


def test_damage_to_any_page_costs_one_reading(orchard):
    followed(orchard)
    file, page = orchard.home / "kept" / NAME, 4096
    whole = file.read_bytes()
    for start in range(0, len(whole), page):
        file.write_bytes(whole[:start] + b"\xff" * page + whole[start + page :])
        read(file.parent, orchard.root)
        assert read(file.parent, orchard.root)[1] == ORCHARD
    # Damage stays in a page that no reading has needed.
    file.write_bytes(whole)
    with closing(sqlite3.connect(file)) as db:
        db.execute("DROP TABLE touches")
    assert read(file.parent, orchard.root) == ([], {})
    assert followed(orchard) == ORCHARD


@pytest.mark.slow
def test_a_build_makes_it_and_uninstall_takes_it_away(orchard):
    graphkeep.open(orchard.root).ask("apple")
    assert (orchard.root / ".graphkeep" / NAME).exists()
    orchard.run("uninstall", "--yes")
    assert not (orchard.root / ".graphkeep").exists()
