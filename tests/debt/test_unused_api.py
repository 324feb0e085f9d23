"""Public names that nothing uses."""

import pytest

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
