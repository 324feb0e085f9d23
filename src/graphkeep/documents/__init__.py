"""Text that is no language's source: configuration, schemas, prose and templates.

Invariant: like a language, it sees one file's path and bytes alone.
This module says which files those are. Every query imports it, so it loads no reader.
"""

from graphkeep import languages
from graphkeep.core.text import word_set
from graphkeep.masking import is_secret_file

# Any other file is opened to tell.
BINARY_SUFFIXES = word_set(
    """png jpg jpeg gif webp avif ico icns bmp tif tiff psd heic mp3 mp4 m4a wav ogg flac mov avi webm mkv
    ttf otf woff woff2 eot pdf doc docx xls xlsx ppt pptx odt ods zip gz tgz bz2 xz zst 7z rar tar jar war aar whl
    exe dll so dylib a o obj lib class pyc pyo wasm bin dat mo db sqlite sqlite3 parquet npy npz pkl pt onnx"""
)


def is_document(path: str) -> bool:
    """A manifest is in the graph as such, and is read as a document too."""
    return not (languages.is_indexed(path) or has_binary_suffix(path) or is_secret_file(path))


def has_binary_suffix(path: str) -> bool:
    _, dot, suffix = path.rpartition(".")
    return bool(dot) and suffix.lower() in BINARY_SUFFIXES
