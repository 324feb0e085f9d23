"""The facts of a Prisma schema: the client that is generated from it, in terms of its models and their columns.

The files of one schema are a group whose exports are the members of the client.
"""

import posixpath
import re

from graphkeep.core.kinds import SymbolKind
from graphkeep.core.model import Symbol
from graphkeep.languages import facts as f
from graphkeep.languages.builder import Builder
from graphkeep.languages.names import Family

# The name under which a schema shares its client, and what follows a model's name in that of its queries' arguments.
CLIENT, SHAPE = "Prisma client", " arguments"
# The keys of a query under which the same model's columns are named.
CLAUSES = """
    where data select include omit orderBy cursor having create update upsert connect connectOrCreate createMany
    updateMany disconnect AND OR NOT some every none is isNot _count _sum _avg _min _max
    """.split()
GIVING_ONE = "findUnique findUniqueOrThrow findFirst findFirstOrThrow create update upsert delete".split()
GIVING_MANY = "findMany createManyAndReturn updateManyAndReturn groupBy".split()
GIVING_COUNTS = "count aggregate createMany updateMany deleteMany".split()
COLUMN_TYPE = re.compile(r"\s*+\w++\s++([A-Z]\w*+)(\[\])?")
SCALARS = frozenset("String Boolean Int BigInt Float Decimal DateTime Bytes".split())


def schema_facts(path: str, parts: list[Symbol], lines: list[str]) -> f.FileFacts:
    b = Builder(path, b"", {}, False)
    folder, marked, _ = f"/{path}".rpartition("/prisma/")
    group = f"prisma:{folder if marked else posixpath.dirname(path)}"
    client = b.add(f.Group(group))
    b.facts.family, b.facts.groups = Family.TYPESCRIPT, [group]
    b.share(CLIENT, CLIENT, client)
    b.facts.exports["$extends"] = b.add(f.Signature((), client))
    b.facts.exports["$transaction"] = b.add(f.Signature((b.add(f.Signature((client,), f.UNKNOWN)),), f.UNKNOWN))
    models = {part.name: _model(b, part.name) for part in parts if part.kind == SymbolKind.TABLE}
    for part in [part for part in parts if part.kind == SymbolKind.COLUMN]:
        if model := models.get(part.qualified_name.partition(".")[0]):
            _column(b, client, *model, part, lines[part.line - 1])
    return b.facts


def _model(b: Builder, name: str) -> tuple[f.Definition, f.Definition]:
    """Its row, and the arguments of its queries. A use of any of its methods refers to the model."""
    row, shape, delegate = b.twin(name, SymbolKind.CLASS), b.anonymous(SymbolKind.CLASS), b.anonymous(SymbolKind.OBJECT)
    one, arguments = b.add(f.InstanceOf(b.defined(row))), b.add(f.InstanceOf(b.defined(shape)))
    shape.members = dict.fromkeys(CLAUSES, arguments) | {f.ELEMENT: arguments}
    for methods, result in ((GIVING_ONE, one), (GIVING_MANY, b.builtin("Array", one)), (GIVING_COUNTS, f.PRIMITIVE)):
        method = b.twin(name, SymbolKind.PROPERTY)
        method.value = b.add(f.Signature((arguments,), b.builtin("Promise", result)))
        delegate.members |= dict.fromkeys(methods, b.defined(method))
    b.facts.exports |= {name: b.defined(row), name + SHAPE: b.defined(shape)}
    # Where the model is in lower case itself, its type gives way.
    b.facts.exports[name[:1].lower() + name[1:]] = b.add(f.InstanceOf(b.defined(delegate)))
    return row, shape


def _column(b: Builder, client: int, row: f.Definition, shape: f.Definition, part: Symbol, line: str) -> None:
    typed = COLUMN_TYPE.match(line)
    name = typed[1] if typed else ""
    held = arguments = f.PRIMITIVE if name in SCALARS else f.UNKNOWN
    if name and name not in SCALARS:
        held, arguments = (b.add(f.InstanceOf(b.member(client, name + ending))) for ending in ("", SHAPE))
    for owner, value in ((row, b.builtin("Array", held) if typed and typed[2] else held), (shape, arguments)):
        field = b.twin(part.qualified_name, SymbolKind.FIELD)
        # A column may have the name of a clause, as `data` often does.
        field.value, field.owner = owner.members.get(part.name, value), owner.key
        owner.members[part.name] = b.defined(field)
