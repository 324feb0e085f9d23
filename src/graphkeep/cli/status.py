"""`status`."""

from argparse import Namespace
from pathlib import Path

from graphkeep.agents.interrupted import kept_note
from graphkeep.api.access import Access
from graphkeep.api.status import last_sent_result, status_result, wiring_status
from graphkeep.cli.answering import print_result
from graphkeep.cli.console import print_note, print_text, progress_line, root_of
from graphkeep.core.errors import GraphkeepError
from graphkeep.render.status import last_sent_text, status_text, wiring_text
from graphkeep.workspace.workspace import find_store


def status(options: Namespace) -> None:
    access = Access(root_of(options), Path.cwd())
    if note := kept_note(find_store(access.root)):
        print_note(note)
    if options.last:
        print_result(options, last_sent_result(access), last_sent_text)
        return
    try:
        with progress_line() as progress:
            result = status_result(access._replace(progress=progress))
    except GraphkeepError:
        # Without a graph, the wiring is still worth seeing.
        if options.format == "text":
            print_text(wiring_text(wiring_status(access)))
        raise
    print_result(options, result, status_text)
