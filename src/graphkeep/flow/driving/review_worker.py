"""The worker that calls the external reviewer, and may outlast the hook that started it."""

from pathlib import Path

from graphkeep.core.config.model import FLOW_SECONDS
from graphkeep.core.processes.serving import serve_and_clean_up
from graphkeep.flow.driving.reviewer import hear_reviewer
from graphkeep.flow.run.transaction import Place


def review(root: str, ticket: str, request: str) -> None:
    hear_reviewer(Place(Path(root)), ticket, request, FLOW_SECONDS)


if __name__ == "__main__":
    serve_and_clean_up(review)
