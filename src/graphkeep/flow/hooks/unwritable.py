"""The guard's refusals where `state.db` cannot be written, or the run cannot even be read."""

import re
from collections.abc import Callable

from graphkeep.core.errors import ConfigError, explained
from graphkeep.flow.definition.model import Flow
from graphkeep.flow.run.transaction import Place, Transaction, flow_text, flow_transaction_on_copy, load_flow
from graphkeep.shell.model import GIT_ACTIONS
from graphkeep.store.database import FAILURES

# Also those of a record that is not as it was stored.
STATE_FAILURES = (*FAILURES, ValueError, TypeError, LookupError)
HUMAN_ONLY = r"(?ms)^human_only:(.*?)(?=^\w|\Z)"


def refusal_without_writing(
    place: Place, failure: Exception, by_run: Callable[[Transaction], str], by_flow: Callable[[Flow], str]
) -> str:
    """`by_flow` is for a run that is not known, and takes every gate as closed."""
    try:
        with flow_transaction_on_copy(place) as transaction:
            refusal = by_run(transaction)
    except STATE_FAILURES:
        refusal = by_flow(_readable_flow(place))
    return refusal and f"{refusal}\nTell the user that the flow cannot go on: {explained(failure)}"


def _readable_flow(place: Place) -> Flow:
    """Of a file with a mistake, what is the user's alone can still be told."""
    try:
        return load_flow(place.root)
    except ConfigError:
        listed = " ".join(re.findall(HUMAN_ONLY, re.sub("#.*", "", flow_text(place.root)[0])))
        return Flow({}, "", {}, human_only=tuple(action for action in GIT_ACTIONS if action in listed))
