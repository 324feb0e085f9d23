"""Calling a review's external reviewer. It starts with the round, so it works while the agent reviews."""

from contextlib import AbstractContextManager

from graphkeep.core.errors import GraphkeepError
from graphkeep.core.processes.workers import start_detached
from graphkeep.flow.definition.model import CHANGES, REVIEW
from graphkeep.flow.driving.jobs import variables
from graphkeep.flow.run import review
from graphkeep.flow.run.review import REVIEWER, Review
from graphkeep.flow.run.transaction import Place, Transaction, flow_transaction
from graphkeep.flow.work.processes import run_limited, shell_words
from graphkeep.flow.work.trust import is_trusted
from graphkeep.store.database import writer_lock
from graphkeep.store.texts import without_secrets
from graphkeep.workspace.workspace import create_store, find_store

# For the work around the command of whoever holds a lock.
SLACK_SECONDS = 15
REVIEW_WORKER = "graphkeep.flow.driving.review_worker"


def held(place: Place, name: str, seconds: float) -> AbstractContextManager[bool]:
    store = find_store(place.root)
    create_store(store)
    return writer_lock(store, seconds, name)


def _awaited(transaction: Transaction, ticket: str | None = None) -> Review | None:
    engine = transaction.engine
    if engine is None or engine.node.kind != REVIEW or not is_trusted(transaction.root, transaction.flow):
        return None
    found = Review(engine)
    return found if found.awaits_reviewer and ticket in (None, found.ticket) else None


def request_of(transaction: Transaction) -> str:
    engine, is_denied = transaction.running(), transaction.place.is_denied
    paths = [path for path in transaction.changes.paths if engine.node.subject == CHANGES and not is_denied(path)]
    task, plan = (without_secrets(text) for text in (engine.run.task, engine.run.plan))
    parts = {"Task": task, "Plan": plan, "Changes": "\n".join(map(transaction.changes.patch, paths))}
    return review.request(engine.node.subject, engine.node.text, parts)


def start_reviewer(transaction: Transaction) -> None:
    if (found := _awaited(transaction)) and found.claim_start():
        start_detached(REVIEW_WORKER, transaction.root, found.ticket, request_of(transaction))


def hear_reviewer(place: Place, ticket: str, request: str, patience: float) -> None:
    """Whoever gets the lock first makes the call, so a background process that was killed costs only time."""
    with held(place, "review-lock", patience) as is_free:
        with flow_transaction(place) as transaction:
            if not is_free or not _awaited(transaction, ticket):
                return
            node, environment = transaction.running().node, variables(transaction) | {"GRAPHKEEP_OFF": "1"}
        ended = run_limited(
            shell_words(node.command), place.root, node.timeout, environment, request.encode(errors="replace")
        )
        items, failure = [], f"`{node.command}` {ended.how}. {without_secrets(ended.output)[-300:]}".strip()
        if ended.status == 0:
            try:
                items, failure = review.items_in(ended.output), ""
            except GraphkeepError as error:
                failure = str(error)
        with flow_transaction(place) as transaction:
            if found := _awaited(transaction, ticket):
                engine = transaction.running()
                found.hear(REVIEWER, items, failure)
                engine.settle()
