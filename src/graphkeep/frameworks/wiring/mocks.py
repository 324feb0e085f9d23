"""Tell a message that is sent from one that a test only expects."""

from graphkeep.frameworks.routing import terms as t
from graphkeep.frameworks.routing.terms import ABSENT, Term

# Of Mockito, MockK, Moq, NSubstitute and FakeItEasy.
_GIVES_MOCK = frozenset("verify should Received DidNotReceive".split())
_DESCRIBES_CALL = frozenset("verify every coVerify coEvery when given Verify Setup CallTo".split())


def is_expectation(call: Term) -> bool:
    receiver, outer = call.receiver, call.enclosing(t.CALL)
    # REST Assured's `when()` takes no mock.
    if receiver.kind == t.CALL and (receiver.name in _GIVES_MOCK or (receiver.name == "when" and receiver.items)):
        return True
    return outer.name == "Returns" if outer is call.next_call else outer.name in _DESCRIBES_CALL


def message(call: Term) -> Term:
    """The first argument of a call that really sends it."""
    return ABSENT if is_expectation(call) else call.item(0)
