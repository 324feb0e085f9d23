"""Tell a document's format by its name, and else by how it starts."""

import re

from graphkeep.core.document_kinds import Format
from graphkeep.core.text import word_set

# A file's whole name stands for the suffix that it lacks.
SUFFIXES = {
    Format.YAML: "yml yaml cff neon clang-format clang-tidy yamllint gemrc",
    Format.JSON: "json jsonc json5 arb avsc webmanifest webapp slnf code-workspace jshintrc babelrc swcrc",
    Format.TOML: "toml pipfile",
    Format.INI: """ini cfg cnf editorconfig gitconfig gitmodules pylintrc flake8 coveragerc service socket timer
        desktop""",
    Format.PROPERTIES: "properties factories",
    Format.ENV: "env",
    Format.XML: """xml xsd xsl xslt wsdl xaml axaml resx resw xlf xliff plist entitlements csproj fsproj vbproj vcxproj
        props targets nuspec slnx pubxml""",
    Format.SQL: "sql ddl psql pgsql mysql cql",
    Format.CSS: "css pcss",
    Format.SCSS: "scss",
    Format.LESS: "less",
    Format.HTML: "html htm xhtml",
    Format.MARKDOWN: "md mdx mdc markdown",
    Format.RST: "rst",
    Format.ASCIIDOC: "adoc asciidoc",
    Format.DOCKERFILE: "dockerfile containerfile",
    Format.MAKEFILE: "makefile gnumakefile mk mak",
    Format.JUSTFILE: "justfile just",
    Format.PROTOBUF: "proto",
    Format.GRAPHQL: "graphql graphqls gql",
    Format.PRISMA: "prisma",
    Format.HCL: "tf tfvars hcl tofu nomad",
    Format.GETTEXT: "po pot",
}
BY_SUFFIX = {suffix: text_format for text_format, suffixes in SUFFIXES.items() for suffix in suffixes.split()}
# These may also start a name, as in `Dockerfile.dev` and `.env.example`.
LEADING_NAMES = word_set("dockerfile containerfile makefile env")
# These follow the suffix that tells the format, as in `phpunit.xml.dist`.
TRAILING_SUFFIXES = word_set("example sample dist template tmpl tpl j2 jinja jinja2 in default defaults local")

HEAD_CHARS = 2000
_REMARKS = r"(?>[ \t]*+(?:[#;].*+)?\n)*+"
STARTS = {
    Format.MAKEFILE: r"#!.{0,40}\bmake\b",
    Format.JUSTFILE: r"#!.{0,40}\bjust\b",
    Format.HTML: r"\s*+(?i:<!doctype html|<html\b)",
    Format.XML: r"\s*+<(?:\?xml|configuration>|Project\b)",
    Format.JSON: r'\s*+(?:\[\s*+)?\{\s*+"[^\n"]*+"\s*+:',
    Format.YAML: rf"%YAML|#cloud-config|{_REMARKS}(?:---\n{_REMARKS}[\w-]++:\s|apiVersion: )",
    Format.INI: rf"{_REMARKS}\[[\w .:\"-]++\][ \t]*+\n{_REMARKS}[ \t]*+[\w.-]++[ \t]*+=",
    Format.DOCKERFILE: r"# ?syntax ?= ?docker/",
}
# Such a file is reStructuredText if it has an underlined title.
PROSE_NAME = re.compile(r".*\.txt|readme|changes|changelog|history|news|install|contributing")
UNDERLINED = re.compile(r"\w.{0,3}\n(?:={3,}+|-{3,}+|~{3,}+)[ \t]*+\n")
# A tool takes either JSON or YAML from a file such as `.prettierrc`.
YAML_SETTING = re.compile(rf"{_REMARKS}[\w-]++:\s")


def format_of(path: str, text: str) -> Format:
    name = path.rpartition("/")[2].lower()
    if named := _by_name(name):
        return named
    head = text[:HEAD_CHARS]
    for text_format, start in STARTS.items():
        if re.match(start, head):
            return text_format
    if name.startswith(".") and name.endswith("rc") and YAML_SETTING.match(head):
        return Format.YAML
    return Format.RST if PROSE_NAME.fullmatch(name) and UNDERLINED.search(head + "\n") else Format.TEXT


def _by_name(name: str) -> Format | None:
    steps = name.lstrip(".").split(".")
    while len(steps) > 1 and steps[-1] in TRAILING_SUFFIXES:
        steps.pop()
    is_suffix = len(steps) > 1 or name.startswith(".") or steps[0].endswith(("file", "rc"))
    if is_suffix and steps[-1] in BY_SUFFIX:
        return BY_SUFFIX[steps[-1]]
    leading = re.split(r"(?<=file)[-_]", steps[0])[0]
    return BY_SUFFIX[leading] if leading in LEADING_NAMES and steps[-1] != "dockerignore" else None
