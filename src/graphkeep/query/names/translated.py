"""From a text in a translation to its key, and to the lines that use that key."""

from graphkeep.core.name_words import is_compound
from graphkeep.query.names.hits import Hit
from graphkeep.query.names.nesting import file_stem, key_path
from graphkeep.query.names.search import Found, search
from graphkeep.store.graph import Graph


def key_of(hit: Hit) -> str:
    """Empty where the text is its own key, as with gettext."""
    steps = _steps(hit)
    return "" if not steps or hit.name in steps[-1] else ".".join(steps)


def uses_of_key(graph: Graph, hit: Hit, max_files: int) -> Found:
    """Libraries differ in how many steps they are given, so the longest spelling that is used counts."""
    if not key_of(hit):
        return Found([])
    steps = [file_stem(hit.path), *_steps(hit)]
    for start in range(len(steps)):
        key = ".".join(steps[start:])
        is_cut_short = start > 1 and not is_compound(key)
        found = Found([]) if is_cut_short else search(graph, [key], max_files)
        if uses := [use for use in found.hits if _uses(use)]:
            return found._replace(hits=uses)
    return Found([])


def _steps(hit: Hit) -> list[str]:
    """A part keeps a key that has dots or spaces in one piece."""
    part = hit.symbol
    if not hit.text.is_code and part.qualified_name and not key_path(hit.text, part.line)[1:]:
        return [part.qualified_name]
    return key_path(hit.text, hit.line) or key_path(hit.text, part.line) * bool(part.qualified_name)


def _uses(hit: Hit) -> bool:
    if hit.text.is_translation or hit.text.is_prose or hit.is_comment:
        return False
    is_quoted = hit.head.endswith(("'", '"', "`", "{")) and hit.tail.startswith(("'", '"', "`", "}"))
    return is_quoted or (is_compound(hit.name) and not hit.token[1] and hit.head.endswith(("::", "string.", "string/")))
