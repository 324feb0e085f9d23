"""Files as editors really save them give the graph that clean ones give."""

import re

import pytest
from case_files import CASES, read_case
from conftest import SHOP

BOM = b"\xef\xbb\xbf"
WAYS = {
    "crlf": lambda content: content.replace(b"\n", b"\r\n"),
    "bom": lambda content: BOM + content,
    "no final newline": lambda content: content.removesuffix(b"\n"),
}
PROJECT = {
    "pyproject.toml": '[tool.setuptools.packages.find]\nwhere = ["lib/py"]\n',
    "lib/py/rates/vat.py": "def vat(): ...\n",
    "tools/bill.py": "from rates.vat import vat\ndef bill(): vat()\n",
    "tsconfig.json": '{\n  // for the app\n  "compilerOptions": {"paths": {"@/*": ["./web/*"]},},\n}\n',
    "web/cart.ts": "export function total() {}\n",
    "ui/package.json": '{\n  "name": "@shop/ui",\n  "main": "src/entry.ts"\n}\n',
    "ui/src/entry.ts": "export function button() {}\n",
    "app/pay.ts": 'import {total} from "@/cart"\nimport {button} from "@shop/ui"\nfunction pay(){total(); button()}\n',
    ".graphkeep.yml": "# ours\nexclude:\n  - old/**\n",
    "old/gone.py": "def gone(): ...\n",
}


def calls(repo):
    edges = repo.json("export")["edges"]
    return {(e["source"], e["target"]) for e in edges if e["kind"] == "calls" and e["confidence"] != "guess"}


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.slow
def test_manifests_and_settings(repo, way):
    repo.write({name: WAYS[way](text.encode()) for name, text in PROJECT.items()})
    assert calls(repo) == {
        ("tools/bill.py::bill", "lib/py/rates/vat.py::vat"),
        ("app/pay.ts::pay", "web/cart.ts::total"),
        ("app/pay.ts::pay", "ui/src/entry.ts::button"),
    }
    assert "old/gone.py::gone" not in repo.symbols()
    assert repo.json("status")["syntax_errors"] == {}


@pytest.mark.slow
def test_a_broken_manifest_is_named_with_its_line(repo):
    repo.write(PROJECT | {"pyproject.toml": "[tool]\nwhere = lib\n", "ui/package.json": '{\n"a": 1\n"b": 2}'})
    repo.write({"Cargo.toml": "[package]\nname = [\n", "web/tsconfig.json": "// nothing yet\n"})
    assert repo.json("status")["syntax_errors"] == {"pyproject.toml": 2, "ui/package.json": 3, "Cargo.toml": 2}
    assert "ui/package.json:3" in repo.out("status")
    for command in (["callers", "vat"], ["check"]):
        assert repo.run(*command).stderr.startswith("Cargo.toml:2 fails to parse")


@pytest.mark.slow
def test_every_language_with_all_of_it_at_once(repo):
    files = {f"{case.stem}/{name}": text for case in CASES for name, text in read_case(case)[1].items()}
    clean = repo.write(files).out("export")
    for way in WAYS.values():
        files = {name: way(content) for name, content in files.items()}
    assert repo.write({name: content.removesuffix(b"\r") for name, content in files.items()}).out("export") == clean


@pytest.mark.parametrize(
    ("encoding", "name"), [("latin-1", "größe"), ("shift_jis", "表示"), ("cp1251", "сумма"), ("euc-kr", "합계")]
)
@pytest.mark.slow
def test_a_python_coding_line_is_honoured(repo, encoding, name):
    text = f"#!/usr/bin/env python\n# -*- coding: {encoding} -*-\ndef {name}():\n    return '{name[0]}'\n"
    repo.write({"old.py": text.encode(encoding), "new.py": f"from old import {name}\ndef use(): {name}()\n"})
    assert calls(repo) == {("new.py::use", f"old.py::{name}")}
    assert f"return '{name[0]}'" in repo.out("show", name)


def test_a_coding_line_that_python_rejects_declares_nothing(repo):
    names = ["nonsense", "rot13", "hex", "utf-16", "idna"]
    repo.write({f"m{n}.py": f"# coding: {name}\ndef größe(): ...\n" for n, name in enumerate(names)})
    assert repo.symbols() >= {f"m{n}.py::größe" for n in range(len(names))}


LEGACY = {
    "a.py": "# {0}\ndef first():\n    return '{0}'\ndef second(): ...\n",
    "b.js": "// {0}\nfunction first() {{\n  return '{0}' }}\nfunction second() {{}}\n",
    "C.java": '/* {0} */ class C {{\n  String first() {{\n    return "{0}"; }} // {0}\n  void second() {{}} }}\n',
    "d.c": '/* {0} */\nchar *first(void) {{\n  return "{0}"; }} // {0}\nvoid second(void) {{}}\n',
    "e.php": '<?php // {0}\nfunction first() {{\n  return "{0}"; }}\nfunction second() {{ echo "x"; }}\n',
    "F.cs": '/* {0} */ class F {{\n  string first() {{\n    return "{0}"; }} // {0}\n  void second() {{}} }}\n',
}


# In the last two, a character ends in the byte of a backslash.
@pytest.mark.parametrize(
    ("encoding", "words"), [("cp1252", r"\"café\"…"), ("gbk", "购物车"), ("shift_jis", "一覧表"), ("big5", "成功")]
)
@pytest.mark.slow
def test_a_legacy_encoding_keeps_ascii_symbols_and_their_lines(repo, encoding, words):
    repo.write({name: text.format(words).encode(encoding) for name, text in LEGACY.items()})
    found = {(symbol["path"], symbol["name"], symbol["line"]) for symbol in repo.json("export")["symbols"]}
    assert {(path, *named) for path in LEGACY for named in [("first", 2), ("second", 4)]} - found == set()


def test_names_and_paths_beyond_ascii(shop):
    def respelt(text):
        return re.sub(r"\bcart\b", "корзина", text).replace("total", "합계").replace("Cart", "Größe")

    clean = calls(shop)
    for name in SHOP:
        text = shop.read(name)
        (shop.root / name).unlink()
        shop.write({f"my 作品/{respelt(name)}": respelt(text).encode()})
    assert calls(shop) == {tuple(f"my 作品/{respelt(end)}" for end in call) for call in clean}
    assert "корзина.py:10" in shop.out("callers", "Größe.합계")
