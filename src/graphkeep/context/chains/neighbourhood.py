"""The calls around the symbols that bear on a question, read in a few queries however many there are."""

import heapq
from collections import defaultdict
from collections.abc import Iterable, Mapping

from graphkeep import languages
from graphkeep.context.chains.seeds import seeds_for
from graphkeep.context.chains.steps import EFFECTS, Call, Step, found_on, verb_of
from graphkeep.context.chains.subject import UNMAINTAINED, Subject
from graphkeep.core.ids import NO_SYMBOL, SymbolId, is_file_id, last_name_of, parent_of, path_of
from graphkeep.core.kinds import CALLABLE_KINDS, CLASS_KINDS, Confidence, EdgeKind, SymbolKind
from graphkeep.core.model import LINK
from graphkeep.store.calls import Site
from graphkeep.store.graph import Graph
from graphkeep.store.schema import FILE_SHIFT

# In each round, so many steps have their callees read, and so many their callers.
ROUNDS = ((14, 12), (12, 10), (10, 8), (8, 8))
MAX_DECLARATIONS = 20
# The share of a step's promise that its callees or its callers inherit.
INHERITED = 0.7
# An effect promises more, and a lookup less.
VERB_PROMISE = 0.15
# Of a step's interest, this much is the search's verdict and the rest its own words.
RELEVANCE_SHARE = 0.35
# Code with more uses than this is shared by all flows, so none of its callers says anything.
MAX_USES = 400
STEP_KINDS = CALLABLE_KINDS | CLASS_KINDS | {SymbolKind.FILE}


class Neighbourhood:
    def __init__(self, graph: Graph, subject: Subject, relevance: Mapping[int, float]) -> None:
        self._graph, self._subject, self._relevance = graph, subject, relevance
        self.steps: dict[SymbolId, Step] = {}
        self.sites: dict[SymbolId, list[Site]] = defaultdict(list)  # by source
        self.links: dict[SymbolId, list[Site]] = defaultdict(list)  # by the handler that they lead to
        self._seen: set[SymbolId] = set()
        self._overriders: dict[SymbolId, dict[SymbolId, None]] = defaultdict(dict)
        keys, self._fame = seeds_for(graph, subject, relevance)
        seeds = self._add(keys, are_seeds=True)
        subject.keep_only(found_on(seeds))
        self._set_interest(seeds)
        # How promising the callees of each step are, and its callers.
        self._below = {step: _promise(step) for step in seeds if step.symbol.kind in CALLABLE_KINDS}
        self._above = self._below.copy()
        self._spread()
        self._guess()
        self._join()

    def reached_by(self, site: Site) -> list[tuple[Step, Call]]:
        """A member that does its own work tells the usual story. One that calls nothing stands for its overriders."""
        target, is_passed = self.steps[site.target], site.kind == EdgeKind.REFERENCES
        if is_passed and target.symbol.kind not in CALLABLE_KINDS:
            return []
        call = Call(site.line, site.confidence != Confidence.GUESS and not is_passed, site.carrier, is_passed)
        overriders = self._overriders.get(site.target)
        if not overriders or site.confidence == Confidence.EXACT:
            return [(target, call)]
        others = [self.steps[key] for key in overriders if key != site.source]
        if site.target in self.sites or len(others) > 1:
            others = [other for other in others if other.found & ~target.found]
        reached = [(other, call._replace(is_sure=False)) for other in others]
        return reached if reached and site.target not in self.sites else [(target, call), *reached]

    def _add(self, keys: Iterable[int], *, are_seeds: bool = False) -> list[Step]:
        added = []
        for key, symbol in sorted(self._graph.symbols_by_key(keys).items(), key=lambda pair: (pair[1].path, pair[0])):
            if symbol.kind in STEP_KINDS and not symbol.in_test and symbol.id not in self.steps:
                relevance = self._relevance.get(key, 0)
                step = Step(symbol, self._subject.found_in(symbol, with_doc=are_seeds), relevance)
                if key >> FILE_SHIFT not in self._graph.code_files:
                    step.found |= UNMAINTAINED
                step.fame = self._fame.get(key, 0)
                self.steps[step.id] = step
                added.append(step)
        return added

    def _set_interest(self, steps: list[Step]) -> None:
        for step in steps:
            by_words = self._subject.share(step.found)
            step.interest = RELEVANCE_SHARE * step.relevance**2 + (1 - RELEVANCE_SHARE) * by_words

    def _spread(self) -> None:
        """Outwards, by the most promising steps of each round."""
        below, above = self._below, self._above
        for callee_count, caller_count in ROUNDS:
            callers = heapq.nlargest(callee_count, (s for s in below if not s.has_callees), key=below.__getitem__)
            callees = heapq.nlargest(caller_count, (s for s in above if not s.has_callers), key=above.__getitem__)
            for source, target in self._read(callers, callees):
                self._inherit(source, target)
            self._look_behind_declarations()

    def _look_behind_declarations(self) -> None:
        """At once, since a declaration has little promise of its own, and a chain must not end there."""
        unread = [step for step in self._below if step.may_be_declaration and not step.has_callees]
        if unread:
            for source, target in self._read(heapq.nlargest(MAX_DECLARATIONS, unread, self._below.__getitem__), []):
                self._inherit(source, target)

    def _inherit(self, source: Step, target: Step) -> None:
        below, above = self._below, self._above
        if source.has_callees and target.symbol.kind not in CLASS_KINDS:
            below[target] = max(below.get(target, 0), _promise(target) + INHERITED * min(below[source], 1))
        if target in above and not is_file_id(source.id):
            above[source] = max(above.get(source, 0), source.interest + INHERITED * min(above[target], 1))

    def _read(self, callers: list[Step], callees: list[Step]) -> list[tuple[Step, Step]]:
        """Gives each step that leads to another, with that one."""
        calls, steps = self._graph.calls, self.steps
        for step in callers:
            step.has_callees = True
        for step in callees:
            step.has_callers = True
        outgoing = calls.sites_in([step.symbol for step in callers]) if callers else []
        empty = {step.id for step in callers if step.symbol.kind == SymbolKind.METHOD}
        for site in outgoing:
            if site.source in empty and self._is_in_body(site):
                empty.remove(site.source)
        outgoing = [s for s in outgoing if s.source not in empty and (s.kind == EdgeKind.CALLS or self._may_run(s))]
        bases = calls.overridden_by([step.id for step in callees])
        # Whoever calls a base may be calling its overrider.
        meant = {site.target: site.source for site in bases} | {step.id: step.id for step in callees}
        incoming = calls.sites_to([*meant, *empty], MAX_USES)
        incoming = [site for site in incoming if site.target in (empty if site.kind == EdgeKind.OVERRIDES else meant)]
        ends = {end for site in (*outgoing, *bases, *incoming) for end in site[:2]} - self._seen - steps.keys()
        self._seen |= ends
        self._set_interest(self._add(calls.keys_of(ends)))
        pairs = []
        for site in (*outgoing, *bases, *incoming):
            if site.source not in steps or site.target not in steps:
                continue
            if site.kind == EdgeKind.OVERRIDES:
                self._overriders[site.target][site.source] = None
                if site.target in empty:
                    self._stand_for(steps[site.target], steps[site.source])
                    pairs.append((steps[site.target], steps[site.source]))
            elif site.carrier == LINK:
                self.links[site.target].append(site)
            else:
                self.sites[site.source].append(site)
                pairs += [(steps[site.source], steps[key]) for key in (site.target, meant.get(site.target)) if key]
        return pairs

    def _stand_for(self, declaration: Step, overrider: Step) -> None:
        """An interface's names are general, so what its overrider is for may be said only in a doc."""
        declaration.is_declaration = True
        if declaration.may_be_declaration:
            overrider.found |= self._subject.found_in(overrider.symbol, with_doc=True)
            self._set_interest([overrider])

    def _is_in_body(self, site: Site) -> bool:
        """A declaration names the types of its parameters, and does no work by that."""
        return site.kind == EdgeKind.CALLS or last_name_of(site.target) not in self.steps[site.source].symbol.signature

    def _may_run(self, reference: Site) -> bool:
        """Most references are to fields and constants, and looking each one up would take long."""
        if reference.target in self.steps or reference.carrier:
            return True
        is_near = parent_of(reference.target) in (reference.source, path_of(reference.source))
        return is_near or verb_of(last_name_of(reference.target)) in EFFECTS

    def _guess(self) -> None:
        """A call on a value of unknown type leads to a step if no other method has its name."""
        calls, names = self._graph.calls, {step.symbol.name for step in self.steps.values()}
        sites = calls.unresolved_members([step.symbol for step in self._below if step.has_callees])
        methods = calls.only_methods(sorted(names.intersection(name for _, name, _ in sites)))
        for source, name, line in sites:
            method = methods.get(name, NO_SYMBOL)
            if method in self.steps and languages.family_of(path_of(source)) == languages.family_of(path_of(method)):
                self.sites[source].append(Site(source, method, EdgeKind.CALLS, Confidence.GUESS, "", line))

    def _join(self) -> None:
        for source, sites in self.sites.items():
            for site in sites:
                for callee, call in self.reached_by(site):
                    self.steps[source].add_call(callee, call)


def _promise(step: Step) -> float:
    return step.interest + step.fame * step.relevance + VERB_PROMISE * (step.is_effect - step.is_lookup)
