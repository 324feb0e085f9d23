"""`args.func(args)` runs the functions that `set_defaults(func=…)` gave to argparse's subcommands."""

from graphkeep.frameworks.routing import terms as t
from graphkeep.frameworks.trace import TracedFile
from graphkeep.frameworks.wiring.reader import Wiring

CARRIER = "argparse"
USUAL_KEYWORDS = ("func", "function", "handler", "command", "cmd", "run", "callback", "action")
USUAL_NAMESPACES = ("args", "options", "opts", "namespace", "parsed_args", "arguments")


def read(file: TracedFile) -> None:
    """A file that does both is a program to itself. Otherwise the two meet in the same top folder."""
    wiring = Wiring(file)
    code, folder = wiring.code, wiring.subject(file.path.partition("/")[0] if "/" in file.path else "/")
    given = [(keyword, value) for call in code.calls("set_defaults") for keyword, value in call.named.items()]
    called = set()
    for call in code.calls(*USUAL_KEYWORDS, *(keyword for keyword, _ in given)):
        made = code.literal(call.receiver)
        if call.receiver.name in USUAL_NAMESPACES or (made.kind == t.CALL and made.name == "parse_args"):
            called.add(call.name)
            own = [value for keyword, value in given if keyword == call.name]
            for value in own:
                wiring.carry(CARRIER, call, wiring.target(value))
            if not own:
                wiring.send(CARRIER, call, CARRIER, (wiring.subject(call.name), folder))
    for keyword, value in given:
        if keyword in USUAL_KEYWORDS and keyword not in called:
            wiring.listen(CARRIER, (wiring.subject(keyword), folder), wiring.target(value))
