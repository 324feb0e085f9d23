"""The files of TypeScript and JavaScript, and of Vue's and Svelte's components."""

from graphkeep.languages.entry import Entry, Installed, Lexical
from graphkeep.languages.names import Family, LanguageName

# The configuration that may state aliases.
BUILD_TOOLS = (
    r"(?:(?:electron\.)?vite|rollup|rsbuild|rspack|vue|craco|nuxt|svelte|astro|next|babel)\.config[\w.-]*\.[cm]?[jt]s"
    r"|webpack(?:[.-][\w.-]+)?\.[cm]?[jt]s|babel\.config\.json|\.babelrc(?:\.js(?:on)?)?"
)
TEST_RUNNERS = r"(?:jest|vitest)\.config[\w.-]*\.(?:[cm]?[jt]s|json)"
MANIFESTS = rf"package\.json|[tj]sconfig[^/]*\.json|{BUILD_TOOLS}|{TEST_RUNNERS}"
GRAMMARS = "javascript typescript"

ENTRIES = (
    Entry(
        LanguageName.TYPESCRIPT,
        Family.TYPESCRIPT,
        ("ts", "tsx", "mts", "cts"),
        highlighting="typescript",
        manifests=MANIFESTS,
        extended_manifests=((".json", '"compilerOptions"'), (".json", '"extends"')),
        schema_suffixes=("prisma",),
        other_builds=r"deno\.jsonc?",
        test_blocks="it test specify Deno.test",
        test_places=r"\.test-d\.\w+$",
        unstated_interfaces=True,
        lexical=Lexical(data="ts", declarations="d.ts", pages="tsx"),
    ),
    Entry(
        LanguageName.JAVASCRIPT,
        Family.TYPESCRIPT,
        ("js", "jsx", "mjs", "cjs"),
        highlighting="javascript",
        manifests=MANIFESTS,
        projects=((r"package\.json|deno\.jsonc?", r"pnpm-workspace\.yaml"),),
        installed=Installed(("node_modules", "bower_components"), in_traces="/node_modules"),
        embedding_suffixes=("vue", "svelte", "astro", "mdx", "marko", "riot", "coffee"),
        sign_names=r"\.(?:babel|eslint|lintstaged|mocha|nyc|parcel|postcss|prettier|swc|tap)rc",
        folder_stems=("index",),
        test_blocks="it test specify Deno.test",
        test_places=r"(?:^|/)__(?:tests|mocks)__/",
        gets_minified=True,
        grammars=GRAMMARS,
        lexical=Lexical(
            other_code="astro",
            settings="js cjs mjs",
            pages="jsx",
            interpreters=(("node", "js"), ("deno", "ts"), ("bun", "ts"), ("tsx", "ts"), ("ts-node", "ts")),
        ),
    ),
    Entry(
        LanguageName.VUE,
        Family.TYPESCRIPT,
        ("vue",),
        highlighting="xml",
        manifests=MANIFESTS,
        grammars=GRAMMARS,
        lexical=Lexical(bound_attributes="vue", pages="vue"),
    ),
    Entry(
        LanguageName.SVELTE,
        Family.TYPESCRIPT,
        ("svelte",),
        highlighting="xml",
        manifests=MANIFESTS,
        grammars=GRAMMARS,
        lexical=Lexical(pages="svelte"),
    ),
)
