"""Sites that may lead to a call are listed as possible, and only for the symbols that they can reach."""

STORES = """\
from typing import Protocol
from asgiref.sync import sync_to_async

class Saver(Protocol):
    def save(self): ...
    def close(self): ...

class Disk:
    def save(self): ...
    def close(self): ...
    async def asave(self):
        await sync_to_async(self.save)()

class Draft:
    def save(self): ...

def through_protocol(saver: Saver):
    saver.save()

def passed_on(pool, thing):
    pool.submit(thing.save)

def only_read(thing):
    return thing.save
"""
WRAPPED = """\
import { promisify } from "node:util"
export function read(path, done) {}
export function load() { return promisify(read)("a") }
export function prepare() { return promisify(read) }
"""


def callers(repo, symbol):
    return {(row["id"].partition("::")[2], row["confidence"]) for row in repo.json("callers", symbol)["callers"]}


def test_wrappers_protocols_and_passed_methods_are_possible_callers(repo):
    repo.write({"stores.py": STORES, "io.js": WRAPPED, "other.js": "export function read() {}"})
    assert callers(repo, "Disk.save") == {(name, "guess") for name in ("Disk.asave", "through_protocol", "passed_on")}
    assert callers(repo, "Draft.save") == {("passed_on", "guess")}
    assert callers(repo, "io.js::read") == {("load", "guess")}
    assert callers(repo, "other.js::read") == set()

    edges = repo.json("export")["edges"]
    proven = {(edge["kind"], edge["source"], edge["target"]) for edge in edges if edge["confidence"] != "guess"}
    for ends in (("stores.py::Disk.asave", "stores.py::Disk.save"), ("io.js::load", "io.js::read")):
        assert ("references", *ends) in proven
        assert ("calls", *ends) not in proven
