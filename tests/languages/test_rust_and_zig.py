"""Rust and Zig keep tests beside their code, and their parent modules must import their parts."""

import pytest
from debt_helpers import found

TALLY = """
fn {name}(orders: &[u32], floor: u32) -> (u32, u32) {{
    let (mut total, mut skipped) = (0, 0);
    for order in orders {{
        if *order < floor || order % 7 == 3 {{ skipped += 1; continue; }}
        total += order * 100 / (floor + 1);
    }}
    (total.min(10_000), skipped)
}}
"""
TESTS = "#[cfg(test)]\nmod tests {\nuse crate::web::Page;\n#[test]\nfn saves() { super::save(); }\n"

CRATE = {
    ".graphkeep.yml": """
        layers: {store: ["src/store/**"], web: ["src/web/**"]}
        forbidden: [{from: store, to: web}, {from: web, to: "ext:sqlx"}]
    """,
    "Cargo.toml": '[package]\nname = "shop"\n[dependencies]\nsqlx = "1"\n',
    "src/lib.rs": "pub mod store;\npub mod web;\npub use store::save;\npub struct Error;\n",
    "src/store/mod.rs": "use crate::Error;\npub fn save() {}\n"
    + TALLY.format(name="tally")
    + TESTS
    + TALLY.format(name="expected_tally")
    + "}\n",
    "src/web/mod.rs": "pub struct Page;\npub fn post() { crate::store::save(); }\n",
    "tool/main.zig": 'const part = @import("parts/part.zig");\npub fn run() void {}\ntest "runs" { run(); }\n',
    "tool/parts/part.zig": 'const main = @import("../main.zig");\n',
}


def test_a_test_beside_the_code_is_one_to_run(repo):
    repo.write(CRATE)
    assert repo.out("impact", "save").endswith("Tests to run, 1 file:\n  src/store/mod.rs  saves\n")
    assert repo.out("impact", "run").endswith("Tests to run, 1 file:\n  tool/main.zig  test_runs\n")


@pytest.mark.slow
def test_debt_is_found_in_the_code_and_not_in_its_tests_or_its_module_tree(repo):
    assert found(repo.write(CRATE)) == []
    repo.replace("src/store/mod.rs", "use crate::Error;", "use crate::{web::Page, Error};")
    repo.replace("src/web/mod.rs", "pub struct Page;", "use sqlx::Row;\npub struct Page;" + TALLY.format(name="count"))
    findings = found(repo)
    assert sorted(rule for rule, _ in findings) == ["duplicate-code", "import-cycle", *["layer-violation"] * 2]
    assert {("layer-violation", "src/store/mod.rs"), ("layer-violation", "src/web/mod.rs")} < set(findings)
