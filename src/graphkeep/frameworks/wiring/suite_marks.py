"""The tests and set-up methods that an annotation, an attribute or a doc comment marks as such."""

import re

from graphkeep import languages
from graphkeep.core.kinds import SymbolKind
from graphkeep.frameworks.trace import TracedFile
from graphkeep.frameworks.wiring.suites import MARKED_SET_UPS, MARKED_TESTS, RUNNERS

# `@Test`, `@org.junit.Test`, `[Fact]`, `#[Test]`, or a later one in a list of attributes.
MARK = re.compile(r"[@\[,][ \\]?(?:\w+[.\\])*(\w+)")
# What is commented out marks nothing, and nor does a title.
NO_CODE = re.compile(r'"[^"\n]*"|//[^\n]*')


def read(file: TracedFile) -> None:
    runner = RUNNERS[languages.family_of(file.path)]
    wanted = {MARKED_TESTS: runner.test_marks.split(), MARKED_SET_UPS: runner.set_up_marks.split()}
    for key, node in file.syntax.items():
        method, name = file.facts.definitions.get(key), node.child_by_field_name("name")
        if method and method.kind == SymbolKind.METHOD and name is not None:
            above = node.prev_named_sibling
            start = above if above is not None and file.source.startswith(b"/**", above.start_byte) else node
            marks = set(MARK.findall(NO_CODE.sub("", file.source[start.start_byte : name.start_byte].decode())))
            for group, names in wanted.items():
                if not marks.isdisjoint(names):
                    file.facts.shared.setdefault(group, []).append(file.defined(method))
