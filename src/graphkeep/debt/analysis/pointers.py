"""The files that a path, a dotted name or a glob in someone's text may mean. When in doubt, it means them all."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator

from graphkeep.debt.analysis.project import Codebase
from graphkeep.languages.language import FILE, join, upwards
from graphkeep.languages.names import Family

SOURCE_SUFFIX = re.compile(r"(?:\.d)?\.(?:pyi?|[cm]?[jt]sx?)$")
GLOB_PART = re.compile(r"\*\*/|\*\*|\*|\{[^{}]*\}|[^*{]+|\{")
FRONT_FILES = ("/__init__", "/index")


def stem_of(path: str) -> str:
    return SOURCE_SUFFIX.sub("", path)


class Pointers:
    def __init__(self, project: Codebase) -> None:
        self._project = project
        self._by_name: dict[str, list[tuple[str, str]]] = defaultdict(list)
        self._modules: dict[str, list[str]] = defaultdict(list)
        self._has_scripts = "typescript" in project.family.values()
        for path, family in project.family.items():
            if family in ("python", "typescript"):
                stem = stem_of(path)
                for name in (stem, posixpath.dirname(stem)) if stem.endswith(FRONT_FILES) else (stem,):
                    self._by_name[posixpath.basename(name)].append((f"/{name}", path))
            if family == "python":
                for name in self._dotted_names(stem_of(path).removesuffix("/__init__")):
                    self._modules[name].append(path)
        self._first_words = {name.partition(".")[0] for name in self._modules}

    def _dotted_names(self, stem: str) -> Iterator[str]:
        """A module's name from each folder that could be on Python's path."""
        for root in upwards(stem)[1:]:
            is_package = f"{root}/__init__.py" in self._project.files
            if not is_package or root.endswith("src") or f"{root}/manage.py" in self._project.files:
                yield stem[len(root) :].lstrip("/").replace("/", ".")

    def modules_named(self, dotted: str) -> list[str]:
        return self._modules.get(dotted, [])

    def ending_in(self, path: str) -> list[str]:
        stem = "/" + re.sub(r"^(?:[.~@$#]*/)*[~@$#]?", "", stem_of(path))
        return [file for name, file in self._by_name.get(posixpath.basename(stem), ()) if name.endswith(stem)]

    def named_by(self, origin: str, pointer: str) -> list[tuple[str, str]]:
        """Files, each with the dotted name of what is meant in it, if less than the whole is."""
        if SOURCE_SUFFIX.search(pointer):
            return [(path, "") for path in self._at_path(origin, pointer)]
        if "/" not in pointer and (found := self._in_module(origin, pointer)):
            return found
        if self._project.family.get(origin) == "python":
            return []
        # A function's place as serverless platforms spell it, or a path without its suffix.
        module = re.sub(r"[.:]\w+$", "", pointer)
        paths = self._near(origin, pointer)
        if not paths and module != pointer:
            return [(path, pointer[len(module) + 1 :]) for path in self._near(origin, module) or self.ending_in(module)]
        return [(path, "") for path in paths]

    def _in_module(self, origin: str, pointer: str) -> list[tuple[str, str]]:
        if pointer.startswith(".") and self._project.family.get(origin) == "python":
            location = self._project.resolve(Family.PYTHON, origin, pointer.partition(":")[0])
            return [(location.path, "")] if location.kind == FILE else []
        parts = pointer.replace(":", ".").split(".")
        for length in range(len(parts), 0, -1) if parts[0] in self._first_words else ():
            if paths := self._modules.get(".".join(parts[:length])):
                return [(path, ".".join(parts[length:])) for path in paths]
        return []

    def _at_path(self, origin: str, pointer: str) -> list[str]:
        is_python = pointer.endswith(".py")
        if not self._by_name.get(posixpath.basename(stem_of(pointer))):
            return []
        found = self._near(origin, pointer)
        # Every folder has one of these, so the name alone points at none.
        if not found and f"/{stem_of(pointer).lstrip('./')}" not in FRONT_FILES:
            found = self.ending_in(pointer)
        # In a container or on a server, the path starts elsewhere.
        while not found and pointer.count("/") > (0 if pointer.startswith("/") and is_python else 1):
            pointer = ("/" if pointer.startswith("/") and pointer.count("/") > 1 else "") + pointer[1:].partition("/")[
                2
            ]
            found = self.ending_in(pointer)
        return [path for path in found if path.endswith((".py", ".pyi")) == is_python]

    def _near(self, origin: str, pointer: str) -> list[str]:
        """From the folder of the file that has the pointer, or the nearest one above it."""
        project, relative = self._project, re.sub(r"^[~@]?/", "", pointer)
        is_known = self._by_name.get(posixpath.basename(stem_of(relative.rstrip("/"))))
        for folder in upwards(posixpath.dirname(origin)) if is_known else ():
            for path in (join(folder, relative), join(folder, relative) + ".py"):
                if path in project.files:
                    return [path]
            if self._has_scripts and not pointer.endswith(".py"):
                location = project.resolve(Family.TYPESCRIPT, join(folder, "package.json"), "./" + relative)
                if location.path in project.files:
                    return [location.path]
        return []

    def matching(self, origin: str, glob: str) -> list[str]:
        glob = re.sub(r"^[~@]?/", "**/", glob)
        if glob.startswith("."):
            globs = [join(posixpath.dirname(origin), glob)]
        else:
            globs = [join(folder, glob) for folder in upwards(posixpath.dirname(origin))]
        fixed = max(re.split(r"\*+/?|\{[^{}]*\}|\.\.?/", glob), key=len)
        matches = re.compile("|".join(map(_regex_of, [glob] if glob.startswith("**") else globs))).fullmatch
        family = self._project.family.get(origin)
        families = (family,) if family in ("python", "typescript") else ("python", "typescript")
        return [p for p, kind in self._project.family.items() if fixed in p and kind in families and matches(p)]


def _regex_of(glob: str) -> str:
    def part(text: str) -> str:
        if text.startswith("{") and len(text) > 1:
            return f"(?:{'|'.join(map(_regex_of, text[1:-1].split(',')))})"
        return {"**/": "(?:.*/)?", "**": ".*", "*": "[^/]*"}.get(text) or re.escape(text)

    return "".join(map(part, GLOB_PART.findall(re.sub(r"\*{3,}", "*", glob))))
