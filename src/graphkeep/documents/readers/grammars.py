"""The formats that the generic reader takes, each as a table of rules. The first rule that matches holds."""

from graphkeep.core.document_kinds import Format
from graphkeep.core.kinds import SymbolKind
from graphkeep.documents.readers.parts import DOUBLE_QUOTED, QUOTED, SLASH_COMMENTS, Page, Part
from graphkeep.documents.readers.statements import ANYWHERE, Grammar, Rule, read_statements

SCHEMA, COLUMN, TARGET = SymbolKind.SCHEMA, SymbolKind.COLUMN, SymbolKind.TARGET

TRIPLE_QUOTED = r'"""(?s:.*?)(?:"""|\Z)'
HASH_LINES = r"(?m:^)[ \t]*+#.*"
UNESCAPED_BREAK = r"\n(?<!\\\n)"
# A recipe goes on over blank lines.
BEFORE_MARGIN = rf"{UNESCAPED_BREAK}(?=\S)"
# The brace of a block may stand on the next line.
LINE_END = r"\n(?![ \t]*+\{)"

_TOML_STEP = r"""([\w-]++|"[^"\n]*+"|'[^'\n]*+')"""
_TOML_KEY = rf"[ \t]*+{_TOML_STEP}" + rf"(?:[ \t]*+\.[ \t]*+{_TOML_STEP})?" * 7 + r"[ \t]*+"
TOML = Grammar(
    (Rule(rf"\[\[?{_TOML_KEY}\]", is_section=True), Rule(f"{_TOML_KEY}=")),
    comments="#.*",
    strings=rf"{TRIPLE_QUOTED}|'''(?s:.*?)(?:'''|\Z)|{DOUBLE_QUOTED}|'[^'\n]*+'?",
    brackets="[]{}",
)
INI = Grammar(
    (Rule(r"\[(.+)\]", is_section=True), Rule(r"([^\s=:\[][^\n=:]*+)[=:]"), Rule(r"([\w-]++)$")),
    comments=r"(?m:^)[ \t]*+[#;].*",
    # An indented line goes on with the value above, unless it sets a key of its own.
    end=rf"{UNESCAPED_BREAK}(?=\S|[ \t]++[\w.-]++[ \t]*+=(?!=))",
)
PROPERTIES = Grammar((Rule(r"((?>[^\s=:\\]|\\.)++)"),), comments=r"(?m:^)[ \t]*+[#!].*", end=UNESCAPED_BREAK)
ENV = Grammar(
    # An example lists its optional variables as comments.
    (Rule(r"(?:export[ \t]++)?([A-Za-z_][\w.-]*+)[ \t]*+="), Rule(r"#[ \t]*+(?:export )?([A-Z][A-Z\d_]*+)=")),
    comments=r"(?m:^)[ \t]*+#(?![ \t]*+(?:export )?[A-Z][A-Z\d_]*+=).*",
    strings=r"""="(?>[^"\\=]|\\.|=(?!"))*+"|='[^'=]*+'""",
)
DOCKERFILE = Grammar(
    (
        Rule(r"(?i)FROM\s++(?>--\S++\s++)*+\S++\s++AS\s++([\w.-]++)", TARGET, is_section=True),
        Rule(r"(?i)FROM\s", is_section=True),
        Rule(r"(?i)(?:ENV|ARG)[ \t]++(\w++)(?![ \t]*+=)", is_owned=False),
        Rule(r"(?i)(?:ENV|ARG)\s", each=rf"(\w++)=(?>{QUOTED}|\\.|[^\s\\])*+|\w++"),
    ),
    comments=HASH_LINES,
    strings=r"""<<-?["']?(?P<tag>[A-Z]++)(?s:.*?)(?:\n[ \t]*+(?P=tag)\b|\Z)|\\[ \t]*+(?>\n[ \t]*+(?=\n))*+\n""",
)
MAKEFILE = Grammar(
    (
        Rule(r"(?>(?:export|override)[ \t]++)*+([\w.-]++)[ \t]*+(?:[?+!]|:{1,3})?="),
        Rule(r"define[ \t]++([\w.-]++)"),
        Rule(r"\.[A-Z_]++[ \t]*+:|if|else|export\b|-?include\b|\$\((?:eval|call|info|error|warning|foreach|if) "),
        Rule(r"((?>[^\n:=$]|\$[({][\w-]++[)}])++):(?!=)", TARGET, is_list=True),
    ),
    comments=r"(?m:^)#.*",
    strings=r"(?m:^)define[ \t](?s:.*?)(?:\nendef|\Z)",
    end=rf"{UNESCAPED_BREAK}(?= *+\S)",
)
JUSTFILE = Grammar(
    (
        Rule(r"(?:export[ \t]++|alias[ \t]++)?([\w-]++)[ \t]*+:="),
        Rule(r"set[ \t].*:="),
        Rule(r"@?([\w-]++)[^\n:]*+:", TARGET),
    ),
    comments=r"(?m:^)#.*",
    end=BEFORE_MARGIN,
)
GETTEXT = Grammar(
    (Rule(r'(?:msgctxt[^\n]*+\n)?msgid (?:""\n)?"((?>[^"\\\n]|\\.|"\n")++)"'),),
    comments=HASH_LINES,
    strings=r"(?m:^)msgctxt.*\n",
    end=r"\n(?=msgid |msgctxt )",
)

PROTOBUF = Grammar(
    (
        Rule(r"(?:message|enum|service)\s++(\w++)", SCHEMA, ANYWHERE, "type", needs_block=True),
        Rule(r"(?:oneof|extend)\s", within=ANYWHERE, scope="type", needs_block=True),
        Rule(r"(?:option|reserved|extensions)\b", within="type"),
        Rule(r"rpc\s++(\w++)", COLUMN, "type"),
        Rule(r"[^=]*?\b(\w++)\s*+=", COLUMN, "type"),
    ),
    comments=SLASH_COMMENTS,
    strings=QUOTED,
    end=";",
    brackets="()[]",
    has_blocks=True,
)
GRAPHQL = Grammar(
    (
        Rule(r"(?:extend\s++)?(?:type|interface|input|enum|union|scalar)\s++(\w++)", SCHEMA, scope="type"),
        Rule(r"(?:query|mutation|subscription|fragment|directive)\s++@?(\w++)", SCHEMA),
        Rule(r"(\w++)", COLUMN, "type"),
    ),
    comments=rf"#.*|{TRIPLE_QUOTED}|{DOUBLE_QUOTED}",
    # A name after a type starts the next field.
    end=r"\n(?![ \t]*+(?:[{|&=@]|implements\b))|,|(?<=[\w!\]])[ \t]++(?=\w++[ \t]*+:)",
    brackets="()[]",
    has_blocks=True,
)
PRISMA = Grammar(
    (
        Rule(r"(?:model|view)\s++(\w++)", SymbolKind.TABLE, scope="type"),
        Rule(r"(?:enum|type)\s++(\w++)", SCHEMA, scope="type"),
        Rule(r"(?:datasource|generator)\s++(\w++)", scope="settings"),
        Rule(r"(\w++)", COLUMN, "type"),
        Rule(r"(\w++)", within="settings"),
    ),
    comments=SLASH_COMMENTS,
    strings=DOUBLE_QUOTED,
    end=LINE_END,
    brackets="()[]",
    has_blocks=True,
)
_LABEL = r'[ \t]++"?([\w./*-]++)"?'
_ATTRIBUTE = r'"?([\w.-]++)"?[ \t]*+=(?!=)'
HCL = Grammar(
    (
        # Terraform's parts have the names by which its expressions refer to them.
        Rule(f"resource{_LABEL}{_LABEL}", SCHEMA),
        Rule(f"variable{_LABEL}", prefix=("var",)),
        Rule(r"locals\b", scope="locals"),
        Rule(_ATTRIBUTE, within="locals", prefix=("local",)),
        Rule(_ATTRIBUTE),
        Rule(rf"(output){_LABEL}"),
        Rule(rf"([\w-]++)(?:{_LABEL})?(?:{_LABEL})?$", SCHEMA, needs_block=True),
        Rule(r'"?([A-Z][A-Z\d_]++)"?[ \t]*+[=:](?!=)', within=ANYWHERE),
    ),
    comments=f"#.*|{SLASH_COMMENTS}",
    strings=r'"(?>\$\{(?>"[^"$\n]*+"|[^{}\n]|\{[^{}\n]*+\})*+\}|[^"\\\n]|\\.)*+"?'
    r"|<<-?(?P<tag>\w++)\n(?s:.*?)(?:(?<=\n)[ \t]*+(?P=tag)\b|\Z)",
    brackets="()[]",
    has_blocks=True,
)

GRAMMARS = {
    Format.TOML: TOML,
    Format.INI: INI,
    Format.PROPERTIES: PROPERTIES,
    Format.ENV: ENV,
    Format.DOCKERFILE: DOCKERFILE,
    Format.MAKEFILE: MAKEFILE,
    Format.JUSTFILE: JUSTFILE,
    Format.GETTEXT: GETTEXT,
    Format.PROTOBUF: PROTOBUF,
    Format.GRAPHQL: GRAPHQL,
    Format.PRISMA: PRISMA,
    Format.HCL: HCL,
}


def read(page: Page) -> list[Part]:
    return read_statements(page, GRAMMARS[page.format])
