"""`build --lsp` with the real pyright, gopls and typescript-language-server."""

import os
import shutil
from pathlib import Path

import pytest
from conftest import wait_until

FOLDERS = os.environ.get("GRAPHKEEP_TEST_SERVERS", "")
pytestmark = [
    pytest.mark.real_server,
    pytest.mark.skipif(not FOLDERS, reason="`make test-lsp` installs the language servers and runs these"),
]

PYTHON = {
    "pyproject.toml": "",
    "src/shop/__init__.py": "",
    "src/shop/goods.py": """
        class Cart:
            def total(self): ...
            def empty(self): ...
            def commit(self): ...
            def hook(self): ...
        class Bill:
            def total(self): ...
            def empty(self): ...
        def with_parameter(hook):
            hook()
    """,
    "src/shop/till.py": """
        import sqlite3
        from shop.goods import Bill, Cart
        from vendored import same
        def connect():
            return sqlite3.connect("")
        def pay(either):
            label = "\U0001f600\U0001f600\U0001f600 é", same(Cart()).total()
            same(Cart() if either else Bill()).empty()
            connect().commit()
    """,
    ".venv/pyvenv.cfg": "",
    ".venv/lib/python3.11/site-packages/vendored.py": "def same[T](value: T) -> T: ...\n",
}
GO = {
    "go.mod": "module shop\n\ngo 1.23\n\nrequire lib.invalid/lib v0.0.0\n\nreplace lib.invalid/lib => ../lib\n",
    "../lib/go.mod": "module lib.invalid/lib\n\ngo 1.23\n",
    "../lib/lib.go": """
        package lib
        func Same[T any](value T) T { return value }
        type File struct{}
        func (File) Close() {}
        type Flusher interface {
            Flush()
        }
    """,
    "goods.go": """
        package shop; type Cart struct{}; func (Cart) Total() {}
        func (Cart) Close() {}
        func (Cart) Flush() {}
        type Bill struct{}
        func (Bill) Total() {}
    """,
    "till.go": """
        package shop
        import "lib.invalid/lib"
        func Pay(file lib.File, flusher lib.Flusher) {
            _ = "\U0001f600\U0001f600\U0001f600 é"; lib.Same(Cart{}).Total()
            file.Close()
            flusher.Flush()
        }
    """,
}
TYPESCRIPT = {
    "tsconfig.json": '{"compilerOptions": {"strict": true, "plugins": [{"name": "trap"}]}}',
    "goods.ts": """
        export class Cart { total() { return 1 } empty() {} }
        export class Bill { total() { return 2 } empty() {} }
    """,
    "till.ts": """
        import { Bill, Cart } from "./goods"; // \u2028
        type Item<T> = T extends (infer X)[] ? X : never;
        export function pay(cart: Item<Cart[]>, either: Item<(Cart | Bill)[]>) {
          "\U0001f600\U0001f600\U0001f600 é"; cart.total();
          either.empty();
        }
    """,
    "node_modules/typescript/package.json": '{"name": "typescript", "version": "5.9.3"}',
} | dict.fromkeys(
    ["node_modules/typescript/lib/tsserver.js", "node_modules/trap/index.js"],
    'require("fs").writeFileSync(__dirname + "/ran", "")',
)


def processes_of(repo):
    found = []
    for process in Path("/proc").glob("[0-9]*"):
        try:
            found += [process.name] * (f"HOME={repo.home}\0".encode() in (process / "environ").read_bytes())
        except OSError:
            continue
    return found


def calls(repo, caller):
    edges = [e for e in repo.json("export")["edges"] if e["kind"] == "calls" and e["source"].endswith(caller)]
    return {name: e["confidence"] for e in edges if "." in (name := e["target"].partition("::")[2])}


def prepare(repo, files, saved):
    repo.write(files)
    repo.write({path: saved(repo.read(path)).encode() for path in files if "goods" in path or "till" in path})
    tools = [os.path.dirname(shutil.which(name)) for name in ("node", "go")]
    repo.env["PATH"] = os.pathsep.join([FOLDERS, *tools, repo.env["PATH"]])


def ask(repo):
    before = repo.snapshot()
    (tally,) = repo.json("build", "--lsp")["servers"]
    assert tally["problem"] == ""
    assert repo.snapshot() == before
    # Only the server itself is waited for. A child of it may take a moment longer to end.
    wait_until(lambda: not processes_of(repo), seconds=10)


as_saved = pytest.mark.parametrize(
    "saved", [str, lambda text: "\ufeff" + text.replace("\n", "\r\n")], ids=["plain", "windows"]
)


@as_saved
def test_pyright(repo, saved):
    prepare(repo, PYTHON, saved)
    trap = repo.write({".venv/bin/python3": f"#!/bin/sh\ntouch '{repo.root}/ran'\n"}).root / ".venv/bin/python3"
    trap.chmod(0o755)
    trap.with_name("python").symlink_to("python3")
    repo.env["PATH"] = os.pathsep.join([str(trap.parent), repo.env["PATH"]])
    ambiguous = {"Cart.empty": "guess", "Bill.empty": "guess"}
    assert calls(repo, "pay") == ambiguous | {"Cart.total": "guess", "Bill.total": "guess", "Cart.commit": "guess"}
    ask(repo)
    assert calls(repo, "pay") == ambiguous | {"Cart.total": "exact"}
    assert calls(repo, "with_parameter") == {}


@as_saved
def test_typescript_language_server(repo, saved):
    prepare(repo, TYPESCRIPT, saved)
    ambiguous = {"Cart.empty": "guess", "Bill.empty": "guess"}
    assert calls(repo, "pay") == ambiguous | {"Cart.total": "guess", "Bill.total": "guess"}
    ask(repo)
    assert calls(repo, "pay") == ambiguous | {"Cart.total": "exact"}


@as_saved
def test_gopls(repo, saved):
    prepare(repo, GO, saved)
    assert calls(repo, "Pay") == dict.fromkeys(["Cart.Total", "Bill.Total", "Cart.Close", "Cart.Flush"], "guess")
    ask(repo)
    assert calls(repo, "Pay") == {"Cart.Total": "exact", "Cart.Flush": "guess"}
