"""Who may call a Go method that no code spells. A type never says which interfaces of libraries it has."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping
from posixpath import dirname

from graphkeep.core.ids import SymbolId, last_name_of, symbol_id
from graphkeep.languages.contracts import mirrored
from graphkeep.languages.go.interfaces import STANDARD_INTERFACES
from graphkeep.languages.scan.record import Scan

# The signs of a scan. The last has a type's name after it.
FOREIGN_CODE, REFLECTS, OUTSIDE_BASE = "assembly", "reflects", "implements:"

# What the standard library and well-known ones look for.
PROTOCOL_NAMES = frozenset(
    """
    Allow As Authenticate Authorize Bind Bytes Call Cause Check Cleanup Clone Code Collect Columns Commit Compare
    Complete Config Connect Convert Count Create Decode Default Defaults Delete Describe Description Destroy Dial Draw
    Driver Edges Encode Equal Eval Exec Execute Exists Extend Fields Filter Find Fire Format Generate Get Handle Height
    Help Hooks ID Indexes Info Init Initialize Is Key Keys Kind Layout Levels List Load Log Lookup Match Message
    Metadata Mixin Next Notify Parse Ping Policy Pop Prepare Process Provision Push Put Query Ready Receive Reconcile
    Register Remove Render Resolve Retrieve Rollback Run Save Schema Send Serve Setup Shutdown Sign Spacing Start Status
    Stop Store Sync Synopsis Temporary Timeout Title Token Transform Trigger Type Unwrap Update Usage Valid Validate
    Values Verify View Visit Walk Width
    CaddyModule CustomConstraint Cancel DriverName EntityName FilterValue FromDB FullHelp GoString GRPCStatus IsBoolFlag
    IsCumulative IsDir IsZero LogMode LogValue NewInstance ReadDir ReadFile ResourceName SafeValue ShortHelp StackTrace
    StatusCode TableName ToDB ToSql
    """.split()
).union(*STANDARD_INTERFACES.values())
PROTOCOL_PATTERN = re.compile(
    r"(?:Marshal|Unmarshal|Gob|Gorm|DeepCopy|WebAuthn|Before|After|Pre|Post|On|Enter|Exit|Visit|Serve|Table|Implements"
    r"|Proto|Scan)(?:[A-Z]\w*)?|(?:Encode|Decode|Append)(?:Binary|Text|Msg\w*|Values?|Spanner|RLP)|JSONSchema\w*|\w+Value"
    r"|(?:Print|Trace|Debug|Info|Notice|Warn|Warning|Error|Fatal|Panic|Log)(?:f|ln|w|Context)?|\w+(?:Hook|Interceptor)"
)
# With so many conventional methods a type is likely made for an interface, so only its others count.
INTERFACE_SIZE = 3


def called_from_outside(scans: Mapping[str, Scan]) -> set[SymbolId]:
    """What assembly may use, the methods that a library or reflection may call, and the rows of a protocol's table."""
    signs = {(dirname(path), sign) for path, scan in scans.items() for sign in scan.signs}
    found: set[SymbolId] = set()
    methods: dict[tuple[str, str], list[SymbolId]] = defaultdict(list)
    for path, scan in scans.items():
        folder = dirname(path)
        for item in scan.declarations:
            if (folder, FOREIGN_CODE) in signs:
                found.add(symbol_id(path, item.name))
            elif "." in item.name and not item.is_private:
                methods[folder, item.name.partition(".")[0]].append(symbol_id(path, item.name))
    reflects = any(sign == REFLECTS for _, sign in signs)
    # Types that have a method of one name, which nothing calls, have it for an interface.
    owners = Counter(last_name_of(symbol) for symbols in methods.values() for symbol in symbols)
    doubtful = []
    for (folder, owner), symbols in methods.items():
        unusual = [symbol for symbol in symbols if not _is_conventional(last_name_of(symbol))]
        is_open = reflects or (folder, OUTSIDE_BASE + owner) in signs
        judged = [] if is_open else [symbol for symbol in unusual if owners[last_name_of(symbol)] == 1]
        found.update(set(symbols).difference(judged))
        doubtful.append(unusual if len(symbols) - len(unusual) >= INTERFACE_SIZE else symbols)
    # Fewer may be a leftover and a `String`.
    return found.union(mirrored(doubtful, scans, INTERFACE_SIZE))


def _is_conventional(name: str) -> bool:
    return name in PROTOCOL_NAMES or PROTOCOL_PATTERN.fullmatch(name) is not None
