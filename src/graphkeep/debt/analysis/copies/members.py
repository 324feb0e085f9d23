"""The functions that are like others, each with what decides where it can be called from."""

import re
from collections import defaultdict
from itertools import filterfalse

from graphkeep.core.ids import SymbolId, is_file_id, parent_of, path_of, plain_name, symbol_id
from graphkeep.core.kinds import SymbolKind
from graphkeep.core.model import Symbol
from graphkeep.core.reach import reached_from
from graphkeep.debt.analysis.copies.borders import modules_of, usable_modules
from graphkeep.debt.analysis.copies.callees import Callees
from graphkeep.debt.analysis.copies.likeness import Body, likenesses
from graphkeep.debt.analysis.copies.record import Access, Alike, Lookalikes, Member
from graphkeep.debt.analysis.copies.values import own_values
from graphkeep.debt.analysis.facts import Facts
from graphkeep.debt.analysis.imports import FILE
from graphkeep.debt.analysis.project import Codebase, package_of
from graphkeep.languages.naming import is_migration
from graphkeep.languages.scan.prints import Form
from graphkeep.languages.scan.record import Scope

RULE = "duplicate-code"
# What a `cypher` query sees while the rule is off.
USUAL_LIKENESS = {"similarity": 0.8, "min_tokens": 20}
PRIVATE = re.compile(r"\b(?:private|fileprivate|defp|local)\s")
STATIC = re.compile(r"\bstatic\s|\bdef self\.")
STATIC_DECORATORS = frozenset({"staticmethod", "classmethod"})


def lookalikes(facts: Facts) -> Lookalikes:
    project, rule = facts.project, facts.policy.rules.get(RULE)
    asked = USUAL_LIKENESS | (rule.parameters if rule else {})
    callees = Callees(project)
    indexes: dict[int, int] = {}
    groups: list[list[Body]] = []

    def index_of(group: list[Body]) -> int:
        # One list stands for a group in all its likenesses.
        if id(group) not in indexes:
            indexes[id(group)] = len(groups)
            groups.append(group)
        return indexes[id(group)]

    found = [
        Alike(index_of(item.ones), index_of(item.others), item.similarity, item.tokens, item.is_part)
        for item in likenesses(project, _bodies(project), callees, asked["similarity"], asked["min_tokens"])
    ]
    if not found:
        return Lookalikes()
    reader = _Reader(facts, {body.path for group in groups for body in group})
    members = [[reader.member(body, callees) for body in group] for group in groups]
    modules = {member.module for group in members for member in group}
    usable = usable_modules(project, reader.modules, modules)
    return Lookalikes(members, found, usable, sorted(project.config.forbidden))


def _bodies(project: Codebase) -> list[Body]:
    # A migration is a record of the past, and must not lean on code that changes.
    paths = sorted(filterfalse(is_migration, project.production))
    bodies = (Body(symbol_id(path, f.name), path, f) for path in paths for f in project.scans[path].functions)
    return [body for body in bodies if not project.is_marked(RULE, body.id)]


class _Reader:
    def __init__(self, facts: Facts, paths: set[str]) -> None:
        self._project = project = facts.project
        self.modules = modules_of(project)
        self._namespaces = {path: package_of(path) if project.is_in_folder_module(path) else path for path in paths}
        namespaces = set(self._namespaces.values())
        self._imports = {
            path: sorted({item.target for item in project.usage[path].imports} & namespaces - {self._namespaces[path]})
            for path in paths
        }
        declared = [item for path in paths for item in project.graph.symbols_and_digests(path)]
        self._symbols = {symbol.id: symbol for symbol, _ in declared}
        self._values = own_values(project.graph, declared)
        self._declarations = {symbol_id(path, d.name): d for path in paths for d in project.scans[path].declarations}
        self._handlers = project.graph.route_handlers()
        self._layers, self._bases = defaultdict(list), defaultdict(list)
        for label, name, layer in facts.layers:
            if label == FILE:
                self._layers[name].append(layer)
        for heir, base in project.graph.inheritance():
            self._bases[heir].append(base)

    def member(self, body: Body, callees: Callees) -> Member:
        project, path, function = self._project, body.path, body.function
        symbol, users = self._symbols.get(body.id), project.graph.users_of(body.id)
        access = self._access(symbol, users) if symbol and function.form != Form.NESTED else Access.LOCAL
        types = [] if access == Access.LOCAL else self._types(parent_of(body.id))
        return Member(
            id=body.id,
            name=plain_name(function.name),
            line=function.line,
            dialect=f"{project.family[path]} {function.is_async}",
            variant=project.scans[path].variant,
            access=access,
            is_handler=body.id in self._handlers,
            needs_instance=bool(types and symbol and not self._is_static(symbol)),
            types=types,
            namespace=self._namespaces[path],
            module=self.modules[path],
            imports=self._imports[path],
            layers=self._layers[path],
            users=len(users),
            values=self._values.get(body.id, {}),
            callees=callees.of(body.id, function),
        )

    def _types(self, owner: SymbolId) -> list[SymbolId]:
        if is_file_id(owner):
            return []
        return [owner, *sorted(reached_from(self._bases[owner], self._bases.__getitem__))]

    def _access(self, symbol: Symbol, users: list[SymbolId]) -> Access:
        declared = self._declarations.get(symbol.id)
        if any(package_of(path_of(user)) != package_of(symbol.path) for user in users):
            return Access.PUBLIC
        is_private = PRIVATE.search(_modifiers(symbol)) is not None
        if declared is not None:
            is_private |= declared.is_private or declared.scope == Scope.FILE
        return Access.PRIVATE if is_private else Access.PUBLIC

    def _is_static(self, symbol: Symbol) -> bool:
        declared = self._declarations.get(symbol.id)
        if symbol.kind == SymbolKind.FUNCTION or (declared and STATIC_DECORATORS.intersection(declared.decorators)):
            return True
        return STATIC.search(_modifiers(symbol)) is not None


def _modifiers(symbol: Symbol) -> str:
    """A short name may also be a part of a modifier."""
    return re.split(rf"(?<!\w){re.escape(symbol.name)}(?!\w)", symbol.signature, maxsplit=1)[0]
