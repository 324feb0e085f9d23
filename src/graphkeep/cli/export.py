"""`export`."""

from argparse import Namespace

from graphkeep.cli.answering import print_answer
from graphkeep.know import export as exporting


def export(options: Namespace) -> None:
    print_answer(options, exporting.export)
