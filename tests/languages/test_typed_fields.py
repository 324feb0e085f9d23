"""Every use of a field in the languages with declared types, as `callers` gives it.

The cases mark each line with what it does: `// reads A.x; writes A.y; may write A.z`. A field that is named there has
no use but those that are marked.
"""

import re

import pytest
from case_files import CASES, read_case

import graphkeep

pytestmark = pytest.mark.slow

MARK = re.compile(r"(reads|writes|may read|may write) ([\w.~]+)")
MARKED = [case for case in CASES if case.stem.endswith("-field-uses")]


def marked_uses(files):
    for path, text in files.items():
        for number, line in enumerate(text.decode().splitlines(), 1):
            yield from ((name, verb, path, number) for verb, name in MARK.findall(line.partition("//")[2]))


def found_uses(repository, ids, name):
    [symbol] = {symbol for symbol in ids if symbol.endswith(f"::{name}")}
    found = repository.callers(symbol)
    for use in [*found.references, *found.callers]:
        verbs = ("may read", "may write") if use.confidence == "guess" else ("reads", "writes")
        yield name, verbs[use.writes], use.path, use.line


@pytest.mark.parametrize("case", MARKED, ids=lambda path: path.stem)
def test_a_field_has_the_marked_uses_and_no_other(in_process, case):
    _, files = read_case(case)
    repository, wanted = graphkeep.open(in_process.write(files).root), set(marked_uses(files))
    ids = [symbol.id for symbol in repository.export().symbols]
    found = {use for name in {use[0] for use in wanted} for use in found_uses(repository, ids, name)}

    assert wanted
    assert sorted(wanted - found) == []
    assert sorted(found - wanted) == []


RENAMED = {
    "State.java": "enum State { «OPEN» }\n",
    "Till.java": """\
class Till {
    static final int OPEN = 1;
    int «size»;
    int size() { return «size»; }
    void ring(State state, int code) { switch (state) { case «OPEN»: } switch (code) { case OPEN: } }
}
""",
    "Line.kt": """\
data class Line(val «price»: Int) { val label = "$«price»" }
fun other(price: Int) = Line(«price» = price).copy(«price» = 2)
fun call() = other(price = 1)
""",
    "src/lib.rs": """\
struct Cart { «count»: u32 }
fn peek(cart: Cart) -> u32 { let Cart { «mut count|next: mut count» } = cart; count }
""",
    "Cargo.toml": '[package]\nname = "shop"\n',
}


@pytest.mark.parametrize("symbol", ["State.OPEN", "Till.size~2", "Line.price", "Cart.count"])
def test_a_rename_follows_a_field_and_leaves_its_namesakes(repo, symbol):
    old = re.search(r"\.(\w+)", symbol)[1]

    def files(*, renamed):
        def spelled(mark):
            before, _, after = mark[1].partition("|")
            return (after or "next") if renamed and old in before else before

        return {path: re.sub("«(.*?)»", spelled, text) for path, text in RENAMED.items()}

    repo.write(files(renamed=False)).run("rename", symbol, "next", "--write")

    assert {path: (repo.root / path).read_text() for path in RENAMED} == files(renamed=True)
