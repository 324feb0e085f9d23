"""The language server for TypeScript and JavaScript."""

from graphkeep.languages.server import Server, for_suffixes

SERVER = Server(
    "typescript-language-server",
    ("typescript-language-server", "--stdio"),
    for_suffixes("ts mts cts", "typescript")
    | for_suffixes("js mjs cjs", "javascript")
    | {"tsx": "typescriptreact", "jsx": "javascriptreact"},
    "npm install -g typescript-language-server typescript@5",
    lambda root: {"disableAutomaticTypingAcquisition": True, "tsserver": {"useSyntaxServer": "never"}},
    # It would run the compiler in the root's node_modules. Each file leads it to its tsconfig.json anyway.
    is_told_root=False,
    constructor="constructor",
    # Of a union's methods with one signature it names the first.
    proof="textDocument/prepareCallHierarchy",
)
