"""`build`."""

import time
from argparse import Namespace

from graphkeep.agents.cards import keep_cards
from graphkeep.cli.console import print_json, print_text, progress_line, root_of
from graphkeep.core.errors import GraphkeepError
from graphkeep.index import refresh
from graphkeep.render.build import update_line
from graphkeep.workspace.workspace import open_workspace

DEEP_OPTIONS = ("provider", "model", "endpoint", "model_command", "max_tokens", "jobs", "rewrite")


def build(options: Namespace) -> None:
    if options.deep:
        from graphkeep.cli.deep import build_deep

        build_deep(options)
        return
    if any(getattr(options, name) for name in DEEP_OPTIONS):
        raise GraphkeepError("The options for a model are for `build --deep`. Nothing was sent.")
    started = time.monotonic()
    workspace = open_workspace(root_of(options))
    with progress_line() as progress:
        done = refresh.build(workspace, progress, rebuild=options.rebuild)
    assert done is not None
    data, lines = done._asdict(), [update_line(done, time.monotonic() - started)]
    if options.lsp:
        from graphkeep.cli.servers import ask_servers

        served, said = ask_servers(workspace)
        data, lines = data | served, lines + said
    keep_cards(workspace)
    if options.format == "json":
        print_json(data)
    else:
        print_text("\n".join(lines))
