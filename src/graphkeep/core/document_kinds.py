"""What the graph says of a document besides its parts."""

from enum import StrEnum


class Format(StrEnum):
    """As users see it."""

    NONE = ""  # of source
    TEXT = "text"
    # Those with parts.
    YAML = "YAML"
    JSON = "JSON"
    TOML = "TOML"
    INI = "INI"
    PROPERTIES = "properties"
    ENV = ".env"
    XML = "XML"
    SQL = "SQL"
    CSS = "CSS"
    SCSS = "SCSS"
    LESS = "Less"
    HTML = "HTML"
    MARKDOWN = "Markdown"
    RST = "reStructuredText"
    ASCIIDOC = "AsciiDoc"
    DOCKERFILE = "Dockerfile"
    MAKEFILE = "Makefile"
    JUSTFILE = "justfile"
    PROTOBUF = "protobuf"
    GRAPHQL = "GraphQL"
    PRISMA = "Prisma"
    HCL = "HCL"
    GETTEXT = "gettext"
    # Templates.
    DJANGO = "Django or Jinja"
    GO_TEMPLATE = "Go template"
    ANGULAR = "Angular"
    TWIG = "Twig"
    HANDLEBARS = "Handlebars"
    THYMELEAF = "Thymeleaf"
    JSP = "JSP"
    HEEX = "HEEx"


class Role(StrEnum):
    """Whether a file has a place in an answer that does not name it. Source may have a role too."""

    ORDINARY = ""
    GENERATED = "generated"  # a lock file, data, a snapshot or a bundle: it has no parts, and its words are not indexed
    TRANSLATION = "translation"  # one locale of a text, which answers show once
