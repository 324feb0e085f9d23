"""What the scanners of Java and Kotlin share."""

import re

from tree_sitter import Node

from graphkeep.languages.scan.parsed import Parsed
from graphkeep.languages.syntax import child_of_type
from graphkeep.languages.typed.dead_code import conventions
from graphkeep.languages.typed.dead_code.scanning import EXCUSED, Dialect, scan_declarations

# The signs that a file starts a program.
MAIN, FRAMEWORK_START = "main", "framework"

ANNOTATION = re.compile(r"(?<!\w)@(?:\w+:)?(?:\w+\.)*(\w*)")
# Among a type's decorators: an expression may call its methods, and may be stored anywhere, as a schedule is.
NAMED_BEAN = "<named bean>"
NAMES_BEAN = re.compile(r"@Component\(")
STARTS_FRAMEWORK = re.compile(
    rb"@SpringBootApplication|SpringApplication\.run|Micronaut\.run|@QuarkusMain|EngineMain\.main"
)


def scan_jvm_file(file: Parsed, dialect: Dialect) -> None:
    scan_declarations(file, dialect)
    if any(conventions.JVM_STARTS.fullmatch(symbol.name) for symbol in file.declarable):
        file.scan.signs += [MAIN, FRAMEWORK_START] if STARTS_FRAMEWORK.search(file.source) else [MAIN]


def modifiers_of(file: Parsed, node: Node, parameters: Node | None) -> tuple[set[str], list[str]]:
    """The keywords, and the annotations of a declaration and of its parameters."""
    listed, keywords, annotations = child_of_type(node, "modifiers"), set(), []
    for text in map(file.text, listed.children if listed else ()):
        if found := ANNOTATION.match(text):
            annotations.append(EXCUSED if '"unused"' in text.lower() else found[1])
            if NAMES_BEAN.match(text):
                annotations.append(NAMED_BEAN)
        else:
            keywords.add(text)
    return keywords, annotations + ANNOTATION.findall(file.text(parameters))
