"""Which gRPC service a value is a stub for, as far as its own file tells."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property

from graphkeep import languages
from graphkeep.frameworks.routing import terms as t
from graphkeep.frameworks.routing.code import Code
from graphkeep.frameworks.routing.dialect import spelled
from graphkeep.frameworks.routing.terms import Term
from graphkeep.frameworks.routing.variables import MAX_ALIASES
from graphkeep.languages.names import Family

CLIENT = re.compile(r"\b(?:New(?=[A-Z]))?([A-Z]\w*)Client\b")
JVM_STUB = re.compile(r"\b([A-Z]\w*?)(?:Blocking|BlockingV2|Future|Coroutine)?Stub\b")
STUB_NAMES = {Family.PYTHON: re.compile(r"\b(\w+)Stub\b"), Family.JAVA: JVM_STUB, Family.KOTLIN: JVM_STUB}
# These give the same stub with other settings, or take it out of a wrapper.
KEEPS_STUB = re.compile(r"[wW]ith[A-Z_]\w*|unwrap|expect|map_err|context|lock|\w+_compressed|max_\w+_size")
TYPE_ALIAS = re.compile(r"using (\w+) = ([\w.:]+Client);")
RESULT_FIELDS = ("returns", "result", "return_type", "type")


class Stubs:
    def __init__(self, code: Code) -> None:
        self._code = code
        self._names = STUB_NAMES.get(languages.family_of(code.file.path), CLIENT)
        self._aliases = dict(TYPE_ALIAS.findall(code.file.source.decode()))
        self._services: dict[Term, str] = {}

    def service_in(self, written: str) -> str:
        """Given the name of a type or of a constructor."""
        found = self._names.search(self._aliases.get(written, written))
        return found[1] if found else ""

    def service_of(self, term: Term, depth: int = 0) -> str:
        if term not in self._services and depth < MAX_ALIASES:
            self._services[term] = ""
            services = {self.service_of(origin, depth + 1) for origin in self._origins(term)} - {""}
            self._services[term] = self._stated(term) or (services.pop() if len(services) == 1 else "")
        return self._services.get(term, "")

    def _stated(self, term: Term) -> str:
        if term.kind == t.FUNCTION and term.node:
            results = map(term.node.child_by_field_name, RESULT_FIELDS)
            return self._of_type(spelled(next(filter(None, results), None)))
        return self._made_by(term) if term.kind == t.CALL else self._of_type(term.typed)

    def _of_type(self, written: str) -> str:
        """A type that this file declares is written by hand."""
        service = self.service_in(written)
        return service if service and not self._declared.get(written.strip(":*&? ")) else ""

    def _made_by(self, call: Term) -> str:
        owner, first = call.receiver.name, call.item(0)
        if call.name in ("createClient", "createPromiseClient", "createCallbackClient", "useClient"):
            return first.name if first.kind in (t.NAME, t.MEMBER) else ""
        if call.name == "getService":
            return self._code.literal(first).name
        if owner.endswith("Grpc") and call.name.endswith("Stub"):
            return owner.removesuffix("Grpc")
        if call.name in ("connect", "new", "with_interceptor", "with_origin"):
            return self._of_type(owner)
        # A class that proto-loader makes has the service's own name, and takes an address and credentials.
        takes_credentials = "credentials" in spelled(self._code.literal(call.item(1)).node).lower()
        by_loader = call.name if takes_credentials and call.name[:1].isupper() else ""
        return self._of_type(call.name) or by_loader

    def _origins(self, term: Term) -> Sequence[Term]:
        """What the value comes from, or is declared by."""
        if term.kind == t.NAME:
            return self._code.variables.bindings(term)
        if term.kind in t.BINDINGS:
            return term.items
        if term.kind == t.FUNCTION:
            return self._code.returned(term)
        if term.kind == t.CALL and KEEPS_STUB.fullmatch(term.name):
            return [term.receiver]
        declared = self._declared.get(term.name, []) if term.kind in (t.MEMBER, t.CALL) else []
        return [each for each in declared if each.enclosing(t.CLASS) is term.enclosing(t.CLASS)] or declared

    @cached_property
    def _declared(self) -> dict[str, list[Term]]:
        """The file's types, functions and fields, by name."""
        found = defaultdict(list)
        for term in self._code.all(t.CLASS, t.FUNCTION):
            found[term.name].append(term)
            for field in term.parameters if term.kind == t.CLASS or term.name == "constructor" else ():
                found[field.name].append(field)
        for binding in self._code.all(t.DECLARE, t.ASSIGN):
            if binding.head.kind == t.MEMBER or not binding.enclosing(t.FUNCTION):
                found[binding.head.name].append(binding)
        found.pop("", None)
        return found
