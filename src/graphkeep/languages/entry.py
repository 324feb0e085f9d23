"""What a language states in the `about.py` of its folder: all that is needed of it without a parser."""

from typing import NamedTuple

from graphkeep.languages.names import Family, LanguageName


class Lexical(NamedTuple):
    """What masking must know. Each text lists the suffixes for which it holds, and a name may stand for a suffix.

    Unless it is listed here, a language's file has values in quotes, and comments after `//` and `/*`.
    """

    other_code: str = ""  # in the language, but not indexed
    shell: str = ""  # a value may be bare, and ends at a space
    hash_comments: str = ""
    dash_comments: str = ""
    slash_comments_too: str = ""
    # How code stands in a string: as in `$name` or `${code}`, as in `#{code}`, or as in `\(code)`.
    dollar_holes: str = ""
    hash_holes: str = ""
    backslash_holes: str = ""
    holes_in_single_quotes: str = ""
    lower_case_variables: str = ""  # `$word` in a bare value is a variable, and no part of a password
    annotations: str = ""  # `name: text` gives a type
    bound_attributes: str = ""  # the value of `:name="text"` is code
    settings: str = ""  # people keep settings in such files, so one named `secrets` holds them
    data: str = ""  # such a file may hold nothing but values, though it is no usual place for settings
    declarations: str = ""  # such a file has types and no values, whatever it is named for
    pages: str = ""  # such a file shows things, so one named for secrets is only about them
    wrappers: str = ""  # such a template writes the format that the suffix before its own names
    interpreters: tuple[tuple[str, str], ...] = ()  # programs in a `#!` line, each with the suffix that it stands for


class Installed(NamedTuple):
    """Where other people's code lies."""

    folders: tuple[str, ...] = ()  # at any depth of a repository
    marks: tuple[str, ...] = ()  # the ends of the paths of files whose whole folder is installed
    in_traces: str = ""  # a pattern for the end of a folder in which a runtime keeps its own code or libraries


class Entry(NamedTuple):
    name: LanguageName
    family: Family
    suffixes: tuple[str, ...]
    highlighting: str  # highlight.js's name for it. The page's build looks for `highlighting="..."` in `about.py`.
    names: tuple[str, ...] = ()  # of its files that have no suffix
    manifests: str = ""  # a pattern for the names of the files that steer its imports
    # For the files that a manifest may extend whatever their names: a suffix, and a text that tells them.
    extended_manifests: tuple[tuple[str, str], ...] = ()
    schema_suffixes: tuple[str, ...] = ()  # of documents from which code is generated; its `schemas.py` reads them
    other_builds: str = ""  # a pattern for the names of build files for which `flow init` knows no commands
    # Patterns for file names: those that mark a project, and those that mark a workspace of such projects.
    projects: tuple[tuple[str, str], ...] = ()
    installed: Installed = Installed()
    # The files that the debt rules read as text, since they may name its code. A hook watches them for changes.
    embedding_suffixes: tuple[str, ...] = ()  # of templates and notebooks that import code
    sign_suffixes: tuple[str, ...] = ()  # of further such files
    sign_names: str = ""  # a pattern for the names of more of them
    folder_stems: tuple[str, ...] = ()  # a file of such a name is imported by its folder's
    outermost_first: str = ""  # a pattern for a stack trace of its own that has the innermost frame last
    frame_named_below: str = ""  # the start of a frame's line whose function is named on the next, after `): `
    frames_name_packages: bool = False  # a frame has only a file's name, and its package stands for the folders
    test_blocks: str = ""  # the functions that take a test's title and its body, with spaces between
    test_helpers: tuple[str, ...] = ()  # the ends of the paths of test files that only serve others
    test_files: str = ""  # a pattern that is searched in the paths of its own files
    test_places: str = ""  # the same for every file, since a folder of tests holds other languages too
    gets_minified: bool = False
    is_template: bool = False  # markup with code in it, of which no piece is reported as a copy
    holds_messages: bool = False  # its files are a usual form of translations
    unstated_interfaces: bool = False  # a value may serve as an interface with no edge to show it
    protocol_head: str = ""  # a pattern for the head of a class that others match by having its methods
    platform: str = ""  # families of one platform call each other as freely
    grammars: str = ""  # the `tree-sitter-*` packages that it needs, if not just the one of its own name
    has_coding_line: bool = False  # a comment at the top may name the file's encoding, as in PEP 263
    lexical: Lexical = Lexical()


def class_named(ending: str) -> str:
    """A pattern for a test that is known by the end of its class's name. Nothing under `src/main` is one."""
    return rf"^(?!(?:.*/)?src/\w*[mM]ain/).*[a-z\d]{ending}$"
