"""The signs in a file that code is looked up while the program runs."""

import re

from graphkeep.languages.scan.parsed import Parsed

# Each starts a sign, and a name follows it.
HANDED_ON, SEARCHED_PACKAGE = "type ", "package "

# Each starts with fixed text, which makes the search quick.
TYPE_LITERALS = [re.compile(rb"\.class\b"), re.compile(rb"::class\b")]
# The second adds a type's methods to a GraphQL schema.
TYPE_ARGUMENTS = [re.compile(start + rb"(?:\w+\.)*(\w+)") for start in (rb"typeof\(", rb"\.Add\w*Type(?:Extension)?<")]
LAST_WORD = re.compile(rb"(\w*)\Z")
MAX_NAME_BYTES = 100

LISTS_MEMBERS = re.compile(
    rb"\.(?:[gG]et(?:Declared|Runtime)?(?:Methods|Fields|Members|NestedTypes)\(|(?:declared)?[mM]emberFunctions\b"
    rb"|declared(?:Methods|Fields|Functions)\b|java\.(?:methods|fields)\b)"
)
LOOKS_UP = re.compile(
    rb"\.(?:[gG]et(?:Declared)?(?:Method|Field)\((?!\))|GetType\((?!\))|forName\(|loadClass\(|CreateInstance\(\$?\""
    rb"|find(?:Method|Field|Static|Virtual)\(|invoke(?:Static)?Method\(|InvokeMember\(|setField\()"
)
ITSELF = re.compile(rb"(?:getClass\(\)|GetType\(\)|javaClass|this::class(?:\.java)?)\s*\Z")
# The fixed start and the fixed end of a name that is put together.
NAME_START = re.compile(r'"([\w.]*\w\w\.?)(?:"\s*\+|[${]|%s)')
NAME_END = re.compile(r'(?:\+\s*"|\}|%s)([A-Z_]\w+)"')


def read_reflection(file: Parsed) -> None:
    """Its own types must be declared by now."""
    source, scan = file.source, file.scan
    listings, lookups = list(LISTS_MEMBERS.finditer(source)), list(LOOKS_UP.finditer(source))
    if lookups:
        scan.names = " ".join(sorted(set(re.findall(r'"(\w+)"', source.decode(errors="replace")))))
    if file.is_test:
        return
    literals = _type_literals(source)
    if not (listings or lookups):
        # That names a logger.
        literals -= {symbol.name for symbol in file.symbols}
    scan.signs += [HANDED_ON + name for name in sorted(literals)]
    if lookups:
        _read_computed_names(file)
    for found in (*listings, *lookups):
        if ITSELF.search(source, max(found.start() - MAX_NAME_BYTES, 0), found.start()):
            line = source.count(b"\n", 0, found.start()) + 1
            for symbol in file.symbols:
                if symbol.line <= line <= symbol.end_line and symbol.qualified_name in file.declared:
                    file.declared[symbol.qualified_name].looks_up_members = True


def _type_literals(source: bytes) -> set[str]:
    ends = [found.start() for pattern in TYPE_LITERALS for found in pattern.finditer(source)]
    names = [LAST_WORD.findall(source[max(end - MAX_NAME_BYTES, 0) : end])[0] for end in ends]
    names += [name for pattern in TYPE_ARGUMENTS for name in pattern.findall(source)]
    return {name.decode() for name in names if name}


def _read_computed_names(file: Parsed) -> None:
    text, scan = file.source.decode(errors="replace"), file.scan
    for start in sorted(set(NAME_START.findall(text))):
        *package, name = start.split(".")
        if name:
            scan.computed_names.append(f"{name}*")
        else:
            scan.signs.append(SEARCHED_PACKAGE + package[-1])
    scan.computed_names += [f"*{end}" for end in sorted(set(NAME_END.findall(text)))]
