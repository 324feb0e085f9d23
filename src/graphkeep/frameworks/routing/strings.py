"""Read a term as a string, through variables, branches, formatting and calls."""

import re
from collections.abc import Iterable, Sequence
from typing import Protocol

from graphkeep.core.urls import CHOICE_MARK, HOLE, METHODS, SERVICE_MARK
from graphkeep.frameworks.routing import built_urls
from graphkeep.frameworks.routing import terms as t
from graphkeep.frameworks.routing import texts as x
from graphkeep.frameworks.routing.dialect import Dialect, spelled
from graphkeep.frameworks.routing.terms import ABSENT, Term
from graphkeep.frameworks.routing.texts import Applied, Arguments, Constant, OneOf, Parameter, Parts

# Variables that are built from each other can take more steps than any URL needs.
MAX_STEPS = 200
MAX_DEPTH = 24

OWN_OBJECT = ("this", "$this", "self", "cls")
NULLS = ("null", "undefined", "None", "nil")
NAMES_A_PATH = re.compile(r"(?i)ur[li]|path|route|endpoint")
LITERAL_PATH = re.compile(r"[^\s/<]*/[^\s<]*")
WORD = re.compile(r"[\w-]+")
SETS_A_HOST = re.compile(r"[A-Z\d_]+_(?:UR[LI]|HOST|ENDPOINT|ORIGIN|DOMAIN|BASE|API)")
# The words of such a setting that name no particular service.
OF_ANY_SERVICE = re.compile(
    "VITE|REACT|NEXT|NUXT|VUE|EXPO|GATSBY|NX|NG|PUBLIC|PRIVATE|INTERNAL|LOCAL|DEV|PROD|MY|(?:WEB)?APP|WEB|SITE|API|REST"
    "|BACK(?:END)?|END|SERVER|SERVICE|GATEWAY|HTTP|WS|SOCKET|BASE|ROOT|UR[LI]|HOST|ENDPOINT|ORIGIN|DOMAIN|V[0-9]+"
)

# These give their receiver or their argument, as far as a URL's path goes.
SAME_AS_RECEIVER = ("toString", "String", "trim", "strip", "rstrip", "lstrip", "removesuffix")
TRIMS = ("trim", "ltrim", "rtrim", "TrimSuffix", "TrimRight", "TrimSpace")
SAME_AS_ARGUMENT = ("str", "String", "encodeURI", "Parse", "Request", *TRIMS)
JOINS_PATHS = ("JoinPath", "urlJoin", "joinURL")
REPLACES = ("replace", "replaceAll")


class Source(built_urls.Strings, Protocol):
    dialect: Dialect

    def all(self, *kinds: int) -> list[Term]: ...

    def node(self, term: Term) -> int: ...

    def returned(self, function: Term) -> list[Term]: ...


class Strings:
    """Reads one string. The parameters of `function` are left for its callers to fill, and all others are holes."""

    def __init__(self, code: Source, function: Term = ABSENT) -> None:
        self._code, self._variables, self._function = code, code.variables, function
        self._steps = self._depth = 0

    def parts(self, term: Term) -> Parts:
        self._steps += 1
        if self._steps > MAX_STEPS or self._depth > MAX_DEPTH:
            return (HOLE,)
        self._depth += 1
        parts = self._read(self._variables.literal(term))
        self._depth -= 1
        return parts

    def _read(self, value: Term) -> Parts:
        if value.kind == t.TEXT or not value:
            return (value.name,)
        if path := built_urls.path_given(self._code, value):
            return built_urls.rooted(self.parts(path))
        if url := built_urls.built_url(self._code, value):
            return (url,)
        if value.name in NULLS and value.kind in (t.OTHER, t.NAME):
            return (Parameter(),)
        if value.kind == t.SUM:
            return tuple(part for item in value.items for part in self.parts(item))
        if value.kind == t.LIST:
            return _one_of(map(self.parts, value.items))
        if value.kind == t.OTHER and value.node and spelled(value.node.child_by_field_name("operator")) == "%":
            return self._applied(x.PERCENT_FORMAT, value.item(0), self._variables.elements(value.item(1)))
        readers = {t.EITHER: self._either, t.NAME: self._variable, t.MEMBER: self._member, t.CALL: self._call}
        return readers[value.kind](value) if value.kind in readers else (HOLE,)

    def function(self, term: Term) -> Parts:
        """What a function returns, with its parameters open."""
        function = self._variables.literal(term)
        if function.kind != t.FUNCTION:
            return self.parts(term)
        outer, self._function = self._function, function
        returned = _one_of(map(self.parts, self._code.returned(function)))
        self._function = outer
        return returned

    def _either(self, value: Term) -> Parts:
        default = self.parts(value.item(-1))
        match self.parts(value.item(0)), default:
            case (Parameter(keys=keys),), (str(literal),):
                return (Parameter(keys, literal),)
            case (str(first),), (str(last),) if value.parent.kind in (t.SUM, t.LIST):
                if value.item(0).kind == t.TEXT and WORD.fullmatch(first) and WORD.fullmatch(last):
                    return (f"{CHOICE_MARK}{first}|{last}{CHOICE_MARK}",)
        return default

    def _foreign(self, term: Term) -> Parts:
        return (Constant(node, HOLE),) if (node := self._code.node(term)) else (HOLE,)

    def _variable(self, name: Term) -> Parts:
        bindings = self._variables.bindings(name)
        if not bindings:
            return self._unpacked(name) or self._foreign(name)
        around, options = set(name.around()), list[Parts]()
        for binding in bindings:
            if binding.kind == t.PARAMETER:
                options.append(self._parameter(binding))
            elif binding.kind == t.EXTEND:
                longer = (*_one_of(options), *self.parts(binding.item(0)))
                options = [longer] if binding.enclosing(t.BLOCK, t.FUNCTION) in around else [*options, longer]
            elif binding.items:
                options.append(self.parts(binding.item(0)))
        return _one_of(options)

    def _parameter(self, parameter: Term) -> Parts:
        if parameter.parent is not self._function or parameter.node is None:
            return (HOLE,)
        keys = str(self._function.parameters.index(parameter)), *filter(str.isidentifier, [parameter.name])
        default = parameter.node.child_by_field_name("value") or parameter.node.child_by_field_name("default_value")
        return (Parameter(keys, _literal(self._code.dialect.term(default))),)

    def _unpacked(self, name: Term) -> Parts:
        """A name that a pattern takes out of a parameter, as in `function send({url, method = "GET"})`."""
        for binding in (*self._function.parameters, *self._function.items):
            for taken in (binding, *binding.items) if binding.kind == t.OTHER else (binding,):
                if taken.head.kind == t.OTHER and (default := taken.head.get(name.name)):
                    whole = self._parameter(taken) if taken.kind == t.PARAMETER else self.parts(taken.item(0))
                    return _entry(whole, name.name, _literal(default))
        return ()

    def _member(self, member: Term) -> Parts:
        if member.name.upper().removeprefix("METHOD") in METHODS and re.search("(?i)http|method", member.head.name):
            return (member.name.upper().removeprefix("METHOD"),)
        if member.name in ("href", "pathname") and self._variables.literal(member.head).name == "URL":
            return self.parts(member.head)
        if member.head.name == "env" and member.head.kind == t.MEMBER:
            return _setting(member.name)
        if assigned := _assigned_before(member):
            return self.parts(assigned)
        is_called = member.parent.kind == t.CALL and member.parent.head is member
        if not is_called and any(binding.parent is self._function for binding in self._parameters_named(member.head)):
            return _entry(self.parts(member.head), member.name)
        return self._foreign(member)

    def _parameters_named(self, term: Term) -> list[Term]:
        bindings = self._variables.bindings(term) if term.kind == t.NAME and self._function else []
        return [binding for binding in bindings if binding.kind == t.PARAMETER]

    def entry(self, options: Term, name: str, default: str) -> Parts:
        """One of the options of a call, such as its method."""
        value = self._variables.literal(options)
        if written := self._written(options, value).get(name):
            return written
        if value.get(name):
            return self.parts(value.get(name))
        if not value or (value.kind == t.MAP and not value.items):
            return (default,)
        return _entry(self.parts(_last_spread(value) if value.kind == t.MAP else value), name, default)

    def _written(self, variable: Term, literal: Term) -> dict[str, Parts]:
        """The entries that are set after the literal. One that only a branch sets is not known."""
        found: dict[str, Parts] = {}
        for write in self._code.all(t.ASSIGN) if variable.kind == t.NAME and literal.kind == t.MAP else ():
            target = write.head
            owner, key = (target.head, target) if target.kind == t.MEMBER else (target.item(0), target.item(1))
            is_between = literal.end <= write.start and write.end <= variable.start
            if is_between and owner.name == variable.name and self._variables.literal(owner) is literal:
                found[key.name] = self.parts(write.item(0)) if write.parent in variable.around() else (HOLE,)
        return found

    def _call(self, call: Term) -> Parts:
        name, receiver, first = call.name, call.receiver, call.item(0)
        if name in SAME_AS_RECEIVER and receiver:
            return self.parts(receiver)
        if name in SAME_AS_ARGUMENT or (name == "URL" and len(call.items) == 1):
            return self.parts(first)
        if name == "getenv" or (name == "get" and receiver.name == "environ"):
            return self.parts(call.item(1, "default")) if call.item(1, "default") else _setting(first.name)
        return self._operation(call) or self._result(call)

    def _result(self, call: Term) -> Parts:
        """A variable may hold any of several functions."""
        callee, arguments = self.function(call.head), self.arguments(call)
        is_variable = self._variables.literal(call.head).kind == t.NAME
        functions = callee[0].options if is_variable and isinstance(callee[0], OneOf) else (callee,)
        return _one_of((Applied(x.CALL, function, arguments),) for function in functions)

    def _operation(self, call: Term) -> Parts:
        """Empty unless the call is one of the usual ways to put a string together."""
        name, receiver, first = call.name, call.receiver, call.item(0)
        if name in ("Sprintf", "sprintf") or (name == "format" and receiver.name == "String"):
            return self._applied(x.PERCENT_FORMAT, first, call.items[1:])
        if name == "format" and receiver:
            return (Applied(x.BRACE_FORMAT, self.parts(receiver), self.arguments(call)),)
        if name in REPLACES and receiver and len(call.items) == 2:
            return self._applied(x.REPLACE, receiver, call.items)
        if name in ("urljoin", "URL") and len(call.items) == 2:
            base, path = call.items if name == "urljoin" else call.items[::-1]
            return self._applied(x.JOIN_URL, base, [path])
        pieces = self._joined(call)
        return tuple(part for piece in pieces for part in ("/", *self.parts(piece)))[1:]

    def _joined(self, call: Term) -> Sequence[Term]:
        """The pieces that a call puts slashes between."""
        if call.name in JOINS_PATHS or (call.name == "Join" and call.receiver.name == "path"):
            return call.items
        for separator, listed in ((call.receiver, call.item(0)), (call.item(0), call.receiver)):
            if call.name == "join" and _literal(separator) == "/":
                return self._variables.elements(listed)
        is_imploded = call.name == "implode" and _literal(call.item(0)) == "/"
        return self._variables.elements(call.item(1)) if is_imploded else []

    def _applied(self, how: int, subject: Term, given: Sequence[Term]) -> Parts:
        return (Applied(how, self.parts(subject), tuple((str(i), self.parts(term)) for i, term in enumerate(given))),)

    def arguments(self, call: Term) -> Arguments:
        """The entries of a literal count too. The literal itself stands for what is spread into it."""
        found: list[tuple[str, Parts]] = []
        for key, given in (*enumerate(call.items), *call.named.items()):
            value = self._variables.literal(given)
            if value.kind == t.SPREAD:
                found.append((x.ANY_ARGUMENTS, (HOLE,)))
                break
            if value.kind == t.MAP:
                found.append((str(key), self.parts(_last_spread(value)) if value.items else (Parameter(),)))
                entries = {name: self.parts(entry) for name, entry in value.named.items()} | self._written(given, value)
                found += [(f"{key}.{name}", entry) for name, entry in entries.items()]
            else:
                found.append((str(key), self.parts(given)))
        return tuple(found)


def may_be_path(code: Source, term: Term, depth: int = 0) -> bool:
    """A cheap test that spares reading the strings which are none."""
    if term.kind == t.TEXT:
        return LITERAL_PATH.fullmatch(term.name) is not None
    if term.kind in (t.NAME, t.MEMBER, t.CALL) and NAMES_A_PATH.search(term.name):
        return True
    if depth > 3 or term.kind not in _MAY_HOLD_PATH:
        return False
    if term.kind == t.NAME:
        value = code.variables.literal(term)
        inner = [] if value is term else [value]
    elif term.kind == t.MAP:
        inner = [entry for name, entry in term.named.items() if NAMES_A_PATH.search(name)]
    elif term.kind == t.CALL:
        is_formatting = term.name in ("Sprintf", "sprintf", "reverse", "reverse_lazy")
        return is_formatting or may_be_path(code, term.head, depth + 1)
    else:
        inner = [term.head] if term.kind == t.MEMBER else [*term.items[:8]]
    return any(may_be_path(code, each, depth + 1) for each in inner)


_MAY_HOLD_PATH = (t.NAME, t.MEMBER, t.CALL, t.MAP, t.SUM, t.EITHER, t.LIST, t.OTHER)


def _one_of(options: Iterable[Parts]) -> Parts:
    distinct = tuple(dict.fromkeys(options))
    return (OneOf(distinct),) if len(distinct) > 1 else next(iter(distinct), (HOLE,))


def _setting(name: str) -> Parts:
    """The value of a variable of the environment."""
    words = [word for word in name.split("_") if not OF_ANY_SERVICE.fullmatch(word)]
    if words and SETS_A_HOST.fullmatch(name):
        return (f"{HOLE}{SERVICE_MARK}{words[0].lower()}{SERVICE_MARK}",)
    return (HOLE,)


def _literal(term: Term) -> str | None:
    return term.name if term.kind == t.TEXT else None


def _entry(whole: Parts, name: str, default: str | None = None) -> Parts:
    return (whole[0].entry(name, default),) if len(whole) == 1 and isinstance(whole[0], Parameter) else (HOLE,)


def _last_spread(literal: Term) -> Term:
    return literal.item(-1).item(0) or literal.item(-1)


def _assigned_before(member: Term) -> Term:
    """What the same block last gave to `self.url`."""
    if member.head.name not in OWN_OBJECT:
        return ABSENT
    for block in member.around():
        for statement in reversed(block.items) if block.kind in (t.BLOCK, t.FUNCTION) else ():
            target = statement.head
            is_same = statement.kind == t.ASSIGN and (target.name, target.head.name) == (member.name, member.head.name)
            if is_same and statement.end <= member.start:
                return statement.item(0)
        if block.kind == t.FUNCTION:
            break
    return ABSENT
