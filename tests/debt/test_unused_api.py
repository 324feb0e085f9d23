"""Public names that nothing uses: in a kit of utilities, and in a library that becomes an application."""

import pytest
from debt_helpers import Agent

pytestmark = pytest.mark.slow

WAR = "<packaging>war</packaging>"
TEXTS = "shop/utils/Texts0.java"


def unused(repo, *arguments):
    findings = repo.json("check", *arguments)["findings"]
    return {f["subject"].partition("::")[2]: f["severity"] for f in findings if f["rule"] == "unused-export"}


def java(name, *members):
    return "\n".join([f"public class {name} {{", *members, "}"])


def test_a_large_kit_of_utilities_blocks_only_on_what_is_added(repo):
    kit = {
        f"shop/utils/Texts{n}.java": java(f"Texts{n}", *(f"public static void {v}{n}() {{}}" for v in "abcdef"))
        for n in range(3)
    }
    shop = java("Shop", "@Bean Object all(Texts0 x, Texts1 y, Texts2 z) {}", "public void refund() {}")
    repo.write({"pom.xml": WAR, "shop/Shop.java": "@Component " + shop, **kit}).commit()
    found = unused(repo)
    assert found.pop("Shop.refund") == "warn"
    assert list(found.values()) == ["info"] * 18
    repo.replace(TEXTS, "Texts0 {", "Texts0 {\npublic static int shout(int times) { return times * 2; }")
    assert unused(repo, "--since", "HEAD") == {"Texts0.shout": "warn"}


def test_a_library_that_becomes_an_application_keeps_its_old_dead_code_old(repo):
    old = [
        "public int refund(int cents) { return -round(cents); }",
        "private int round(int cents) { return Math.floorDiv(cents + 2, 5) * 5; }",
        "public void charge() { System.out.println(Clock.systemUTC().millis()); }",
    ]
    start = "public static void main(String[] args) { new Till().charge(); }"
    repo.write({"pom.xml": "<project/>", "Till.java": java("Till", *old, start)}).commit()
    assert unused(repo) == {}
    agent = Agent(repo).begin()
    new = ["public int tip(int share) { return share / 10; }", start.replace(".charge()", "")]
    for path, text in {"Till.java": java("Till", *old, *new), "pom.xml": WAR}.items():
        repo.write({path: text})
        agent.wrote(path)
    assert set(unused(repo)) == {"Till.refund", "Till.round", "Till.charge", "Till.tip"}
    assert unused(repo, "--since", "HEAD") == {"Till.charge": "warn", "Till.tip": "warn"}
    reason = agent.stop()["reason"]
    assert "tip" in reason
    assert "refund" not in reason
