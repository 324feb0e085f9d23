"""The parts of each format: their names, lines, kinds and docs."""

import json
import random
import re

import pytest
from document_samples import SAMPLES
from mangling import mangled_text

from graphkeep.documents.document import read_document
from graphkeep.documents.formats import SUFFIXES
from graphkeep.documents.readers.symbols import MAX_PARTS
from graphkeep.masking import masked


def read(path, text=None):
    text = SAMPLES[path][0] if text is None else text
    return read_document(path, text, masked(path, text.split("\n")))


def outline(symbols):
    return [
        f"{symbol.qualified_name} {symbol.line}" + (f"-{symbol.end_line}" if symbol.end_line > symbol.line else "")
        for symbol in symbols
    ]


@pytest.mark.parametrize("path", SAMPLES)
def test_a_sample_has_its_parts_also_without_a_last_line_break(path):
    text, parts = SAMPLES[path]
    assert outline(read(path).symbols) == parts
    assert outline(read(path, text.rstrip("\n")).symbols) == parts


@pytest.mark.parametrize("path", SAMPLES)
def test_spaces_at_the_ends_of_lines_change_nothing(path):
    text, parts = SAMPLES[path]
    assert outline(read(path, re.sub(r"(?<!\\)\n", " \n", text)).symbols) == parts


def test_every_format_with_parts_has_a_sample():
    assert {read(path).format for path in SAMPLES} | {"CSS"} == set(SUFFIXES)


@pytest.mark.parametrize(
    ("path", "qualified_name", "name", "kind", "first_line", "doc"),
    [
        ("compose.yml", "services.db", "db", "key", 16, "Keeps the orders."),
        ("openapi.yaml", "components.schemas.Pet", "Pet", "schema", 9, ""),
        ("settings.jsonc", "timeout", "timeout", "key", 2, "How long to wait."),
        ("app.properties", "server.port", "port", "key", 1, "The port."),
        (".env.example", "ALLOW_SIGNUP", "ALLOW_SIGNUP", "key", 1, "Who may join."),
        (".env.example", "NOTE", "NOTE", "key", 4, ""),
        ("lib/pom.xml", "properties.java.version", "version", "key", 3, "The oldest."),
        ("schema.sql", "user", "user", "table", 1, "Who buys."),
        ("schema.sql", "pet.age", "age", "column", 20, ""),
        ("card.scss", "boxed", "boxed", "rule", 3, "A box."),
        ("card.scss", ".card__title", "card__title", "rule", 11, ""),
        ("Makefile", "test", "test", "target", 3, "Runs them."),
        ("shop.graphql", "Order", "Order", "schema", 1, "What is bought."),
        ("shop.graphql", "Order.items", "items", "column", 6, "The lines."),
        ("schema.prisma", "User", "User", "table", 1, "Who buys."),
        ("docs/models.txt", "Models", "Models", "section", 1, ""),
        ("docs/models.txt", "Null", "Null", "section", 13, ""),
        ("locale/en/LC_MESSAGES/app.po", "Save", "Save", "key", 4, "A button."),
    ],
)
def test_a_part_has_its_kind_and_the_comment_above_it(path, qualified_name, name, kind, first_line, doc):
    (symbol,) = (symbol for symbol in read(path).symbols if symbol.qualified_name == qualified_name)
    assert (symbol.name, symbol.kind, symbol.first_line, symbol.doc) == (name, kind, first_line, doc)


def test_the_jobs_of_ci_are_targets():
    def targets(path, text):
        return [symbol.qualified_name for symbol in read(path, text).symbols if symbol.kind == "target"]

    assert targets(".github/workflows/ci.yml", "on: push\njobs:\n  lint:\n    runs-on: a\n") == ["jobs.lint"]
    assert targets(".gitlab-ci.yml", "stages: [a]\nlint:\n  script: a\n") == ["lint"]
    assert targets("queue.yml", "jobs:\n  lint: 1\n") == []


@pytest.mark.parametrize(
    ("path", "text", "text_format"),
    [
        (".prettierrc", '{"semi": false}', "JSON"),
        (".prettierrc", "semi: false", "YAML"),
        ("web.config", "<?xml version='1.0'?><a/>", "XML"),
        ("debian/rules", "#!/usr/bin/make -f\n", "Makefile"),
        ("app.conf", "# a\n[main]\nb = 1\n", "INI"),
        ("phpunit.xml.dist", "", "XML"),
        (".env.example.complete", "", ".env"),
        ("requirements.txt", "flask\n", "text"),
        ("bin/sql", "run it\n", "text"),
        ("env_notes.txt", "a=1\n", "text"),
    ],
)
def test_a_format_is_told_by_name_or_start(path, text, text_format):
    assert read(path, text).format == text_format


def test_data_gives_few_parts_and_a_file_no_more_than_the_cap():
    rows = [{"pk": number, "fields": {"age": number}} for number in range(50)]
    assert outline(read("rows.json", json.dumps(rows)).symbols) == ["pk 1", "fields 1", "fields.age 1"]
    towns = {"towns": [{"name": f"town {number}"} for number in range(300)]}
    assert outline(read("towns.json", json.dumps(towns, indent=1)).symbols) == ["towns 2-903"]
    symbols = read("wide.yml", "".join(f"k{number}:\n  a: 1\n  b: 2\n" for number in range(1000))).symbols
    assert len(symbols) == MAX_PARTS
    assert "k999" in {symbol.qualified_name for symbol in symbols}


def test_files_as_windows_saves_them_have_the_same_parts_and_no_syntax_error(repo):
    repo.write({path: ("\ufeff" + text.replace("\n", "\r\n")).encode() for path, (text, _) in SAMPLES.items()})
    repo.write({"app.py": ""})
    expected = {symbol.id for path in SAMPLES for symbol in read(path).symbols}
    assert {symbol for symbol in repo.symbols() if "::" in symbol} == expected
    status = repo.json("status")
    assert (status["syntax_errors"], status["skipped"]) == ({}, {})


@pytest.mark.parametrize("path", SAMPLES)
def test_no_reader_fails_or_leaves_the_file_on_mangled_text(path):
    chance = random.Random(path)
    for _ in range(60):
        text = mangled_text(chance, SAMPLES[path][0]).replace("\r", "\n")
        for symbol in read(path, text).symbols:
            assert 1 <= symbol.first_line <= symbol.line <= symbol.end_line <= text.rstrip("\n").count("\n") + 1, text
            assert symbol.name, text
