"""The commands about debt."""

import json
import os
import sys
from argparse import Namespace
from collections.abc import Callable
from pathlib import Path

from graphkeep.agents.denied import denial
from graphkeep.agents.table import calling_agents
from graphkeep.cli.answering import argument_text
from graphkeep.cli.console import print_json, print_text, progress_line, root_of
from graphkeep.debt import report
from graphkeep.debt.check import answer_query, branch_point, findings, findings_since
from graphkeep.errors import FindingsError
from graphkeep.know.text import count
from graphkeep.model import Finding
from graphkeep.workspace.git import git
from graphkeep.workspace.workspace import open_workspace


def _denial(root: Path) -> Callable[[str], bool] | None:
    return denial(root, Path.cwd(), calling_agents())


def _print_findings(root: Path, found: list[Finding], form: str) -> None:
    if form == "json":
        print_json(report.as_json(found))
    elif form == "text":
        print_text(report.as_text(found))
    else:
        prefix = os.fsdecode(git(root, "rev-parse", "--show-prefix") or b"").rstrip("\n")
        print_text(report.as_github(found, prefix) if form == "github" else json.dumps(report.as_sarif(found, prefix)))


def check(options: Namespace) -> None:
    root = root_of(options)
    workspace = open_workspace(root)
    with progress_line() as progress:
        if options.since is None:
            found = findings(workspace, progress)
        else:
            found = findings_since(workspace, branch_point(root, options.since), progress)
    _print_findings(root, report.visible(found, _denial(root)), options.format)
    if failing := report.at_least(found, options.fail_on):
        raise FindingsError(f"{count(len(failing), 'finding')} at or above {options.fail_on}.")


def cypher(options: Namespace) -> None:
    root, from_stdin = root_of(options), options.query == "-"
    text = sys.stdin.buffer.read().decode("utf-8-sig", "replace") if from_stdin else argument_text(options.query)
    with progress_line() as progress:
        result = answer_query(open_workspace(root), text, options.limit, options.timeout, _denial(root), progress)
    if options.format == "json":
        print_json({"columns": result.columns, "rows": result.rows, "truncated": result.is_cut})
    else:
        print_text(report.result_text(result))
