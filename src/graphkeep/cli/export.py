"""`export`."""

import sys
from argparse import Namespace

from graphkeep.api.export import export_cards, mermaid_result
from graphkeep.cli.answering import accessed, opened, print_answer
from graphkeep.cli.console import print_note, print_text, write_out
from graphkeep.core.errors import GraphkeepError
from graphkeep.core.files import real_path
from graphkeep.render.limits import stale_note
from graphkeep.results.export import ExportResult


def export(options: Namespace) -> None:
    if options.out is not None and options.format not in ("cards", "html"):
        raise GraphkeepError("--out is for --format cards and html. The other formats go to stdout.")
    if options.source and options.format != "html":
        raise GraphkeepError("--source is for --format html.")
    if options.format == "html":
        _export_page(options)
    elif options.format in ("json", "graphml"):
        with opened(options) as repository:
            whole = repository.export()
        print_answer(options, whole, _graphml)
    else:
        folder = real_path(options.out) if options.out else None
        with accessed(options) as access:
            result = export_cards(access, folder) if options.format == "cards" else mermaid_result(access)
        print_answer(options, result, lambda found: found.text)


def _graphml(whole: ExportResult) -> str:
    from graphkeep.render.diagrams import graphml

    return graphml(whole)


def _export_page(options: Namespace) -> None:
    from graphkeep.web.offline import offline_page

    if options.out is None and sys.stdout.isatty():
        raise GraphkeepError("Name the file to write, as in: graphkeep export --format html --out graph.html")
    with accessed(options) as access:
        page = offline_page(access, with_source=options.source)
    content = page.text.encode(errors="replace")
    if options.out is None:
        sys.stdout.buffer.write(content)
    else:
        write_out(access.root, options.out, content)
        held = "with" if options.source else "without"
        print_text(f"Wrote {options.out}: {len(content) / 1e6:.1f} MB, {held} source.")
    if page.stale:
        print_note(stale_note(page.stale))
