"""Which files are generated, and which are one locale of a text."""

import re

from graphkeep import languages
from graphkeep.core.document_kinds import Role
from graphkeep.core.text import word_set
from graphkeep.documents.translations import is_main_locale, text_of

MAX_READ_CHARS = 1_000_000
# Beyond these, a file in a format of data is data: anywhere, and in a folder of fixtures.
MAX_DATA_CHARS = 100_000
MAX_FIXTURE_CHARS = 20_000
# Text that people write has shorter lines on average.
MAX_MEAN_LINE_CHARS = 500
MIN_MINIFIED_CHARS = 2000
HEADER_CHARS = 600

NAMES = word_set(
    """package-lock.json npm-shrinkwrap.json pnpm-lock.yaml packages.lock.json project.assets.json package.resolved
    go.sum go.work.sum .terraform.lock.hcl gradle.lockfile verification-metadata.xml pylock.toml pkg-info mvnw mvnw.cmd
    gradlew gradlew.bat .pnp.cjs .test_durations"""
)
SUFFIXES = word_set(
    """lock lockfile csv tsv psv jsonl ndjson geojson topojson kml gpx wkt har snap ambr golden map svg eps ps log dump
    base64 b64 pbxproj xcworkspacedata storyboard xib sln tsbuildinfo lcov graffle drawio excalidraw"""
)
GENERATED_PATH = re.compile(
    r"(?:[.-]min|\.bundle|\.chunk)\.(?:[cm]?js|css)$|\.(?:generated|gen|g|freezed|pb|pb\.gw|[dD]esigner)\.\w+$"
    r"|_(?:pb2|pb2_grpc|pb|generated)\.\w+$|[._]snapshot\.json$|\.(?:approved|verified)\.\w+$|[.-]lock\.(?:json|ya?ml)$"
    r"|\.log\.\d+$"
)
GENERATED_FOLDERS = word_set("__generated__ __snapshots__")
# What a test has recorded. A folder of such a name may also hold source.
RECORDING_FOLDERS = word_set("snapshots cassettes vcr_cassettes __recordings__")
FIXTURE_FOLDERS = word_set(
    "fixtures fixture __fixtures__ testdata test-data test_data data seed seeds samples mocks __mocks__ test tests spec"
)
DATA_SUFFIXES = word_set("json xml yml yaml txt html htm")
# A comment says so. One that only tells where a file was first made, and invites edits, does not count.
GENERATED_HEADER = re.compile(
    r"""(?imx)^[ \t]*+(?:[#;*%]|//|/\*|<!--|--|\.\.|\"\"\")(?:
    [^\w\n<@]*+(?:@generated\b|<auto-?generated
        |this\ (?:file|code)\ (?:is|was|has\ been)\ (?:auto-?|automatically\ )generated)
    |.{0,200}?(?:generated\b.{0,200}?(?:\n.{0,200}?){0,2}?\b(?:do\ not|don't)\ (?:edit|modify|change)
        |do\ not\ (?:edit|modify)\b.{0,200}?generated))"""
)
# Such a file is the only place that says what tables there are, or what an API takes.
SCHEMA_NAMES = word_set("schema.rb structure.sql schema.sql schema.graphql schema.gql")
API_DESCRIPTION = re.compile(r"""(?m)(?:^|")(?:openapi|swagger|asyncapi|\$schema)"?[ \t]*:""")
SQL_ROW = re.compile(r"\n(?:INSERT INTO|insert into|[ \t]*\(['\d]|\d+\t)")
MIN_ROW_SHARE = 0.5
# A catalogue of messages may stand among views and have holes too, but is in none of these formats.
TEMPLATE_PATH = re.compile(r"(?:[tT]emplates?|[vV]iews?|jinja2)/.*\.(?:html|txt|xml|mdx?|rst|adoc|blade\.php)$")
TEMPLATE_TAG = re.compile(r"\{\{|\{%|\{!!|<%|\sth:\w|@(?:extends|include|if|foreach)\b")


def role_of(path: str, text: str) -> Role:
    if len(text) > MAX_READ_CHARS:
        return Role.GENERATED
    if text_of(path) and not _is_template(path, text):
        return Role.TRANSLATION
    *folders, name = path.lower().split("/")
    if name in NAMES or GENERATED_PATH.search(path) or not GENERATED_FOLDERS.isdisjoint(folders):
        return Role.GENERATED
    if _has_generated_header(text) and name not in SCHEMA_NAMES and not name.endswith(".graphqls"):
        return Role.GENERATED
    return Role.GENERATED if not languages.entry_for(path) and _is_data(folders, name, text) else Role.ORDINARY


def has_words(path: str, role: Role) -> bool:
    return role is Role.ORDINARY or (role is Role.TRANSLATION and is_main_locale(path))


def _is_template(path: str, text: str) -> bool:
    """Each locale of one runs code of its own."""
    return TEMPLATE_PATH.search(path) is not None and TEMPLATE_TAG.search(text) is not None


def _has_generated_header(text: str) -> bool:
    head = text[:HEADER_CHARS]
    return "generated" in head.lower() and GENERATED_HEADER.search(head) is not None


def _is_data(folders: list[str], name: str, text: str) -> bool:
    suffix = name.rpartition(".")[2] if "." in name else ""
    if "templates" in folders and ("{{" in text or "{%" in text):
        return False
    if suffix in SUFFIXES or not RECORDING_FOLDERS.isdisjoint(folders) or text.startswith("$ANSIBLE_VAULT"):
        return True
    if len(text) < MIN_MINIFIED_CHARS:
        return False
    lines = text.count("\n") + 1
    if len(text) > MAX_MEAN_LINE_CHARS * lines and suffix not in ("md", "mdx", "rst", "adoc"):
        return True
    if suffix == "sql":
        return len(text) > MAX_FIXTURE_CHARS and len(SQL_ROW.findall(text)) > MIN_ROW_SHARE * lines
    if suffix not in DATA_SUFFIXES or API_DESCRIPTION.search(text, 0, HEADER_CHARS):
        return False
    if not FIXTURE_FOLDERS.isdisjoint(folders):
        return len(text) > MAX_FIXTURE_CHARS
    return suffix == "json" and len(text) > MAX_DATA_CHARS
