"""The steps of a script for `sh` or its kin."""

import re
import shlex
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING

from graphkeep.shell.model import Background, Command, Input, Redirect, ScriptStep, Subshell, program_name

if TYPE_CHECKING:
    from tree_sitter import Node, Parser

SHELLS = frozenset("sh bash zsh dash ksh fish eval su ssh script watch tmux".split())
BRANCHES = ("if_statement", "case_statement", "while_statement", "for_statement", "function_definition")


@cache
def _parser() -> "Parser":
    # The hook for an edit has no command to read, and must not pay for these.
    import tree_sitter_bash
    from tree_sitter import Language, Parser

    return Parser(Language(tree_sitter_bash.language()))


def is_valid_posix(text: str) -> bool:
    return not _parser().parse(text.encode(errors="replace")).root_node.has_error


def posix_steps(text: str) -> Iterator[ScriptStep]:
    # The grammar joins a line such as `\git push` to the command above it.
    text = re.sub(r"(?m)^\\(?=\w)", "", text)
    nodes = list(_nodes(_parser().parse(text.encode(errors="replace")).root_node))
    reads_stdin = False
    for step in _steps(nodes):
        yield step
        reads_stdin |= isinstance(step, Command) and _runs_its_stdin(step.words)
    if reads_stdin:
        yield from _inputs(nodes)


def _steps(nodes: list["Node"]) -> Iterator[ScriptStep]:
    branch_end = 0
    subshell_ends: list[int] = []
    for node in nodes:
        while subshell_ends and node.start_byte >= subshell_ends[-1]:
            subshell_ends.pop()
            yield Subshell.END
        if _branches(node):
            branch_end = max(branch_end, node.end_byte)
        if node.type in ("subshell", "command_substitution"):
            subshell_ends.append(node.end_byte)
            yield Subshell.BEGIN
        elif node.type == "command" and (words := _words(node)):
            yield Command(words, node.start_byte < branch_end, _is_piped(node))
        elif node.type == "&" and _ends_a_command(node):
            yield Background()
        elif node.type == "file_redirect":
            yield from _redirects(node)
    yield from (Subshell.END for _ in subshell_ends)


def _is_piped(command: "Node") -> bool:
    while (
        command.prev_sibling is None and command.parent and command.parent.type in ("redirected_statement", "pipeline")
    ):
        command = command.parent
    return command.prev_sibling is not None and command.prev_sibling.type in ("|", "|&")


def _runs_its_stdin(words: list[str]) -> bool:
    is_shell = program_name(words[0]) in (*SHELLS, "pwsh", "powershell", "cmd")
    return is_shell and all(re.match("-(?!-v|V)", word) for word in words[1:])


def _inputs(nodes: list["Node"]) -> Iterator[Input]:
    for node in nodes:
        if node.type == "heredoc_body":
            yield Input((node.text or b"").decode())
        elif node.type in ("string", "raw_string"):
            yield Input(_word(node))


def _ends_a_command(ampersand: "Node") -> bool:
    parent = ampersand.parent
    return ampersand.prev_sibling is not None and parent is not None and parent.type != "binary_expression"


def _redirects(node: "Node") -> list[Redirect]:
    if not any(">" in child.type for child in node.children):
        return []
    targets = node.children_by_field_name("destination")[:1]
    return [Redirect(_word(target)) for target in targets if target.type != "number"]


def _branches(node: "Node") -> bool:
    if node.type != "list":
        return node.type in BRANCHES
    is_fallback = node.children[1].type == "||" and node.children[-1].text not in (b"true", b"exit 1")
    return is_fallback or node.children[0].type == "test_command"


def _word(node: "Node") -> str:
    text = (node.text or b"").decode(errors="replace")
    try:
        return " ".join(shlex.split(text))
    except ValueError:
        return text


def _nodes(top: "Node") -> Iterator["Node"]:
    waiting = [top]
    while waiting:
        yield (node := waiting.pop())
        waiting += reversed(node.children)


def _words(command: "Node") -> list[str]:
    parts = [*command.children_by_field_name("name"), *command.children_by_field_name("argument")]
    # The grammar takes words after a redirection for more of its targets, and gives it to all of `a && b`.
    around = command.parent
    while around and around.type in ("list", "pipeline", "negated_command") and around.end_byte == command.end_byte:
        around = around.parent
    if around and around.type == "redirected_statement":
        redirects = around.children_by_field_name("redirect")
        parts += [part for redirect in redirects for part in redirect.children_by_field_name("destination")[1:]]
    return list(map(_word, parts))
