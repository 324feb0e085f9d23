"""Which of the project's files a file imports, in each model of names."""

from graphkeep import languages
from graphkeep.core.ids import symbol_id
from graphkeep.core.kinds import Confidence, EdgeKind, SymbolKind
from graphkeep.core.model import Links
from graphkeep.languages import facts as f
from graphkeep.link.engine.units import Unit
from graphkeep.link.engine.values import SELF, Bound, Def, Module, definitions_in, options
from graphkeep.link.members import read
from graphkeep.link.modules.imports import imported_module, submodule
from graphkeep.link.traits.methods import item


def imported_paths(u: Unit, index: int) -> list[str]:
    """Where the node of an import leads, the file itself left out."""
    node = u.facts.nodes[index]
    paths: list[str] = []
    # In a tree of modules, it is the last step of the path that names a module.
    while isinstance(node, f.Item):
        paths = [m.path for m in options(item(u, node)) if isinstance(m, Def) and m.kind == SymbolKind.SCOPE]
        node = u.facts.nodes[f.UNKNOWN if paths or node.owner is None else node.owner]
    if isinstance(node, f.Lookup):
        paths = _declaring_files(u, index)
    elif isinstance(node, f.Imported):
        paths = _module_paths(u, node, index)
    return [path for path in paths if path != u.path]


def _declaring_files(u: Unit, index: int) -> list[str]:
    found = u.denote(index)
    files = [d for d in options(read(u, found)) if type(d) is Def and d.key == f.FILE_SCOPE]
    return list(dict.fromkeys(target.path for target in (*definitions_in(found), *files)))


def _module_paths(u: Unit, node: f.Imported, index: int) -> list[str]:
    """The module's file or folder, or the submodule's if the imported name is one."""
    module = imported_module(u, node.specifier)
    if not isinstance(module, Module):
        return []
    named = u.denote(index)
    if node.name and isinstance(named, Module) and named == submodule(u, module, node.name):
        module = named
    return [module.path] if module.namespace or languages.entry_for(module.path) else []


def add_imports_by_use(u: Unit, links: Links) -> None:
    """Where a name needs no import, a file imports those of other folders whose types or functions it uses."""
    # A template is no package's code, so what it uses is no dependency between packages.
    if "" in u.facts.definitions:
        return
    seen: set[str] = {end[1] for end in links.edges if end[0] == EdgeKind.IMPORTS}
    folder = u.path.rpartition("/")[0]
    for site in u.facts.all_sites():
        if type(u.facts.nodes[site.node]) is not f.Lookup:
            continue
        named = u.denote(site.node)
        is_extension = type(named) is Bound and SELF not in dict(named.substitution)
        is_top_level = type(named) is Def and "." not in named.key
        for target in definitions_in(named) if is_extension or is_top_level else ():
            if target.path not in seen and target.path.rpartition("/")[0] != folder:
                seen.add(target.path)
                end = (EdgeKind.IMPORTS, symbol_id(target.path), Confidence.EXACT, "")
                links.edges[end] = {(symbol_id(u.path), site.line, site.column): None}
