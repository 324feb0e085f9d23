"""The commands about debt."""

import os
import shlex
from argparse import Namespace
from pathlib import Path

from graphkeep.cli.answering import accessed, argument_text, note_limits, opened, print_result
from graphkeep.cli.console import print_note, print_text
from graphkeep.core.errors import ConfigError, FindingsError, GraphkeepError
from graphkeep.core.files import read_stdin
from graphkeep.core.text import count
from graphkeep.render.debt.findings import as_github, check_text, findings_text
from graphkeep.results.debt import CheckResult


def check(options: Namespace) -> None:
    with opened(options) as repository:
        result = repository.check(
            since=options.since,
            staged=options.staged,
            fail_on=options.fail_on,
            engine=options.engine,
            persist=options.persist,
        )
    _print_check(options, result)
    if result.mistakes:
        raise ConfigError("\n  ".join(["These settings check nothing, so the check cannot pass:", *result.mistakes]))
    note_limits(result)
    for note in result.notes:
        print_note(note)
    if result.failing:
        raise FindingsError(f"{count(len(result.failing), 'finding')} at or above {options.fail_on}.")


def _print_check(options: Namespace, result: CheckResult) -> None:
    # Whoever is failed must be told by what.
    is_whole = options.all or bool(result.failing)
    if options.format == "json":
        print_result(options, result, check_text)
    elif options.format == "sarif":
        from graphkeep.render.debt.sarif import as_sarif

        print(as_sarif(result))
    elif text := as_github(result) if options.format == "github" else check_text(result, is_whole=is_whole):
        print_text(text)


def gate(options: Namespace) -> None:
    from graphkeep.api.sessions import begin_session, calling_session, gate_result

    with accessed(options) as access:
        name, files = options.session or calling_session(), _gate_files(access.root)
        try:
            if name and not files and os.environ.get("CLAUDE_SESSION_SOURCE"):
                begin_session(access, name)
                return
            result = gate_result(access, name, files)
        except GraphkeepError as error:
            if isinstance(error, ConfigError) and "CLAUDE_GATE_FILES" not in os.environ:
                raise
            # Any other exit status would block the agent on something that is not its debt.
            assert access.notify
            access.notify(f"graphkeep: cannot judge, so the gate passes. {error}")
            return
    print_result(options, result, findings_text)
    if result.findings:
        raise FindingsError("Fix this new debt, or mark it with a comment: graphkeep:ignore RULE reason")


def _gate_files(root: Path) -> list[str]:
    """claude-hook-gate names the edited files, quoted as for a shell, from the folder that the agent started in."""
    try:
        names = shlex.split(os.environ.get("CLAUDE_GATE_FILES", ""))
    except ValueError as error:
        raise GraphkeepError(f"CLAUDE_GATE_FILES is not a list of shell-quoted paths: {error}.") from None
    base = Path(os.environ.get("CLAUDE_PROJECT_DIR") or root).resolve()
    return [str(base / name) for name in names]


def history(options: Namespace) -> None:
    from graphkeep.render.debt.history import history_text

    with opened(options) as repository:
        result = repository.history(limit=options.limit)
    print_result(options, result, history_text)


def cypher(options: Namespace) -> None:
    from graphkeep.render.debt.rows import cypher_text

    with opened(options) as repository:
        result = repository.cypher(
            read_stdin().decode("utf-8-sig", "replace") if options.query == "-" else argument_text(options.query),
            limit=options.limit,
            timeout=options.timeout,
            engine=options.engine,
            persist=options.persist,
            across=options.across,
        )
    print_result(options, result, cypher_text)
