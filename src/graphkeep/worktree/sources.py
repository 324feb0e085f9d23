"""One file's text, and the reasons not to index it."""

import io
import os
import re
import stat
from contextlib import suppress
from functools import cache, lru_cache
from hashlib import blake2b
from pathlib import Path
from typing import NamedTuple

from graphkeep import languages
from graphkeep.core.text import word_set

MAX_FILE_BYTES = 4_000_000
TOO_LARGE = f"larger than {MAX_FILE_BYTES // 1_000_000} MB"
UNREADABLE = "unreadable"
CODING_LINE_BYTES = 1000
REMEMBERED_PATHS = 20_000
MINIFIED = "minified"
MINIFIED_LINE_BYTES = 250
MINIFIED_MARKS_PER_LINE = 5
# What marks a test in any language.
TEST_PLACES = r"(?:^|/)(?:[tT]ests?|spec|e2e|testdata|\w+[_-]tests)/|(?:_test|\.test|\.spec)\.\w+$"
# Any other file is opened to tell.
BINARY_SUFFIXES = word_set(
    """png jpg jpeg gif webp avif ico icns bmp tif tiff psd heic mp3 mp4 m4a wav ogg flac mov avi webm mkv
    ttf otf woff woff2 eot pdf doc docx xls xlsx ppt pptx odt ods zip gz tgz bz2 xz zst 7z rar tar jar war aar whl
    exe dll so dylib a o obj lib class pyc pyo wasm bin dat mo db sqlite sqlite3 parquet npy npz pkl pt onnx"""
)


class Source(NamedTuple):
    digest: str
    text: str = ""
    skipped: str = ""  # the reason


def is_source(path: str) -> bool:
    return languages.entry_for(path) is not None


def is_document(path: str) -> bool:
    """A manifest is in the graph as such, and is read as a document too."""
    return not (languages.is_indexed(path) or has_binary_suffix(path))


def has_binary_suffix(path: str) -> bool:
    _, dot, suffix = path.rpartition(".")
    return bool(dot) and suffix.lower() in BINARY_SUFFIXES


def only_steers_imports(path: str) -> bool:
    return languages.is_manifest(path) and not is_source(path)


@lru_cache(maxsize=REMEMBERED_PATHS)
def is_test(path: str) -> bool:
    if _test_places().search(path):
        return True
    entry = languages.entry_for(path)
    return entry is not None and entry.test_files != "" and re.search(entry.test_files, path) is not None


@cache
def _test_places() -> re.Pattern[str]:
    return re.compile("|".join([TEST_PLACES, *(entry.test_places for entry in languages.TABLE if entry.test_places)]))


def printable_path(path: str) -> str:
    """A name that is not UTF-8, or that holds control characters, as text that can be stored and shown."""
    return path if path.isprintable() else path.encode("unicode_escape").decode()


def read_bytes(root: Path, path: str, max_bytes: int = MAX_FILE_BYTES) -> bytes | str:
    """Or the reason not to. No link is followed."""
    file = os.path.join(root, os.path.normpath(path))
    try:
        found = os.lstat(file)
        if stat.S_ISLNK(found.st_mode) or os.path.normcase(os.path.realpath(file)) != os.path.normcase(file):
            return "a symbolic link"
        if not stat.S_ISREG(found.st_mode):
            return "not a regular file"
        if found.st_size > max_bytes:
            return TOO_LARGE
        with open(file, "rb", buffering=0) as stream:
            return stream.read()
    except OSError as error:
        return f"{UNREADABLE} ({error.strerror})"


def read_source(root: Path, path: str) -> Source:
    content = _lacks_grammar(path) or read_bytes(root, path)
    if isinstance(content, str):
        return _skipped(content)
    if reason := _unfit_content(path, content):
        return _skipped(reason)
    return Source(_digest(content), _indexed_text(path, content))


def digest_of(path: str, content: bytes | str) -> str:
    """What `read_source` gives as the digest of a file for which `read_bytes` gives this."""
    content = _lacks_grammar(path) or content
    if isinstance(content, str):
        return content
    return TOO_LARGE if len(content) > MAX_FILE_BYTES else _unfit_content(path, content) or _digest(content)


def _digest(content: bytes) -> str:
    return blake2b(content, digest_size=16).hexdigest()


def _unfit_content(path: str, content: bytes) -> str:
    if b"\0" in content[:8000]:
        return "binary, or UTF-16 text"
    entry = languages.entry_for(path)
    return MINIFIED if entry and entry.gets_minified and _is_minified(path, content) else ""


def source_text(path: str, content: bytes) -> str:
    return io.TextIOWrapper(io.BytesIO(content), declared_encoding(path, content), "replace").read()


def _indexed_text(path: str, content: bytes) -> str:
    if not is_notebook(path):
        return source_text(path, content)
    from graphkeep.languages.notebooks import notebook_text

    return notebook_text(source_text(path, content))


def is_notebook(path: str) -> bool:
    """What is indexed is a view of its cells, which cannot be written back."""
    return path.endswith(".ipynb")


def declared_encoding(path: str, content: bytes) -> str:
    """What the file says of itself, and otherwise UTF-8. Nothing is guessed from its bytes."""
    entry = languages.entry_for(path)
    if entry and entry.has_coding_line and b"coding" in content[:CODING_LINE_BYTES]:
        # Few files get here, and the import would delay every query.
        from tokenize import detect_encoding

        # A line that Python itself would reject, or that names a codec such as rot13, declares nothing.
        with suppress(SyntaxError, LookupError, UnicodeError):
            encoding = detect_encoding(io.BytesIO(content).readline)[0]
            if b"coding".decode(encoding, "replace") == "coding":
                return encoding
    return "utf-8-sig"


def _lacks_grammar(path: str) -> str:
    entry = languages.entry_for(path)
    if entry is None or not (packages := languages.missing_grammars().get(entry.name)):
        return ""
    return f"the {entry.name} grammar is missing: install {packages} beside graphkeep"


def _skipped(reason: str) -> Source:
    return Source(reason, skipped=reason)


def _is_minified(path: str, content: bytes) -> bool:
    """Long lines alone may be data. Minified code also has many statements on each."""
    lines = content.count(b"\n") + 1
    is_dense = content.count(b";") + content.count(b"{") > MINIFIED_MARKS_PER_LINE * lines
    return ".min." in path.rpartition("/")[2] or (len(content) > max(MINIFIED_LINE_BYTES * lines, 1000) and is_dense)
