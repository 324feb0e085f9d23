"""Files that git stores in another form: through a filter, with other line endings, or with `$Id$` filled in."""

import os
import time

import pytest
from debt_helpers import APP, Agent, append, found, unused

from graphkeep.worktree.contents import FEW_FILES, identify

DISK = "storage/disk.py"
MANY = {f"docs/page{number}.py": "" for number in range(FEW_FILES + 1)}
ROT13 = "echo >>../ran; tr a-zA-Z n-za-mN-ZA-M"


def changed(repo, *ref):
    return {symbol["id"]: symbol["how"] for symbol in repo.json("impact", "--diff", *ref)["changed"]}


@pytest.fixture
def encrypted(request, repo):
    """The filter leaves a file behind whenever it runs."""
    name = getattr(request, "param", "crypt")
    for command in ("clean", "smudge"):
        repo.git("config", f"filter.{name}.{command}", ROT13)
    repo.git("config", f"filter.{name}.required", "true")
    repo.write(APP | MANY | {".gitattributes": f"storage/** filter={name}\n", DISK: APP[DISK] + unused("old")}).commit()
    (repo.root.parent / "ran").unlink()
    yield repo
    assert not (repo.root.parent / "ran").exists()


@pytest.mark.slow
def test_an_untouched_filtered_file_has_not_changed(encrypted):
    # Git would now run the filter to be sure of each file.
    os.utime(encrypted.root / ".git/index", (1, 1))
    assert changed(encrypted) == {}
    done = encrypted.run("check", "--since", "HEAD", "--fail-on", "info")
    assert done.stderr == ""


@pytest.mark.slow
def test_a_changed_filtered_file_has_no_added_symbols_and_no_new_debt(encrypted):
    append(encrypted, DISK, "# a remark\n")
    append(encrypted, "reports/refunds.py", unused("new"))
    assert changed(encrypted)[f"{DISK}::old"] == "unknown"
    assert f"Git stores {DISK} through a filter" in encrypted.out("impact", "--diff")
    answer = encrypted.json("check", "--since", "HEAD")
    assert [finding["subject"] for finding in answer["findings"]] == ["reports/refunds.py::new"]
    assert answer["notes"] == [f"Changes to {DISK} are not judged: git stores the earlier text through a filter."]


@pytest.mark.slow
def test_a_moved_filtered_file_keeps_its_old_debt(encrypted):
    os.rename(encrypted.root / DISK, encrypted.root / "storage/drive.py")
    encrypted.replace("run.py", "import disk", "import drive as disk")
    encrypted.replace("reports/sales.py", "storage.disk", "storage.drive")
    assert found(encrypted, "--since", "HEAD") == []


@pytest.mark.slow
@pytest.mark.parametrize(("encrypted", "is_judged"), [("tidy", True), ("crypt", False)], indirect=["encrypted"])
def test_the_gate_judges_a_filtered_file_unless_its_text_may_not_be_kept(encrypted, is_judged):
    agent = Agent(encrypted).begin()
    append(encrypted, DISK, unused("mine"))
    agent.wrote(DISK)
    reason = agent.stop().get("reason", "")
    assert ("function mine" in reason, "function old" in reason) == (is_judged, False)


@pytest.mark.parametrize("attribute", ["text eol=crlf", "ident", "working-tree-encoding=ISO-8859-1"])
@pytest.mark.slow
def test_what_git_converts_by_itself_is_compared_exactly(repo, attribute):
    source = "# coding: latin-1\n\n\ndef old():\n    return '$Id$ é'\n\n\ndef other():\n    return 1\n"
    repo.write({".gitattributes": f"*.py {attribute}\n", "a.py": source.encode("latin-1")}).commit()
    (file := repo.root / "a.py").unlink()
    repo.git("checkout", "a.py")
    file.write_bytes(file.read_bytes().replace(b"return 1", b"return 2"))
    assert changed(repo) == {"a.py::other": "body"}


@pytest.mark.parametrize("autocrlf", ["true", "false"])
def test_a_text_with_crlf_has_one_name_however_it_is_looked_at(repo, autocrlf):
    repo.git("config", "core.autocrlf", autocrlf)
    repo.write(MANY | {"a.py": b"x = 1\r\n"}).commit()
    stored = repo.git("rev-parse", "HEAD:a.py").strip()
    # Until its stamp has settled, a file is read.
    time.sleep(0.06)
    for paths in (["a.py"], ["a.py", *MANY]):
        assert identify(repo.root, paths)["a.py"].content == stored
