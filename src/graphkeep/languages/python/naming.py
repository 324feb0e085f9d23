"""How strings, manifests and commands name Python's modules."""

import re
from typing import TYPE_CHECKING

from graphkeep.languages.language import FILE, join, upwards
from graphkeep.languages.names import Family
from graphkeep.languages.naming import Naming

if TYPE_CHECKING:
    from graphkeep.languages.pointers import Pointers
    from graphkeep.languages.scan.record import Mentions

IMPORT = r"""(?m)(?:^|")[ \t]*(?:from +([\w.]+) +)?import +(\([^)]*\)|[\w., *]+)"""
INLINE_IMPORT = r"(?m)\bfrom +(\w[\w.]*) +import +(\w+(?:, *\w+)*)(?= *(?:[;\"']|$))"
# Dynamic loading that is set up in alembic.ini or pyproject.toml.
MIGRATIONS = r"""(?m)^(?:script_location|version_locations)\s*=\s*["'\[\s]*(?:%\(here\)s/)?([\w./:-]+)"""


def is_package_file(path: str) -> bool:
    return path.endswith(("__init__.py", "__init__.pyi"))


def _read_text(text: str, mentions: "Mentions") -> None:
    if "_location" in text:
        mentions.patterns += [f"{folder.replace(':', '/')}/**" for folder in re.findall(MIGRATIONS, text)]


def _read_code(text: str, mentions: "Mentions") -> None:
    for module, names in re.findall(IMPORT, text):
        for name in re.findall(r"(?:^|[,(])\s*([\w.]+|\*)", names):
            mentions.text_uses.append((module, name.strip("*")) if module else (name, ""))


def _read_commands(text: str, mentions: "Mentions") -> str:
    """A command's inline import uses the names that it lists, not its whole module."""
    for module, names in re.findall(INLINE_IMPORT, text):
        mentions.pointers += [f"{module}.{name}" for name in re.split(", *", names)]
    return re.sub(INLINE_IMPORT, "", text)


def _file_at(pointers: "Pointers", folder: str, path: str) -> str | None:
    return file if (file := join(folder, path) + ".py") in pointers.layout.sources else None


def _modules_named(pointers: "Pointers", dotted: str) -> list[str]:
    """From each folder that could be on Python's path."""
    tail, sources = dotted.replace(".", "/"), pointers.layout.sources
    found = []
    for module, path in pointers.modules_ending(tail) if dotted.rpartition(".")[2] != "__init__" else ():
        if path.endswith((".py", ".pyi")):
            root = module[1 : -len(tail) - 1]
            if f"{root}/__init__.py" not in sources or root.endswith("src") or f"{root}/manage.py" in sources:
                found.append(path)
    return found


def _dotted(pointers: "Pointers", origin: str, name: str) -> list[tuple[str, str]]:
    if name.startswith(".") and pointers.family_of(origin) == Family.PYTHON:
        location = pointers.resolver(Family.PYTHON).resolve(origin, name.partition(":")[0])
        return [(location.path, "")] if location.kind == FILE else []
    parts = name.replace(":", ".").split(".")
    for length in range(len(parts), 0, -1):
        if paths := pointers.guessed(Family.PYTHON, ".".join(parts[:length])):
            return [(path, ".".join(parts[length:])) for path in paths]
    return []


def _loaded_with(path: str) -> list[str]:
    """Python runs each `__init__.py` on the way to a module, and a stub goes with its module."""
    return [*(f"{folder}/__init__.py".lstrip("/") for folder in upwards(path)[1:]), path + "i"]


NAMING = Naming(
    code_suffixes="py pyi",
    interpreters="python",
    runners="-m|-A|-p|--app|FLASK_APP",
    read_text=_read_text,
    read_code=_read_code,
    read_commands=_read_commands,
    claims=lambda path: path.endswith((".py", ".pyi", ".pyx", ".ipynb")) or "." not in path,
    generated_paths=r"_pb2(?:_grpc)?\.pyi?$",
    support_paths=r"[/_]test_[^/]*\.py$|/test(?:ing|case|utils)?\.py$|/testing/.*\.py$",
    migration_paths=r"(?:^|/)versions/\w*\d\w*\.py$",
    suffixes="py",
    declaration_suffixes="pyi",
    index_stem="__init__",
    quotes_bare_paths=False,
    file_at=_file_at,
    dotted=_dotted,
    guess=_modules_named,
    loaded_with=_loaded_with,
    run_with=lambda path: [path.replace("__init__.py", "__main__.py")],
    # Any module offers what it imports, but only a package's own file does so on purpose.
    passes_on_imports=is_package_file,
    is_package=is_package_file,
    place_attributes=("__path__", "__name__", "__file__"),
    distribution_prefix=r"Py(?=[A-Z])|python[-_]",
)
