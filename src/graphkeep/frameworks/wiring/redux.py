"""Redux Toolkit and NgRx: an action's creator runs the reducers and effects that name it."""

from collections.abc import Sequence

from graphkeep.frameworks.routing import terms as t
from graphkeep.frameworks.routing.terms import Term
from graphkeep.frameworks.trace import TracedFile
from graphkeep.frameworks.wiring.reader import Wiring
from graphkeep.languages import facts as f

CHANNEL = "action"
STAGES = ("pending", "fulfilled", "rejected", "settled", "type")


def read(file: TracedFile) -> None:
    wiring = Wiring(file)
    code, carrier = wiring.code, "NgRx action" if file.mentions(b"@ngrx/") else "Redux action"
    for call in code.calls("addCase"):
        _listen(wiring, call.items[:1], call.item(1))
    for call in code.library_calls(r"@ngrx/store\.on"):
        _listen(wiring, call.items[:-1], call.item(-1))
    for call in code.library_calls(r"@ngrx/effects\.ofType|@reduxjs/toolkit\.isAnyOf"):
        _listen(wiring, call.items, call.enclosing(t.FUNCTION))
    for call in code.calls("createAction", "createAsyncThunk", "createAppAsyncThunk"):
        if call.parent.node and (creator := file.declared_by(call.parent.node)):
            wiring.send(carrier, call, CHANNEL, (file.add(f.Subject(file.defined(creator), f.BY_NAME)),))
    # The creators of a slice or of a group are no symbols, so whoever calls one sends.
    for call in code.all(t.CALL):
        if call.receiver.name.endswith("Actions"):
            wiring.send(carrier, call, CHANNEL, (wiring.subject(f"{call.receiver.name}.{call.name}"),))
    _send_from_reducers(file, carrier)


def _send_from_reducers(file: TracedFile, carrier: str) -> None:
    """Others name a slice's action by the variable that it is exported as, and a call of that leads to its reducer."""
    for symbol in [symbol for symbol in file.symbols if ".reducers." in symbol.qualified_name]:
        if creator := file.facts.definitions.get(symbol.qualified_name.partition(".reducers.")[2].partition(".")[0]):
            message = file.add(f.Message(CHANNEL, (file.add(f.Subject(file.defined(creator), f.BY_NAME)),)))
            file.facts.sites.append(f.Site(f.CARRIES, message, symbol.qualified_name, symbol.line, 0, carrier))


def _listen(wiring: Wiring, creators: Sequence[Term], handler: Term) -> None:
    for named in wiring.code.elements(*creators) if handler else ():
        creator = named.head if named.kind == t.MEMBER and named.name in STAGES else named
        wiring.listen(CHANNEL, (wiring.subject(creator),), wiring.target(handler))
        if creator.kind == t.MEMBER:
            wiring.listen(CHANNEL, (wiring.subject(f"{creator.head.name}.{creator.name}"),), wiring.target(handler))
