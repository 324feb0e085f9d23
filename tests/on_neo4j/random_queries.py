"""Random queries on the sample graph: patterns, conditions and projections in the combinations that planners fuse."""

import random

# By the label at the start: a relationship, whether it leaves that node, and the label at its other end.
STEPS = {
    "Symbol": [
        *[("CALLS", way, "Symbol") for way in ("out", "out", "in", "in", "any")],
        ("CALLS|EXTENDS", "out", "Symbol"),
        ("REFERENCES", "in", "Symbol"),
        ("DEFINES", "in", "File"),
    ],
    "File": [
        ("DEFINES", "out", "Symbol"),
        *[("IMPORTS", way, "File") for way in ("out", "in", "any")],
        ("HOLDS", "in", "Package"),
    ],
    "Package": [("HOLDS", "out", "File"), *[("DEPENDS_ON", way, "Package") for way in ("out", "in", "any")]],
}
ARROWS = {"out": "-[{}]->", "in": "<-[{}]-", "any": "-[{}]-"}
RANGES = ["*1..2", "*2", "*0..2", "*1..3", "*2..3"]
TESTS = {
    "Symbol": ["@.used", "@.line > 15", "@.kind IN ['class', 'method']", "@.signature CONTAINS 'a,'", "@.name = 'run'"],
    "File": ["@.test", "@.language = 'Go'", "@.path STARTS WITH 'core'", "@.id = 'm4.py'"],
    "Package": ["@.id <> 'web'", "@.id = 'core'", "@.id IN ['.', 'web']"],
}
MAPS = {"Symbol": " {kind: 'method'}", "File": " {test: false}", "Package": " {id: 'core'}"}
KEYS = {"Symbol": ["id", "kind", "signature", "name"], "File": ["id", "language"], "Package": ["id"]}
AGGREGATES = ["count(*)", "count(@)", "count(DISTINCT @)", "min(@.id)", "size(collect(@.id))", "count(DISTINCT @.id)"]
AGGREGATES += ["CASE WHEN count(@) > 2 THEN max(@.id) END"]


def random_queries(count, seed=1):
    writer = _Writer(random.Random(seed))
    return [writer.query() for _ in range(count)]


class _Writer:
    def __init__(self, chance):
        self._pick, self._chance, self._made = chance.choice, chance, 0

    def _often(self, share):
        return self._chance.random() < share

    def query(self):
        self._made, bound = 0, {}
        clauses = [self._match(bound)]
        for _ in range(self._pick([0, 0, 1, 1, 2])):
            if self._often(0.4):
                clauses.append(self._with(bound))
            clauses.append(self._pick(["", "OPTIONAL "]) + self._match(bound))
        if self._often(0.2):
            clauses.append(self._with(bound))
        return " ".join([*clauses, self._return(bound)])

    def _match(self, bound, depth=0):
        patterns = [self._pattern(bound) for _ in range(self._pick([1, 1, 1, 1, 2]))]
        where = f" WHERE {self._condition(bound, depth)}" if self._often(0.5) else ""
        return f"MATCH {', '.join(patterns)}{where}"

    def _pattern(self, bound, *, names=True):
        if bound and (not names or self._often(0.9)):
            name = self._pick(sorted(bound))
            label, parts = bound[name], [f"({name})"]
        else:
            label = self._pick(["Symbol", "Symbol", "File", "Package"])
            parts = [self._new_node(label, bound)]
        mirrored = list(parts)
        for _ in range(self._pick([1, 1, 2])):
            kind, way, end = self._pick(STEPS[label])
            body = f":{kind}{self._pick(RANGES) if end == label and self._often(0.25) else ''}"
            node, label = self._node(end, bound, names), end
            parts += [ARROWS[way].format(body), node]
            mirrored += [ARROWS[{"in": "out", "out": "in"}.get(way, way)].format(body), node]
        return "".join(reversed(mirrored) if self._often(0.3) else parts)

    def _node(self, label, bound, names):
        known = [name for name in sorted(bound) if bound[name] == label]
        if known and self._often(0.15):
            return f"({self._pick(known)})"
        return self._new_node(label, bound) if names and self._often(0.75) else self._pick(["()", f"(:{label})"])

    def _new_node(self, label, bound):
        self._made += 1
        peers, key = [name for name in sorted(bound) if bound[name] == label], self._pick(KEYS[label])
        maps = [MAPS[label], *(f" {{{key}: {peer}.{key}}}" for peer in peers)]
        bound[name := f"n{self._made}"] = label
        return f"({name}:{label}{self._pick(maps) if self._often(0.2) else ''})"

    def _condition(self, bound, depth):
        name, kind = self._pick(sorted(bound)), self._chance.randrange(10 if depth < 2 else 5)
        peer = self._pick([other for other in sorted(bound) if bound[other] == bound[name]])
        key = self._pick(KEYS[bound[name]])
        forms = {
            3: lambda: f"{name}.{key} = {peer}.{key}",
            4: lambda: f"{name} <> {self._pick(sorted(bound))}",
            5: lambda: self._pattern(bound, names=False),
            6: lambda: f"EXISTS {{ {self._match(dict(bound), depth + 1)} }}",
            7: lambda: f"COUNT {{ {self._match(dict(bound), depth + 1)} }} > {self._pick('012')}",
            8: lambda: f"({self._condition(bound, depth + 1)} OR {self._condition(bound, depth + 1)})",
            9: lambda: f"({self._condition(bound, depth + 1)} AND {self._condition(bound, depth + 1)})",
        }
        text = forms[kind]() if kind in forms else self._pick(TESTS[bound[name]]).replace("@", name)
        return self._pick(["", "", "NOT "]) + text

    def _aggregate(self, bound):
        return self._pick(AGGREGATES).replace("@", self._pick(sorted(bound)))

    def _with(self, bound):
        counted = f"count({self._pick(['*', self._pick(sorted(bound)), 'DISTINCT ' + self._pick(sorted(bound))])})"
        kept = self._chance.sample(sorted(bound), min(len(bound), self._pick([1, 1, 2])))
        for name in set(bound) - set(kept):
            del bound[name]
        names, order = ", ".join(kept), ", ".join(f"{name}.id" for name in kept)
        return self._pick(
            [
                f"WITH {names}",
                f"WITH DISTINCT {names}",
                f"WITH {names} WHERE {self._condition(bound, 1)}",
                f"WITH {names}, {counted} AS total WHERE total > 1",
                f"WITH {names}, {counted} AS total ORDER BY total DESC, {order} LIMIT 3",
                f"WITH {', '.join([*kept[1:], f'collect({kept[0]}) AS found'])} UNWIND found AS {kept[0]}",
                f"WITH {names} ORDER BY {order} LIMIT 4",
            ]
        )

    def _return(self, bound):
        names = [self._pick(sorted(bound)) for _ in range(self._pick([0, 1, 1, 2]))]
        items = [f"{name}.{self._pick(KEYS[bound[name]])}" for name in names]
        items += [self._aggregate(bound) for _ in range(self._pick([0, 1, 1, 2]))]
        items = items or ["count(*)"]
        columns = ", ".join(f"{item} AS c{at}" for at, item in enumerate(items))
        order = ", ".join(f"c{at}{self._pick(['', ' DESC'])}" for at in reversed(range(len(items))))
        return f"RETURN {self._pick(['', '', 'DISTINCT '])}{columns}" + self._pick(["", f" ORDER BY {order} LIMIT 4"])
