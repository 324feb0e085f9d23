"""A note arrives with its code, follows it, and is never lost."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from graphkeep.store.migrations import MIGRATIONS

TEXT = "Finance rounds this last."
DISCOUNT = """
def discount(order, coupon):
    if coupon.expired or order.is_gift:
        return 0
    share = min(coupon.percentage, order.ceiling)
    return order.subtotal * share
"""


def places(repo, **options):
    return [(note["target"], note["orphaned"]) for note in repo.json("note", **options)["notes"]]


@pytest.mark.slow
def test_a_note_arrives_with_its_code_once_in_a_session(shop):
    shop.hook("prompt", prompt="how does Cart.total add the tax?")
    assert shop.out("note", "Cart.total", TEXT) == "Kept note 1 on shop/cart.py::Cart.total.\n"
    line = f"Note on shop/cart.py::Cart.total: {TEXT}"
    assert line in shop.hook("prompt", prompt="how does Cart.total add the tax?")
    assert line not in shop.hook("prompt", prompt="how does Cart.total add the tax?")


@pytest.mark.slow
def test_every_front_end_has_the_note(shop, model):
    shop.write({".graphkeep.yml": "cards: true"}).run(*model.flags())
    for target in ("Cart.total", "shop/cart.py", "shop", "subsystem:shop"):
        shop.run("note", target, "-", stdin=f"\ufeff{TEXT}\r\n")
    shop.run("build", "--rebuild")
    texts = [shop.out("show", "Cart"), shop.out("ask", "who calls Cart.total?"), shop.out("ask", "finance rounds")]
    texts += [
        shop.hook("prompt", prompt="edit shop/cart.py to add a coupon"),
        shop.read(".graphkeep/cards/shop/cart.py.md"),
    ]
    shop.hook("session-start", session_id="two")
    shop.replace("shop/cart.py", "sum(self.items)", "sum(self.items, 0)")
    texts.append(shop.hook("post-tool", session_id="two", tool_name="Bash"))
    call = {
        "jsonrpc": "2.0",
        "id": 1,
        "method": "tools/call",
        "params": {"name": "symbol", "arguments": {"name": "total"}},
    }
    texts.append(shop.out("mcp", stdin=json.dumps(call) + "\n"))
    assert [text.count(TEXT) for text in texts] == [4] * 7
    assert shop.out("map").count(TEXT) == 2
    assert TEXT not in shop.out("show", "test_total")


@pytest.mark.slow
def test_a_note_follows_edits_renames_and_moves(shop):
    shop.write({"shop/offers.py": DISCOUNT})
    for target in ("discount", "shop/offers.py", "shop/"):
        shop.run("note", target, TEXT)
    shop.replace("shop/offers.py", "def discount", "def rebate")
    assert places(shop)[0] == ("shop/offers.py::rebate", False)
    # Edit by edit, little of the first text is left.
    for old, new in [("is_gift", "is_free"), ("ceiling", "limit"), ("subtotal", "net")]:
        shop.replace("shop/offers.py", old, new)
        shop.run("build")
    (shop.root / "shop").rename(shop.root / "store")
    (shop.root / "store/offers.py").rename(shop.root / "store/deals.py")
    assert places(shop) == [("store/deals.py::rebate", False), ("store/deals.py", False), ("store/", False)]
    moved = shop.read("store/deals.py").replace("rebate", "reduction")
    shop.write({"store/tax.py": shop.read("store/tax.py") + moved, "store/deals.py": "def rebate(*given): ..."})
    assert TEXT in shop.hook("prompt", prompt="what does `reduction` do?").partition("tax.py::reduction")[2]


@pytest.mark.slow
def test_a_note_whose_code_is_gone_is_orphaned_and_not_given_to_a_lookalike(repo):
    twins = {"offers.py": DISCOUNT + DISCOUNT.replace("discount", "voucher"), "old.py": DISCOUNT}
    assert "fits 2 symbols" in repo.write(twins).fails("note", "discount", TEXT)
    repo.run("note", "offers.py::discount", TEXT)
    repo.replace("offers.py", DISCOUNT.strip(), "def shipping(order):\n    return order.weight")
    assert f"ORPHANED, was on offers.py::discount\n    {TEXT}" in repo.out("note")
    assert TEXT in repo.write({"pasted.py": DISCOUNT.replace("discount", "rebate")}).out("show", "rebate")


@pytest.mark.slow
def test_a_note_does_not_go_to_later_code_that_only_has_its_form(repo):
    repo.write({"bills/models.py": "class Invoice: ...", "bills/views.py": "def run():\n    charge()"})
    repo.write({"limits.py": "RETRIES = 3\nWAIT = 9"})
    for target in ("bills/", "run", "RETRIES", "WAIT"):
        repo.run("note", target, TEXT)
    repo.write({"blog/models.py": "class Post: ...", "blog/views.py": "def run():\n    publish()"}).run("build")
    shutil.rmtree(repo.root / "bills")
    repo.write({"limits.py": "WAIT_SECONDS = 9"}).run("build")
    repo.write({"limits.py": "WAIT_SECONDS = 9\nCOLUMNS = 3"})
    orphans = [("bills/", True), ("bills/views.py::run", True), ("limits.py::RETRIES", True)]
    assert places(repo) == [*orphans, ("limits.py::WAIT_SECONDS", False)]


@pytest.mark.slow
def test_notes_outlast_git_init_and_then_move_with_the_checkout(folder):
    folder.write({"offers.py": DISCOUNT, "lib/.graphkeep.yml": "", "lib/old.py": DISCOUNT})
    folder.run("note", "offers.py", TEXT)
    folder.run("note", "old.py", TEXT, cwd="lib")
    folder.git("init", "--quiet")
    assert TEXT in folder.out("show", "offers.py")
    assert places(folder, cwd="lib") == [("old.py", False)]
    assert places(folder) == [("offers.py", False)]
    folder.root = folder.root.rename(folder.root.with_name("moved"))
    assert places(folder) == [("offers.py", False)]


@pytest.mark.slow
def test_worktrees_share_a_note_under_each_ones_name_for_the_code(repo):
    repo.write({"offers.py": DISCOUNT}).commit()
    repo.git("worktree", "add", "--quiet", "../other")
    repo.run("note", "discount", TEXT)
    repo.replace("../other/offers.py", "def discount", "def rebate")
    assert places(repo, cwd="../other") == [("offers.py::rebate", False)]
    assert TEXT in repo.out("show", "discount")
    repo.write({"offers.py": "def shipping(): ..."})
    assert places(repo)[0][1] is True
    assert repo.out("note", "--move", "1", "shipping") == "Moved note 1 to offers.py::shipping.\n"
    assert TEXT in repo.out("note", "--remove", "1")
    assert places(repo, cwd="../other") == []


@pytest.mark.slow
def test_a_note_on_a_denied_file_is_hidden_and_uninstall_says_what_would_go(shop):
    shop.run("note", "vat_rate", TEXT)
    shop.write({".claude/settings.json": json.dumps({"permissions": {"deny": ["Read(./shop/tax.py)"]}})})
    assert places(shop, env={"CLAUDECODE": "1"}) == []
    assert "with 1 note and 0 model-written summaries. To delete it" in shop.out("uninstall")


@pytest.mark.slow
def test_an_earlier_state_is_migrated_and_a_damaged_one_stops_only_the_notes(shop):
    state = shop.root / ".git/graphkeep/state.db"
    state.parent.mkdir()
    with closing(sqlite3.connect(state)) as db:
        db.executescript(
            ";".join([*MIGRATIONS[0], "INSERT INTO trees VALUES (7, 'a', '{}')", "PRAGMA user_version = 1"])
        )
    assert "def total" in shop.out("show", "total")
    shop.run("note", "total", TEXT)
    with closing(sqlite3.connect(state)) as db:
        assert db.execute("SELECT key, root FROM trees").fetchall() == [(7, "a")]
    state.write_bytes(b"not a database" * 100)
    assert "def total" in shop.out("show", "total")
    assert "state.db is damaged" in shop.fails("note")
