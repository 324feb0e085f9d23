"""Make C-family source parse without running a preprocessor. Every byte that stays keeps its place.

Directives are taken out and listed. Of a conditional, every branch stays if each can stand alone, else the fullest.
"""

import re
from typing import NamedTuple

from graphkeep.languages.c.annotations import Text, blanked, flatten_cpp, remove_annotations

C, CPP, OBJC = "c", "cpp", "objc"
HEADER_SUFFIXES = frozenset({"h", "hh", "hpp", "hxx", "inl", "ipp", "tpp", "pch"})

NOT_CODE = re.compile(
    rb"""//(?:[^\n\\]|\\.)*|/\*.*?\*/|R"(\w*)\(.*?\)\1"|"(?:[^"\\\n]|\\.)*"|(?<![\da-fA-F])'(?:[^'\\\n]|\\.){1,10}'""",
    re.DOTALL,
)
DIRECTIVE = re.compile(rb"^[ \t]*(#[ \t]*(\w*))((?:[^\n\\]|\\[ \t]*\n|\\)*)", re.MULTILINE)
SPEAKS_OBJC = re.compile(rb"@(?:interface|implementation|protocol|class|import)\b|\bNS[A-Z_]\w|\(\^")
SPEAKS_CPP = re.compile(rb"\b(?:(?:class|namespace|using)\s+\w|template\s*<|(?:public|private):|constexpr\b)|\w::\w")
DECLARES_OBJC = re.compile(rb"@(?:interface|implementation|protocol)\b")
IS_MATLAB = re.compile(rb"^\s*(?:%|function\s|classdef\s|end;?\s*$)", re.MULTILINE)
LONE_MACRO = re.compile(rb"\s*[A-Z_]+(?:\([^()]*\))?")
COMPLETE_ENDINGS = (b";", b"}", b",", b":", b"@end")


class Directive(NamedTuple):
    word: bytes
    start: int
    rest: int  # where the text after the word starts
    end: int


class Prepared(NamedTuple):
    dialect: str
    text: bytes  # for the parser
    code: bytes  # the source with its comments and the insides of its strings blank
    directives: list[Directive]
    dropped: list[tuple[int, int]]  # branches that some build takes, but the parser cannot


def prepare(suffix: str, source: bytes) -> Prepared:
    code = NOT_CODE.sub(_masked, source)
    directives = [Directive(m[2], m.start(1), m.start(3), m.end()) for m in DIRECTIVE.finditer(code)]
    if suffix == "m" and not directives and not SPEAKS_OBJC.search(code) and IS_MATLAB.search(code):
        return Prepared(C, blanked(source), code, [], [])
    text = Text(bytearray(source), bytearray(code))
    for directive in directives:
        is_in_comment = source.rfind(b"/*", *directive[2:]) > source.rfind(b"*/", *directive[2:])
        end = source.find(b"*/", directive.end) + 2 if is_in_comment else directive.end
        text.blank(directive.start, directive.end if code[directive.end : end].strip() else max(end, directive.end))
    never, dropped = _choose_branches(text, code, directives)
    dialect = _dialect(suffix, text.code)
    remove_annotations(text, is_objc=dialect == OBJC)
    if dialect == OBJC and SPEAKS_CPP.search(text.code):
        flatten_cpp(text)
    live = [d for d in directives if not any(start <= d.start < end for start, end in never)]
    return Prepared(dialect, bytes(text.parsed), code, live, dropped)


def _masked(match: re.Match[bytes]) -> bytes:
    found = match[0]
    return blanked(found) if found[:1] == b"/" else b'"' + blanked(found[1:-1]) + b'"'


def _dialect(suffix: str, code: bytearray) -> str:
    if suffix in ("c", "m"):
        return C if suffix == "c" else OBJC
    if suffix not in ("h", "mm", "pch"):
        return CPP
    if DECLARES_OBJC.search(code):
        return OBJC
    if SPEAKS_CPP.search(code.replace(b"@class", b"")):
        return CPP
    return OBJC if suffix == "mm" or SPEAKS_OBJC.search(code) else C


def _choose_branches(
    text: Text, code: bytes, directives: list[Directive]
) -> tuple[list[tuple[int, int]], list[tuple[int, int]]]:
    """Blank the branches that no build takes and those that cannot stand beside another. Returns both kinds."""
    never, dropped = [], []
    opened: list[list[Directive]] = []
    for directive in directives:
        if directive.word.startswith(b"if"):
            opened.append([directive])
        elif directive.word.startswith(b"el") and opened:
            opened[-1].append(directive)
        elif directive.word == b"endif" and opened:
            heads, branches = opened.pop(), []
            for head, following in zip(heads, [*heads[1:], directive], strict=True):
                if code[head.rest : head.end].strip() == b"0":
                    never.append((head.end, following.start))
                    text.blank(head.end, following.start)
                else:
                    branches.append((head.end, following.start))
            if len(branches) > 1 and not all(_stands_alone(text.code[start:end]) for start, end in branches):
                lengths = [text.code.count(b";", *branch) for branch in branches]
                del branches[lengths.index(max(lengths))]
                dropped += branches
                for branch in branches:
                    text.blank(*branch)
    return never, dropped


def _stands_alone(branch: bytearray) -> bool:
    branch = branch.strip()
    while (last := branch.rpartition(b"\n"))[0] and LONE_MACRO.fullmatch(last[2]):
        branch = last[0].strip()
    is_balanced = branch.count(b"{") == branch.count(b"}") and branch.count(b"(") == branch.count(b")")
    is_open = branch.count(b"@interface") + branch.count(b"@implementation") > branch.count(b"@end")
    return not branch or (is_balanced and not is_open and branch.endswith(COMPLETE_ENDINGS))
