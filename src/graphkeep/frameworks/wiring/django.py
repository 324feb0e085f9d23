"""What Django carries."""

from graphkeep.frameworks.wiring.rules import Hooks, Listens, Sends, argument, decorated, named, receiver

RULES = (
    Sends("Django signal", "send send_robust asend asend_robust", "signal", (named(receiver),)),
    Listens("receiver", "signal", (named(argument(0, "signal")),), decorated),
    Listens("connect", "signal", (named(receiver),), argument(0, "receiver")),
    Hooks("Django form", r"forms\.\w*Form", runs=r"clean(_\w+)?", when="is_valid errors full_clean"),
)
