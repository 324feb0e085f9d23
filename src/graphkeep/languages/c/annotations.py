"""Take out the macros that decorate declarations, such as `class EXPORT Db` and `int size GUARDED_BY(lock);`.

No grammar knows them and their definitions are in other files, so they are told by their spelling and their place.
"""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

BLANKS = bytes(byte if byte == ord("\n") else ord(" ") for byte in range(256))
PUNCTUATION = re.compile(rb"[;{}()]")
BRACES, PARENTHESES = re.compile(rb"[{}]"), re.compile(rb"[()]")
MACRO = re.compile(rb"\b(?:_*[A-Z][A-Z\d_]{2,}|__[a-z]\w+|_(?:In|Out|Inout)\w*_|[A-Za-z]+_[A-Z][A-Z\d_]+)\b")
TOKEN = re.compile(rb'@?\w+|::|"\s*"|\S')
CONTAINER = re.compile(
    rb'\b(?:class|struct|union|namespace)\b(?:[^=()]|\([^()]*\)(?!\s*(?:const\s*)?$))*$|\bextern\s*"\s*"\s*$|@(?:interf|implem)[^(]*$'
)
ENUMERATION = re.compile(rb"(?:typedef\s+)?\b(?:NS|CF)_(?:\w+_)?(?:ENUM|OPTIONS)\s*\([^(),]*,\s*(\w+)\s*\)")
OBJC_LINE = re.compile(rb"@(?:implementation|interface|protocol|end|optional|required)\b.*")
ENUM_WORD = re.compile(rb"\benum\b[^()]*$")
ANNOTATED_ITEM = re.compile(rb"\w+ +(?:NS|API|CF)_[A-Z_]+(?:\((?:[^()]|\([^()]*\))*\))?")
METHOD_MACRO = re.compile(rb"\b[A-Z_]+_METHOD\s*\(((?:[^(),]|\([^()]*\))*,(?![^()]*\)\s*\)))?")
EXTRA_WORDS = re.compile(
    rb"^[ \t]*(?:(?:emit|Q_EMIT)(?= +\w)|(?:signals|Q_SIGNALS) *:)|(?<=[ced] )(?:slots|Q_SLOTS)(?= *:(?!:))"  # Qt
    rb"|@(?:weakify|strongify) *\([^()]*\)|\bIB(?:Outlet|Inspectable)\b"
    rb"|\b(?:_Nullable(?:_result)?|_Nonnull|__nullable|__nonnull|__kindof)\b"
    rb"|(?<=\()[A-Z_]{4,}(?= *\* *\w+\)\s*\()"  # `(WINAPI *name)(`
    rb"|(?<=, )struct(?= \w+[,)])"  # a type as a macro's argument
    rb"|(?<=\bif )[A-Z]+_\w+(?= \()|\b[A-Z]+_[A-Z\d_]+(?= (?:auto|void|bool|int|static|inline|explicit) )",
    re.MULTILINE,
)
EMPTY_DEFAULT = re.compile(rb"(?<== )\{\}(?=[,)])")
ATTRIBUTE_PREFIXES = (b"NS_", b"API_", b"CF_", b"UI_", b"__")
QUALIFIERS = frozenset(
    b"const volatile static extern inline virtual explicit constexpr friend typedef mutable register "
    b"struct class union enum typename using namespace public private protected".split()
)
PRIMITIVES = frozenset(b"void int char long short unsigned signed float double bool auto".split())
STARTERS = (QUALIFIERS - {b"const", b"volatile"}) | PRIMITIVES | {b"template", b"-", b"+", b"~"}
AFTER_PARAMETERS = frozenset({b")", b"]", b"noexcept", b"override", b"final"})
BUILT_IN = re.compile(rb"__(?:typeof|int\d|u\d|s\d|le\d|be\d)|__\w+_t$")

CPP_NAME = re.compile(rb"\b\w+(?:::\w+)+|\b\w+_cast(?=\s*<)")
CPP_ARGUMENTS = re.compile(rb"\s*<(?:[^<>;{}]|<(?:[^<>;{}]|<[^<>;{}]*>)*>)*>")
CPP_BLOCK = re.compile(rb"\bnamespace\b[\s\w:]*\{")
CPP_EXTRAS = re.compile(rb"\busing\s[^;]*;|(?<=\w )&+(?=\)|\w+\s*[,)=])|(?<=\w)&+(?=\)| \w+\s*[,)=])|\bnew(?= \w)")


def blanked(text: bytes | bytearray) -> bytes:
    return bytes(text.translate(BLANKS))


class Text(NamedTuple):
    """What the parser will get, and the same without comments and strings, for searching."""

    parsed: bytearray
    code: bytearray

    def blank(self, start: int, end: int) -> None:
        self.write(start, blanked(self.code[start:end]))

    def write(self, start: int, word: bytes) -> None:
        self.parsed[start : start + len(word)] = self.code[start : start + len(word)] = word

    def closing(self, opening: int) -> int:
        """The place after the bracket that closes the one given."""
        bracket, depth = self.code[opening : opening + 1], 0
        for mark in (BRACES if bracket == b"{" else PARENTHESES).finditer(self.code, opening):
            depth += 1 if mark[0] == bracket else -1
            if not depth:
                return mark.end()
        return opening + 1


class Token(NamedTuple):
    word: bytes
    start: int
    end: int


class _Macro(NamedTuple):
    """A word that is spelled like a macro, in the head of a declaration."""

    name: Token
    opening: Token | None  # the bracket before its arguments
    end: int  # with its arguments
    after: int  # the index of the next token
    following: list[bytes]  # a few words, then the mark that ends the head, then empty ones
    ends_line: bool


def remove_annotations(text: Text, *, is_objc: bool) -> None:
    for match in list(EXTRA_WORDS.finditer(text.code)):
        text.blank(*match.span())
    for match in list(EMPTY_DEFAULT.finditer(text.code)):
        text.write(match.start(), b"0 ")
    for match in list(ENUMERATION.finditer(text.code)):
        text.blank(match.start(), match.start(1))
        text.write(match.start(), b"enum")
        text.blank(match.end(1), match.end())
    if is_objc:
        _spell_out_methods(text)
    for start, end, in_type in _declaration_heads(text):
        lines = [edge for line in OBJC_LINE.finditer(text.code, start, end) for edge in line.span()] if is_objc else []
        for first, last in pairwise([start, *lines, end]):
            if MACRO.search(text.code, first, last):
                _clean_head(text, first, last, in_type=in_type)


def _spell_out_methods(text: Text) -> None:
    """`EXPORT_METHOD(run:(int)times) {` stands for a method whose head is the last argument."""
    for match in list(METHOD_MACRO.finditer(text.code)):
        end = text.closing(text.code.index(b"(", match.start()))
        if text.code[end : end + 200].lstrip(b"; \t\n").startswith(b"{"):
            text.blank(*match.span())
            text.write(match.start(), b"-(void)")
            text.blank(end - 1, text.code.index(b"{", end))


def _declaration_heads(text: Text) -> Iterator[tuple[int, int, bool]]:
    """Each span outside of function bodies that ends at a semicolon or a brace, and whether it is in a type."""
    start = position = 0
    containers: list[bool] = []
    while mark := PUNCTUATION.search(text.code, position):
        position = text.closing(mark.start()) if mark[0] == b"(" else mark.end()
        if mark[0] in b"()":
            continue
        yield start, mark.start(), any(containers[-1:])
        if mark[0] == b"}":
            del containers[-1:]
        elif mark[0] == b"{" and (container := CONTAINER.search(text.code, start, mark.start())):
            containers.append(not container[0].startswith((b"namespace", b"extern")))
        elif mark[0] == b"{":
            position = text.closing(mark.start())
            if ENUM_WORD.search(text.code, start, mark.start()):
                yield from ((*item.span(), False) for item in ANNOTATED_ITEM.finditer(text.code, mark.end(), position))
        start = position
    yield start, len(text.code), False


def _clean_head(text: Text, start: int, end: int, *, in_type: bool) -> None:
    tokens = [Token(match[0], *match.span()) for match in TOKEN.finditer(text.code, start, end)]
    ending = bytes(text.code[end : end + 1])
    kept: list[bytes] = []
    index = 0
    while index < len(tokens):
        word = tokens[index].word
        index += 1
        if word == b"=" and kept[-1:] != [b"operator"] and not {b"(", b"<"}.intersection(kept):
            return
        if not MACRO.fullmatch(word) or BUILT_IN.match(word):
            kept.append(word)
            continue
        macro = _macro_before(text, tokens, index, ending)
        if macro.opening and not in_type and _opens_function(macro, kept):
            # As a test's macro does. It becomes a function without parameters.
            text.blank(macro.name.start, macro.end - 1)
            text.write(macro.name.start, b"t f")
            text.write(macro.opening.start, b"(")
            return
        if macro.opening and _wraps_type(macro, kept):
            text.blank(macro.name.start, macro.opening.end)
            text.blank(macro.end - 1, macro.end)
        elif _take_out(text, macro, kept, end, in_type=in_type):
            index = macro.after
        else:
            kept.append(word)


def _macro_before(text: Text, tokens: list[Token], index: int, ending: bytes) -> _Macro:
    name = tokens[index - 1]
    opening = tokens[index] if index < len(tokens) and tokens[index].word == b"(" else None
    end = text.closing(opening.start) if opening else name.end
    after = next((i for i in range(index, len(tokens)) if tokens[i].start >= end), len(tokens))
    following = [*(token.word for token in tokens[after : after + 4]), ending, b"", b""]
    ends_line = after == len(tokens) or b"\n" in text.code[end : tokens[after].start]
    return _Macro(name, opening, end, after, following, ends_line)


def _take_out(text: Text, macro: _Macro, before: list[bytes], head_end: int, *, in_type: bool) -> bool:
    """Returns whether it did, which it does not if the macro is the declaration's type or name."""
    start = macro.name.start
    if macro.opening and _is_template_parameter(macro, before):
        text.blank(start, macro.end)
        text.write(start, b"int")
        return True
    is_first = _starts_declaration(before)
    is_annotation = _leads(macro, in_type=in_type) if is_first else _is_inside(macro, before)
    if is_annotation:
        is_whole_statement = is_first and macro.following[0] == b";"
        text.blank(start, head_end + 1 if is_whole_statement else macro.end)
    return is_annotation


def _opens_function(macro: _Macro, before: list[bytes]) -> bool:
    return before in ([], [b"static"]) and macro.following[0] == b"{"


def _is_template_parameter(macro: _Macro, before: list[bytes]) -> bool:
    return b"template" in before and before[-1] in (b"<", b",") and macro.following[0] in (b">", b",")


def _starts_declaration(before: list[bytes]) -> bool:
    """Whether the type is still to come."""
    words = [word for word in before if word not in QUALIFIERS or word in (b"struct", b"class", b"union", b"enum")]
    words = words[1:] if words[:1] == [b":"] else words
    return not words or words[-1][:1] == b'"' or words[0] + words[-1] == b"template>"


def _wraps_type(macro: _Macro, before: list[bytes]) -> bool:
    """As in `PUBLIC(char *) name(void)`. On a line of its own, it is not taken so before `name()`."""
    name, bracket, parameter, *_ = macro.following
    is_function = _is_name(name) and bracket == b"(" and not MACRO.fullmatch(name)
    stands_apart = macro.ends_line and parameter == b")"
    return is_function and set(before) <= {b"static", b"extern", b"inline"} and not stands_apart


def _leads(macro: _Macro, *, in_type: bool) -> bool:
    """Whether a macro at the start of a declaration is neither its type nor its name."""
    word, following = macro.name.word, macro.following
    if _is_boundary(following[0]):
        return True
    if macro.opening:
        return b"_" in word if following[0] == b";" else _is_name(following[0]) and following[0] != b"noexcept"
    kind, name, *_ = [other for other in following if other not in (b"const", b"volatile")]
    if not _is_name(kind):
        return kind in STARTERS
    if name in (b"(", b"::"):
        return b"_" in word and (in_type or name == b"::" or bool(MACRO.fullmatch(kind)))
    return name in (b"*", b"&", b"<") or _is_boundary(name) or _is_name(name)


def _is_boundary(word: bytes) -> bool:
    """Whether a declaration starts at this word, or the declarations end there."""
    return word in STARTERS or word[:1] in (b"@", b"}", b"")


def _is_inside(macro: _Macro, before: list[bytes]) -> bool:
    """Whether a macro further on in a declaration is neither its type nor its name."""
    word, following, previous = macro.name.word, macro.following, before[-1]
    if _is_attribute(word) and following[0] != b"*":
        return previous not in (b"[", b"<", b"=")
    if previous in (b"class", b"struct", b"union", b"enum"):
        return _is_name(following[0]) and following[0] != b"final" and following[1] in (b"{", b":", b"final")
    is_objc = bool({b"-", b"+", b"@property"}.intersection(before))
    if _is_between_type_and_name(macro, previous):
        return not is_objc or b"_" in word
    if previous == b")":
        return not is_objc
    if b"_" not in word:
        return False
    return previous in AFTER_PARAMETERS or before[-2:] == [b")", b"const"] or _ends_in_declared_name(before)


def _is_attribute(word: bytes) -> bool:
    return word.startswith(ATTRIBUTE_PREFIXES) and (word.isupper() or word == b"__attribute__")


def _is_between_type_and_name(macro: _Macro, previous: bytes) -> bool:
    name = macro.following[0]
    is_after_type = previous in (b"*", b"&", b">") or previous in PRIMITIVES or _is_name(previous)
    return is_after_type and not macro.opening and _is_name(name) and not MACRO.fullmatch(name)


def _ends_in_declared_name(words: list[bytes]) -> bool:
    earlier = [word for word in words[:-1] if word not in QUALIFIERS]
    is_typed = bool(earlier) and (earlier[-1] in (b"*", b"&", b">", b")") or earlier[-1].replace(b"_", b"").isalnum())
    return _is_name(words[-1]) and (is_typed or words[-2:-1] == [b"namespace"])


def _is_name(word: bytes) -> bool:
    return (word[:1].isalpha() or word[:1] == b"_") and word not in QUALIFIERS and word not in PRIMITIVES


def flatten_cpp(text: Text) -> None:
    """No grammar reads Objective-C++, so its C++ is spelled as C: `std::vector<int> &` becomes one name."""
    for match in list(CPP_EXTRAS.finditer(text.code)):
        text.blank(*match.span())
    for match in list(CPP_BLOCK.finditer(text.code)):
        end = text.closing(match.end() - 1)
        text.blank(end - 1, end)
        text.blank(*match.span())
    for match in list(CPP_NAME.finditer(bytes(text.code))):
        if not text.code[match.start() : match.end()].isspace():
            text.write(match.start(), match[0].replace(b"::", b"__"))
            if arguments := CPP_ARGUMENTS.match(text.code, match.end()):
                text.blank(*arguments.span())
