"""`dotnet test`."""

import re
import shlex

from graphkeep.languages.csharp.ecosystems import ECOSYSTEMS, PROJECT
from graphkeep.languages.ecosystems import Folder
from graphkeep.languages.runners import Runner, Selection

[ECOSYSTEM] = ECOSYSTEMS


def _has_newer_runner(folder: Folder) -> bool:
    return any("Microsoft.Testing.Platform" in above.text("global.json") for above in folder.upwards())


def _start(folder: Folder, file: Selection) -> str:
    if not (projects := folder.matching(PROJECT)) or not file.names:
        return ""
    return f"dotnet test {'--project ' if _has_newer_runner(folder) else ''}{shlex.quote(f'./{projects[0]}')}"


def _filter(folder: Folder, files: list[Selection]) -> list[str]:
    """Under the newer runner, xUnit and TUnit have filters of their own, and their project is run whole."""
    if _has_newer_runner(folder) and re.search(r"(?i)\b[xt]unit\b", folder.text(*folder.matching(PROJECT))):
        return []
    names = [name for file in files for name in [*((*owners, "") for owners in file.classes), *file.tests]]
    return ["--filter", "|".join(f"FullyQualifiedName~{'+'.join(name[:-1])}.{name[-1].lstrip('@')}" for name in names)]


RUNNERS = [Runner(ECOSYSTEM, _start, _filter)]
