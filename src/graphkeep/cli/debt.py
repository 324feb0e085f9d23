"""The commands about debt."""

import os
import shlex
from argparse import Namespace
from collections.abc import Callable
from pathlib import Path

from graphkeep.agents.denied import denial, lazy_denial
from graphkeep.agents.table import calling_agents
from graphkeep.cli.answering import argument_text, note_gaps
from graphkeep.cli.console import print_json, print_note, print_text, progress_line, root_of
from graphkeep.cli.engine import chosen_server
from graphkeep.core.errors import ConfigError, FindingsError, GraphkeepError
from graphkeep.core.files import path_from, prefix_from, read_stdin, real_path
from graphkeep.core.model import Finding
from graphkeep.core.text import count
from graphkeep.debt import report
from graphkeep.debt.check import answer_query
from graphkeep.debt.gate import sessions
from graphkeep.debt.gate.advice import careful
from graphkeep.debt.review import Assessment, review
from graphkeep.index import refresh
from graphkeep.workspace.git import top_folder
from graphkeep.workspace.workspace import open_workspace

# From claude-hook-gate, and from the shell of Claude Code or Codex.
SESSION_VARIABLES = ("CLAUDE_SESSION_ID", "CLAUDE_CODE_SESSION_ID", "CODEX_THREAD_ID")


def _denial(root: Path) -> Callable[[str], bool] | None:
    return denial(root, Path.cwd(), calling_agents())


def _print_findings(found: list[Finding], form: str) -> None:
    if form == "json":
        print_json(report.as_json(found))
    else:
        print_text(report.as_text(found))


def _print_review(root: Path, result: Assessment, form: str) -> None:
    """With a mistake in the settings, no text says that there are no findings."""
    found, prefix = result.findings, prefix_from(top_folder(root), root)
    if form == "json":
        extras = {"notes": result.notes, "mistakes": result.mistakes}
        print_json(report.as_json(found) | {key: lines for key, lines in extras.items() if lines})
    elif form == "sarif":
        from graphkeep.debt.sarif import as_sarif

        print_json(as_sarif(found, result.rules, prefix))
    elif found or not result.mistakes:
        print_text(report.as_github(found, prefix) if form == "github" else report.as_text(found))


def check(options: Namespace) -> None:
    root = root_of(options)
    workspace, is_denied = open_workspace(root), _denial(root)
    # Under pre-commit, what is new since HEAD is what is being committed.
    staged = options.staged or (options.since == "HEAD" and os.environ.get("PRE_COMMIT") == "1")
    with chosen_server(options, workspace) as server, progress_line() as progress:
        result = review(workspace, options.since, is_denied, progress, server, staged=staged)
    if calling_agents():
        result = result._replace(findings=careful(result.findings, root))
    _print_review(root, result, options.format)
    if result.mistakes:
        raise ConfigError("\n  ".join(["These settings check nothing, so the check cannot pass:", *result.mistakes]))
    broken = refresh.query(workspace, lambda graph: graph.broken_manifests())
    note_gaps(workspace, [place for place in broken if not (is_denied and is_denied(place.rpartition(":")[0]))])
    for note in result.notes:
        print_note(note)
    if failing := report.at_least(result.findings, options.fail_on):
        raise FindingsError(f"{count(len(failing), 'finding')} at or above {options.fail_on}.")


def gate(options: Namespace) -> None:
    root, name = root_of(options), options.session or next(filter(None, map(os.environ.get, SESSION_VARIABLES)), "")
    files, is_denied = _gate_files(root), lazy_denial(root, Path.cwd())
    try:
        workspace = open_workspace(root)
        if name and not files and os.environ.get("CLAUDE_SESSION_SOURCE"):
            sessions.start_session(workspace, name, is_denied)
            return
        with progress_line() as progress:
            found = report.visible(sessions.gate_findings(workspace, name, files, is_denied, progress), _denial(root))
    except GraphkeepError as error:
        if isinstance(error, ConfigError) and "CLAUDE_GATE_FILES" not in os.environ:
            raise
        # Any other exit status would block the agent on something that is not its debt.
        print_note(f"graphkeep: cannot judge, so the gate passes. {error}")
        return
    _print_findings(found, options.format)
    if found:
        raise FindingsError("Fix this new debt, or mark it with a comment: graphkeep:ignore RULE reason")


def _gate_files(root: Path) -> list[str]:
    """claude-hook-gate names the edited files, quoted as for a shell, from the folder that the agent started in."""
    try:
        names = shlex.split(os.environ.get("CLAUDE_GATE_FILES", ""))
    except ValueError as error:
        raise GraphkeepError(f"CLAUDE_GATE_FILES is not a list of shell-quoted paths: {error}.") from None
    base = Path(os.environ.get("CLAUDE_PROJECT_DIR") or root).resolve()
    return [Path(path_from(root, real_path(base / name))).as_posix() for name in names]


def history(options: Namespace) -> None:
    with progress_line() as progress:
        found = sessions.history(open_workspace(root_of(options)), options.limit, _denial, progress)
    if options.format == "json":
        print_json({"sessions": found})
    else:
        print_text(report.history_text(found))


def cypher(options: Namespace) -> None:
    root, from_stdin = root_of(options), options.query == "-"
    text = read_stdin().decode("utf-8-sig", "replace") if from_stdin else argument_text(options.query)
    workspace, limits = open_workspace(root), (options.limit, options.timeout)
    with chosen_server(options, workspace) as server, progress_line() as progress:
        result = answer_query(workspace, text, *limits, _denial(root), progress, server, across=options.across)
    if options.format == "json":
        print_json({"columns": result.columns, "rows": result.rows, "truncated": result.is_cut})
    else:
        print_text(report.result_text(result))
