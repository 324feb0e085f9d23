"""Join what all files say about routers into whole routes.

It reads only what the linker has resolved, and always all of it, so a refresh gives what a rebuild gives.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from graphkeep.core import urls
from graphkeep.core.model import Route
from graphkeep.core.urls import HOLE
from graphkeep.frameworks.routing import model as m
from graphkeep.link.routes.flow import Held, RouterFlow

SERVER = Held(-1)
SLOT = re.compile("\1(\\w+)\2([^\1]*)\1")
# A host may stand between the method and the path.
REQUEST_LINE = re.compile(r"^(?:([A-Z]+)\s+)?(?:[\w-]+(?:\.[\w-]+)+(?=/))?(.*)", re.DOTALL)
# Routers that mount each other in layers can have more paths than anyone could use.
MAX_BASES = 64


class _Step(NamedTuple):
    """From a router to one below it."""

    child: Held
    prefix: str
    name_prefix: str


class _Router(NamedTuple):
    statement: m.Router
    file: m.LinkedRoutes


class RouteTable:
    def __init__(self, files: Mapping[str, m.LinkedRoutes]) -> None:
        self._files = files
        self._routers = [_Router(router, file) for file in files.values() for router in file.statements.routers]
        self._flow = RouterFlow()
        self._let_routers_flow()
        self._prefixes = [file.texts[statement.prefix] for statement, file in self._routers]
        self._exempt: dict[str, str] = {}
        self._name_prefixes = [""] * len(self._routers)
        self._add_prefixes()
        self._bases: dict[Held, dict[str, set[str]]] = defaultdict(dict)  # each with what comes before the names there
        self._below: dict[Held, list[_Step]] = defaultdict(list)
        self._find_bases()

    def routes(self) -> Iterator[Route]:
        for path, file in self._files.items():
            for endpoint in file.statements.endpoints:
                (handler, is_named), own = file.handlers[endpoint.handler], file.texts[endpoint.path]
                is_mount = endpoint.unless_router is not None and self._flow.at(file.places[endpoint.unless_router])
                if not handler or HOLE in own or is_mount:
                    continue
                methods = endpoint.methods
                if methods is None:
                    method, own = REQUEST_LINE.findall(own)[0]
                    methods = (method or urls.ANY,)
                place = path, endpoint.line, 0 if is_named else endpoint.end_line
                routers = self._at(file, endpoint.router, endpoint.framework)
                for base in self.bases(file, endpoint.router, endpoint.framework):
                    starts = sorted({start for held in routers for start in self._bases[held].get(base, ())})
                    names = _names(starts, [file.texts[name] for name in endpoint.names])
                    pattern = urls.joined(_filled(f"{base}/{own}", dict(endpoint.slots)))
                    pattern = self._exempt.get(urls.shown(pattern), pattern)
                    for method in methods:
                        yield Route(pattern, method, handler, endpoint.framework, *place, endpoint.is_page, (), names)

    def bases(self, file: m.LinkedRoutes, place: int, framework: str) -> list[str]:
        """All that comes before the paths on a router."""
        return list(dict.fromkeys(base for held in self._at(file, place, framework) for base in self._bases[held]))

    def _at(self, file: m.LinkedRoutes, place: int, framework: str = "") -> list[Held]:
        if place == m.TOP:
            return [SERVER]
        found = self._flow.at(file.places[place])
        return [held for held in found if framework in ("", self._routers[held.router].statement.framework)]

    def _let_routers_flow(self) -> None:
        for file in self._files.values():
            for flow in file.statements.flows:
                self._flow.connect(file.places[flow.source], file.places[flow.target], flow)
        assumed = {}
        for index, (statement, file) in enumerate(self._routers):
            if statement.is_assumed:
                assumed[index] = file.places[statement.place]
            else:
                self._flow.put(file.places[statement.place], index, statement.framework)
        empty = {index: places for index, places in assumed.items() if not self._flow.at(places)}
        fed = self._flow.downstream(place for places in empty.values() for place in places)
        for index, places in empty.items():
            if fed.isdisjoint(places):
                self._flow.put(places, index, self._routers[index].statement.framework)

    def _add_prefixes(self) -> None:
        stated = [(prefix, file) for file in self._files.values() for prefix in file.statements.prefixes]
        done = set()
        for prefix, file in sorted(stated, key=lambda pair: pair[0].rank):
            text = file.texts[prefix.text]
            for held in self._at(file, prefix.router, prefix.framework):
                if prefix.is_of_names:
                    self._name_prefixes[held.router] = text
                elif (held.router, prefix.rank) not in done:
                    done.add((held.router, prefix.rank))
                    own = self._prefixes[held.router]
                    self._prefixes[held.router] = f"{own}/{text}" if own else text
            for path in [file.texts[index] for index in prefix.exempt]:
                self._exempt[urls.shown(urls.joined(text, path))] = urls.joined(path)

    def _find_bases(self) -> None:
        in_use = self._routers_in_use()
        mounted = self._follow_mounts(in_use)
        unmounted = [held for index in sorted(in_use) for held in in_use[index] if held not in mounted]
        frameworks_with_app = {s.framework for s, _ in self._routers if s.kind == m.APP and not s.is_assumed}
        starts = [_Step(SERVER, "", "")]
        for held in unmounted:
            (statement, file), own = self._routers[held.router], self._prefixes[held.router]
            name_prefix = self._name_prefixes[held.router]
            if statement.parent is not None:
                for parent in self._at(file, statement.parent, statement.framework):
                    self._below[parent].append(_Step(held, own, name_prefix))
            elif statement.kind != m.INNER:
                has_unseen_mount = statement.kind == m.PART and statement.framework in frameworks_with_app
                starts.append(_Step(held, f"{HOLE}/{own}" if has_unseen_mount else own, name_prefix))
        for start in starts:
            self._descend(*start, ())

    def _follow_mounts(self, in_use: Mapping[int, dict[Held, None]]) -> set[Held]:
        """Put each mounted router below its parents, and return those routers."""
        mounted: set[Held] = set()
        for file in self._files.values():
            for mount in file.statements.mounts:
                parents = self._at(file, mount.parent, mount.framework)
                for child in self._at(file, mount.child) if parents else ():
                    own = "" if mount.replaces_prefix else self._prefixes[child.router]
                    prefix = f"{file.texts[mount.prefix]}/{own}"
                    names = [file.texts[name] for name in mount.name_prefixes] or [self._name_prefixes[child.router]]
                    for same in [held for held in in_use[child.router] if held.may_be(child)]:
                        mounted.add(same)
                        for parent in parents:
                            self._below[parent] += [_Step(same, prefix, name) for name in names]
        return mounted

    def _routers_in_use(self) -> dict[int, dict[Held, None]]:
        in_use: dict[int, dict[Held, None]] = defaultdict(dict)
        for file in self._files.values():
            statements = file.statements
            places = [
                *(endpoint.router for endpoint in statements.endpoints),
                *(request.client for request in statements.requests),
                *(mount.parent for mount in statements.mounts),
                *(router.parent for router in statements.routers if router.parent is not None),
            ]
            for held in [held for place in dict.fromkeys(places) if place != m.TOP for held in self._at(file, place)]:
                in_use[held.router][held] = None
        return in_use

    def _descend(self, held: Held, base: str, name_prefix: str, above: tuple[Held, ...]) -> None:
        known = self._bases[held]
        base = re.sub("(?<!:)/+", "/", base).rstrip("/")
        is_new = name_prefix not in known.get(base, ())
        if is_new and held not in above and sum(map(len, known.values())) < MAX_BASES:
            known.setdefault(base, set()).add(name_prefix)
            for step in self._below.get(held, ()):
                self._descend(step.child, f"{base}/{step.prefix}", name_prefix + step.name_prefix, (*above, held))


def table_input(encoded: bytes) -> tuple[object, ...]:
    """All that the table reads of a file's part. Of the lines, only their order tells routes apart."""
    if not encoded:
        return ()
    file = m.decode_linked_routes(encoded)
    requests, endpoints = file.statements.requests, file.statements.endpoints
    clients = list(dict.fromkeys(tuple(file.places[each.client]) for each in requests if each.client != m.TOP))
    lines = sorted({line for each in endpoints for line in (each.line, each.end_line)})
    rank = {line: index for index, line in enumerate(lines)}
    ranked = [replace(each, line=rank[each.line], end_line=rank[each.end_line]) for each in endpoints]
    statements = replace(file.statements, endpoints=ranked, requests=[])
    if statements == m.Statements():
        return tuple(clients)
    # Each request has added one place and one text.
    end = -len(requests) or None
    return statements, file.places[:end], file.texts[:end], file.handlers, clients


def _filled(path: str, slots: dict[str, str]) -> str:
    path = re.sub(f"[^{m.ANCHOR}]*{m.RESTART}", "/", path) if m.RESTART in path else path
    return SLOT.sub(lambda match: slots.get(match[1], match[2]), path).replace(m.ANCHOR, "")


def _names(prefixes: list[str], own: list[str]) -> tuple[str, ...]:
    names = ((prefix + name).rpartition(m.RESTART)[2] for prefix in prefixes for name in own)
    return tuple(name for name in dict.fromkeys(names) if HOLE not in name)
