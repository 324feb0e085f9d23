"""The readers of remote calls: gRPC, Tauri and GraphQL."""

from graphkeep.frameworks import GO, JVM, PYTHON, RUBY, RUST, SCRIPT, Entry
from graphkeep.languages.names import Family

_OPERATION = r"""{0}(?<=[\s"'`]{0})(?: \w+)? ?(?:\{{\s*[\w{{]|\(\s*\$)"""
_HAS_GRAPHQL = (*map(_OPERATION.format, ("query", "mutation")), r"raph(?:[qQ][lL]|ene)", r"gql\b")

ROWS = (
    Entry("wiring.grpc", PYTHON, ("grpc", "_pb2"), reads_tests=True),
    Entry("wiring.grpc", GO, ("grpc", "connectrpc", r"pb\.[A-Z]", r"Unimplemented\w+Server"), reads_tests=True),
    Entry("wiring.grpc", (*JVM, Family.CSHARP), ("Grpc", r"\.grpc\."), reads_tests=True),
    Entry("wiring.grpc", SCRIPT, ("grpc", "@Grpc", "@connectrpc/"), reads_tests=True),
    Entry("wiring.grpc", RUST, ("tonic", r"_client::\{?\w+Client")),
    Entry("wiring.tauri", RUST, ("tauri",)),
    Entry(
        "wiring.tauri", SCRIPT, ("@tauri-apps/", "__TAURI", r"""nvoke\w{0,20}(?:<[^(\n]{0,200})?\(\s*["']"""), "", True
    ),
    Entry(
        "wiring.graphql.operations",
        (*PYTHON, *SCRIPT, *GO, *JVM, Family.RUBY, Family.CSHARP),
        _HAS_GRAPHQL,
        reads_tests=True,
    ),
    Entry("wiring.graphql.operations", PYTHON, (r"schema\.execute", "ariadne"), reads_tests=True),
    Entry("wiring.graphql.operations", SCRIPT, (r"""generated[\w/.-]{0,80}["']""", "type Query"), reads_tests=True),
    Entry(
        "wiring.graphql.script",
        SCRIPT,
        (r"Query(?:: \{| = \{|,\s+Mutation)", r"Mutation:? [={]", r"esolvers\b", "@nestjs/graphql", "type-graphql"),
    ),
    Entry(
        "wiring.graphql.python", PYTHON, ("graphene", "strawberry", "ariadne", r"""\.field\(["']\w+["']\)\s+[ad@]""")
    ),
    Entry("wiring.graphql.gqlgen", GO, (r"Resolver\) [A-Z]",)),
    Entry("wiring.graphql.spring", JVM, (r"graphql\.(?:data|dgs)\.",)),
    Entry("wiring.graphql.ruby", RUBY, (r"GraphQL::Schema::", r"Base(?:Object|Mutation)\b"), "/graphql/"),
)
