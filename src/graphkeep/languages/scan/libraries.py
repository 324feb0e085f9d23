"""The signs of other people's code: a script that was dropped in among those that a site serves, and a copyright."""

import re
import zlib

SCRIPT = r"\.[cm]?js$"
SERVED = r"(?:^|/)(?:static\w*|public|assets|wwwroot|www|webapp|media)/"
VERSION = r"\d+\.\d+\.\d+"
# Wherever a page loads them from, a project's own scripts have neither a version nor a digest in their paths.
LIBRARY_PATHS = (
    rf"(?:^|/)bower_components/|(?:^|/)wwwroot/lib/|{SERVED}(?:.*/)?(?:vendors|externals?|3rd-?party)/"
    rf"|{SERVED}.*(?:[-_.@/]v?{VERSION}[^/]*(?:/.*)?|\.[0-9a-f]{{8,32}}|[.-](?:min|umd|bundle))(?={SCRIPT})"
)
# A project's own header names a licence too, but no release.
RELEASE = rf"(?i)\bv?{VERSION}\b|\bv\d+\.\d+\b|@?\bversion:? \d"
LICENCE_VERSION = r"(?i)(?:licen[sc]e|[AL]?GPL|MPL|Apache)[\s,-]*(?:v|version )?[\d.]+|either version \d"
CREDIT = r"(?i)licen[sc]e|copyright|\(c\)|©|https?://"
# What a release has so that any loader takes it.
PACKAGING = r"\bdefine\.amd\b"
HOLDER = r"[Cc]opyright[ \t]*(?:\([cC]\)|©|(?=\d{4}))(.*)"
BESIDE_HOLDER = r"\(c\)|present|all rights reserved|[\W\d]"


def is_library(path: str, header: str, text: str) -> bool:
    """`header` has the comments before the first code."""
    if not re.search(SCRIPT, path):
        return False
    if re.search(LIBRARY_PATHS, path):
        return True
    if not re.search(SERVED, path):
        return False
    names_release = re.search(RELEASE, re.sub(LICENCE_VERSION, "", header))
    is_banner = re.search(CREDIT, header) and (names_release or header.startswith("/*!"))
    return bool(is_banner or re.search(PACKAGING, text))


def credit_in(header: str) -> int:
    """The same for any years."""
    found = re.search(HOLDER, header)
    return zlib.crc32(re.sub(BESIDE_HOLDER, "", found[1].lower()).encode()) if found else 0
