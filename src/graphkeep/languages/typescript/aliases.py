"""The aliases in the configuration of a bundler or a test runner. It is code, so it is read as text and never run."""

import posixpath
import re
from collections.abc import Iterator
from typing import NamedTuple

from graphkeep.languages.language import join

TOKEN = re.compile(
    r"""//.*+|/\*(?s:.*?)(?:\*/|\Z)"""  # a comment
    r"""|("(?>[^"\\\n]|\\.)*+"?|'(?>[^'\\\n]|\\.)*+'?|`[^`]*+`?"""  # a string
    r"""|/\^(?>[^/\\\n]|\\.)*+/?|[\w$]++|\S)"""  # an anchored regular expression, a word, or a mark
)
QUOTES, OPENING, CLOSING = ("'", '"', "`"), ("(", "[", "{"), (")", "]", "}")
# The keys of the tables of aliases, and of the lists of folders in which a bare specifier is looked for.
ALIAS_KEYS, ROOT_KEYS = (
    ("alias", "aliases", "moduleNameMapper"),
    ("modules", "modulePaths", "moduleDirectories", "root"),
)
OWN_FOLDER = ("__dirname", "dirname", "meta")
FOLDER_PREFIX = re.compile(r"(?:<rootDir>|\$\{[^}]*+\})/?")
WILDCARD, BACK_REFERENCE = re.compile(r"\(\.[*+]\??\)"), re.compile(r"(?:\$|\\+)1")
# Of the constants that a path is made from.
MAX_DEPTH, MAX_TOKENS = 2, 40

Tokens = list[str]


class Alias(NamedTuple):
    """Both may have a `*`, as in the `paths` of a tsconfig."""

    pattern: str
    targets: list[str]  # from the repository's root


def aliases_in(path: str, text: str, package: str) -> list[Alias]:
    """`package` is the folder of the nearest package.json."""
    if not any(key in text for key in (*ALIAS_KEYS, *ROOT_KEYS)):
        return []
    return list(_Configuration(path, text, package).aliases())


class _Configuration:
    def __init__(self, path: str, text: str, package: str) -> None:
        self._folder, self._package = posixpath.dirname(path), package
        self._tokens = [token for token in TOKEN.findall(text) if token]
        # SvelteKit takes `src/lib` for a path, where the others take it for a package.
        self._has_bare_paths = posixpath.basename(path).startswith("svelte.")
        # In Vite's, `root` is the folder of the page.
        self._root_keys = ROOT_KEYS if "module-resolver" in text else ROOT_KEYS[:-1]
        pairs = zip(self._tokens, self._tokens[1:], strict=False)
        self._constants = {name: at + 3 for at, (word, name) in enumerate(pairs) if word in ("const", "let", "var")}
        self._held: dict[str, Tokens] = {}

    def aliases(self) -> Iterator[Alias]:
        tokens, at = self._tokens, 0
        seen: set[tuple[str, ...]] = set()
        while at < len(tokens) - 2:
            key, mark, taken = _unquoted(tokens[at]), tokens[at + 1], []
            if key in ALIAS_KEYS and mark in (":", "=", "."):
                taken = _expression(tokens, at + 2)
                if tuple(taken) not in seen:
                    seen.add(tuple(taken))
                    yield from self._in_chain(taken) if mark == "." else self._in_table(self._value(taken))
            elif key in self._root_keys and (mark, tokens[at + 2]) == (":", "["):
                taken = _expression(tokens, at + 2)
                roots = [root for item in _items(taken) for root in self._paths(item, may_be_bare=True)]
                yield Alias("*", [join(root, "*") for root in roots])
            at += 1 + len(taken)

    def _in_table(self, table: Tokens) -> Iterator[Alias]:
        """`{ "@": path }`, or `[{ find: "@", replacement: path }]`."""
        if table[:1] == ["{"]:
            for key, value in _entries(table).items():
                yield from self._alias(key, value)
        for entry in map(_entries, _items(table) if table[:1] == ["["] else ()):
            for key in entry.get("find", entry.get("name", []))[:1]:
                yield from self._alias(_unquoted(key), entry.get("replacement", entry.get("alias", [])))

    def _in_chain(self, chain: Tokens) -> Iterator[Alias]:
        """webpack-chain's `alias.set("@", path).set(...)`."""
        at = 0
        while chain[at : at + 2] == ["set", "("]:
            listed = _bracketed(chain, at + 1)
            if len(arguments := _items(listed)) == 2:
                yield from self._alias(_unquoted(arguments[0][0]), arguments[1])
            at += len(listed) + 2

    def _alias(self, key: str, value: Tokens) -> Iterator[Alias]:
        value = self._value(value)[:MAX_TOKENS]
        options = _items(value) if value[:1] == ["["] else [value]
        paths = [path for option in options for path in self._paths(option, may_be_bare=self._has_bare_paths)]
        targets = [BACK_REFERENCE.sub("*", path) for path in paths]
        if key.startswith(("^", "/^")) or WILDCARD.search(key):
            key = WILDCARD.sub("*", key.removeprefix("/").removeprefix("^").removesuffix("/")).replace("\\", "")
        if "*" in key or key.endswith("$"):
            yield Alias(key.removesuffix("$"), targets)
        else:
            yield Alias(key.removesuffix("/"), targets)
            yield Alias(key.removesuffix("/") + "/*", [join(target, "*") for target in targets])

    def _value(self, value: Tokens) -> Tokens:
        """What a constant of the file holds, or else the expression itself."""
        is_constant = len(value) == 1 and value[0] in self._constants
        if is_constant and value[0] not in self._held:
            self._held[value[0]] = _expression(self._tokens, self._constants[value[0]])
        return self._held[value[0]] if is_constant else value

    def _paths(self, value: Tokens, *, may_be_bare: bool) -> list[str]:
        """The project's own `resolve("src")` may start at the file's folder or at the package's."""
        value = self._spelled_out(value[:MAX_TOKENS])
        pieces = [_unquoted(token) for token in value if token.startswith(QUOTES)]
        is_computed = len(value) > 1 and "require" not in value
        if not value or not (is_computed or may_be_bare or re.match(r"\W[./<$]|__dirname", value[0])):
            return []
        if not pieces and not any(word in value for word in (*OWN_FOLDER, "cwd")):
            return []
        path = "/".join(FOLDER_PREFIX.sub("./", piece) for piece in pieces).lstrip("/")
        starts = [self._folder] if any(word in value for word in OWN_FOLDER) else [self._folder, self._package]
        return [] if "node_modules" in path else [join(start, path) for start in dict.fromkeys(starts)]

    def _spelled_out(self, value: Tokens, depth: int = 0) -> Tokens:
        """With the constants among a call's arguments replaced by what they hold."""
        spelled: Tokens = []
        for token, following in zip(value, [*value[1:], ")"], strict=False):
            is_constant = following in (",", ")", "+") and token in self._constants and depth < MAX_DEPTH
            is_replaced = is_constant and token not in OWN_FOLDER
            spelled += self._spelled_out(self._value([token])[:MAX_TOKENS], depth + 1) if is_replaced else [token]
        return spelled


def _unquoted(token: str) -> str:
    return token[1:-1] if token.startswith(QUOTES) else token


def _expression(tokens: Tokens, start: int) -> Tokens:
    """Up to the comma or the end of its statement. A word that follows a whole value starts the next statement."""
    depth = 0
    for at in range(start, len(tokens)):
        token = tokens[at]
        is_next = at > start and token[0].isalpha() and tokens[at - 1].endswith((*CLOSING, *QUOTES))
        if depth == 0 and (is_next or token in (",", ";", *CLOSING)):
            return tokens[start:at]
        depth += (token in OPENING) - (token in CLOSING)
    return tokens[start:]


def _bracketed(tokens: Tokens, start: int) -> Tokens:
    depth = 0
    for at in range(start, len(tokens)):
        depth += (tokens[at] in OPENING) - (tokens[at] in CLOSING)
        if depth == 0:
            return tokens[start : at + 1]
    return tokens[start:]


def _items(listed: Tokens) -> list[Tokens]:
    """Of a list, an object or a call, given with its brackets."""
    items, at = [], 1
    while at < len(listed) - 1:
        items.append(_expression(listed, at))
        at += len(items[-1]) + 1
    return [item for item in items if item]


def _entries(table: Tokens) -> dict[str, Tokens]:
    return {_unquoted(item[0]): item[2:] for item in _items(table) if item[1:2] == [":"]}
