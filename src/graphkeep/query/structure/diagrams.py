"""The graph in the formats that other tools draw."""

import re
from collections import Counter
from typing import Any
from xml.sax.saxutils import escape, quoteattr

from graphkeep.query.structure.export import export
from graphkeep.query.structure.overview import main_parts, part_uses
from graphkeep.store.graph import Graph

# Mermaid refuses more than 500 arrows, and no one reads that many.
MERMAID_PARTS = 30
MERMAID_ARROWS = 120
NODE_FIELDS = {"name": "string", "kind": "string", "path": "string", "line": "int", "end_line": "int"}
EDGE_FIELDS = {"kind": "string", "line": "int", "confidence": "string"}
NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def graphml(graph: Graph) -> str:
    data = export(graph)
    nodes = {symbol["id"]: symbol for symbol in data["symbols"]}
    # An import of a package ends at its folder.
    for end in sorted({edge[key] for edge in data["edges"] for key in ("source", "target")} - nodes.keys()):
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
        f"<edge source={quoteattr(edge['source'])} target={quoteattr(edge['target'])}>"
        f"{_data('edge', EDGE_FIELDS, edge)}</edge>"
        for edge in data["edges"]
    ]
    return NOT_XML.sub("\ufffd", "\n".join([*lines, "</graph>", "</graphml>"]))


def _data(owner: str, fields: dict[str, str], row: dict[str, Any]) -> str:
    return "".join(f'<data key="{owner}-{name}">{escape(str(row[name]))}</data>' for name in fields if name in row)


def mermaid(graph: Graph) -> str:
    """The main parts of the production code, with the number of imports from each to each."""
    parts = dict(list(main_parts(graph, MERMAID_PARTS).items())[:MERMAID_PARTS])
    names = {part: f"p{index}" for index, part in enumerate(sorted(parts))}
    arrows = Counter(part_uses(graph, parts)).most_common(MERMAID_ARROWS)
    lines = [f'  {name}["{_label(part or "./")}"]' for part, name in names.items()]
    lines += [f"  {names[user]} -->|{number}| {names[used]}" for (user, used), number in sorted(arrows)]
    return "\n".join(["flowchart LR", *lines])


def _label(text: str) -> str:
    return re.sub(r"[^\w ./-]", lambda match: f"#{ord(match[0])};", text)
