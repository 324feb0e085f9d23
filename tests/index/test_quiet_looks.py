"""What spares a query its work while nothing changes, and gives way when something does."""

import json
import os
import shutil
import time
from pathlib import Path

import pytest
from conftest import SHOP, wait_until

import graphkeep
from graphkeep.api.access import Access
from graphkeep.index import known_masks
from graphkeep.index.refresh import build
from graphkeep.masking import MASK, masked_text
from graphkeep.store.structure import StructureIndex
from graphkeep.workspace.workspace import open_workspace

SECRET = 'PASSWORD = "k8Jw2mQ9xLp4Zt7vRb3n"\n'


def paths_seen(repo, agents=()):
    access = Access(repo.root, repo.root, agents)
    return access.read(open_workspace(repo.root), lambda graph: {file.path for file in graph.files.values()})


def settle(repo):
    """A stamp that is younger than a tick of the clock is not kept."""
    paths_seen(repo)
    time.sleep(0.06)
    paths_seen(repo)


def test_digests_are_compared_only_after_a_change(in_process, monkeypatch):
    repo = in_process.write(SHOP | {".env": "A=1", "gone.py": ""})
    repo.commit()
    (repo.root / "gone.py").unlink()
    settle(repo)
    with monkeypatch.context() as patched:
        patched.delattr(StructureIndex, "digests")
        assert paths_seen(repo) == {*SHOP}

    assert "gone.py" in paths_seen(repo.write({"gone.py": ""}))
    settle(repo)
    # The files keep their stamps, and their order.
    os.rename(repo.root / "tests", repo.root / "trials")
    repo.git("add", "--all")
    assert "trials/test_cart.py" in paths_seen(repo)


def test_a_look_speaks_only_for_the_graph_that_it_was_taken_of(in_process):
    repo = in_process.write(SHOP)
    settle(repo)
    os.rename(repo.root / "tests", repo.home / "tests")
    build(open_workspace(repo.root))
    os.rename(repo.home / "tests", repo.root / "tests")
    assert paths_seen(repo) == {*SHOP}


def test_ignored_settings_that_come_to_a_subfolder_hide_its_files(in_process, monkeypatch):
    repo = in_process.write(SHOP | {".gitignore": ".claude/"})
    settle(repo)
    with monkeypatch.context() as patched:
        patched.setattr("graphkeep.agents.denied.Denial.__call__", None)
        assert paths_seen(repo, ["claude"]) == {*SHOP, ".gitignore"}

    repo.write({"shop/.claude/settings.local.json": json.dumps({"permissions": {"deny": ["Read(tax.py)"]}})})
    settle(repo)
    assert "shop/tax.py" not in paths_seen(repo, ["claude"])
    settle(repo.write({"tests/test_more.py": ""}))
    assert open_workspace(repo.root).listing.dotted == ["", "shop"]
    assert "shop/tax.py" not in paths_seen(repo, ["claude"])


def test_a_text_is_masked_alike_with_the_graph_and_without(in_process, monkeypatch):
    deep = SECRET + "x = " + "[" * 20_000 + "]" * 20_000
    files = {"a.py": SECRET, "marked.py": "\ufeff" + SECRET, "crlf.py": SECRET.replace("\n", "\r\n"), "deep.py": deep}
    workspace = open_workspace(in_process.write({name: text.encode() for name, text in files.items()}).root)
    versions = [*files.items(), ("a.py", "\n" + SECRET), ("new.py", SECRET)]
    for _ in ("without a graph", "with one"):
        with known_masks.masking_from_graph(workspace) as masking:
            for path, text in versions:
                assert MASK in masking(path, text) == masked_text(path, text)
        build(workspace)
    monkeypatch.delattr(known_masks, "masked_text")
    with known_masks.masking_from_graph(workspace) as masking:
        assert MASK in masking("a.py", SECRET)


@pytest.mark.slow
def test_the_remembered_version_gives_way_to_any_change_of_the_code(shop, tmp_path):
    other = shutil.copytree(Path(graphkeep.__file__).parent, tmp_path / "other/graphkeep")

    def is_rebuilt():
        return "up to date" not in shop.out("build", env={"PYTHONPATH": str(other.parent)})

    def is_remembered():
        return not is_rebuilt() and 0 not in json.loads(shop.read(".graphkeep/version.json"))[-1]

    shop.run("build")
    for changed in ("link/linker.py", "link/engine/new.py"):
        wait_until(is_remembered)
        with (other / changed).open("a") as code:
            code.write("# changed\n")
        assert is_rebuilt()
