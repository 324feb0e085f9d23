"""The part that a token plays in a function, told from its grammar's kinds and its spelling.

A role is one byte, so that a regular expression over a function's roles can find its declarations.
"""

import re
from functools import cache

from tree_sitter import Language

from graphkeep.languages.scan.tokens import BLOCK_END, MAX_REMEMBERED, VALUE_TYPES, Kinds, Place, kinds_of

# Names. A `VARIABLE` is local if the function declares it, and a `SHORTHAND` declares one after a member.
VARIABLE, PARAMETER, GLOBAL, MEMBER, SHORTHAND, RECEIVER = b"npNmhS"
ANNOTATION, PRIMITIVE = b"at"
STRING, PROSE, REGEX, VALUE, NULL = b"sjrd0"
OPERATOR, EQUALS, DIFFERS, POINTER, PLUS, QUESTION, CONTROL, FOR, IN = b"oex*+?cfi"
# A `DECLARER` stands before a new name, and a `BINDER` after one.
DECLARER, BINDER, CATCH = b"vwk"
OPEN, CLOSE, INDEX, END_INDEX, BRACE, END_BRACE, TAG = b"()[]{}<"
DOT, COMMA, COLON, SEMICOLON, ASSIGN, SIGIL, OTHER = b".,:;=$_"

SPELLINGS = {
    DOT: ". ?. :: &. ?->",
    OPEN: "( $( %w( %i(",
    CLOSE: ") />",
    INDEX: "[",
    END_INDEX: "]",
    BRACE: "{ do",
    END_BRACE: "}",
    COMMA: ",",
    SEMICOLON: ";",
    ASSIGN: "=",
    SIGIL: "$",
    COLON: ":",
    DECLARER: "let var val const final local auto mut as",
    BINDER: ":= <- =>",
    CATCH: "catch except rescue",
    RECEIVER: "self this cls",
    NULL: "null nil None undefined NULL nullptr",
    EQUALS: "== === is",
    DIFFERS: "!= !== ~= <>",
    POINTER: "* &",
    PLUS: "+",
    QUESTION: "?",
    FOR: "for foreach",
    IN: "in of",
    CONTROL: "if elif elsif elseif unless guard while until loop switch match when case try finally ensure with defer"
    " go throw raise yield break continue assert",
    OPERATOR: "- / // % ** < > <= >= <=> && || ?? ?: and or not ! !! ~ ^ | << >> >>> =~ ++ -- += -= *= /= %= |= &= ^="
    " <<= >>= .= ||= ??= ... typeof instanceof delete del",
}
ROLES = {text: role for role, texts in SPELLINGS.items() for text in texts.encode().split()}
MEMBER_TYPES = re.compile(r"(?:property|field)_identifier$|^(?:name|word|hash_key_symbol|instance_variable)$")
NAME_TYPES = re.compile(r"identifier|name$|variable$|^(?:word|constant|alias|implicit_parameter|hash_key_symbol)$")
PRIMITIVE_TYPES = re.compile(r"^(?:primitive|predefined|builtin|void|boolean)_type$|^(?:int|long|float|double|char)$")
KEY_TYPES = re.compile(r"symbol$|^(?:atom|keyword)$")
# With one of these, a grammar declares its variables. Elsewhere, to assign one declares it.
DECLARATION_TYPES = re.compile(r"^(?:(?:variable|var|let|property|init)_declarat|val_definition|local_variable_decl)")

# As in `let a, b`, `a, b in`, `$a` and a pattern; in `Type a =`; and in `a, b =`.
DECLARED = rb"[vfk]\(?[n,]+|[n,]+(?=[wi])|\$[nm]|(?<![.=])[ph]"
DECLARED_AFTER_TYPE = rb"|(?<=[Nt\]])\*?n(?=[=:;)])"
ASSIGNED = rb"|(?<![.(])[n,]+(?=:?=)"


class Roles(dict[tuple[int, bytes, int], int]):
    """The role of each token of a grammar, by its kind, text and place."""

    def __init__(self, kinds: Kinds) -> None:
        self._kinds = kinds
        declares = any(map(DECLARATION_TYPES.search, kinds.named.values()))
        # Matches runs of roles, in which every name is local.
        self.declarations = re.compile(DECLARED + (DECLARED_AFTER_TYPE if declares else ASSIGNED))
        self._of_kind = cache(self._role_of_kind)

    def __missing__(self, token: tuple[int, bytes, int]) -> int:
        kind, text, place = token
        if len(self) > MAX_REMEMBERED:
            self.clear()
        role = self[token] = _placed(self._role_of(kind, text), text, place % BLOCK_END)
        return role

    def _role_of(self, kind: int, text: bytes) -> int:
        role = self._of_kind(kind)
        spelled = ROLES.get(text, OTHER)
        if role in (OTHER, VALUE):
            return role if spelled == OTHER else spelled
        if role in (VARIABLE, MEMBER) and spelled in (RECEIVER, NULL):
            return spelled
        if role == VARIABLE and text.lstrip(b"_")[:1].isupper():
            return GLOBAL
        return role

    def _role_of_kind(self, kind: int) -> int:
        name = self._kinds.grammar.node_kind_for_id(kind) or ""
        if PRIMITIVE_TYPES.search(name) and kind not in self._kinds.texts:
            return PRIMITIVE
        if kind not in self._kinds.named:
            return OTHER
        if kind in self._kinds.texts:
            return REGEX if "regex" in name else PROSE if name == "jsx_text" else STRING
        if name == "shorthand_property_identifier_pattern":
            return SHORTHAND
        if NAME_TYPES.search(name) and name != "operator_identifier":
            return MEMBER if MEMBER_TYPES.search(name) else GLOBAL if name == "type_identifier" else VARIABLE
        if KEY_TYPES.search(name):
            return STRING
        return VALUE if VALUE_TYPES.search(name) else OTHER


def _placed(role: int, text: bytes, place: int) -> int:
    if place == Place.PLAIN:
        return role
    if place == Place.ANNOTATION:
        return ANNOTATION
    if place == Place.PATTERN:
        return PARAMETER if role == VARIABLE else OTHER if text == b"|" else role
    if place == Place.LABEL:
        return MEMBER if role == VARIABLE else role
    if place == Place.END_TAG:
        return CLOSE if text == b">" else OTHER
    return TAG if text == b"<" else CLOSE if text == b"/>" else OTHER


@cache
def roles_of(grammar: Language) -> Roles:
    return Roles(kinds_of(grammar))
