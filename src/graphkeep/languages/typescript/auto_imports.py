"""What Vue code may use with no import: global components, and what Nuxt or a plugin finds."""

import re
from collections.abc import Iterable

from graphkeep.languages.language import join

COMPONENT_PREFIX = "#components/"
NUXT, UNPLUGIN = "nuxt", "unplugin-vue-components"
FOLDERS = ("components", "app/components", "src/components")
# The sign of a file in such a folder that Nuxt can offer by the names of its declarations.
AUTO_IMPORTED = "auto-imported"
IMPORTED_FOLDERS = re.compile(
    r"^(?!.*(?:^|/)(?:pages|api|routes|modules|plugins|middleware)/)(?:.*/)?(?:composables|utils|stores)/"
)
WORD = re.compile(r"[A-Z]+(?![a-z])\d*|[A-Z]?[a-z]+\d*|\d+")


def pascal_case(name: str) -> str:
    return "".join(word[:1].upper() + word[1:] for word in name.split("-"))


def registry_of(path: str) -> str:
    """The namespace of an application's global components. Each `src` folder is taken for one application."""
    return "vue:" + (f"/{path}".partition("/src/")[0] if "/src/" in f"/{path}" else "")


def components_of(package: str, sources: Iterable[str], *, names_folders: bool) -> dict[str, str]:
    """Files by tag name. A name that two files claim is left out."""
    roots = [join(package, folder) + "/" for folder in FOLDERS]
    claims: dict[str, list[str]] = {}
    for path in sources:
        for root in [root for root in roots if path.startswith(root) and path.endswith(".vue")]:
            *folders, stem = path[len(root) :].split("/")
            stem = stem.partition(".")[0]
            stem = folders.pop() if stem == "index" and folders else stem
            name = _with_folders(folders, stem) if names_folders else pascal_case(stem)
            for tag in (name, "Lazy" + name) if names_folders else (name,):
                claims.setdefault(tag, []).append(path)
    return {name: paths[0] for name, paths in claims.items() if len(paths) == 1}


def _with_folders(folders: list[str], stem: str) -> str:
    """`base/form/FormInput.vue` is `BaseFormInput`: folders that the file's name repeats count once."""
    own = pascal_case("-".join(WORD.findall(stem)))
    names = [pascal_case("-".join(WORD.findall(folder))) for folder in folders]
    repeated = (index for index in range(len(names)) if re.match("".join(names[index:]) + "(?![a-z])", own))
    return "".join(names[: next(repeated, len(names))]) + own
