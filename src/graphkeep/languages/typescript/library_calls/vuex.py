"""What a Vuex name such as `cart/add` stands for. The store's own files are read in `frameworks/wiring/vuex.py`."""

from tree_sitter import Node

from graphkeep.languages import facts as f
from graphkeep.languages.builder import Builder
from graphkeep.languages.typescript.library_calls.parts import (
    arguments_of,
    is_of,
    mapped_names,
    new_object,
    string_in,
    walk_call,
)

# The spaces in which files share the options of a store, a module under its file's name, and a global function.
ROOT, MODULES, GLOBALS = "vuex store", "vuex module", "vuex global"
GROUPS = {"mapActions": "actions", "mapMutations": "mutations", "mapGetters": "getters"}


def named_in_store(b: Builder, group: str, path: str) -> int:
    """Modules that are registered in a loop are known by the names of their files."""
    *namespaces, name = path.split("/")
    module = b.add(f.Named(ROOT, ROOT))
    for namespace in namespaces:
        module = b.member(b.member(module, "modules"), namespace)
    if namespaces:
        otherwise = b.member(b.member(b.add(f.Named(MODULES, namespaces[-1])), group), name)
    else:
        otherwise = b.add(f.Named(GLOBALS, f"{group} {name}", takes_all=True))
    return b.fallback(b.member(b.member(module, group), name), otherwise)


def map_members(b: Builder, call: Node) -> int | None:
    given = arguments_of(call)
    namespace = string_in(b, given[0]) + "/" if len(given) == 2 else ""
    if not is_of(b, call, "vuex") or not given or namespace == "/":
        return None
    walk_call(b, call)
    group, members = GROUPS[b.text(call.child_by_field_name("function")).rpartition(".")[2]], {}
    for alias, name, at in mapped_names(b, given[-1]):
        members[alias] = named_in_store(b, group, namespace + name)
        b.site(f.INJECTS, members[alias], at, "Vuex")
    return new_object(b, members)[1]
