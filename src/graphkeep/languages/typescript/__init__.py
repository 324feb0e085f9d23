"""TypeScript and JavaScript, with JSX."""

from functools import cache

from graphkeep.languages.facts import WHOLE_MODULE
from graphkeep.languages.language import Language, Syntax
from graphkeep.languages.typescript.modules import ScriptResolver

GLOBAL_NAMES = frozenset(
    """
    AbortController AbortSignal ArrayBuffer BigInt Blob Boolean Buffer CustomEvent DataView Date Document Element Error
    Event EventTarget File FileReader Float32Array Float64Array FormData Function HTMLElement HTMLInputElement Headers
    Int32Array Intl JSON Math MutationObserver Node Number Object Proxy RangeError ReadableStream Reflect RegExp Request
    Response String Symbol SyntaxError TextDecoder TextEncoder TypeError URL URLSearchParams Uint8Array WebSocket Worker
    XMLHttpRequest afterAll afterEach atob beforeAll beforeEach btoa cancelAnimationFrame clearInterval clearTimeout
    console crypto decodeURI decodeURIComponent describe document encodeURI encodeURIComponent expect fetch history
    isFinite isNaN it jest localStorage location navigator parseFloat parseInt performance process queueMicrotask
    requestAnimationFrame require sessionStorage setImmediate setInterval setTimeout structuredClone test vi
    """.split()
)


def _grammar(suffix: str) -> object:
    if suffix in ("ts", "mts", "cts", "tsx"):
        import tree_sitter_typescript

        return (
            tree_sitter_typescript.language_tsx() if suffix == "tsx" else tree_sitter_typescript.language_typescript()
        )
    import tree_sitter_javascript

    return tree_sitter_javascript.language()


@cache
def _syntax() -> Syntax:
    from graphkeep.languages.typescript import (
        ambient,
        assignments,
        classes,
        exports,
        expressions,
        functions,
        jsdoc,
        statements,
        types,
    )
    from graphkeep.languages.typescript.components import CONTAINERS
    from graphkeep.languages.typescript.mending import mend

    modules = (expressions, assignments, statements, functions, classes, types, exports, jsdoc, ambient)
    return Syntax(
        grammar=_grammar,
        handlers={kind: handler for module in modules for kind, handler in module.HANDLERS.items()},
        finish=exports.finish,
        top_level_start=rb"^(?:@.*\n)*(?:export|function|async function|class|interface|const) ",
        containers=CONTAINERS,
        rewrite=mend,
    )


LANGUAGE = Language(
    syntax=_syntax,
    resolver=ScriptResolver,
    prelude="prelude.ts",
    sequence_type="Array",
    global_names=GLOBAL_NAMES,
    is_public=lambda name: name not in ("default", WHOLE_MODULE),
    is_own_to_class=lambda name: name.startswith("#"),
)
