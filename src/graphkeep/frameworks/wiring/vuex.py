"""Vuex: `dispatch` and `commit` run the action or the mutation that a literal names."""

import posixpath
import re

from graphkeep.core.kinds import SymbolKind
from graphkeep.frameworks.routing import terms as t
from graphkeep.frameworks.trace import TracedFile
from graphkeep.frameworks.wiring.reader import Wiring
from graphkeep.languages import facts as f
from graphkeep.languages.typescript.expressions import own_exports
from graphkeep.languages.typescript.library_calls.parts import literal_behind
from graphkeep.languages.typescript.library_calls.vuex import GLOBALS, GROUPS, MODULES, ROOT, named_in_store
from graphkeep.worktree.sources import is_test

RUN_BY = {"dispatch": "actions", "commit": "mutations"}
IN_STORE = re.compile(r"(?:^|/)(?:stores?|vuex)(?:/|\.)")


def read(file: TracedFile) -> None:
    wiring, own = Wiring(file), _own_module(file)
    for call in wiring.code.calls(*RUN_BY):
        given, group = wiring.code.literal(call.item(0)), RUN_BY[call.name]
        if given.kind != t.TEXT and not given.name.isupper():
            continue
        is_local = call.receiver.name in ("", "context", "ctx") and own != f.UNKNOWN
        if is_local and not call.item(2).get("root") and "/" not in given.name:
            local = file.member(file.member(own, group), given.name)
            wiring.carry(
                "Vuex",
                call,
                local if _is_namespaced(file) else file.fallback(local, named_in_store(file, group, given.name)),
            )
        elif is_local or _is_on_store(wiring, call):
            wiring.carry("Vuex", call, named_in_store(file, group, given.name))
    for getter in [read for read in wiring.code.all(t.MEMBER) if read.head.name == "getters"]:
        if getter.head.head.name.lower().endswith("store"):
            wiring.carry("Vuex", getter, named_in_store(file, "getters", getter.name), f.INJECTS)
    for call in wiring.code.library_calls(r"vuex\.(?:Store|createStore)") if not is_test(file.path) else ():
        if type(made := file.nodes[wiring.code.node(call)]) is f.Call and made.arguments:
            file.share(ROOT, ROOT, made.arguments[0])


def _is_on_store(wiring: Wiring, call: t.Term) -> bool:
    """Also after `const { commit } = this.$store`."""
    nodes = wiring.file.nodes
    called = nodes[wiring.code.node(call.head)]
    owner = nodes[called.owner] if type(called) is f.Member else None
    return (owner.name if type(owner) is f.Member else call.receiver.name).lower().endswith("store")


def _is_namespaced(file: TracedFile) -> bool:
    return re.search(rb"namespaced: *true", file.source) is not None


def _own_module(file: TracedFile) -> int:
    """The module that the file is, or is a part of. UNKNOWN for a file outside the store."""
    if is_test(file.path) or not (IN_STORE.search(file.path) or file.mentions(b"mutations")):
        return f.UNKNOWN
    folder, name = posixpath.split(file.path)
    stem, literals = name.partition(".")[0], [d for d in file.facts.definitions.values() if d.kind == SymbolKind.OBJECT]
    for literal in literals:
        _name_computed_keys(file, literal)
    if stem in RUN_BY.values():
        return file.add(f.Named(MODULES, posixpath.basename(folder)))
    modules = [own for own in literals if "mutations" in own.members or own.members.keys() & {"namespaced", "modules"}]
    if len(modules) == 1:
        module = file.add(f.InstanceOf(file.defined(modules[0])))
        if not _is_namespaced(file):
            _share_globals(file, modules[0])
    elif "mutations" in file.facts.exports:
        # Nuxt makes a module of a file's exports.
        module = own_exports(file)
    else:
        return f.UNKNOWN
    file.share(MODULES, posixpath.basename(folder) if stem == "index" else stem, module)
    return module


def _share_globals(file: TracedFile, module: f.Definition) -> None:
    for group in GROUPS.values():
        listed = literal_behind(file, module.members.get(group, f.UNKNOWN))
        for name, function in listed.members.items() if listed else ():
            file.share(GLOBALS, f"{group} {name}", function)


def _name_computed_keys(file: TracedFile, literal: f.Definition) -> None:
    """`[types.ADD](state) {}` is taken for the mutation `ADD`, and not for any that is asked for."""
    options = f.alternatives(file.nodes, literal.members.get(f.ANY_MEMBER, f.UNKNOWN))
    methods = [method for option in options if (method := file.definition_at(option))]
    if methods and re.search("mutations|actions|getters", file.path + methods[0].key):
        del literal.members[f.ANY_MEMBER]
        literal.members |= {method.key.rpartition("[")[2].partition("]")[0]: file.defined(method) for method in methods}
