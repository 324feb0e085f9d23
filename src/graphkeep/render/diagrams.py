"""The graph in the formats that other tools draw."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from xml.sax.saxutils import escape, quoteattr

from graphkeep.results.export import ExportResult

# Mermaid refuses more than 500 arrows, and no one reads that many.
MERMAID_PARTS = 30
MERMAID_ARROWS = 120
NODE_FIELDS = {"name": "string", "kind": "string", "path": "string", "line": "int", "end_line": "int"}
EDGE_FIELDS = {"kind": "string", "line": "int", "confidence": "string", "carrier": "string"}
NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def graphml(result: ExportResult) -> str:
    nodes = {symbol.id: vars(symbol) for symbol in result.symbols}
    # An import of a package ends at its folder.
    for end in sorted({end for edge in result.edges for end in (edge.source, edge.target)} - nodes.keys()):
        nodes[end] = {"name": end, "kind": "package", "path": end}
    lines = ['<?xml version="1.0" encoding="UTF-8"?>', '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">']
    for owner, fields in (("node", NODE_FIELDS), ("edge", EDGE_FIELDS)):
        lines += [
            f'<key id="{owner}-{name}" for="{owner}" attr.name="{name}" attr.type="{kind}"/>'
            for name, kind in fields.items()
        ]
    lines.append('<graph edgedefault="directed">')
    lines += [f"<node id={quoteattr(key)}>{_data('node', NODE_FIELDS, node)}</node>" for key, node in nodes.items()]
    lines += [
        f"<edge source={quoteattr(edge.source)} target={quoteattr(edge.target)}>"
        f"{_data('edge', EDGE_FIELDS, vars(edge))}</edge>"
        for edge in result.edges
    ]
    return NOT_XML.sub("\ufffd", "\n".join([*lines, "</graph>", "</graphml>"]))


def _data(owner: str, fields: dict[str, str], row: Mapping[str, object]) -> str:
    return "".join(f'<data key="{owner}-{name}">{escape(str(row[name]))}</data>' for name in fields if name in row)


def mermaid(parts: Iterable[str], imports: Counter[tuple[str, str]]) -> str:
    """The parts, with the number of imports from each to each."""
    names = {part: f"p{index}" for index, part in enumerate(sorted(parts))}
    arrows = imports.most_common(MERMAID_ARROWS)
    lines = [f'  {name}["{_label(part or "./")}"]' for part, name in names.items()]
    lines += [f"  {names[user]} -->|{number}| {names[used]}" for (user, used), number in sorted(arrows)]
    return "\n".join(["flowchart LR", *lines])


def _label(text: str) -> str:
    return re.sub(r"[^\w ./-]", lambda match: f"#{ord(match[0])};", text)
