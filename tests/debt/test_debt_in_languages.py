"""The rules about copies and packages hold in every language, and those about dead code wait for its entry points.

Each language gets six packages. `a` and `b` import each other, they and `e` import `hub`, and `hub` imports `c` and
`d`, which hold a renamed copy of one function. Nothing calls any of it.
"""

import re
from typing import NamedTuple

import pytest
from debt_helpers import found

from graphkeep import languages
from graphkeep.languages.entry_points import entry_points_of

IMPORTS = {"a": ["b", "hub"], "b": ["a", "hub"], "hub": ["c", "d"], "c": [], "d": [], "e": ["hub"]}
CONFIG = """
    layers: {low: ["*/**/a/**"], high: ["*/**/hub/**"]}
    forbidden: [{from: low, to: high}]
    rules: {god-package: {fan_in: 3, fan_out: 2}}
"""
EXPECTED = {
    "duplicate-code": {"c", "d"},
    "god-package": {"hub"},
    "import-cycle": {"a", "b"},
    "layer-violation": {"a", "hub"},
}
# Long and varied enough to count as a copy, in what most languages share.
STEPS = (
    "v = v * 2 + w",
    "w = (v - w) / 3 - 1",
    "v = 4 * (w + v * v) - (9 - w)",
    "w = w / (v + 5) * (w - 6) + v / 7",
    "v = ((v + 8) * w - 2) / (w * 3 + 1)",
    "w = 1 - v - w * (2 + w / v)",
)


class Shape(NamedTuple):
    """In these patterns, `@p` is a package's name, `@P` the same with a capital, and `@X` the language's folder."""

    path: str
    imports: str
    file: str  # with `@imports`, `@uses` and `@steps`
    uses: str = ""  # for a language in which only a use shows what is imported
    step: str = "@;"
    manifest: tuple[str, str] | None = None


BRACES = "@imports\nint run_@p(int v, int w) {\n@steps\nreturn v;\n}"
SCRIPT = "<script>\n@imports\nfunction run(v, w) {\n@steps\n}\n</script>"
SHAPES = {
    "Bash": Shape("@p/@p.sh", 'source "$(dirname "$0")/../@p/@p.sh"', "@imports\nrun() {\n@steps\n}", step="((@))"),
    "C": Shape("@p/@p.h", '#include "../@p/@p.h"', BRACES),
    "C#": Shape(
        "@p/@P.cs",
        "using Shop.@P;",
        "@imports\nnamespace Shop.@P;\nclass @PUnit {\n@uses\nvoid Run(int v, int w) {\n@steps\n}\n}",
        "@PUnit @p;",
    ),
    "C++": Shape("@p/@p.hpp", '#include "../@p/@p.hpp"', BRACES),
    "Dart": Shape("@p/@p.dart", "import '../@p/@p.dart';", BRACES),
    "Elixir": Shape(
        "@p/@p.ex", "alias Shop.@P", "defmodule Shop.@P do\n@imports\ndef run(v, w) do\n@steps\nend\nend", step="@"
    ),
    "Java": Shape(
        "@p/@P.java", "import @X.@p.@P;", "package @X.@p;\n@imports\nclass @P {\nvoid run(int v, int w) {\n@steps\n}\n}"
    ),
    "Kotlin": Shape(
        "@p/@P.kt",
        "import @X.@p.@P",
        "package @X.@p\n@imports\nclass @P {\nfun run(v: Int, w: Int) {\n@steps\n}\n}",
        step="@",
    ),
    "Lua": Shape("@p/@p.lua", 'require("@p.@p")', "@imports\nlocal function run(v, w)\n@steps\nend", step="@"),
    "Objective-C": Shape("@p/@p.m", '#import "../@p/@p.m"', BRACES),
    "PHP": Shape(
        "@p/@P.php",
        r"use Shop\@P\@P;",
        "<?php\nnamespace Shop\\@P;\n@imports\nclass @P {\nfunction run($v, $w) {\n@steps\n}\n}",
    ),
    "Ruby": Shape("@p/@p.rb", 'require_relative "../@p/@p"', "@imports\ndef run(v, w)\n@steps\nend", step="@"),
    "Rust": Shape(
        "src/@p/mod.rs",
        "use crate::@p::@P;",
        "@imports\npub struct @P;\npub fn run(mut v: i32, mut w: i32) {\n@steps\n}",
        manifest=("src/lib.rs", "mod a; mod b; mod c; mod d; mod e; mod hub;"),
    ),
    "Scala": Shape(
        "@p/@P.scala",
        "import @X.@p.@P",
        "package @X.@p\n@imports\nclass @P {\ndef run(v: Int, w: Int) = {\n@steps\n}\n}",
        step="@",
    ),
    "Svelte": Shape("@p/@P.svelte", "import @P from '../@p/@P.svelte';", SCRIPT),
    "Swift": Shape(
        "@p/@P.swift", "", "class @P {\n@uses\nfunc run(v: Int, w: Int) {\n@steps\n}\n}", "var @p: @P?", step="@"
    ),
    "Vue": Shape("@p/@P.vue", "import @P from '../@p/@P.vue';", SCRIPT),
    "Zig": Shape(
        "@p/@p.zig", 'const @p = @import("../@p/@p.zig");', "@imports\nfn run(v: i32, w: i32) void {\n@steps\n}"
    ),
}
# The debt rules have cases of their own for these.
WITH_OWN_CASES = {"Python", "TypeScript", "JavaScript", "Go"}
# The rules leave templates alone.
ENTRIES = [entry for entry in languages.TABLE if entry.name not in WITH_OWN_CASES and not entry.is_template]


def folder_of(language):
    return "x" + language.lower().replace("#", "sharp").replace("+", "p").replace("-", "")


def filled(pattern, language, package):
    return pattern.replace("@p", package).replace("@P", package.title()).replace("@X", folder_of(language))


def sources(language):
    shape = SHAPES[language]
    for package, imported in IMPORTS.items():
        v, w = {"c": ("v", "w"), "d": ("left", "right")}.get(package, ("", ""))
        sigil = "$" * (language == "PHP")
        steps = [shape.step.replace("@", s.replace("v", sigil + v).replace("w", sigil + w)) for s in STEPS if v]
        declared = re.sub(r"\bw\b", w or "w", re.sub(r"\bv\b", v or "v", shape.file))
        text = filled(declared, language, package).replace("@steps", "\n".join(steps))
        for mark, pattern in (("@imports", shape.imports), ("@uses", shape.uses)):
            text = text.replace(mark, "\n".join(filled(pattern, language, name) for name in imported))
        yield filled(shape.path, language, package), text
    yield from filter(None, [shape.manifest])


def packages_by_rule(findings, entry):
    packages = {}
    for finding in findings:
        own = [n for n in (finding["subject"], *finding["related"]) if n.startswith(folder_of(entry.name) + "/")]
        is_about_dead_code = finding["rule"].startswith(("unused", "unreachable"))
        if own and not (is_about_dead_code and entry_points_of(entry.family)):
            packages.setdefault(finding["rule"], set()).update(IMPORTS.keys() & "/".join(own).split("/"))
    return packages


@pytest.mark.slow
def test_the_four_rules_hold_and_no_other_fires(repo):
    files = {f"{folder_of(entry.name)}/{path}": text for entry in ENTRIES for path, text in sources(entry.name)}
    findings = repo.write({".graphkeep.yml": CONFIG, **files}).json("check")["findings"]
    assert repo.json("status")["syntax_errors"] == {}
    expected = {entry.name: EXPECTED for entry in ENTRIES}
    assert {entry.name: packages_by_rule(findings, entry) for entry in ENTRIES} == expected


def test_a_forbidden_library_is_known_by_its_namespace_and_an_autoloaded_constant_closes_no_cycle(repo):
    config = r"""
        layers: {domain: ["domain/**"], web: ["web/**"]}
        forbidden:
          - {from: domain, to: web}
          - {from: domain, to: 'ext:Doctrine\ORM'}
          - {from: domain, to: "ext:java.sql"}
          - {from: domain, to: "ext:Ecto"}
    """
    repo.write(
        {
            ".graphkeep.yml": config,
            "domain/Order.php": r"<?php use Doctrine\ORM\EntityManager;",
            "domain/Fine.php": r"<?php use Doctrine\Common\Collections;",
            "domain/Order.java": "import java.sql.Connection;",
            "domain/order.ex": "import Ecto.Query",
            "domain/order.rb": "class Order\n  def page = Page.new\nend",
            "web/page.rb": "class Page\n  def order = Order.new\nend",
        }
    )
    breaking = ("Order.java", "Order.php", "order.ex", "order.rb")
    assert sorted(found(repo)) == [("layer-violation", f"domain/{name}") for name in breaking]


@pytest.mark.slow
def test_a_cycle_between_crates_projects_modules_or_targets_is_left_to_the_build(repo):
    files = {"swift/Package.swift": "", "rust/Cargo.toml": '[workspace]\nmembers = ["a", "b"]'}
    for own, other in ("ab", "ba"):
        own_type, other_type = own.upper(), other.upper()
        files |= {
            f"rust/{own}/Cargo.toml": f'[package]\nname = "{own}"\n[dependencies]\n{other} = {{ path = "../{other}" }}',
            f"rust/{own}/src/lib.rs": f"use {other}::{other_type};\npub struct {own_type};",
            f"net/{own}/{own}.csproj": f'<Project><ProjectReference Include="../{other}/{other}.csproj" /></Project>',
            f"net/{own}/Unit.cs": f"public class {own_type} {{ {other_type} other; }}",
            f"swift/Sources/{own}/Unit.swift": f"import {other}\npublic class {own_type} {{ var o: {other_type}? }}",
            f"jvm/{own}/src/main/java/{own}/Unit.java": (
                f"package {own}; import {other}.U{other}; public class U{own} {{ U{other} other; }}"
            ),
            f"mix/apps/{own}/mix.exs": "",
            f"mix/apps/{own}/lib/unit.ex": f"defmodule {own_type} do\n  import {other_type}\nend",
        }
    edges = repo.write(files).json("export")["edges"]
    assert len({edge["source"] for edge in edges if edge["kind"] == "imports"}) == 10
    assert found(repo) == []
