import pytest

FILES = ["app.py", "src/web/a.py", "src/web/fixtures/b.py", "src/api/c.py", "docs/src/web/d.py"]


@pytest.mark.parametrize(
    ("config", "indexed"),
    [
        ("# nothing yet\n", FILES),
        ("scope: [src/web]\n", ["src/web/a.py", "src/web/fixtures/b.py"]),
        ("scope: ./src/api/\n", ["src/api/c.py"]),
        ("scope:\u00a0[src/api]\n", ["src/api/c.py"]),
        ("\ufeffscope:\r\n  - src\\api\r\n  - app.py", ["src/api/c.py", "app.py"]),
        ('scope: [src]\nexclude: ["**/fixtures/**"]\n', ["src/web/a.py", "src/api/c.py"]),
        ("exclude: [./src]\n", ["app.py", "docs/src/web/d.py"]),
        ('exclude: [web, "!a.py"]\n', ["app.py", "src/web/a.py", "src/api/c.py"]),
    ],
)
@pytest.mark.slow
def test_scope_and_exclude(repo, config, indexed):
    repo.write(dict.fromkeys(FILES, "")).run("build")
    found = repo.write({".graphkeep.yml": config}).symbols()
    assert {symbol for symbol in found if not symbol.startswith(".graphkeep.yml")} == set(indexed)


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ("scope: [shop]\nexlude: [x]\n", ".graphkeep.yml:2: no setting 'exlude'. Did you mean 'exclude'?"),
        ("hooks:\n  budgit: 900\n", ".graphkeep.yml:2: no setting 'budgit'. Did you mean 'budget'?"),
        ("hooks: {deadline: soon}\n", ".graphkeep.yml:1: expected a number from 0 to 20."),
        ("exclude:\n  - **/gen\n", "Put a pattern that starts with * in quotes"),
        ("exclude: [a]\nexclude: [b]\n", ".graphkeep.yml:2: 'exclude' is set twice."),
        ("scope: [../other]\n", "must be a path from the repository's root"),
        ("scope:\n\t- shop\n", "Indent with spaces, not tabs."),
        ("- shop\n", ".graphkeep.yml:1: expected `key: value` lines"),
        ("scope: [shop]".encode("utf-16"), ".graphkeep.yml is not UTF-8 text."),
        ("scope: [nowhere]\n", "Check `scope` and `exclude` in .graphkeep.yml."),
    ],
)
@pytest.mark.slow
def test_a_mistake_is_named(shop, config, message):
    assert message in shop.write({".graphkeep.yml": config}).fails("build")


@pytest.mark.parametrize("command", [["status"], ["init", "--dry-run"]])
def test_a_scope_that_empties_a_built_graph_is_named(shop, command):
    shop.run("build")
    assert "Check `scope`" in shop.write({".graphkeep.yml": "scope: [shopp]"}).fails(*command)


def test_the_projects_settings_go_over_the_users(shop):
    shop.write({"../home/.config/graphkeep/.graphkeep.yml": "exclude: [tests]"})
    assert "tests/test_cart.py" not in shop.symbols()
    assert "tests/test_cart.py" in shop.write({".graphkeep.yml": "exclude: []"}).symbols()


def test_a_manifest_outside_the_scope_still_steers_imports(repo):
    repo.write({".graphkeep.yml": "scope: [src]", "tsconfig.json": '{"compilerOptions": {"baseUrl": "src"}}'})
    repo.write({"src/a.ts": "import { b } from 'lib/b';\nb();", "src/lib/b.ts": "export function b() {}"})
    assert repo.json("callers", "b")["callers"][0]["confidence"] == "exact"
