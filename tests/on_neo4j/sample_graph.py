"""A small random graph with the manual's labels. It has self-calls, repeated calls, nulls and ids in two labels."""

import random

from graphkeep.cypher.tables import GraphTable

FILE = {"id": str, "path": str, "package": str, "language": str, "test": bool, "generated": bool, "reachable": bool}
SYMBOL = {"id": str, "path": str, "name": str, "kind": str, "signature": str, "line": int, "end_line": int}
SYMBOL |= {"exported": bool, "used": bool}
SITE = {"line": int, "confidence": str}
IMPORT = {"line": int, "deferred": bool, "type_only": bool}
PACKAGES = [".", "web", "core", "core/db"]
LIBRARIES = ["ext:yaml", "ext:sqlalchemy.orm"]
NAMES = ["save", "load", "Cart", "_total", "get_é", "run", "test_it"]
KINDS = ["function", "method", "class"]


def sample_tables(seed=1):
    chance = random.Random(seed)

    def flags(count):
        return [chance.random() < 0.5 for _ in range(count)]

    def symbol(number):
        path, name, line = chance.choice(paths[:-1]), chance.choice(NAMES), chance.randint(1, 40)
        kind, signature = chance.choice(KINDS), chance.choice(["", f"def {name}(a, b)", f"def {name}()"])
        return [f"{path}::{name}{number}", path, name, kind, signature, line, line + chance.randint(0, 90), *flags(2)]

    def links(name, source, target, count, columns=None, cells=list):
        rows = [[chance.choice(ids[source]), chance.choice(ids[target]), *cells()] for _ in range(count)]
        return GraphTable(name, columns or {}, rows, (source, target))

    def site():
        return [chance.randint(1, 9), chance.choice(["exact", "inferred"])]

    packages = [PACKAGES[number % 4] for number in range(9)]
    paths = [f"{package}/m{number}.py".removeprefix("./") for number, package in enumerate(packages)]
    files = [[p, p, k, chance.choice(["Python", "Go"]), *flags(3)] for p, k in zip(paths, packages, strict=True)]
    symbols = [symbol(number) for number in range(18)]
    ids = {"File": paths, "Symbol": [row[0] for row in symbols], "Package": PACKAGES, "Library": LIBRARIES}
    ids["Layer"] = ["web", "core", "ext:yaml"]
    one, two = ids["Symbol"][:2]
    calls = links("CALLS", "Symbol", "Symbol", 16, SITE, site)
    calls.rows.extend([*pair, *site()] for pair in [(one, one), (one, two), (one, two), (two, one)])
    return [
        *(GraphTable(label, {"id": str}, [[name] for name in ids[label]]) for label in ("Package", "Library", "Layer")),
        GraphTable("File", FILE, files),
        GraphTable("Symbol", SYMBOL, symbols),
        GraphTable("Cycle", {"id": str, "package": str, "route": str}, []),
        GraphTable("HOLDS", {}, [[row[2], row[0]] for row in files], ("Package", "File")),
        GraphTable("DEFINES", {}, [[row[1], row[0]] for row in symbols], ("File", "Symbol")),
        *(
            links("IMPORTS", "File", target, count, IMPORT, lambda: [chance.randint(1, 9), *flags(2)])
            for target, count in (("File", 10), ("Package", 2), ("Library", 4))
        ),
        links("DEPENDS_ON", "Package", "Package", 5),
        calls,
        links("CALLS", "File", "Symbol", 3, SITE, site),
        links("EXTENDS", "Symbol", "Symbol", 4, SITE, site),
        links("REFERENCES", "Symbol", "Symbol", 5, SITE, site),
        links("COPY_OF", "Symbol", "Symbol", 2, {"similarity": float}, lambda: [chance.randint(80, 100) / 100]),
        links("CLOSES", "File", "Cycle", 0),
        *(links("IN_LAYER", source, "Layer", 3) for source in ("File", "Package", "Library")),
        links("FORBIDS", "Layer", "Layer", 2),
    ]
