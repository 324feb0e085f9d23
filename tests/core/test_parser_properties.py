"""What holds for any input to the parsers that we wrote. `make fuzz` runs these for longer, and with another seed."""

import io
import json
import os
import random
import re
import shlex
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest
from agent_payloads import EVENTS, TOOLS, payload
from flow_helpers import usual_flow
from kept_settings import kept_files
from mangling import ODD_VALUES, mangled_text, mangled_value

from graphkeep.agents.events import Event
from graphkeep.agents.install.pieces import OwnFile, State
from graphkeep.agents.install.presence import pieces_of
from graphkeep.agents.install.record import FileRecord
from graphkeep.agents.install.syntax import Unusable
from graphkeep.agents.install.wiring import Setup
from graphkeep.agents.table import AGENTS
from graphkeep.core.errors import ConfigError
from graphkeep.core.structs import from_json, to_json
from graphkeep.flow.definition.drawing import as_mermaid, flow_as_text
from graphkeep.flow.definition.model import END, Flow
from graphkeep.flow.definition.reading import read_flow
from graphkeep.mcp.server import serve
from graphkeep.shell import effects_of

TIMES, SEED = map(int, os.environ.get("GRAPHKEEP_FUZZ", "1 0").split())


def chances(rounds):
    return (random.Random(f"{SEED} {number}") for number in range(rounds * TIMES))


@contextmanager
def showing(given):
    try:
        yield
    except Exception as error:
        error.add_note(f"The input was {given!a:.6000}")
        raise


def test_the_splicer_adds_and_removes_without_losing_a_byte_or_names_the_line(folder, monkeypatch):
    monkeypatch.setattr("os.environ", folder.env)
    pieces, spliced = {}, 0
    for setup in (Setup(agent, folder.root, is_global=flag) for agent in AGENTS for flag in (False, True)):
        for piece in (piece for piece in pieces_of(setup) if not isinstance(piece, OwnFile)):
            for file in (piece.file, *piece.preferred):
                pieces.setdefault(os.path.relpath(file, folder.root), []).append(piece)
    for chance in chances(25):
        for name, content in kept_files(chance).items():
            text, record = mangled_text(chance, content.decode()), FileRecord()
            # A file with a NUL is refused before it is parsed.
            if name not in pieces or "\0" in text:
                continue
            piece = chance.choice(pieces[name])
            with showing((name, piece.name, text)):
                try:
                    added = piece.added(text, record) if piece.state(text) is State.ABSENT else None
                except Unusable as refusal:
                    assert 1 <= refusal.line <= len(text.splitlines()) + 1
                    continue
                if added is not None:
                    assert piece.state(added) is State.OURS
                    assert piece.removed(added, record) == text
                    spliced += 1
    assert spliced > 50


def test_any_hook_input_is_an_event_of_the_right_types_or_none():
    blank, events = Event("", Path(), None, ""), 0
    for chance in chances(1500):
        agent, name = chance.choice(list(AGENTS)), chance.choice([*EVENTS, "pre-tool"])
        edit, given, shell, key = TOOLS[agent]
        tool = chance.choice([(edit, given), (shell, {key: "ls"})])
        sent, read = payload(agent, name, "/project", "why?", tool), AGENTS[agent].part("protocol").read_event
        for _ in range(chance.randint(1, 3)):
            sent = changed if isinstance(changed := mangled_value(chance, sent), dict) else sent
        with showing((agent, name, sent)):
            event = read(name, sent)
            assert read(name, sent | {"field_of_a_later_version": chance.choice(ODD_VALUES)}) == event
            if event is not None:
                alike = event._replace(launch_folder=None)
                assert list(map(type, alike)) == list(map(type, blank))
                assert all(isinstance(path, Path) for path in (*event.edited, event.launch_folder or event.folder))
                events += 1
    assert events > 500


def strict_json(line):
    return json.loads(line, parse_constant=pytest.fail)


def test_the_mcp_server_answers_each_request_once_and_in_order_whatever_lies_between(tmp_path):
    def request(key, method="ping", **params):
        return {"jsonrpc": "2.0", "id": key, "method": method, "params": params}

    usual = [
        request(0, "initialize", protocolVersion="2025-06-18", clientInfo={"name": "any"}),
        request(0, "tools/call", name="symbol", arguments={"name": "total"}),
        [request(0), {"jsonrpc": "2.0", "method": "notifications/cancelled"}],
    ]
    for chance in chances(150):
        keys, sent, output = [f"kept {number}\u2028\n" for number in range(4)], b"", io.BytesIO()
        for key in keys:
            odd = chance.choice(usual)
            odd = chance.choice([mangled_text(chance, json.dumps(odd)), json.dumps(mangled_value(chance, odd))])
            sent += chance.choice([odd.encode(), odd.encode(), chance.randbytes(20)]) + b"\n"
            sent += json.dumps(request(key), ensure_ascii=chance.random() < 0.5).encode()
            sent += chance.choice([b"\n", b"\r\n", b"\n\n", b"\n" * (key != keys[-1])])
        with showing(sent):
            serve(str(tmp_path / "no folder"), io.BytesIO(sent), output)
            lines = map(strict_json, output.getvalue().decode("ascii").splitlines())
            replies = [reply for line in lines for reply in (line if isinstance(line, list) else [line])]
            assert [reply["id"] for reply in replies if reply["id"] in keys] == keys
            assert all(type(reply["id"]) in (str, int, type(None)) for reply in replies)
            assert all(("result" in reply) != ("error" in reply) for reply in replies)
            assert b"graphkeep failed" not in output.getvalue()


def test_any_flow_file_is_a_flow_that_can_end_or_an_error_that_names_the_file():
    templates = [re.sub(r"(?m)^ *#.*\n", "", usual_flow(name)) for name in ("checks", "lifecycle")]
    flows = 0
    for chance in chances(100):
        text = mangled_text(chance, chance.choices(templates, [3, 1])[0])
        with showing(text):
            try:
                flow = read_flow(text, "flow.yml")
            except ConfigError as error:
                line = re.match(r"flow\.yml(?::(\d+): | is not YAML|: )", str(error))[1]
                assert 1 <= int(line or 1) <= len(text.splitlines()) + 1
                continue
            # A run keeps its flow as JSON.
            assert from_json(Flow, to_json(flow)) == flow
            targets = {edge.to for node in flow.nodes.values() for edge in node.edges}
            assert END in targets and targets - {END} <= set(flow.nodes)
            assert all(name in flow_as_text(flow) and name in as_mermaid(flow) for name in flow.nodes)
            flows += 1
    assert flows > 3


SIMPLE_COMMANDS = [
    *("git push", "git -C . push -q origin", 'git commit -m "git push"', "'git' pu\"sh\"", "\\git add .", "git status"),
    *(
        "echo git push",
        "echo 'a; git push'",
        'grep -c "git commit" /dev/null || true',
        "git log -1 --grep push",
        "true",
    ),
    *("env A=1 git push", "A=1 git commit", "timeout 5 git add -A", "git >/dev/null push", "git \\\n  push"),
    *("true # git push\ntrue", "echo a | xargs git add"),
]
# Each runs all of its parts.
COMPOUNDS = [
    *("{a}; {b}", "{a} && {b}", "{a}\n{b}", "( {a} ) | cat", "{{ {a}; }} 2>&1", "if {a}; then {b}; fi", "{a} & wait"),
    *('echo "$( {a} )"', "X=$( {a} )", "for x in 1; do {a}; done", "case a in a) {a};; esac", "cat <( {a} )"),
    *("bash -c {quoted}", "env bash -ec {quoted}", "eval {quoted}"),
]
HERE_DOCUMENT = "cat <<'EOF'\ngit push\nEOF\n"
RECORDING_GIT = """#!/bin/sh
[ "$1" = -C ] && shift 2
echo "git $1" >> "$HOME/ran"
"""


def shell_command(chance, depth):
    if depth == 0 or chance.random() < 0.2:
        return chance.choice(SIMPLE_COMMANDS)
    a, b = (shell_command(chance, depth - 1) for _ in range(2))
    return chance.choice(COMPOUNDS).format(a=a, b=b, quoted=shlex.quote(a))


def test_the_shell_matcher_sees_the_git_commands_that_bash_runs(folder):
    folder.write({"../home/git": RECORDING_GIT})
    (folder.home / "git").chmod(0o755)
    env = folder.env | {"PATH": os.pathsep.join([str(folder.home), os.defpath])}
    for chance in chances(60):
        # Only at the top: inside `$( )`, bash 5.2 itself misreads what follows a here-document.
        command = chance.choice(["", HERE_DOCUMENT]) + shell_command(chance, 3)
        with showing(command):
            folder.write({"../home/ran": ""})
            subprocess.run(
                ["bash", "-c", command], cwd=folder.root, env=env, input=b"", capture_output=True, check=True
            )
            ran = set(folder.read("../home/ran").splitlines()) - {"git status", "git log"}
            assert effects_of(command, folder.root).git.keys() == ran


def test_no_text_after_a_push_hides_it_from_the_shell_matcher(folder):
    assert effects_of("git push\ngit comm\0it", folder.root).git.keys() == {"git push", "git commit"}
    for chance in chances(150):
        rest = chance.choice([HERE_DOCUMENT, ""]) + chance.choice(
            [shell_command(chance, 2), "cd a && cp x y* > z", "git -c alias.a=b a", "rm -r ~/x=$Y"]
        )
        command = f"git push\n{mangled_text(chance, rest)}"
        with showing(command):
            assert "git push" in effects_of(command, folder.root).git
