"""Rounds of questions beside `watch`, in a thread, so that a slow server delays no refresh."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from graphkeep.core.errors import explained
from graphkeep.lsp.client import StoppedError
from graphkeep.lsp.questioner import Questioner, Tally
from graphkeep.store.database import FAILURES


@contextmanager
def questioning(
    root: Path, store: Path, tell: Callable[[str], None], worded: Callable[[Tally], str]
) -> Iterator[Callable[[], None]]:
    """Yields a function that asks for a round, and returns at once."""
    questioner, wanted = Questioner(root, store), threading.Event()
    problems: dict[str, str] = {}

    def work() -> None:
        with suppress(StoppedError):
            while wanted.wait():
                wanted.clear()
                if questioner.stop.is_set():
                    return
                try:
                    for tally in questioner.run():
                        if not tally.problem or tally.problem != problems.get(tally.name):
                            tell(worded(tally))
                        problems[tally.name] = tally.problem
                except FAILURES as error:
                    tell(f"Cannot ask the language servers: {explained(error)}")

    thread = threading.Thread(target=work, daemon=True)
    thread.start()
    try:
        yield wanted.set
    finally:
        questioner.stop.set()
        wanted.set()
        thread.join()
