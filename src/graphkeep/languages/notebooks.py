"""A notebook as the text of its cells. Outputs are left out, so they are neither searched nor shown."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from graphkeep import languages

USUAL_LANGUAGE = next(entry.name for entry in languages.TABLE if "ipynb" in entry.embedding_suffixes)
SOURCE_KEY = re.compile(r'"source"\s*:\s*')
STRING = re.compile(r'"(?>[^"\\]++|\\.)*+"')
LINE_MAGIC = re.compile(r"(\s*)(?:[\w, ]+=\s*)?(?:%%?\w|![^=]|\?\??\w|[\w.]+\?\??\s*$)")
# The body of any other cell magic is in another language.
FOREIGN_CELL = re.compile(r"\s*%%(?!time|capture|prun|debug|memit)")


def notebook_text(text: str) -> str:
    """Each line of a cell keeps the number that it has in the file. The first line names the language, as a script's.

    What is no notebook comes back as it is.
    """
    with suppress(ValueError, LookupError, TypeError, AttributeError, RecursionError):
        notebook = json.loads(text)
        lines = [f"#!{_language(notebook.get('metadata', {}))}"]
        for cell, placed in _placed_cells(text, notebook["cells"]):
            is_code = cell["cell_type"] == "code" and not FOREIGN_CELL.match("".join(cell["source"]))
            for row, line in placed:
                lines += [""] * (row - len(lines))
                lines.append(_without_magic(line) if is_code else f"# {line}")
        return "\n".join(lines) + "\n"
    return text


def _language(metadata: dict[str, Any]) -> str:
    named = metadata.get("language_info", {}).get("name") or metadata.get("kernelspec", {}).get("language")
    return re.sub(r"\W", "", named or USUAL_LANGUAGE).lower()


def _placed_cells(text: str, cells: list[dict[str, Any]]) -> Iterator[tuple[dict[str, Any], list[tuple[int, str]]]]:
    """Each cell with its lines, and the row on which each starts in the file."""
    keys, decode, row, counted = SOURCE_KEY.finditer(text), json.JSONDecoder().raw_decode, 0, 0
    for cell in cells:
        placed = []
        # An output may have a key of the same name.
        spans = ((key.end(), *decode(text, key.end())) for key in keys)
        start, end = next(((start, end) for start, value, end in spans if value == cell["source"]), (0, 0))
        for string in STRING.finditer(text, start, end):
            row, counted = row + text.count("\n", counted, string.start()), string.start()
            piece = json.loads(string[0]).encode(errors="replace").decode()
            placed += [(row, line) for line in piece.splitlines()]
        yield cell, placed


def _without_magic(line: str) -> str:
    magic = LINE_MAGIC.match(line)
    return f"{magic[1]}pass  # {line.strip()}" if magic else line
