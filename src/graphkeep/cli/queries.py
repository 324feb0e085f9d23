"""The commands that answer from the graph. Each loads only its own wording."""

from argparse import Namespace

from graphkeep.cli.answering import argument_text, note_limits, opened, print_answer, text_extent
from graphkeep.cli.console import print_note, print_text
from graphkeep.core.files import read_stdin


def ask(options: Namespace) -> None:
    from_stdin = options.question == ["-"]
    question = read_stdin().decode(errors="replace") if from_stdin else argument_text(" ".join(options.question))
    with opened(options) as repository:
        result = (
            repository.ask(question, limit=options.limit, budget=0)
            if options.format == "json"
            else repository.explore(question, limit=options.limit, budget=options.budget)
        )
    print_answer(options, result, lambda found: found.text)


def show(options: Namespace) -> None:
    from graphkeep.render.show import show_text

    with opened(options) as repository:
        result = repository.show(argument_text(options.symbol), namesakes=text_extent(options)[1])
    print_answer(options, result, show_text)


def callers(options: Namespace) -> None:
    from graphkeep.render.calls import callers_text

    limit, namesakes = text_extent(options)
    with opened(options) as repository:
        result = repository.callers(argument_text(options.symbol), limit=limit, namesakes=namesakes)
    print_answer(options, result, callers_text)


def callees(options: Namespace) -> None:
    from graphkeep.render.calls import callees_text

    limit, namesakes = text_extent(options)
    with opened(options) as repository:
        result = repository.callees(argument_text(options.symbol), limit=limit, namesakes=namesakes)
    print_answer(options, result, callees_text)


def path(options: Namespace) -> None:
    from graphkeep.render.path import path_text

    with opened(options) as repository:
        result = repository.path(argument_text(options.start), argument_text(options.end))
    print_answer(options, result, path_text)


def impact(options: Namespace) -> None:
    from graphkeep.render.impact import command_notes, impact_markdown, impact_text

    limit, namesakes = text_extent(options)
    symbol, wants_commands = options.symbol and argument_text(options.symbol), options.format == "tests"
    with opened(options) as repository:
        result = repository.impact(
            symbol,
            diff=options.diff,
            across=options.across,
            engine=options.engine,
            limit=limit,
            namesakes=namesakes,
            commands=wants_commands,
        )
    if not wants_commands:
        print_answer(options, result, impact_markdown if options.format == "markdown" else impact_text)
        return
    for command in result.commands:
        print_text(command)
    for note in command_notes(result):
        print_note(note)
    note_limits(result)


def map(options: Namespace) -> None:
    with opened(options) as repository:
        result = repository.map(argument_text(options.folder or ""), budget=options.budget)
    print_answer(options, result, lambda found: found.text)


def grep(options: Namespace) -> None:
    from graphkeep.render.grep import grep_text

    pattern, paths = argument_text(options.pattern), [argument_text(path) for path in options.paths]
    with opened(options) as repository:
        result = repository.grep(
            pattern, paths=paths, fixed=options.fixed, ignore_case=options.ignore_case, limit=options.limit
        )
    print_answer(options, result, grep_text)


def routes(options: Namespace) -> None:
    from graphkeep.render.routes import routes_text

    with opened(options) as repository:
        result = repository.routes(argument_text(" ".join(options.filter)))
    print_answer(options, result, routes_text)
