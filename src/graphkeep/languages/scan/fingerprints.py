"""The prints of a file's functions."""

import re
import zlib
from array import array
from collections import defaultdict
from collections.abc import Iterator
from itertools import chain, compress, pairwise

from graphkeep.core.kinds import CALLABLE_KINDS, SymbolKind
from graphkeep.core.model import Symbol
from graphkeep.languages.scan import roles as r
from graphkeep.languages.scan.prints import KIND_BITS, Form, FunctionPrint, StepKind
from graphkeep.languages.scan.steps import Code, steps_of, unquoted
from graphkeep.languages.scan.tokens import Excerpt, Tokens

# Shorter functions are alike by chance. A rule's own `min_tokens` can only ask for more.
MIN_TOKENS = 20
MIN_STEPS = 5

COMPARED_KINDS = CALLABLE_KINDS | {SymbolKind.PROPERTY}
SIGNATURE_HOLDERS = (SymbolKind.INTERFACE, SymbolKind.TYPE)
IMPLICIT_PARAMETERS = frozenset({b"it"})
ASYNC = frozenset({b"async", b"await"})
COMMA, SEMICOLON, *CLOSERS = (array("I", [zlib.crc32(mark)]).tobytes() for mark in b", ; ) ] }".split())

# Over roles: a name that is not a member, and the punctuation that is a matter of layout.
FREE_NAME = re.compile(rb"(?<!\.)[np]|(?<=\$)m")
LAYOUT = re.compile(rb";|,(?=[)\]}])")
# In a signature, a name is a parameter unless it is a package, a type or a default value.
SIGNATURE_NAME = re.compile(rb"(?<![.=])[nph](?![.(])|(?<=\$)m")
SIGNATURE_TYPE = re.compile(rb"[Ntsd]")
NOT_ANNOTATION = bytes(role != r.ANNOTATION for role in range(256))
IS_LOCAL = bytes(role == r.PARAMETER for role in range(256))
LEAST_LITERAL = StepKind.KEY.value


def function_prints(symbols: list[Symbol], tokens: Tokens) -> Iterator[FunctionPrint]:
    types = {symbol.qualified_name for symbol in symbols if symbol.kind in SIGNATURE_HOLDERS}
    for symbol in _on_own_lines([symbol for symbol in symbols if symbol.kind in COMPARED_KINDS and not symbol.in_test]):
        excerpt = tokens.excerpt(symbol.line, symbol.end_line)
        if len(excerpt.texts) < MIN_TOKENS:
            continue
        signature = tokens.signature_length(symbol.line, symbol.end_line)
        # A member of a type may be all signature.
        if signature is None and symbol.qualified_name.partition(".")[0] in types:
            continue
        if found := _print_of(symbol, excerpt, signature, r.roles_of(tokens.kinds.grammar)):
            yield found


def _on_own_lines(functions: list[Symbol]) -> Iterator[Symbol]:
    """A function is read by its lines, so one that shares a line with the next, as in minified code, cannot be."""
    at_line = defaultdict(list)
    for function in functions:
        for line in {function.line, function.end_line}:
            at_line[line].append(f"{function.qualified_name}.")
    for function in functions:
        name, others = f"{function.qualified_name}.", chain(at_line[function.line], at_line[function.end_line])
        if all(name.startswith(other) or other.startswith(name) for other in others):
            yield function


def shape_digest(codes: list[int]) -> int:
    """Of masked tokens, without the punctuation that is a matter of style."""
    packed = array("I", codes).tobytes()
    for closer in CLOSERS:
        packed = packed.replace(COMMA + closer, closer)
    return zlib.crc32(packed.replace(SEMICOLON, b""))


def _print_of(symbol: Symbol, excerpt: Excerpt, signature: int | None, known: r.Roles) -> FunctionPrint | None:
    texts, name = excerpt.texts, symbol.name.encode()
    roles = bytearray(map(known.__getitem__, zip(excerpt.kinds, texts, excerpt.places, strict=True)))
    named = texts.index(name) + 1 if name in texts[:signature] else 0
    signature = named if signature is None else signature
    if named:
        roles[named - 1] = r.OTHER
    # A function that calls itself does so by its own name, as its copy does.
    own = {name} if symbol.kind is SymbolKind.FUNCTION else set()
    numbered = _number_locals(roles, texts, signature, own, known)
    kept = roles[signature:].translate(NOT_ANNOTATION)
    steps = steps_of(Code(bytes(compress(roles[signature:], kept)), list(compress(texts[signature:], kept))))
    if len(steps) < MIN_STEPS:
        return None
    return FunctionPrint(
        symbol.qualified_name,
        symbol.line,
        symbol.end_line,
        tokens=len(texts),
        fingerprints=_fingerprints(steps),
        steps=array("I", steps).tobytes(),
        types=_types(roles, texts, signature),
        wording=_wording(roles[named:], numbered[named:], excerpt.places[named:]),
        flow=_flow(list(compress(texts[signature:], roles[signature:].translate(IS_LOCAL)))),
        returns=texts.count(b"return"),
        is_async=not ASYNC.isdisjoint(texts),
        form=_form(symbol, has_receiver=r.RECEIVER in roles[signature:]),
    )


def _form(symbol: Symbol, *, has_receiver: bool) -> Form:
    if symbol.local:
        return Form.NESTED
    if symbol.kind is SymbolKind.FUNCTION:
        return Form.FUNCTION
    if symbol.kind is SymbolKind.CONSTRUCTOR:
        return Form.CONSTRUCTOR
    return Form.METHOD if has_receiver or symbol.kind is SymbolKind.PROPERTY else Form.STATIC


def _number_locals(
    roles: bytearray, texts: list[bytes], signature: int, own: set[bytes], known: r.Roles
) -> list[bytes]:
    """The texts with a number for each local name. Those names get the role of parameters, and others lose it."""
    local = own | IMPLICIT_PARAMETERS | {texts[match.start()] for match in SIGNATURE_NAME.finditer(roles, 0, signature)}
    kept = roles.translate(NOT_ANNOTATION)
    plain = list(compress(texts, kept))
    for match in known.declarations.finditer(bytes(compress(roles, kept))):
        local.update(plain[match.start() : match.end()])
    numbered, numbers = texts.copy(), dict[bytes, bytes]()
    for at in [match.start() for match in FREE_NAME.finditer(roles)]:
        if (text := texts[at]) in local or roles[at - 1] == r.SIGIL:
            roles[at], numbered[at] = r.PARAMETER, numbers.setdefault(text, b"#%d" % len(numbers))
        else:
            roles[at] = r.VARIABLE
    return numbered


def _types(roles: bytearray, texts: list[bytes], signature: int) -> bytes:
    named = {texts[match.start()] for match in SIGNATURE_TYPE.finditer(roles, 0, signature)}
    if r.ANNOTATION in roles:
        named.update(text for role, text in zip(roles, texts, strict=True) if role == r.ANNOTATION)
    return array("I", sorted(zlib.crc32(unquoted(text)) for text in named if text[-1:].isalnum())).tobytes()


def _wording(roles: bytearray, texts: list[bytes], places: list[int]) -> int:
    kept = bytearray(b"\1") * len(roles)
    for match in LAYOUT.finditer(roles):
        kept[match.start()] = 0
    # A text of markup is wrapped as its line is.
    words = b" ".join(compress(texts, kept)).replace(b"'", b'"').split() if r.PROSE in roles else compress(texts, kept)
    return zlib.crc32(array("I", compress(places, kept)), zlib.crc32(b" ".join(words).replace(b"'", b'"')))


def _flow(names: list[bytes]) -> int:
    numbers = {name: number for number, name in enumerate(dict.fromkeys(names))}
    return zlib.crc32(array("I", map(numbers.__getitem__, names)))


def _fingerprints(steps: list[int]) -> bytes:
    masked = [step if step & KIND_BITS < LEAST_LITERAL else LEAST_LITERAL for step in steps]
    return array("I", sorted({one >> 1 ^ other for one, other in pairwise(masked)})).tobytes()
