"""The entry points of C#: which projects of a solution are programs, and which are packed for others."""

import posixpath
import re

from graphkeep.languages.csharp.projects import COMMENT
from graphkeep.languages.entry_points import EntryPoints, ScannedProject, Starts
from graphkeep.languages.language import join, upwards
from graphkeep.languages.typed.dead_code.callers import may_call, reflected_symbols
from graphkeep.languages.typed.dead_code.modules import Module, Words, by_module, starts_in

PROGRAM = re.compile(
    r"(?i)<OutputType\b[^>]*>\s*(?:Win)?Exe\b|Microsoft\.NET\.Sdk\.(?:Web|Worker|BlazorWebAssembly|Functions)\b"
)
LIBRARY = re.compile(r"(?i)<OutputType>\s*Library\b")
PACKED = re.compile(r"(?i)<(?:IsPackable|GeneratePackageOnBuild)\b[^>]*>\s*true")
DESCRIBES_PACKAGE = re.compile(r"(?i)<Package(?:Id|Version|Tags|License\w+|ProjectUrl)>")
UNPACKED = re.compile(r"(?i)<IsPackable>\s*false|<PackAsTool>\s*true")
REFERENCE = re.compile(r"""<ProjectReference\s[^>]*?Include\s*=\s*["']([^"']+)""")
SCRIPT = re.compile(r"\.(?:ya?ml|sh|ps1|cmd|bat)$|Makefile$")


def _starts(project: ScannedProject, home: str, paths: list[str]) -> Starts:
    texts = {path: COMMENT.sub("", text) for path, text in project.layout.manifests.items()}
    files = {posixpath.dirname(path): path for path in sorted(texts) if path.endswith(".csproj")}
    specs = {_stem(path) for path in project.paths if path.endswith(".nuspec")}
    scripts = (scan for path, scan in project.scans.items() if SCRIPT.search(path))
    is_packing = any(Words([scan]).has("dotnet pack", "nupkg") for scan in scripts)

    def module(folder: str) -> Module:
        own = texts[files[folder]]
        shared = " ".join(texts.get(join(above, "Directory.Build.props"), "") for above in upwards(folder))
        is_program = bool(PROGRAM.search(own)) and not LIBRARY.search(own)
        # What holds for all projects of a solution is meant for its libraries, and a program's package for installers.
        may_be_packed = is_packing or PACKED.search(shared) or DESCRIBES_PACKAGE.search(own + shared)
        is_packed = (PACKED.search(own) or (may_be_packed and not is_program)) and not UNPACKED.search(own)
        is_published = bool(is_packed) or (_stem(files[folder]) in specs and not is_program)
        referenced = (posixpath.normpath(join(folder, path.replace("\\", "/"))) for path in REFERENCE.findall(own))
        return Module(is_program, is_published, [posixpath.dirname(path) for path in referenced])

    return starts_in(paths, {folder: module(folder) for folder in by_module(paths, files) if folder in files})


def _stem(path: str) -> str:
    return posixpath.splitext(posixpath.basename(path))[0]


# A project's kind depends on those that reference it, so the whole repository is judged as one.
ENTRY_POINTS = EntryPoints((), _starts, reflected_symbols, may_call=may_call)
