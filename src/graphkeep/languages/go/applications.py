"""Tell a Go module that is only run from one that others may import. When in doubt, it is a library."""

import re
from posixpath import dirname

from graphkeep.languages.entry_points import ScannedProject, inside
from graphkeep.languages.go.manifests import read_manifest
from graphkeep.languages.language import join
from graphkeep.languages.scan.parsed import Parsed

# The signs of a scan.
SERVES, STORES, DRAWS = "serves", "stores", "draws"

LISTENERS = frozenset({"Listen", "ListenAndServe", "ListenAndServeTLS", "Serve"})
SERVERS = re.compile(r"github\.com/(?:gin-gonic/gin|labstack/echo|gofiber/fiber|beego/beego)(?:/v\d+)?")
DATABASES = re.compile(r"database/sql|gorm\.io/gorm|(?:.*/)(?:pgx|sqlx|mongo|bbolt|xorm|ent|storm)(?:/.*)?")
SCREENS = re.compile(
    r"fyne\.io/fyne.*|gioui\.org/app|github\.com/[\w-]+/(?:bubbletea|gocui|tview|termui|wails)(?:/v\d+)?"
)
DEPLOYMENT = re.compile(r"(?:docker/)?(?:Dockerfile.*|(?:docker-)?compose\.ya?ml|Procfile|fly\.toml)")
PAGES = re.compile(r"(?:.*/)?(?:frontend|public|static|templates|ui|views|web)/.*\.(?:html|gohtml|tmpl)")
# Authors who keep some packages to themselves, or show how to use theirs, offer the others.
INTERNAL = re.compile(r"internal/.*\.go")
EXAMPLES = re.compile(r"_?examples?/.*\.go|(?:.*/)?examples?_(?:\w+_)?test\.go")
# By custom, even an application offers these.
OFFERED_FOLDERS = re.compile(r"(?:.*/)?(?:pkg|sdk|apis|clients?|plugins?)/")
# In how many ways a module that listens must show that it is the product.
SOME_WAYS, ALL_WAYS = 2, 4


def signs_of_use(file: Parsed) -> list[str]:
    imported = [item.specifier for item in file.mentions.imports]
    serves = not LISTENERS.isdisjoint(file.walk.spelled) or any(map(SERVERS.fullmatch, imported))
    signs = {SERVES: serves, STORES: any(map(DATABASES.fullmatch, imported))}
    signs[DRAWS] = any(map(SCREENS.fullmatch, imported))
    return [sign for sign, holds in signs.items() if holds]


def offered_files(project: ScannedProject, home: str, paths: list[str]) -> list[str]:
    """Those that another module may import."""
    scans, manifest = project.scans, join(home, "go.mod")
    importable = [path for path in paths if not scans[path].is_program and "/internal/" not in f"/{path}"]
    if not any(scans[path].is_script and not scans[path].variant for path in paths):
        return importable
    if any(dirname(path) == home and scans[path].has_code for path in importable):
        return importable
    module = read_manifest(manifest, project.layout.manifests.get(manifest, "")).module
    # The go command cannot download a module whose path starts with no host.
    if module and "." not in module.partition("/")[0]:
        return []
    signs = {sign for path in paths for sign in scans[path].signs}
    own = [inside(home, path) for path in project.paths if not home or path.startswith(f"{home}/")]
    if any(EXAMPLES.fullmatch(path) and not OFFERED_FOLDERS.match(path) for path in own):
        return importable
    has_main_on_top = any(dirname(path) == home and scans[path].is_script for path in paths)
    has_internal = any(map(INTERNAL.fullmatch, own))
    if DRAWS in signs and has_main_on_top and not has_internal:
        # It has no other place for its own code than `pkg/`.
        return [path for path in importable if OFFERED_FOLDERS.match(inside(home, path).removeprefix("pkg/"))]
    ways = has_main_on_top + (STORES in signs) + any(map(DEPLOYMENT.fullmatch, own)) + any(map(PAGES.fullmatch, own))
    if SERVES in signs and ways >= (ALL_WAYS if has_internal else SOME_WAYS):
        return [path for path in importable if OFFERED_FOLDERS.match(inside(home, path))]
    return importable
