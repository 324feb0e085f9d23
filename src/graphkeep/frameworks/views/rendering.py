"""What the readers of template engines share: the names that a term may spell, and the context that it stands for."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property

from tree_sitter import Node

from graphkeep.core.kinds import CALLABLE_KINDS, SymbolKind
from graphkeep.documents.templates import names
from graphkeep.frameworks.routing import terms as t
from graphkeep.frameworks.routing.code import code_of
from graphkeep.frameworks.routing.terms import Term
from graphkeep.frameworks.trace import TracedFile
from graphkeep.languages import facts as f
from graphkeep.languages.facts import UNKNOWN, Definition
from graphkeep.masking import masked_text

MAX_STEPS = 4
MAX_KEY_BYTES = 200
HOLDING_KINDS = (SymbolKind.VARIABLE, SymbolKind.FIELD)
# Given a name and a value, or several variables at once, these add to what they are called on.
SETTERS = ("Set", "setdefault", "update", "push")
# These make a context of their arguments.
COPIERS = ("dict", "Context", "RequestContext")


def source_at(file: TracedFile, at: Node) -> str:
    """The symbol whose code stands there. That of a variable's value is the code around the variable."""
    name = file.symbol_around(at)
    is_held = name in file.facts.definitions and file.facts.definitions[name].kind in HOLDING_KINDS
    return name.rpartition(".")[0] if is_held else name


def is_secret(file: TracedFile, string: Node) -> bool:
    """A name is stored in the facts, so one that would be masked is taken for none."""
    start = max(string.start_byte - string.start_point[1], string.start_byte - MAX_KEY_BYTES)
    line = file.source[start : string.end_byte].decode(errors="ignore")
    return not masked_text(file.path, line).endswith(file.text(string))


def render_at(file: TracedFile, at: Node, name: str, *spaces: str, source: str | None = None) -> int:
    """Say that the code there renders the template of that name. Returns the template's node."""
    template = names.template_named(file, name, *spaces)
    if template != UNKNOWN:
        file.site(f.CALLS, template, at).source = source_at(file, at) if source is None else source
    return template


def _may_be_own(call: Term) -> bool:
    """Whether it may call a function of this file. A method of another object may only share its name."""
    return call.head.kind == t.NAME or call.receiver.name in ("self", "cls", "this")


class Views:
    """One file's terms, for all its readers of templates."""

    def __init__(self, file: TracedFile) -> None:
        self.file = file
        self.code = code_of(file)
        # What a framework tells of a value that its language's types do not.
        self.other_type: Callable[[Term], int] = lambda term: UNKNOWN

    def finish(self) -> None:
        pass

    def render(self, term: Term, context: Definition | None, *spaces: str, source: str | None = None) -> None:
        for name, spelled in self.strings(term):
            self.render_name(name, spelled if term.start <= spelled.start < term.end else term, context, spaces, source)

    def render_name(
        self, name: str, at: Term, context: Definition | None, spaces: tuple[str, ...], source: str | None = None
    ) -> None:
        if at.node is not None:
            template = render_at(self.file, at.node, name, *spaces, source=source)
            if context:
                names.give(self.file, context, name, template)

    def strings(self, term: Term, steps: int = 0) -> Iterator[tuple[str, Term]]:
        """Each string that a term may be or list, with where it is spelled."""
        if term.kind in (t.TEXT, t.SUM):
            if term.node and not is_secret(self.file, term.node):
                yield self.code.string(term), term
        elif steps < MAX_STEPS:
            inner = term.items if term.kind in (t.LIST, t.EITHER) else self.values(term)
            for value in inner:
                yield from self.strings(value, steps + 1)

    def values(self, term: Term) -> list[Term]:
        """What a name is assigned or has as its default, or what a loop over a literal gives it."""
        if term.kind != t.NAME:
            return []
        variables = self.code.variables
        bindings = variables.bindings(term)
        return [variables.assumed.get(binding) or self._given(binding) for binding in bindings]

    def _given(self, binding: Term) -> Term:
        if binding.kind == t.PARAMETER and binding.node is not None:
            return self.code.dialect.field(binding.node, "value")
        return binding.item(0) if binding.kind != t.EXTEND else t.ABSENT

    def context(self, *terms: Term, keywords: dict[str, Term] | None = None) -> Definition:
        context = names.new_context(self.file)
        for term in terms:
            self.fill(context, term)
        self.set_all(context, keywords or {})
        return context

    def fill(self, context: Definition, term: Term, steps: int = 0) -> None:
        """Add the variables of a mapping, with those that its function puts into it."""
        if steps > MAX_STEPS:
            return
        if term.kind == t.MAP or (term.kind == t.CALL and term.name in COPIERS):
            self.set_all(context, term.named)
        for inner in self._sources(term):
            self.fill(context, inner, steps + 1)
        if term.kind in (t.NAME, t.MEMBER):
            self.fill_with_additions(context, term.enclosing(t.FUNCTION), self.file.text(term.node), steps)
        elif term.kind == t.CALL and term.name == "locals":
            self.set_all(context, self._locals(term.enclosing(t.FUNCTION)))

    def _sources(self, term: Term) -> Sequence[Term]:
        """The terms whose variables a term has too."""
        if term.kind == t.CALL and term.name not in COPIERS:
            called = self._functions[term.name] if _may_be_own(term) else []
            return self.results(called[0]) if len(called) == 1 else []
        return [*self.values(term), *self._arguments_for(term)] if term.kind == t.NAME else term.items

    def _arguments_for(self, name: Term) -> list[Term]:
        """If a name is a parameter, what the calls in this file pass for it."""
        variables = self.code.variables
        found = []
        for binding in variables.bindings(name) if name.kind == t.NAME else ():
            if binding in variables.assumed:
                found.append(variables.assumed[binding])
            elif binding.kind == t.PARAMETER:
                position = binding.parent.parameters.index(binding)
                found += [call.item(position, binding.name) for call in self._calls_of(binding.parent)]
        return found

    def _calls_of(self, function: Term) -> list[Term]:
        if len(self._functions[function.name]) != 1 or not function.name:
            return []
        return [call for call in self._calls[function.name] if call.enclosing(t.FUNCTION) is not function]

    def fill_with_additions(self, context: Definition, function: Term, holder: str, steps: int = 0) -> None:
        for addition in self._additions[function, holder]:
            if addition.kind != t.CALL:
                self.set_all(context, {self.subscript(addition.head)[1]: addition.item(0)})
            elif addition.item(0).kind == t.TEXT:
                self.set_all(context, {addition.item(0).name: addition.item(1)})
            else:
                self.set_all(context, addition.named)
                self.fill(context, addition.item(0), steps + 1)

    def set_all(self, context: Definition, variables: Mapping[str, Term]) -> None:
        for name, value in variables.items():
            names.set_variable(self.file, context, name, self._value(value))

    def _value(self, term: Term) -> int:
        file = self.file
        passed = [file.fallback(self.code.node(given), self.other_type(given)) for given in self._arguments_for(term)]
        return file.fallback(self.code.node(term), file.fallback(self.other_type(term), file.either(passed)))

    def _locals(self, function: Term) -> dict[str, Term]:
        return {b.head.name: b.item(0) for b in function.walk() if b.kind == t.ASSIGN and b.head.kind == t.NAME}

    def results(self, function: Term) -> list[Term]:
        return self._results[function]

    def subscript(self, term: Term) -> tuple[Term, str]:
        """The two sides of `owner["key"]`."""
        is_keyed = term.kind == t.OTHER and len(term.items) == 2 and term.items[1].kind == t.TEXT
        return (term.items[0], term.items[1].name) if is_keyed else (t.ABSENT, "")

    @cached_property
    def _additions(self) -> dict[tuple[Term, str], list[Term]]:
        """By their function, and the text of what they add to."""
        found = defaultdict(list)
        for call in self.code.all(t.CALL):
            if call.name in SETTERS and (first := call.chain()[0].receiver):
                found[call.enclosing(t.FUNCTION), self.file.text(first.node)].append(call)
        for assignment in self.code.all(t.ASSIGN):
            if owner := self.subscript(assignment.head)[0]:
                found[assignment.enclosing(t.FUNCTION), self.file.text(owner.node)].append(assignment)
        return found

    @cached_property
    def _functions(self) -> dict[str, list[Term]]:
        found = defaultdict(list)
        for function in self.code.all(t.FUNCTION):
            found[function.name].append(function)
        return found

    @cached_property
    def _calls(self) -> dict[str, list[Term]]:
        found = defaultdict(list)
        for call in filter(_may_be_own, self.code.all(t.CALL)):
            found[call.name].append(call)
        return found

    @cached_property
    def _results(self) -> dict[Term, list[Term]]:
        found: dict[Term, list[Term]] = defaultdict(list)
        for statement in self.code.all(t.RETURN):
            found[statement.enclosing(t.FUNCTION)] += statement.items
        return found

    def through_wrapper(self, term: Term) -> Iterator[Term]:
        """If a name is made of its function's parameters, each call of that function in this file.

        The parameters stand for that call's arguments until the next one is asked for.
        """
        function, variables = term.enclosing(t.FUNCTION), self.code.variables
        pieces = [piece for value in (term, *self.values(term)) for piece in (value, *value.items)]
        if not any(b in function.parameters for p in pieces if p.kind == t.NAME for b in variables.bindings(p)):
            return
        for call in self._calls_of(function):
            given = {p: call.item(index, p.name) for index, p in enumerate(function.parameters)}
            variables.assumed |= {parameter: value for parameter, value in given.items() if value}
            yield call
            for parameter in given:
                variables.assumed.pop(parameter, None)

    def share(self, space: str, name: str, value: Term) -> None:
        """Let templates call something by that name. The code of a function literal is that of the symbol around it."""
        node = self.code.node(value)
        definition = self.code.definition(value)
        if value.kind == t.FUNCTION and not (definition and definition.kind in CALLABLE_KINDS and definition.line):
            around = self.file.facts.definitions.get(self.file.symbol_around(value.node))
            node = self.file.defined(around) if around else UNKNOWN
        if node != UNKNOWN and name.replace("-", "_").isidentifier():
            self.file.share(space, name, node)
