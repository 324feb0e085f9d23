"""A language's `spelling.py`: what a name may be, and which names mean something by their spelling alone."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from graphkeep import languages

WORD = r"[^\W\d]\w*"
NEVER = "(?!)"


class Shorthand(NamedTuple):
    """A place where one word is both a key and a value, and must become two."""

    syntax: str  # a pattern for the file's suffix, a space, and `Mention.syntax`
    written_out: str
    lead: str = ""  # patterns for the text before and after the word; their groups are replaced with it
    trail: str = ""


class Spelling(NamedTuple):
    reserved: str  # where none are stated, nothing is renamed
    word: str = WORD
    members_may_be_reserved: bool = False
    fixed: str = "main"  # the language or its tools call these by name
    # Patterns that the old and the new name must agree on, each with what it decides.
    marks: tuple[tuple[str, str], ...] = ()
    # Whether a name can be used outside its folder, where its spelling decides that.
    is_exported: Callable[[str], bool] = lambda name: True
    shorthands: tuple[Shorthand, ...] = ()
    names_files: bool = False  # a type's file must have its name
    ignores_case: bool = False
    shares_variables: bool = False  # with other programs
    accessors: tuple[str, ...] = ()  # the names that the compiler makes from a property's
    mangled_lead: str = NEVER  # what the language puts before a private name, for use from outside
    marks_overrides: bool = False  # a member that replaces another always says so
    named_by_decorator: str = NEVER  # such a decorator hands the symbol to whatever has its name
    small_bases: Mapping[str, str] = {}  # common types of the standard library, with all their members
    knows_libraries: bool = False  # a no from the language's `library_has` can be relied on
    rejected_line: Callable[[str], int] = lambda text: 0  # where the grammar is more lenient than the language


C_LIKE = "break case continue default do else for if return switch while"
OBJECTS = f"{C_LIKE} catch class false finally new null this throw true try"
BY_TEST_RUNNER = "whether it runs as a test"
CAPITAL = ("[A-Z]", "what kind of name it is")


def spelling_of(path: str) -> Spelling:
    module = languages.optional_module(languages.family_of(path), "spelling")
    spelling: Spelling = module.SPELLING if module else Spelling(reserved="")
    return spelling
