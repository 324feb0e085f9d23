"""The code that serves a gRPC service. Of several with one name, a call reaches those nearest to it."""

import re

from graphkeep import languages
from graphkeep.frameworks.routing import terms as t
from graphkeep.frameworks.routing.dialect import spelled
from graphkeep.frameworks.routing.terms import Term
from graphkeep.frameworks.trace import TracedFile
from graphkeep.frameworks.wiring.reader import Wiring
from graphkeep.languages import facts as f
from graphkeep.languages.names import Family

# A server is shared method by method where its file has them all, and else as a whole.
METHODS, SERVERS = "gRPC method", "gRPC server"
# Python's generated base declares the methods, and is reached too if a server extends it.
SERVICERS = "gRPC servicer"

GENERATED_BASE = re.compile(r"\b(\w+?)(?:Servicer|(?:Coroutine)?ImplBase|Grpc\.AsyncService|\.\1Base)\b")
EMBEDDED_BASE = re.compile(r"\bUnimplemented(\w+)(?:Server|Handler)\b")
REGISTRATION = re.compile(r"Register(\w+?)(?:Handler)?Server|add_(\w+)Servicer_to_server|New(\w+)Handler")


def handlers(file: TracedFile, service: str, method: str) -> list[int]:
    """The nodes for what may serve a method, given the name that any language's stub has for it."""
    method = method.removesuffix("Async") if languages.family_of(file.path) is Family.CSHARP else method
    capitalized = "".join(word[:1].upper() + word[1:] for word in method.split("_"))
    server = file.add(f.Named(SERVERS, service))
    spellings = (capitalized, capitalized[:1].lower() + capitalized[1:])
    return [file.add(f.Named(METHODS, _key(service, method))), *(file.member(server, name) for name in spellings)]


def serve(w: Wiring) -> None:
    _heirs(w)
    for call in w.code.all(t.CALL):
        if found := REGISTRATION.fullmatch(call.name):
            _registered(w, call, found)
        elif call.name in ("addService", "service") and len(call.items) == 2:
            _added(w, call)
        elif call.name in ("GrpcMethod", "GrpcStreamMethod") and (method := call.decorated):
            service, name = (w.code.string(call.item(index)) if call.item(index) else "" for index in (0, 1))
            _share(w, service or method.parent.name, name or method.name, w.target(method))
    for function in w.code.all(t.FUNCTION):
        if service := _tonic_service(function):
            _share(w, service, function.name, w.target(function))


def _key(service: str, method: str) -> str:
    return f"{service}/{method.replace('_', '').lower()}"


def _share(w: Wiring, service: str, method: str, handler: int) -> None:
    if handler != f.UNKNOWN:
        w.file.share(METHODS, _key(service, method), handler)


def _heirs(w: Wiring) -> None:
    served: dict[str, list[str]] = {}  # by class, since a base of the project's may stand in between
    for heir in w.code.all(t.CLASS):
        definition = w.code.definition(heir)
        if not (definition and heir.node and heir.at):
            continue
        bases = w.file.source[heir.at.end_byte : heir.node.children[-1].start_byte].decode()
        inherited = [service for base in heir.head.items for service in served.get(base.name, ())]
        served[heir.name] = [*GENERATED_BASE.findall(bases), *inherited]
        for service in served[heir.name]:
            for method in heir.items:
                if method.kind == t.FUNCTION:
                    _share(w, service, method.name, w.target(method))
        for base in [base for base in heir.head.items if base.name.endswith("Servicer")]:
            w.file.share(SERVICERS, base.name.removesuffix("Servicer"), w.code.node(base))
        # A Go struct embeds its base, and may have its methods in other files.
        for service in EMBEDDED_BASE.findall(spelled(heir.node)) if heir.node.type == "type_spec" else ():
            w.file.share(SERVERS, service, w.file.defined(definition))


def _registered(w: Wiring, call: Term, found: re.Match[str]) -> None:
    in_go, in_python, in_connect = found.groups()
    if in_go and len(call.items) > 1:
        w.file.share(SERVERS, in_go, w.code.node(call.item(-1)))
    elif in_python or (in_connect and call.receiver.name.endswith("connect")):
        w.file.share(SERVERS, in_python or in_connect, w.code.node(call.item(0, "servicer")))


def _added(w: Wiring, call: Term) -> None:
    """`addService(proto.Stock.service, …)`, `addService(StockService, …)`, or Connect's `service(Stock, …)`."""
    described, server = call.items
    if described.kind not in (t.NAME, t.MEMBER):
        return
    if described.kind == t.MEMBER and described.name == "service":
        service = described.head.name
    else:
        service = described.name.removesuffix("Service") if call.name == "addService" else described.name
    methods = w.code.literal(server)
    if methods.kind != t.MAP:
        w.file.share(SERVERS, service, w.code.node(server))
    for name, handler in methods.named.items() if methods.kind == t.MAP else ():
        _share(w, service, name, w.target(handler))


def _tonic_service(function: Term) -> str:
    """The trait that a method implements, if the method takes a request."""
    if len(function.parameters) != 1 or "Request<" not in function.parameters[0].typed or not function.parent.node:
        return ""
    block = function.parent.node.parent
    return spelled(block.child_by_field_name("trait") if block else None).rpartition("::")[2]
