"""What holds for every language in the table."""

import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from graphkeep import languages
from graphkeep.languages.names import LanguageName
from graphkeep.worktree.sources import digest_of, is_test, read_source

PROJECT = Path(__file__).parents[2]


def test_the_manual_has_each_language_with_its_suffixes():
    rows = re.findall(r"^\| ([^|]+) \| (`\.[^|]+) \|", (PROJECT / "docs/languages.md").read_text("utf-8"), re.MULTILINE)
    listed = {name: set(re.findall(r"`\.([^`]+)`", files)) for name, files in rows}
    # A header may be in any of three languages, which its content decides.
    assert {name: suffixes - {"h"} for name, suffixes in listed.items()} == {
        entry.name: set(entry.suffixes) - {"h"} for entry in languages.TABLE
    }


def test_each_registered_name_is_stated_once_and_no_suffix_twice():
    assert sorted(entry.name for entry in languages.TABLE) == sorted(set(LanguageName) - {LanguageName.NONE})
    suffixes = [suffix for entry in languages.TABLE for suffix in entry.suffixes]
    assert len(suffixes) == len(set(suffixes))


def test_the_table_imports_no_language():
    script = "import sys, graphkeep.languages; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert {name.split(".")[2] for name in loaded if name.startswith("graphkeep.languages.")} == {"entry", "names"}


@pytest.mark.parametrize(
    ("tests", "others"),
    [
        ("tests/a.json api_tests/a.py a/b_test.go a.spec.ts", "contest/a.py latest.go spec.ts"),
        ("test_a.py a/conftest.py a/tests.py", "test_a.rb conftest.js"),
        ("a.test-d.ts __mocks__/a.vue", "mocks/a.js"),
        ("CartTest.php a_spec.rb features/support/env.rb a_spec.lua a.bats", "features/support/env.js a_spec.py"),
        ("CartTest.java CartTests.kt CartSuite.scala CartTests.cs", "src/main/LoadTest.java CartSuite.java Test.java"),
        ("src/androidTest/a.js Shop.Tests/a.ts test_driver/a.swift unittests/a.py", "src/Testing/a.kt"),
        ("AppTests/a.h AppTests/a.swift CartUITests.m a-unittest.cc test_a.c", "AppTests/a.js test_a.h CartTest.c"),
        ("benches/a.rs src/tests.rs a_tests.zig", "benches/a.py src/contests.rs"),
    ],
)
def test_a_folder_of_tests_holds_any_language_and_a_name_counts_only_in_its_own(tests, others):
    assert list(filter(is_test, f"{tests} {others}".split())) == tests.split()


def test_bytes_have_the_digest_of_their_file(tmp_path):
    contents = {"a.py": b"x = 1", "b.py": b"\0", "c.min.js": b"f()", "d.py": b"#" * 4_000_001}
    for path, content in contents.items():
        (tmp_path / path).write_bytes(content)
    digests = {path: read_source(tmp_path.resolve(), path).digest for path in contents}
    assert {path: digest_of(path, content) for path, content in contents.items()} == digests
    assert len(set(digests.values())) == len(contents)


def test_each_grammar_is_a_declared_dependency():
    project = tomllib.loads((PROJECT / "pyproject.toml").read_text("utf-8"))["project"]
    requirements = sum(project["optional-dependencies"].values(), project["dependencies"])
    declared = {re.match(r"[\w-]+", requirement)[0] for requirement in requirements}
    assert {package for entry in languages.TABLE for package in languages.grammar_packages(entry)} <= declared


@pytest.mark.slow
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


@pytest.mark.parametrize(
    ("path", "link", "rest"),
    [
        ("a.py", "def f{}(): return f{}()\n", "def f600(): return A()\nclass A:\n    def go(self): ...\nf0().go()\n"),
        ("a.kt", "fun f{}() = f{}()\n", "fun f600() = A()\nclass A {\n  fun go() {}\n}\nfun run() = f0().go()\n"),
    ],
    ids=["by modules", "by namespaces"],
)
def test_a_type_is_followed_through_hundreds_of_definitions(repo, path, link, rest):
    chain = "".join(link.format(n, n + 1) for n in range(600))
    rows = repo.write({path: chain + rest}).json("callers", "go")["callers"]
    assert [row["confidence"] for row in rows] == ["inferred"]
