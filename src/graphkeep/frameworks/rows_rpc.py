"""Part of the table of frameworks."""

from graphkeep.frameworks import GO, PYTHON, SCRIPT, Entry
from graphkeep.languages.names import Family

_JVM, _RUST = (Family.JAVA, Family.KOTLIN), (Family.RUST,)
_OPERATION = r"""{0}(?<=[\s"'`]{0})(?: \w+)? ?(?:\{{\s*[\w{{]|\(\s*\$)"""
_HAS_GRAPHQL = (*map(_OPERATION.format, ("query", "mutation")), r"raph(?:[qQ][lL]|ene)", r"gql\b")

ROWS: tuple[Entry, ...] = (
    Entry("wiring.grpc", PYTHON, ("grpc", "_pb2"), reads_tests=True),
    Entry("wiring.grpc", GO, ("grpc", "connectrpc", r"pb\.[A-Z]", r"Unimplemented\w+Server"), reads_tests=True),
    Entry("wiring.grpc", (*_JVM, Family.CSHARP), ("Grpc", r"\.grpc\."), reads_tests=True),
    Entry("wiring.grpc", SCRIPT, ("grpc", "@Grpc", "@connectrpc/"), reads_tests=True),
    Entry("wiring.grpc", _RUST, ("tonic", r"_client::\{?\w+Client")),
    Entry("wiring.tauri", _RUST, ("tauri",)),
    Entry(
        "wiring.tauri", SCRIPT, ("@tauri-apps/", "__TAURI", r"""nvoke\w{0,20}(?:<[^(\n]{0,200})?\(\s*["']"""), "", True
    ),
    Entry(
        "wiring.graphql.operations",
        (*PYTHON, *SCRIPT, *GO, *_JVM, Family.RUBY, Family.CSHARP),
        _HAS_GRAPHQL,
        reads_tests=True,
    ),
    Entry("wiring.graphql.operations", PYTHON, (r"schema\.execute", "ariadne"), reads_tests=True),
    Entry("wiring.graphql.operations", SCRIPT, (r"""generated[\w/.-]{0,80}["']""", "type Query"), reads_tests=True),
    Entry("wiring.graphql.script", SCRIPT, (r"Query(?:: \{| = \{|,\s+Mutation)", r"Mutation:? [={]", r"esolvers\b")),
    Entry("wiring.graphql.script", SCRIPT, ("@nestjs/graphql", "type-graphql")),
    Entry(
        "wiring.graphql.python", PYTHON, ("graphene", "strawberry", "ariadne", r"""\.field\(["']\w+["']\)\s+[ad@]""")
    ),
    Entry("wiring.graphql.gqlgen", GO, (r"Resolver\) [A-Z]",)),
    Entry("wiring.graphql.spring", _JVM, (r"graphql\.(?:data|dgs)\.",)),
    Entry("wiring.graphql.ruby", (Family.RUBY,), (r"GraphQL::Schema::", r"Base(?:Object|Mutation)\b"), "/graphql/"),
)
