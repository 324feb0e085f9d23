"""The namespace that a Razor file has for where it lies, and those that the files of imports above it open."""

import posixpath
import re

from graphkeep.languages.csharp.projects import COMMENT, ProjectResolver
from graphkeep.languages.csharp.razor import imports_name
from graphkeep.languages.language import BY_PLACE, NAMESPACE, Layout, Location, join, upwards

ROOT_NAMESPACE = re.compile(r"<RootNamespace>\s*([\w.-]+)\s*<")
DIRECTIVE = re.compile(r"^[ \t\ufeff]*@(using|namespace)[ \t]+(?:global::)?([\w.]+)[ \t;]*(?://.*)?\r?$", re.MULTILINE)
RAZOR_COMMENT = re.compile(r"@\*.*?(?:\*@|\Z)", re.DOTALL)
SUFFIXES = (".razor", ".cshtml")


class RazorResolver(ProjectResolver):
    def __init__(self, layout: Layout) -> None:
        super().__init__(layout)
        self._roots: dict[str, str] = {}  # by the folder of a project
        self._directives: dict[str, list[tuple[str, str]]] = {}  # by the path of a file of imports
        for path, text in sorted(layout.manifests.items()):
            folder, name = posixpath.split(path)
            if name.endswith(".csproj"):
                stated = ROOT_NAMESPACE.search(COMMENT.sub("", text))
                self._roots[folder] = stated[1] if stated else name.removesuffix(".csproj")
            elif name.endswith(SUFFIXES):
                self._directives[path] = DIRECTIVE.findall(RAZOR_COMMENT.sub("", text))

    def resolve(self, importer: str, specifier: str) -> Location:
        """The namespaces on one line of the answer hide those on the next."""
        if specifier == BY_PLACE:
            return Location(NAMESPACE, namespace=self._namespace_of(importer))
        project = super().resolve(importer, specifier)
        if not importer.endswith(SUFFIXES):
            return project
        words = self._namespace_of(importer).split(".")
        around = [".".join(words[:count]) for count in range(len(words), 0, -1)]
        used = [name for folder in self._folders(importer) for name in self._stated(importer, folder, "using")]
        # A `using` in Razor stands inside the file's namespace, so it may be relative to it.
        relative = [f"{outer}.{name}" for name in used if "." not in name for outer in around]
        nearest_first = [around[0], " ".join([*used, *relative]), *around[1:], project.namespace]
        return project._replace(namespace="\n".join(nearest_first))

    def _folders(self, path: str) -> list[str]:
        """From its own up to its project's."""
        above = upwards(posixpath.dirname(path))
        return above[: next((index for index, folder in enumerate(above) if folder in self._roots), len(above)) + 1]

    def _stated(self, path: str, folder: str, directive: str) -> list[str]:
        stated = self._directives.get(join(folder, imports_name(path)), ())
        return [name for found, name in stated if found == directive]

    def _namespace_of(self, path: str) -> str:
        for folder in self._folders(path):
            if stated := self._stated(path, folder, "namespace"):
                break
        start = stated[0] if stated else self._roots.get(folder, "")
        words = [*start.split("."), *posixpath.dirname(path).removeprefix(folder).split("/")]
        return ".".join(re.sub(r"[^\w.]", "_", word) for word in words if word)
