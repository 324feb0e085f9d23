"""Who may call a member that no code spells: the language, a framework, or a library that was handed the object."""

import re
from collections import defaultdict
from collections.abc import Mapping

from graphkeep.core.ids import SymbolId, last_name_of, plain_name, symbol_id
from graphkeep.languages.contracts import mirrored
from graphkeep.languages.entry_points import Lineage
from graphkeep.languages.scan.record import Declaration, Scan

# Each is a sign with a name after it.
CLASS, DATA, HANDED, INDEXED, INSTANCE = "class:", "data:", "handed:", "indexed:", "instance:"

HOOKS = re.compile(
    r"to(?:String|JSON|LocaleString|Postgres|BSON)|valueOf|then|catch|finally|next|return|throw|handleEvent|inspect"
    r"|render|(?:UNSAFE_)?component(?:Did|Will)\w+|shouldComponentUpdate|getDerivedState\w+|getSnapshotBeforeUpdate"
    r"|get(?:ChildContext|InitialProps|Layout)|\w+edCallback|form\w+Callback|observedAttributes"
    r"|ng[A-Z]\w+|can(?:Activate|ActivateChild|Deactivate|Load|Match)|resolve|intercept|transform|validate|writeValue"
    r"|registerOn\w+|setDisabledState|handle(?:Error|Connection|Disconnect)|afterInit|use|configure|create\w+Options"
    r"|onModule\w+|(?:on|before)Application\w+|up|down|apply|fetch"
)
# Of these it is known that they call only the hooks above. Each is a library, empty for a global, and a name.
KNOWN_BASES = re.compile(
    r"p?react:(?:Pure)?Component|:(?:Error|EventTarget|HTMLElement)|(?:node:)?events:EventEmitter"
    r"|@angular/\w+(?:/http)?:(?:On\w+|After\w+|DoCheck|Can\w+|PipeTransform|ControlValueAccessor|HttpInterceptor)"
    r"|@nestjs/common:(?:On\w+|BeforeApplicationShutdown|CanActivate|PipeTransform|Nest(?:Module|Middleware|Interceptor))"
)
WITH_TEMPLATES = frozenset({"Component", "Directive"})
# A container makes the instances, and calls only hooks and decorated members.
INJECTED = WITH_TEMPLATES | {"Controller", "Global", "Injectable", "Module", "NgModule", "Pipe", "Resolver"}
DESCRIBING_DECORATORS = frozenset({"action", "autobind", "bound", "computed", "observable"})
# Those of Angular's and NestJS's, and others that only describe the class or its routes.
CLASS_DECORATORS = re.compile(rf"{'|'.join(sorted(INJECTED))}|observer|sealed|UntilDestroy|Use[A-Z]\w+|Api[A-Z]\w+")
# What a library asks of an object that it is handed mostly has such a name.
CALLBACK = re.compile(
    r"_?[a-z]+|(?:on|before|after|pre|post|did|will|should|visit|enter|exit|provide|resolve|webSocket)[A-Z]\w*"
    r"|(?:get|set|remove)Item|\w+Node|stopEvent|ignoreMutation"
)


def may_call(lineage: Lineage, member: Declaration) -> bool:
    name = plain_name(member.name)
    if HOOKS.fullmatch(name):
        return True
    is_known = not lineage.bases and all(map(CLASS_DECORATORS.fullmatch, lineage.decorators))
    if member.is_private:
        # At run time it is as visible as any, and class components of Vue mark their hooks so.
        return not is_known and CALLBACK.fullmatch(name) is not None
    return not is_known or lineage.is_only_named


def handed_members(scans: Mapping[str, Scan]) -> set[SymbolId]:
    """Those that may be read without their names, since their holder is passed on or indexed somewhere."""
    signs = {sign for scan in scans.values() for sign in scan.signs}
    for sign in [sign for sign in signs if sign.startswith(INSTANCE)]:
        variable, _, made = sign.removeprefix(INSTANCE).partition("=")
        signs.update(kind + made for kind in (HANDED, INDEXED) if kind + variable in signs)
    found: set[SymbolId] = set()
    doubtful: list[list[SymbolId]] = []
    for path, scan in scans.items():
        for owner, members in _members_by_owner(scan):
            ids = [symbol_id(path, member.name) for member in members]
            # Only the members of an enum have aliases.
            is_enum, is_handed = bool(members[0].aliases), HANDED + owner.name in signs
            # TypeScript's authors mostly name the interface that they write a class for.
            is_typed_class = CLASS + owner.name in scan.signs and path.endswith(("ts", "tsx"))
            is_data = is_enum and DATA + owner.name in signs
            if is_data or INDEXED + owner.name in signs or (is_handed and not is_typed_class):
                found.update(ids)
            elif is_handed and INJECTED.isdisjoint(owner.decorators):
                found.update(symbol for symbol in ids if CALLBACK.fullmatch(last_name_of(symbol)))
                doubtful.append(ids)
            elif is_enum:
                doubtful.append(ids)
    return found.union(mirrored(doubtful, scans))


def _members_by_owner(scan: Scan) -> list[tuple[Declaration, list[Declaration]]]:
    members = defaultdict(list)
    for item in scan.declarations:
        if not item.is_private:
            members[item.name.rpartition(".")[0]].append(item)
    return [(item, members[item.name]) for item in scan.declarations if item.name in members]
