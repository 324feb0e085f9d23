"""gRPC, GraphQL and Tauri, beyond what a case can say: edits, line endings and broken text."""

import random

import pytest
from case_files import CASES, read_case

import graphkeep

pytestmark = pytest.mark.usefixtures("without_workers")

FILMS = {
    "schema.graphql": "type Query { film: Film }\ntype Film { title: String }\n",
    "resolvers.js": "export const resolvers = { Query: { film() {} }, Film: { title() {} }, Book: { title() {} } };\n",
    "page.graphql": "query Page {\n  film {\n    title\n  }\n}\n",
}


def carried(repo):
    return {(e.source, e.line, e.target) for e in graphkeep.open(repo.root).export().edges if e.carrier}


def test_an_operation_follows_edits_of_the_schema_and_of_the_resolvers(in_process):
    root = ("page.graphql::Page", 2, "resolvers.js::resolvers.Query.film")
    assert carried(in_process.write(FILMS)) == {root, ("page.graphql::Page", 3, "resolvers.js::resolvers.Film.title")}
    in_process.write({"schema.graphql": FILMS["schema.graphql"].replace("Film", "Book")})
    assert carried(in_process) == {root, ("page.graphql::Page", 3, "resolvers.js::resolvers.Book.title")}
    in_process.write({"resolvers.js": FILMS["resolvers.js"].replace("film()", "movie()")})
    assert carried(in_process) == set()


@pytest.mark.parametrize("name", ["wiring-graphql-script", "wiring-graphql-documents"])
def test_files_saved_on_windows_give_the_same_edges(in_process, name):
    _, files = read_case(next(case for case in CASES if case.stem == name))
    clean = carried(in_process.write(files))
    in_process.write({path: b"\xef\xbb\xbf" + text.replace(b"\n", b"\r\n") for path, text in files.items()})
    assert clean and carried(in_process) == clean


def test_a_document_that_ends_in_broken_text_is_still_read(in_process):
    words = 'query fragment type on film ... @client { { } } ( ) : $a " """ # ${ \n'.split(" ")
    rng = random.Random(1)
    files = {f"{n}.graphql": FILMS["page.graphql"] + " ".join(rng.choices(words, k=12)) for n in range(40)}
    symbols = graphkeep.open(in_process.write(FILMS | files).root).export().symbols
    assert {symbol.id for symbol in symbols} >= {f"{path}::Page" for path in files}
