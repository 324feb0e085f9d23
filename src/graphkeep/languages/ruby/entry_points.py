"""Ruby's entry points. All files of an application may be loaded, so only its declarations are judged."""

import re
from collections.abc import Mapping

from graphkeep.core.ids import SymbolId, symbol_id
from graphkeep.languages.entry_points import EntryPoints, Lineage, ScannedProject, Starts, inside
from graphkeep.languages.language import join
from graphkeep.languages.late_binding import bases_may_call, is_listed, reflected, signs_with, starts_of
from graphkeep.languages.ruby import hooks
from graphkeep.languages.ruby.hooks import HAS_HOST, ROOT
from graphkeep.languages.ruby.lookups import WILDCARD_ROUTE
from graphkeep.languages.scan.record import Declaration, Scan
from graphkeep.languages.scan.words import digest_of, unpacked

GEMFILES = ("Gemfile", "gems.rb")
APPLICATION_FILES = ("config/application.rb", "config.ru")


def _starts(project: ScannedProject, home: str, paths: list[str]) -> Starts:
    """A gem inside an application is a library too."""
    gems = tuple(path[: path.rfind("/") + 1] for path in paths if path.endswith(".gemspec"))
    is_application = any(join(home, name) in project.paths for name in APPLICATION_FILES)
    gemfiles = (project.scans[path] for name in GEMFILES if (path := join(home, name)) in project.scans)
    required = {word for scan in gemfiles for word in unpacked(scan.words)}
    added = (p for p in paths if inside(home, p).startswith("lib/") and _extends(project.scans[p], required))
    own = starts_of([p for p in paths if not p.startswith(gems)], is_application=is_application, loaded=added)
    return own._replace(public=[*own.public, *(path for path in paths if path.startswith(gems))])


def _extends(scan: Scan, gems: set[int]) -> bool:
    """A gem may search its own namespace for what is added to it."""
    return any(digest_of(sign.removeprefix(ROOT)) in gems for sign in scan.signs if sign.startswith(ROOT))


def _symbols(scans: Mapping[str, Scan]) -> set[SymbolId]:
    routes_any = bool(signs_with(WILDCARD_ROUTE, scans))
    # Where a class is opened again, code uses what it holds without naming it.
    reopened = {item.name for scan in scans.values() for item in scan.declarations if hooks.REOPENED in item.bases}
    return reflected(scans).union(
        symbol_id(path, item.name)
        for path, scan in scans.items()
        for item in scan.declarations
        if item.name in reopened or (routes_any and path.endswith("_controller.rb"))
    )


def _may_call(lineage: Lineage, member: Declaration) -> bool:
    """Ruby lets a base call a private method too."""
    name = member.name.rpartition(".")[2]
    if name[:1].isupper():
        # Only an unknown base reads a constant. A nested class with bases is for `_may_find` to judge.
        return bases_may_call(lineage, name, hooks.BY_BASE) and not member.bases
    if HAS_HOST not in lineage.decorators and HAS_HOST not in member.decorators:
        return True
    if lineage.own.name.endswith("Policy") and re.fullmatch(r"\w+\?|permitted_\w+", name):
        return True
    return bases_may_call(lineage, name.rstrip("?!="), hooks.BY_BASE)


def _may_find(lineage: Lineage) -> bool:
    """A row of a table that several models share names its class."""
    shares_table = hooks.RECORDS in lineage.bases and lineage.own.bases[0] not in (hooks.RECORDS, "ApplicationRecord")
    is_class = HAS_HOST in lineage.own.decorators
    return is_class and (shares_table or not all(is_listed(base, hooks.NOT_SEARCHED) for base in lineage.bases))


ENTRY_POINTS = EntryPoints((*GEMFILES, "config.ru"), _starts, _symbols, may_call=_may_call, may_find=_may_find)
