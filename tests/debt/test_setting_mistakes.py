"""Settings that can find nothing do not pass for a clean result."""

import pytest
from debt_helpers import APP, Agent, append, unused

from graphkeep.debt.mistakes import config_mistakes
from graphkeep.debt.near_names import misnamed_files, misspelt_library

PATHS = ["src/domain/order.py", "src/services/pay.py", "scripts/seed.py", "docs/guide.md"]
LAYERS = "layers: {domain: [src/domain], services: [src/services]}\n"
RULE = "MATCH (f:File) RETURN f.id AS subject"


@pytest.mark.parametrize(
    ("config", "mistake"),
    [
        (LAYERS + "forbidden: [{from: domain, to: [services, domain, 'ext:flask']}]\nexclude: [nowhere]", ""),
        ("scope: [src, '!src/gone']\nentries: ['scripts/**']", ""),
        ("layers:\n  new: [src/new]  # graphkeep:ignore it comes next week", ""),
        ("layers:\n  a:\n    - src/domain\n    - src/servces/**", "4: 'src/servces/**' under `layers`|'src/services'"),
        ("layers: {a: ['src/domain/*.py', 'src/domain/*.pyi']}\nentries: ['*.sh', '*.py']", ""),
        ("layers: {a: ['src/domain/*.py', 'src/services/*.ts']}", "1: 'src/services/*.ts'"),
        ("layers: {a: ['src/domain/*.py'], b: ['src/domain/*.ts']}", "1: 'src/domain/*.ts'"),
        ("layers: {a: [src.domain]}", "1: 'src.domain'|The nearest path is 'src/domain'."),
        ("layers: {a: [domain/**]}", "1: 'domain/**'|'src/domain'"),
        ("layers: {a: [docs]}", "1: 'docs' under `layers` matches no source file."),
        ("layers: {a: []}", "1: the layer a has no files."),
        ("layers: {a: [src/domain, '!*.py']}", "1: the layer a has no files, since"),
        ("scope: [src, Scripts]", "1: 'Scripts' under `scope`|'scripts'"),
        ("entries: [script/seed.py]", "1: 'script/seed.py' under `entries`|'scripts/seed.py'"),
        (LAYERS + "forbidden: [{from: domain, to: []}]", "2: this rule forbids nothing."),
        (LAYERS + "forbidden: [{from: domain, to: domain}]", "2: this rule forbids nothing."),
        (LAYERS + "forbidden: [{from: domain, to: services}]\nscope: [src/domain]", "2: |all of the layer services"),
        (LAYERS + "forbidden: [{from: domain, to: 'ext:sqlalchmy'}]", "2: |Did you mean 'ext:sqlalchemy'?"),
    ],
)
def test_a_setting_that_can_find_nothing_is_named_with_its_line(tmp_path, config, mistake):
    found = config_mistakes(tmp_path, config, PATHS, lambda: {"sqlalchemy.orm"}, None)
    start, _, rest = mistake.partition("|")
    assert [line.startswith(f".graphkeep.yml:{start}") and rest in line for line in found] == (
        [True] if mistake else []
    )


def test_the_nearest_path_is_none_that_is_denied(tmp_path):
    (found,) = config_mistakes(tmp_path, "scope: [src/servics]", PATHS, set, lambda path: "services" in path)
    assert "services" not in found


@pytest.mark.parametrize(
    ("written", "imported", "is_slip"),
    [
        *((name, "sqlalchemy", True) for name in ("SQLAlchemy", "sqlalchmey", "sqlalchem", "sql-alchemy")),
        ("PyYAML", "yaml", True),
        ("node:fs", "fs", False),
        ("preact", "react", False),
        ("psycopg2", "psycopg", False),
        ("urllib", "urllib3", False),
        ("httpx", "http", False),
        ("mssql", "mysql", False),
        ("crypto/des", "crypto/aes", False),
        ("java.io", "java.nio", False),
        ("java.sql", "javax.sql", False),
        ("android", "androidx", False),
        ("django.db.model", "django.db.models", True),
        ("lodash-es", "lodash", False),
    ],
)
def test_a_library_that_nothing_imports_is_a_mistake_only_as_a_slip(written, imported, is_slip):
    assert misspelt_library(written, {imported}) == (imported if is_slip else None)


@pytest.mark.parametrize(
    ("name", "text", "meant"),
    [
        *(
            (n, LAYERS, ".graphkeep.yml")
            for n in (".graphkeep.yaml", "graphkeep.yml", ".graphkeep.yml.txt", ".grapkeep.yml")
        ),
        ("graphkeep.config.json", '{\n  "layers": {}\n}', ".graphkeep.yml"),
        *((name, "nodes: {}", "graphkeep-flow.yml") for name in ("graphkeep-flow.yaml", ".graphkeep_flow.yml")),
        *((f"{name}/a.cypher", RULE, "graphkeep-rules") for name in (".graphkeep-rules", "graphkeep_rule")),
        *(
            (f"graphkeep-rules/{n}", RULE, "graphkeep-rules/a.cypher")
            for n in ("a.cql", "a.cypher.txt", "a", "x/a.cypher")
        ),
        *((name, RULE, "") for name in ("graphkeep-rules/README.md", "graphkeep-rules/a.cypher.off")),
        *((name, LAYERS, "") for name in (".graphkeep.yml.example", "graphkeep-trial.yml", ".graphkeep.ci.yml")),
        *((name, "rules are good\nscope=src", "") for name in ("GRAPHKEEP.md", "graphkeep.sh", "graphkeep.py")),
        (".graphkeep.ymal", LAYERS, ".graphkeep.yml"),
        ("graphkeep.yml", "debt:\n  rules: []\n  script: graphkeep check", ""),
    ],
)
def test_a_file_under_a_near_name_is_named(folder, name, text, meant):
    found = misnamed_files(folder.write({name: text}).root)
    assert [line.rpartition(" ")[2] for line in found] == ([f"{meant}."] if meant else [])


@pytest.mark.slow
def test_check_fails_and_status_tells_while_queries_go_on(repo):
    repo.write(
        APP
        | {".graphkeep.yml": "layers: {low: [storrage]}", "../home/.config/graphkeep/.graphkeep.yml": "entries: [bin]"}
    )
    mistake = ".graphkeep.yml:1: 'storrage' under `layers` matches no source file. The nearest path is 'storage'."
    done = repo.run("check", status=2)
    assert (done.stdout, done.stderr.splitlines()[1:]) == ("", [f"  {mistake}"])
    assert mistake in repo.json("status")["problems"]
    assert "summarise" in repo.out("show", "summarise")
    assert "The nearest path is 'reports'" in repo.write({".graphkeep.yml": "scope: [report]"}).fails("check")


@pytest.mark.slow
def test_the_gate_judges_what_it_can_and_an_earlier_commit_may_lack_a_layer(repo):
    repo.write(APP).commit()
    repo.write({".graphkeep.yml": "layers: {web: [web]}", "web/__init__.py": ""}).run("check", "--since", "HEAD")
    agent = Agent(repo.write({".graphkeep.yml": "layers: {web: [webb]}"})).begin()
    append(repo, "storage/disk.py", unused("mine"))
    agent.wrote("storage/disk.py")
    assert "function mine" in agent.stop()["reason"]


@pytest.mark.slow
def test_a_submodule_that_is_not_checked_out_may_hold_a_layer(repo):
    repo.write(APP | {".graphkeep.yml": "layers: {lib: [third/lib/src]}"}).commit()
    repo.git("update-index", "--add", "--cacheinfo", f"160000,{'1' * 40},third/lib")
    assert repo.out("check") == "No findings.\n"
