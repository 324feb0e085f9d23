"""What holds for every language in the table."""

import re
import tomllib
from pathlib import Path

from graphkeep import languages

PROJECT = Path(__file__).parents[2]


def test_the_manual_has_each_language_with_its_suffixes():
    rows = re.findall(r"^\| ([^|]+) \| (`\.[^|]+) \|", (PROJECT / "docs/languages.md").read_text("utf-8"), re.MULTILINE)
    listed = {name: set(re.findall(r"`\.([^`]+)`", files)) for name, files in rows}
    # A header may be in any of three languages, which its content decides.
    assert {name: suffixes - {"h"} for name, suffixes in listed.items()} == {
        entry.name: set(entry.suffixes) - {"h"} for entry in languages.TABLE
    }


def test_each_grammar_is_a_declared_dependency():
    project = tomllib.loads((PROJECT / "pyproject.toml").read_text("utf-8"))["project"]
    requirements = sum(project["optional-dependencies"].values(), project["dependencies"])
    declared = {re.match(r"[\w-]+", requirement)[0] for requirement in requirements}
    assert {package for entry in languages.TABLE for package in languages.grammar_packages(entry)} <= declared


def test_a_missing_grammar_costs_only_its_language_and_only_while_it_is_missing(repo):
    repo.write({"app.py": "def run(): ...", "go.mod": "module app", "main.go": "package main\nfunc main() {}"})
    repo.write({"../site/sitecustomize.py": "import sys; sys.modules['tree_sitter_go'] = None"})
    without_go = {"PYTHONPATH": str(repo.root.parent / "site")}
    assert "main.go: the Go grammar is missing: install tree-sitter-go" in repo.out("status", env=without_go)
    assert repo.json("build", env=without_go)["parsed"] == 0
    assert {"app.py::run", "main.go::main"} <= repo.symbols()
    assert {"app.py::run", "main.go::main"} & repo.symbols(env=without_go) == {"app.py::run"}


def test_what_composer_bundler_luarocks_and_mix_install_is_left_out(repo):
    installed = ["vendor/autoload.php", "vendor/acme/A.php", "web/vendor/bundle/ruby/a.rb", "lua_modules/share/a.lua"]
    installed += ["deps/plug/hex_metadata.config", "deps/plug/lib/plug.ex"]
    own = ["deps/ours.lua", "lib/vendor/patched.lua"]
    assert repo.write(dict.fromkeys(installed + own, "")).symbols() == set(own)


def test_a_symbol_may_be_spelled_as_its_language_does(repo):
    repo.write(
        {
            "app/big_shop/cart.rb": "module BigShop\n  class Cart\n    def total; end\n  end\nend",
            "app/Models/User.php": "<?php namespace App\\Models; class User { function save() {} }",
            "timer.lua": "local Timer = {}\nfunction Timer:reset() end",
            "net.sh": "net::fetch() { :; }",
        }
    )
    spellings = {
        "BigShop::Cart#total": "method Cart.total",
        "\\App\\Models\\User::save": "method User.save",
        "Timer:reset": "method Timer.reset",
        "net::fetch": "function net::fetch",
    }
    for spelling, symbol in spellings.items():
        assert symbol in repo.out("show", spelling)


def test_valid_typescript_that_the_grammar_rejects_is_no_syntax_error(repo):
    repo.write({"a.tsx": 'export const A = () => <p>Join with <b className="x">&&</b>, or R&D</p>;\n'})
    repo.write({"a.test.ts": 'vi.mock("./a", async (old) => ({...(await old<typeof import("./a")>())}));\n'})
    assert repo.json("status")["syntax_errors"] == {}
