"""How Rails names its views, and what the names in one stand for. `frameworks/views/rails.py` shares those."""

from typing import NamedTuple

from inflection import pluralize, underscore

from graphkeep.core.kinds import SymbolKind
from graphkeep.languages import facts as f
from graphkeep.languages.builder import Builder
from graphkeep.languages.facts import Definition

# The spaces of shared names. A partial inherits the state, which is the controller, and none of the locals.
VIEWS, HELPERS, STATE, LOCALS = "rails view", "rails helper", "rails state", "rails locals"
# Stand before the name of a member: a controller's `helper_method`, and a local that is given whatever its type.
HELPER, GIVEN = "<helper>", "<given>"
PARTIAL = "<partial>"  # the member for the template that renders one of a class's objects
BASE_FOLDER = "application"


class View(NamedTuple):
    name: str  # such as `stories/_form`
    format: str = ""
    is_sidecar: bool = False  # it is a part of a component's class, and has all its methods

    @property
    def folder(self) -> str:
        return self.name.rpartition("/")[0]


class Walked:
    view: View | None = None


def view_at(path: str) -> View | None:
    """None for a template that is no view, such as one of a settings file."""
    folder, _, file = f"/{path}".rpartition("/")
    stem, *endings = file.split(".")
    kind = endings[0].partition("+")[0] if len(endings) > 1 else ""
    if "/app/components/" in f"{folder}/":
        return View(f"{folder.removesuffix('/' + stem)}/{stem}".lstrip("/"), kind, is_sidecar=True)
    for root in ("/app/views/", "/views/"):
        if root in f"{folder}/":
            return View(f"{folder}/{stem}".partition(root)[2], kind)
    return None


def partial_of(path: str) -> str:
    folder, slash, name = path.rpartition("/")
    return f"{folder}{slash}_{name}"


def describe_model(b: Builder, model: Definition) -> None:
    """`Shop::Cart` is rendered by `shop/carts/_cart`, as the local `cart`."""
    folder, slash, name = underscore(model.open_as.replace(".", "/")).rpartition("/")
    partial = f"{folder}{slash}{pluralize(name)}/_{name}"
    model.members[PARTIAL] = b.add(f.Named(VIEWS, partial))
    given = b.anonymous(SymbolKind.OBJECT)
    given.members = {name: b.add(f.InstanceOf(b.defined(model))), GIVEN + name: given_mark(b)}
    b.share(LOCALS, partial, b.defined(given))


def given_mark(b: Builder) -> int:
    """A class of the prelude: the same in every file, and a known callee that gives no edge."""
    return b.add(f.Free("Hash"))


def state_member(b: Builder, view: View, member: str) -> int:
    return b.add(f.Named(STATE, view.name, member=member))


def helper_named(b: Builder, name: str) -> int:
    view, in_module = b.state(Walked).view, b.add(f.Named(HELPERS, name))
    everywhere = b.fallback(in_module, b.add(f.Named(STATE, BASE_FOLDER + "/", member=HELPER + name)))
    if view is None:
        return everywhere
    return b.fallback(state_member(b, view, name if view.is_sidecar else HELPER + name), everywhere)


def local_named(b: Builder, view: View, name: str) -> int:
    return b.add(f.Named(LOCALS, view.name, member=name))
