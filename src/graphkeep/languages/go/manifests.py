"""go.mod and go.work, read as far as imports depend on them."""

import posixpath
import re
from typing import NamedTuple

from graphkeep.languages.language import join

WORD = re.compile(r""""([^"]*)"|`([^`]*)`|//.*|(=>|[()]|(?:(?!//|=>)[^\s()"`])+)""")
LOCAL_PATH = re.compile(r"\.\.?(?:/|$)")


class Manifest(NamedTuple):
    """Folders are from the repository's root."""

    module: str
    used: list[str]
    replaced: dict[str, str | None]  # the folder of each module, or None if it comes from elsewhere


def read_manifest(path: str, text: str) -> Manifest:
    folder = posixpath.dirname(path)
    module, used, replaced = "", [], dict[str, str | None]()
    for verb, *words in directives(text):
        if verb == "module":
            module = words[0]
        elif verb == "use":
            used.append(join(folder, words[0]))
        elif verb == "replace" and "=>" in words[:-1]:
            target = words[words.index("=>") + 1]
            replaced[words[0]] = join(folder, target) if LOCAL_PATH.match(target) else None
    return Manifest(module, used, replaced)


def directives(text: str) -> list[list[str]]:
    """Each directive with its arguments. The lines of a block take the verb before it."""
    directives: list[list[str]] = []
    block: list[str] = []
    for line in text.splitlines():
        words = [word for groups in WORD.findall(line) if (word := re.sub(r"\\+", "/", "".join(groups)))]
        directives.append([word for word in block + words if word not in ("(", ")")])
        if ")" in words:
            block = []
        elif "(" in words:
            block = words[:1]
    return [words for words in directives if len(words) > 1]
