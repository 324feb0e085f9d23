"""Prisma's client and its types are generated, so they are taken from the facts of the schema."""

import re
from functools import partial

from graphkeep.frameworks.trace import TracedFile
from graphkeep.frameworks.wiring.script import revalue
from graphkeep.languages import facts as f
from graphkeep.languages.typescript.library_calls.prisma import take_for_reads
from graphkeep.languages.typescript.schemas import CLIENT, SHAPE

GENERATED = re.compile(r"prisma/(?:client|generated)\b|generated/(?:prisma|client)\b")
# Of the types in the namespace `Prisma`, such as `UserWhereInput`.
OF_MODEL = re.compile(r"(\w+?)(?:(GetPayload)|(?:Unchecked)?(?:Where|Create|Update)\w*Input|Select|Include)")
ONLY_READS = re.compile(r"Prisma\.\w+(?:Where\w*Input|Select|Include)")


def read(file: TracedFile) -> None:
    client = file.add(f.Named(CLIENT, CLIENT))
    reading_types = set()
    for index, node in enumerate(file.nodes[:]):
        if type(node) is f.InstanceOf or (type(node) is f.Call and node.constructs):
            name = _generated_name(file, node.callee if isinstance(node, f.Call) else node.named)
            if value := _value_of(file, client, name):
                revalue(file, index, partial(file.fallback, value))
            if ONLY_READS.fullmatch(name):
                reading_types.add(index)
    # A query may also be given to a method of the project's, which passes it on.
    take_for_reads(file, file.facts.sites, reading_types)


def _generated_name(file: TracedFile, index: int) -> str:
    node = file.nodes[f.alternatives(file.nodes, index)[0]]
    if type(node) is f.Imported and GENERATED.search(node.specifier):
        return node.name or "default"
    if type(node) is f.Member and (owner := _generated_name(file, node.owner)):
        return f"{owner}.{node.name}".removeprefix("default.")
    return ""


def _value_of(file: TracedFile, client: int, name: str) -> int:
    if name in ("PrismaClient", "Prisma.TransactionClient"):
        return client
    if derived := name.startswith("Prisma.") and OF_MODEL.fullmatch(name.removeprefix("Prisma.")):
        name = derived[1] if derived[2] else derived[1] + SHAPE
    return file.add(f.InstanceOf(file.member(client, name))) if name else f.UNKNOWN
