"""The entry points of TypeScript and JavaScript: what package.json names, and what frameworks find by place."""

import re
from itertools import dropwhile

from graphkeep.languages.entry_points import EntryPoints, ScannedProject, Starts, inside
from graphkeep.languages.language import join, upwards
from graphkeep.languages.names import Family
from graphkeep.languages.pointers import stem_of
from graphkeep.languages.typescript.auto_imports import AUTO_IMPORTED, NUXT
from graphkeep.languages.typescript.callers import handed_members, may_call
from graphkeep.languages.typescript.manifests import Manifests, mapping
from graphkeep.languages.typescript.modules import OUTPUT_FOLDERS, leaves
from graphkeep.languages.typescript.workspaces import absent_sources, is_application, shared_entries

ENTRY_FIELDS = "main module browser source types typings exports bin react-native svelte unpkg jsdelivr".split()

# These match a path from the package's folder, without its suffix.
TOOLS = re.compile(
    r"(?:^|/)(?:[^/]*[._-](?:config|conf|setup|workspace)(?:\.[\w-]+)?|(?:gulp|[gG]runt|knex|plop|danger)file[^/]*"
    r"|setup(?:Tests|Proxy)|webpack\.[\w.]+|sidebars|global-(?:setup|teardown))$|(?:^|/)\.|^(?:config|gulp|grunt)/"
    # Someone copies these to start a file.
    r"|(?:^|/)_+template$|\.(?:example|sample)$"
)
LOADED = re.compile(
    r"^(?:src/)?(?:index|main|app|App|server|cli|mod|worker|sw|service-?[wW]orker|background|content|preload)$"
    r"|^(?:api|netlify/(?:edge-)?functions|functions|supabase/functions)/|(?:^|/)(?:\w*migrations|seeds|seeders|public|static)/"
    r"|\.worker$|(?:^|/)(?:(?:javascript|assets)/controllers|app/(?:components|views))/.*[_-]controller$"
)
NEXT_FILES = (
    "page layout loading error global-error not-found global-not-found template default route forbidden unauthorized "
    "sitemap robots manifest icon apple-icon opengraph-image twitter-image"
)
# By the package that is a dependency, or has a section in package.json. Each may also start with `src/`.
CONVENTIONS = {
    "next": rf"app/(?:.*/)?(?:{'|'.join(NEXT_FILES.split())})$|pages/"
    r"|(?:middleware|proxy|instrumentation(?:-client)?|mdx-components)$",
    "nuxt": r"(?:app/)?(?:pages|layouts|components|composables|utils|plugins|middleware|modules|server|stores?)/"
    r"|shared/",
    "nitropack": r"(?:server/)?(?:routes|api|middleware|plugins|utils|tasks)/",
    "@sveltejs/kit": r"routes/(?:.*/)?\+[^/]*$|hooks(?:\.\w+)?$|params/",
    "astro": r"pages/|middleware(?:/index)?$|content/config$|actions/index$",
    "@remix-run/react": r"app/(?:root$|entry\.\w+$|routes(?:/(?!.*\.(?:server|client)$)|$))",
    "@react-router/dev": r"app/(?:root$|entry\.\w+$|routes(?:/(?!.*\.(?:server|client)$)|$))",
    "@tanstack/react-router": r"routes/|router$",
    "@tanstack/react-start": r"routes/|(?:router|client|start)$",
    "@solidjs/start": r"routes/|entry-\w+$",
    "@builder.io/qwik": r"routes/|entry\.[\w-]+$|root$",
    "expo-router": r"app/",
    "gatsby": r"(?:pages|templates|api)/|gatsby-\w+$|html$",
    "@docusaurus/core": r"(?:pages|theme|components)/",
    "ember-source": r"(?:app|addon)/",
    "@angular/core": r"(?:polyfills|test|main\.server)$|environments/",
    "@strapi/strapi": r"(?:api|extensions|middlewares|policies|admin)/",
    "@adonisjs/core": r"(?:app|start|commands|providers|database)/",
    "electron": r"(?:main|preload|renderer)/(?:src/)?(?:index|main)$",
    "convex": r"convex/",
    "wxt": r"entrypoints/",
    "@oclif/core": r"(?:commands|hooks)/",
    "oclif": r"(?:commands|hooks)/",
    "next-intl": r"i18n(?:/request)?$",
    "@sapphire/framework": r"(?:commands|listeners|preconditions|arguments|interaction-handlers)/",
    "@medusajs/medusa": r"(?:api|subscribers|jobs|links|workflows|modules|admin)/",
    "@redwoodjs/core": r"(?:functions|graphql|services|directives|pages)/|Routes$",
    "sails": r"api/",
    "egg": r"app/",
    "umi": r"(?:pages|layouts|models)/|(?:access|global)$",
    "vike": r"(?:.*/)?\+[^/]*$",
    "plasmo": r"(?:contents|tabs|background)/|(?:popup|options|newtab|sidepanel|devtools)(?:/index)?$",
    "@trigger.dev/sdk": r"trigger/",
    "react-email": r"emails/",
    "@fastify/autoload": r"(?:routes|plugins)/",
    "hardhat": r"(?:deploy|scripts|ignition)/",
    "quasar": r"boot/|(?:router|stores?)/index$|src-(?:pwa|ssr|electron|bex)/",
    "@analogjs/router": r".*\.(?:page|server)$|server/",
    "nextra": r"(?:.*/)?_meta(?:\.\w+)?$|theme$",
    "@11ty/eleventy": r"(?:.*/)?_data/|.*\.11ty(?:data)?$",
    "prisma": r"prisma/",
    "drizzle-kit": r"(?:.*/)?schema(?:/|$)",
}
PLATFORM = re.compile(r"\.(?:ios|android|native|web|windows|macos|tv|tvos|browser|node|electron)$")
LEFTOVER = re.compile(r"(?i)\.(?:old|new|bak|backup|copy|orig|original|te?mp|legacy|unused|broken|fixed|v?\d+)\d*$")
SCRIPT_FOLDERS = re.compile(r"/(?:scripts?|bin|tools?|tasks)/")


def _starts(project: ScannedProject, home: str, paths: list[str]) -> Starts:
    manifests = Manifests(project.layout.manifests)
    manifest = manifests.read(join(home, "package.json"))
    dependencies = _dependencies(manifests, home)
    known = [pattern for name, pattern in CONVENTIONS.items() if name in dependencies or name in manifest]
    by_framework = re.compile(f"(?:src/)?(?:{'|'.join(known) or '(?!)'})").match
    stems = {path: stem_of(inside(home, path)) for path in paths}
    targets = [target for field in ENTRY_FIELDS for target in leaves(manifest.get(field))]
    offered = [path for target in targets for path in _sources_of(project, home, target, stems)]
    run = [path for path, stem in stems.items() if _is_program(project, path, stem, bool(manifest))]
    loaded = [p for p, stem in stems.items() if LOADED.search(stem) or by_framework(stem) or PLATFORM.search(stem)]
    loaded += _variants(project, stems)
    tools = [path for path, stem in stems.items() if TOOLS.search(stem) or ".d." in path]
    absent = absent_sources(project)
    if any(folder.startswith(join(home, "src") + "/") for folder in absent):
        return Starts(public=paths)
    if not absent and (shared := shared_entries(project, manifests, home).intersection(paths)):
        return Starts(run, [*loaded, *offered], tools=tools, shared=sorted(shared))
    if offered and not is_application(manifest, offers_names=not all(project.scans[p].is_script for p in offered)):
        return Starts(run, loaded, offered, tools)
    named = {path for path in loaded if NUXT in dependencies and AUTO_IMPORTED in project.scans[path].signs}
    return Starts(run, [*(path for path in loaded if path not in named), *offered], tools=tools, named=sorted(named))


def _variants(project: ScannedProject, stems: dict[str, str]) -> list[str]:
    """A build may put `pay.kiosk.ts` in the place of `pay.ts`, if it offers the same names."""

    def names(path: str) -> set[str]:
        own = project.scans[path].declarations
        return {"default" if item.is_default else item.name for item in own if item.is_export}

    by_stem = {stem: path for path, stem in stems.items()}
    originals = {
        path: by_stem.get(stem.rpartition(".")[0]) for path, stem in stems.items() if not LEFTOVER.search(stem)
    }
    return [path for path, other in originals.items() if other and names(path) and names(path) == names(other)]


def _dependencies(manifests: Manifests, home: str) -> set[str]:
    sections = (section for folder in upwards(home) for section in manifests.read(join(folder, "package.json")).items())
    return {name for key, table in sections if key.lower().endswith("dependencies") for name in mapping(table)}


def _is_program(project: ScannedProject, path: str, stem: str, has_manifest: bool) -> bool:
    """A file that exports nothing is there to be run, unless it lies among the modules that get bundled."""
    scan = project.scans[path]
    is_bundled = has_manifest and stem.startswith("src/") and not SCRIPT_FOLDERS.search(stem)
    return scan.is_program or (scan.is_script and not is_bundled)


def _sources_of(project: ScannedProject, home: str, target: str, stems: dict[str, str]) -> list[str]:
    """The files that a path in package.json is, or is built from."""
    found = project.resolver(Family.TYPESCRIPT).resolve(join(home, "package.json"), "./" + target).path
    pieces = stem_of(join(target)).split("/")
    if target.endswith("/"):
        pieces.append("*")
    while len(pieces) > 1 and pieces[0] in OUTPUT_FOLDERS | {"src", "esm5", "esm2015", "umd", "dev", "prod"}:
        del pieces[0]
    # Whatever else the build puts before a wildcard is no folder of the sources.
    if "*" in target and not any(f"{pieces[0]}/" in stem for stem in stems.values()):
        pieces = list(dropwhile(lambda piece: "*" not in piece, pieces))
    matches = re.compile("(?:src/|lib/|source/)?" + re.escape("/".join(pieces)).replace(r"\*", ".*")).fullmatch
    built_from = [path for path, stem in stems.items() if matches(stem)]
    return [found, *built_from] if found in stems else built_from


ENTRY_POINTS = EntryPoints(("package.json",), _starts, handed_members, may_call=may_call)
