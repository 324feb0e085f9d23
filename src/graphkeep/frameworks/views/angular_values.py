"""What passes through Angular's injection, signals and observables, which is how most values reach a template.

The prelude cannot say it: there `computed` and `inject` are Vue's, and `input` or `model` would hide scripts' globals.
"""

from graphkeep.core.kinds import SymbolKind
from graphkeep.frameworks.trace import TracedFile
from graphkeep.languages import facts as f
from graphkeep.languages.facts import UNKNOWN
from graphkeep.languages.undeclared import method_giving

CORE = ("@angular/core", "@angular/core/rxjs-interop")
LIBRARIES = (*CORE, "@angular/common/http", "rxjs")
# By what each takes: the first value, a function that gives it, a class of which it holds an object, or an observable.
OF_VALUE = frozenset({"signal", "input", "input.required", "model", "model.required"})
OF_FUNCTION = frozenset({"computed", "linkedSignal"})
OF_CLASS = frozenset({"viewChild", "viewChild.required", "contentChild", "contentChild.required"})
SIGNAL_TYPES = frozenset({"Signal", "WritableSignal", "InputSignal", "ModelSignal"})
OBSERVABLE_TYPES = frozenset({"Observable", "Subject", "BehaviorSubject", "ReplaySubject"})
RESOURCES = frozenset({"httpResource", "resource", "rxResource"})


def library_name(file: TracedFile, index: int, libraries: tuple[str, ...]) -> str:
    """The name in one of the libraries that a node stands for, such as `input.required`. Else empty."""
    options = f.alternatives(file.nodes, index)
    node = file.nodes[options[0]] if len(options) == 1 else None
    if isinstance(node, f.Imported) and node.specifier in libraries:
        return node.name or "*"
    if isinstance(node, f.Member) and (owner := library_name(file, node.owner, libraries)):
        return f"{owner}.{node.name}".removeprefix("*.")
    return ""


def describe_values(file: TracedFile) -> None:
    """Replaces the nodes of those calls and types, which would be the library's and so hold nothing of the project."""
    imported = [node.name for node in file.nodes if type(node) is f.Imported and node.specifier in LIBRARIES]
    for index, node in enumerate(file.nodes[:] if imported else ()):
        described = None
        if type(node) is f.Call and (name := library_name(file, node.callee, LIBRARIES)):
            described = _result(file, name, node)
        elif type(node) is f.InstanceOf and node.arguments:
            described = _instance(file, library_name(file, node.named, LIBRARIES), node.named, node.arguments[0])
        if described is not None:
            file.nodes[index] = f.Either((described,))


def _result(file: TracedFile, name: str, call: f.Call) -> int | None:
    typed, given = (*call.type_arguments, UNKNOWN)[0], (*call.arguments, UNKNOWN)[0]
    if name == "inject":
        return file.fallback(typed, file.add(f.InstanceOf(given)))
    if name == "InjectionToken":
        # An instance of a function is what it returns, so `inject` takes it as it takes a class.
        made = file.add(f.Call(file.member(call.arguments[-1], "factory"))) if call.arguments[1:] else UNKNOWN
        return file.add(f.Signature((), file.fallback(typed, made)))
    if name in OF_VALUE:
        return _signal(file, call.callee, file.fallback(typed, given))
    if name in OF_FUNCTION:
        return _signal(file, call.callee, file.fallback(typed, file.add(f.Call(given))))
    if name in OF_CLASS:
        return _signal(file, call.callee, file.fallback(typed, file.add(f.InstanceOf(given))))
    if name == "toSignal":
        return _signal(file, call.callee, file.fallback(typed, file.member(given, f.AWAITED)))
    if name in RESOURCES:
        return _library_object(file, call.callee, {"value": _signal(file, call.callee, typed)})
    return _instance(file, name, call.callee, typed) if call.constructs else None


def _instance(file: TracedFile, name: str, named: int, held: int) -> int | None:
    if name in SIGNAL_TYPES:
        return _signal(file, named, held)
    if name in OBSERVABLE_TYPES:
        return _library_object(file, named, {f.AWAITED: held}, "asObservable")
    return None


def _signal(file: TracedFile, named: int, held: int) -> int:
    return _library_object(file, named, {f.CALL: method_giving(file, held)}, "asReadonly")


def _library_object(file: TracedFile, named: int, members: dict[str, int], view: str = "") -> int:
    """`view` is the method that gives the same values again. What else it has is the library's."""
    definition = file.anonymous(SymbolKind.CLASS)
    instance = file.add(f.InstanceOf(file.defined(definition)))
    definition.members = members | ({view: method_giving(file, instance)} if view else {})
    # With a type argument, the node would be the very one that this replaces.
    definition.bases.append(file.add(f.InstanceOf(named)))
    return instance
