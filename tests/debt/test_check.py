"""The debt rules, `check` and `cypher`."""

import json
import re
from pathlib import Path

import pytest
from debt_helpers import APP, SUMMARISE, append, copy_named, found, unused

import graphkeep
from graphkeep.core.errors import GraphkeepError
from graphkeep.cypher.embedded import run_queries
from graphkeep.cypher.guard import checked
from graphkeep.cypher.tables import GraphTable, Query

DOCS = Path(__file__).parents[2] / "docs"


@pytest.mark.slow
def test_many_exact_copies_are_one_finding_that_names_the_most_used_and_look_alikes_are_no_copies(repo):
    names = ", ".join(f"{letter}={letter}" for letter in "abcdefghijklm")
    awaited = "async " + SUMMARISE.lstrip().replace("summarise", "summarise_later")
    repo.write(APP | {f"reports/a{n}.py": copy_named(f"digest_{n}") for n in range(12)})
    append(repo, "reports/sales.py", f"\n\nEMPTY = summarise([], 0)\n\n\n{awaited}")
    append(repo, "storage/disk.py", "".join(f"def {verb}({names}):\n    return send({names})\n" for verb in "xy"))
    repo.write({"storage/migrations/0001.py": copy_named("forwards"), "tests/test_a.py": copy_named("expected")})
    copies = [f for f in repo.json("check")["findings"] if f["rule"] == "duplicate-code"]
    ((subject, (original, *others)),) = [(f["subject"], f["related"]) for f in copies]
    assert original == "reports/sales.py::summarise"
    assert {subject, *others} == {f"reports/a{n}.py::digest_{n}" for n in range(12)}


@pytest.mark.slow
def test_tables_and_short_siblings_are_no_copies_but_a_repeated_table_and_an_extended_copy_are(repo):
    table = """
def {0}(user):
    return Card(title=user.name.title(), link=route("{1}", user.id), tags=[user.team, user.role],
                icon=ICONS[user.kind], open=lambda: show(user), size=(2, 3))
"""
    sibling = """
class {0}:
    def update(self, value: Flag | None, args: Arguments, strict: bool = False) -> Result[None]:
        assert value.is_switch(), "no negation"
        args.mode.update(Mode.search(Search.{1}), [strict])
        return done(not args)
"""
    split = """
def {0}(text, comments=False, posix=True):
    if text is None:
        raise ValueError("no text"){1}
    lexer = Lexer(text, posix=posix)
    lexer.splits = True
    if not comments:
        lexer.marks = ""{2}
    return list(lexer)
"""
    added = "\n    size = len(text)", "\n    print(text)"
    repo.write(
        {
            "cards.py": table.format("a", "home") + table.format("b", "home") + table.format("c", "team"),
            "flags.py": "".join(map(sibling.format, ("Count", "Files", "Lines", "Rows"), "ABCC")),
            "words.py": split.format("split", "", "") + split.format("tokens", *added),
        }
    )
    copies = {subject for rule, subject in found(repo) if rule == "duplicate-code"}
    assert copies == {"cards.py::b", "flags.py::Rows.update", "words.py::tokens"}


def test_the_engine_loads_past_a_missing_node_and_answers_or_explains_any_value():
    tables = [GraphTable("A", {"id": str}, [["a"]]), GraphTable("R", {}, [["a", "a"], ["a", "skipped"]], ("A", "A"))]
    query = Query("It", "match (:A)-[r:R]->(:A) /* all */ Return {n: count(r)};", {}, 9)
    assert run_queries(tables, [query], 30)[0].rows == [[{"n": 1}]]
    with pytest.raises(GraphkeepError, match=r"It: .*overflow"):
        run_queries(tables, [query._replace(text="RETURN 9223372036854775807 + 1")], 30)


@pytest.mark.slow
def test_sarif_describes_each_rule_from_its_header(repo):
    query = "MATCH (f:File) WHERE f.id = 'run.py' RETURN f.id AS subject"
    header = "// A script. It is\n// hard to test.\n// advice: Move {subject} into a package.\n"
    repo.write(APP | {"graphkeep-rules/script.cypher": header + query, "graphkeep-rules/bare.cypher": query})
    append(repo, "storage/disk.py", unused("forgotten"))
    rules = json.loads(repo.out("check", "--format", "sarif"))["runs"][0]["tool"]["driver"]["rules"]
    texts = {
        rule["id"]: [rule[key]["text"] for key in ("shortDescription", "fullDescription", "help")] for rule in rules
    }
    assert texts["script"][:2] == ["A script.", "A script. It is hard to test."]
    assert "Move <subject> into a package." in texts["script"][2]
    assert texts["bare"][0] == "What the query in graphkeep-rules/bare.cypher finds."
    assert texts["unused-export"][1].startswith("A function, method, type or constant that no live code uses")


@pytest.mark.slow
def test_each_format_the_exit_status_and_the_settings_of_a_rule(repo):
    repo.write(APP | {"reports/100%, old.py": "A = 1\n"})
    append(repo, "storage/disk.py", unused("forgotten"))
    assert repo.out("check", "--fail-on", "error").splitlines()[2:] == [
        "storage/disk.py:5: warn unused-export: Nothing uses the function forgotten.",
        "  help: Delete it, or use it. If something outside the code calls it, put `graphkeep:entry` in a comment "
        "above it.",
        "2 findings: 1 unreachable-file, 1 unused-export.",
    ]
    annotations = repo.out("check", "--format", "github", "--fail-on", "warn", status=1)
    assert annotations.startswith("::warning file=reports/100%25%2C old.py,line=1,title=unreachable-file::No entry")
    result = json.loads(repo.out("check", "--format", "sarif"))["runs"][0]["results"][0]
    assert (result["ruleId"], result["level"]) == ("unreachable-file", "warning")
    assert result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"] == "reports/100%25%2C%20old.py"
    settings = "{unreachable-file: off, unused-export: info, god-package: {severity: error, fan_in: 1, fan_out: 1}}"
    findings = repo.write({".graphkeep.yml": f"rules: {settings}"}).json("check")["findings"]
    assert [(f["severity"], f["subject"]) for f in findings] == [
        ("error", "reports"),
        ("info", "storage/disk.py::forgotten"),
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("rules:\n  god-pakage: off", ":2: no rule 'god-pakage'. Did you mean 'god-package'?"),
        ("rules:\n  god-package: {fanin: 3}", ":2: god-package has no setting 'fanin'. Did you mean 'fan_in'?"),
        (
            "layers: {domain: [a]}\nforbidden:\n- {from: domian, to: domain}",
            ":3: no layer 'domian'. Did you mean 'domain'?",
        ),
        (
            "layers: {a: [a]}\nforbidden:\n- from: a\n  to: {ext: yaml}",
            ":4: expected a name. Write a library in quotes",
        ),
        ("gate: {fail_on: fatal}", ":1: expected one of info, warn, error."),
    ],
)
def test_a_slip_in_the_settings_names_its_line(repo, text, message):
    assert message in repo.write({"a.py": "", ".graphkeep.yml": text}).fails("check")


def test_since_judges_a_folder_in_which_a_sandbox_has_put_an_empty_git_folder(repo):
    repo.write(APP).commit()
    append(repo, "storage/disk.py", unused("forgotten"))
    (repo.root / "storage/.git").mkdir()
    assert found(repo, "--since", "HEAD") == [("unused-export", "storage/disk.py::forgotten")]


@pytest.mark.slow
def test_since_gives_only_what_the_branch_added(repo):
    repo.write({f"app/{path}": text for path, text in APP.items()} | {"app/.graphkeep.yml": ""})
    append(repo, "app/storage/disk.py", unused("fixed_on_main"))
    repo.write({"app/reports/old.py": "A = 1\n"}).commit()
    repo.git("branch", "work")
    repo.write({"app/storage/disk.py": APP["storage/disk.py"]}).commit()
    repo.git("checkout", "-q", "work")
    repo.git("mv", "app/reports/old.py", "app/storage/older.py")
    append(repo, "app/reports/refunds.py", copy_named("digest"))
    repo.commit()
    append(repo, "app/run.py", "\n\nclass Uncommitted: ...\n")
    assert found(repo, "--since", "main", cwd="app") == [
        ("duplicate-code", "reports/refunds.py::digest"),
        ("unused-export", "run.py::Uncommitted"),
    ]
    assert "file=app/run.py," in repo.out("check", "--since", "HEAD", "--format", "github", cwd="app")
    assert "Git knows no commit '--all'" in repo.fails("check", "--since=--all", cwd="app")


@pytest.mark.slow
def test_the_manuals_rule_is_a_rule_like_the_others_however_it_was_saved(repo):
    rule = re.search(r"```cypher\n(.*?)```", (DOCS / "cypher.md").read_text("utf-8"), re.DOTALL)[1]
    saved = b"\xef\xbb\xbf" + rule.replace("\n", "\r\n").encode()
    repo.write(
        APP | {"graphkeep-rules/long-function.cypher": saved, ".graphkeep.yml": "rules: {long-function: {most: 5}}"}
    )
    assert repo.out("check").splitlines()[0] == "reports/sales.py:4: info long-function: summarise has 11 lines."
    repo.replace("reports/sales.py", "def summarise", "# graphkeep:ignore long-function\ndef summarise")
    assert found(repo) == []
    repo.write({"graphkeep-rules/odd.cypher": "// severty: warn\nRETURN 1"})
    assert "graphkeep-rules/odd.cypher:1: no field 'severty'. Did you mean 'severity'?" in repo.fails("check")


def test_cypher_sees_all_that_the_manual_lists(shop):
    manual = (DOCS / "cypher.md").read_text("utf-8")
    matches = []
    for name, properties in re.findall(r"^\| `([A-Z]\w+)` \|(?:[^|]*\|)? ([^|]*)\|$", manual, re.MULTILINE):
        pattern = f"()-[x:{name}]->()" if name.isupper() else f"(x:{name})"
        read = "".join(f" OR x.{key} IS NULL" for key in re.findall(r"(?:^|; )`(\w+)`", properties))
        matches.append(f"MATCH {pattern} WHERE true{read} WITH count(*) AS number RETURN '{name}' AS name, number")
    counts = dict(shop.json("cypher", "-", stdin=" UNION ALL ".join(matches))["rows"])
    assert (len(counts), counts["File"], counts["CALLS"]) == (22, 5, 5)


@pytest.mark.slow
def test_cypher_has_limits_on_rows_and_time(shop):
    query = (
        "MATCH (a)-[:CALLS]->(:Symbol {name: 'total'}) RETURN a.id AS caller, 'load; \"set\"' AS text ORDER BY caller;"
    )
    assert shop.out("cypher", query, "--limit", "1").splitlines() == [
        "caller\ttext",
        'shop/checkout.py::pay\tload; "set"',
        "… only the first 1 rows are shown.",
    ]
    endless = "WITH range(1, 9000) AS l RETURN reduce(x = 0, a IN l | x + reduce(y = 0, b IN l | y + a % b))"
    assert "ran longer than 1 s" in shop.fails("cypher", endless, "--timeout", "1")
    assert "ten million" in shop.fails("cypher", "UNWIND range(1, 11) AS a RETURN size(range(a, 1000000))")
    assert "LOAD is not allowed" in shop.fails("cypher", "WITH 1 AS one LOAD FROM 'shop/tax.py' RETURN *")


@pytest.mark.parametrize(
    "query",
    [
        "",
        "COPY (MATCH (f:File) RETURN f.id) TO 'out.csv'",
        "EXPORT DATABASE 'out'",
        "INSTALL httpfs",
        "RETURN 1; ATTACH 'other.db' AS other (dbtype lbug)",
        "MATCH (f:File) SET f.test = true",
        "MATCH (f:File) detach delete f",
        "WITH 1 AS a /* hidden */CALL read_csv_serial('a.csv') RETURN *",
        "WITH 'a\\\\' AS a // remark\rLOAD FROM 'a.csv' RETURN *",
        "UNWIND [1] AS a WITH a WHERE a = 1e0LOAD FROM 'a.csv' RETURN *",
        "WITH 1 AS a WHERE a = 1. LOAD CSV FROM 'a.csv' AS line RETURN line",
        "RETURN 1 AS line UNION `LOAD` CSV FROM 'a.csv' AS line RETURN line",
        "RETURN 1 AS line UNION ALL `load`/* a */`csv` FROM 'a.csv' AS line RETURN line",
        "RETURN 'open",
    ],
)
def test_a_query_that_could_write_or_reach_a_file_is_refused(query):
    with pytest.raises(GraphkeepError):
        checked(query, "The query")


@pytest.mark.slow
def test_cypher_runs_only_when_what_the_rules_read_has_changed(repo):
    append(repo.write(APP), "storage/disk.py", unused("forgotten"))
    repo.run("check")
    broken = {"PYTHONPATH": str(repo.write({"../home/kglite.py": "raise OSError('no engine')"}).home)}
    repo.replace("storage/disk.py", "return []", "rows = []\n    return rows")
    assert repo.out("check", env=broken).startswith("storage/disk.py:6: warn unused-export")
    append(repo, "storage/disk.py", unused("mislaid"))
    assert "The Cypher engine cannot start (OSError: no engine)." in repo.fails("check", env=broken)


@pytest.mark.slow
def test_a_source_file_that_is_skipped_still_keeps_code_alive(repo):
    append(repo.write(APP), "storage/disk.py", unused("for_wide") + unused("for_huge"))
    table = "ROWS = []\n" * 500_000
    repo.write({"wide.py": "from storage.disk import for_wide\n".encode("utf-16"), "huge.py": table})
    assert found(repo) == [("unused-export", "storage/disk.py::for_huge")]
    assert found(repo.write({"huge.py": "from storage.disk import for_huge\n" + table})) == []


def test_a_file_whose_scan_fails_stays_in_the_graph_and_keeps_alive_what_it_names(repo):
    fault = """
        from graphkeep.languages.scan import source

        marks_in = source.marks_in
        source.marks_in = lambda file: [][0] if file.path == "shop/odd.py" else marks_in(file)
    """
    files = {
        "shop/__init__.py": "",
        "shop/__main__.py": "from shop.odd import run\nrun()",
        "shop/odd.py": "from shop.tax import rate\ndef run():\n    rate()\ndef unjudged(): ...",
        "shop/tax.py": "def rate(): ...\ndef spare(): ...",
    }
    repo.write({**files, "../site/sitecustomize.py": fault})
    faulty = {"PYTHONPATH": str(repo.root.parent / "site")}
    assert "shop/odd.py::run" in repo.symbols(env=faulty)
    assert [finding["subject"] for finding in repo.json("check", env=faulty)["findings"]] == ["shop/tax.py::spare"]


def test_short_copies_that_request_different_routes_are_copies(in_process):
    client = """
        export function load{0}({{ filters, groupBy = 'month', range }}: {{
          filters?: Filter[]; groupBy?: GroupBy; range: DateRange;
        }}): Promise<Response> {{
          let params = new URLSearchParams(filters);
          params = params.append('groupBy', groupBy);
          if (range.start > range.end) throw new RangeError('empty range');
          params = params.append('range', formatRange(range).trim());
          return fetch('/api/{0}', {{ params }});
        }}
    """
    server = """
        import express from 'express';
        function sales() {}
        function costs() {}
        const app = express();
        app.get('/api/sales', sales);
        app.get('/api/costs', costs);
    """
    in_process.write({"web/client.ts": client.format("sales") + client.format("costs"), "api/server.ts": server})
    findings = graphkeep.open(in_process.root).check().findings
    assert [finding.subject for finding in findings if finding.rule == "duplicate-code"] == ["web/client.ts::loadcosts"]
