"""The signs in a Ruby file of code that is reached by a computed name, or by a search."""

import re

from graphkeep.languages.late_binding import ANY_MEMBER, folder_signs, globs_of, within
from graphkeep.languages.scan.parsed import Parsed
from graphkeep.languages.scan.record import Declaration

REFLECTION = re.compile(
    r"(?:send|__send__|try!?|method|respond_to\?|const_get|const_defined\?)[( ] *(?![( ]|:\w+[?!=]?[,)\s])"
    r"|constantize|to_sym|:\"|_eval\b"
)
HOLE = r"([\w:/]*)#\{[^\n]*?\}([\w:?!=]*)"
REPLACED = re.compile(r"""sub\([^,\n]+, *["']([A-Z]\w+)["']""")
JOINED = re.compile(r"""["']([\w:/]+)["'] *(?:\+|<<)|\+ *["']([\w:?!=]+)["']|["']([\w:/]*)%s(\w*)["']""")
SEARCH = re.compile(
    r"\b([A-Z]\w*)\.(?:(descendants|subclasses)|(const_get|constants)"
    r"|(?:(?:public_|private_)?instance_|public_|singleton_|action_)?methods)\b"
)
SEARCHES_SELF = re.compile(
    r"(?<![\w.:@])(?:self\.)?(?:class\.)?(?:(descendants|subclasses|inherited)|(const_get|constants)"
    r"|(?:(?:public_|private_)?instance_|public_|private_)methods|methods(?=[.(]))\b"
)
SEARCH_WORDS = ("methods", "descendants", "subclasses", "inherited", "const_get", "constants")
SENDS_TO_SELF = re.compile(r"""(?<![\w.])(?:self\.)?(?:public_send|send|__send__|method)[( ] *(?![:"' ])(.*)""")
FOLDER_LISTING = re.compile(r"\bDir(?:\[|\.(?:glob|children|entries|each_child)).*")
# A module that is mixed into a class from outside may override its methods.
PATCH = re.compile(r"(?:\.(?:prepend|include|extend)[( ]|send[( ]:(?:prepend|include|extend), |^ *prepend )(.+)", re.M)
ANY_ACTION = re.compile(r"""["'][^"'\n]*[/(]:action\b""")
WILDCARD_ROUTE = "wildcard route"


def read_lookups(file: Parsed) -> None:
    scan, text = file.scan, file.source.decode(errors="replace")
    if "routes" in file.path and ANY_ACTION.search(text):
        scan.signs.append(WILDCARD_ROUTE)
    if "routes" in file.path or REFLECTION.search(text):
        scan.computed_names += sorted(_built_names(text))
    if "Dir" in text and ("constantize" in text or "const_get" in text):
        scan.signs += folder_signs(file.path, FOLDER_LISTING.findall(text))
    for arguments in PATCH.findall(text):
        scan.signs += (ANY_MEMBER + name for name in re.findall(r"\b[A-Z]\w*\b(?![.:])", arguments))
    for name, heirs, constants in SEARCH.findall(text) if any(word in text for word in SEARCH_WORDS) else ():
        if constants:
            scan.computed_names.append(within(name, "*"))
        elif not heirs:
            scan.signs.append(ANY_MEMBER + name)
        # Tasks go through all models or jobs to report on them, which gives none a purpose.
        elif not name.startswith("Application"):
            scan.registries.append(name)


def read_searches(file: Parsed, method: bytes, nesting: tuple[str, ...], owner: Declaration) -> None:
    """What a method looks up in its own class."""
    code = method.decode(errors="replace")
    for heirs, constants in SEARCHES_SELF.findall(code) if any(word in code for word in SEARCH_WORDS) else ():
        if heirs:
            file.scan.registries.append(nesting[-1])
        elif constants:
            file.scan.computed_names += (within(outer, "*") for outer in nesting)
        else:
            owner.looks_up_members = True
    for argument in SENDS_TO_SELF.findall(code) if "send" in code or "method(" in code else ():
        # There the name comes from a list in the code. Elsewhere it may come from any data.
        is_spelled = "#{" in code or re.search(r"(?:^|/)app/(?:models|helpers|controllers)/", file.path)
        owner.looks_up_members |= not is_spelled or argument.startswith(("params", "event", "payload"))


def _built_names(text: str) -> set[str]:
    ends = re.findall(HOLE if "_eval" in text else f'"{HOLE}"', text) if "#{" in text else []
    ends += [(start or before, end or after) for start, end, before, after in JOINED.findall(text)]
    ends += [("", end) for end in REPLACED.findall(text)]
    return {glob for start, end in ends for glob in globs_of(start.lstrip(":"), end)}
