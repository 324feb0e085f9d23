"""`flow check` and `flow show`, and what an agent's files say of a flow."""

import json
import re
from pathlib import Path

import pytest
from flow_helpers import FLOW, usual_flow

from graphkeep.core.errors import ConfigError
from graphkeep.flow.definition.guide import diagram
from graphkeep.flow.run.transaction import load_flow

END = "{step: x, next: end}"


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ([f"a: {END}", f"b: {END}"], ":3: 'b' is unreachable"),
        (["a: {step: x, next: [end, b]}", f"b: {END}"], ":2: the edge to 'b' is unreachable"),
        (["a: {step: x}"], ":2: 'a' is a dead end"),
        (["a: {step: x, next: {to: end, if: {files_under: 2}}}"], ":2: 'a' is a dead end"),
        (["a: {step: x, next: b}", "b: {human: x, next: a}"], ":3: 'b' is a dead end: no way leads"),
        (["a: {step: x, next: b}", "b: {command: x, next: [end, {on: failed, to: a}]}"], ":3: unbounded cycle"),
        (["a: {step: x, next: tset}", f"test: {END}"], ":2: no node 'tset'. Did you mean 'test'?"),
        (["a: {step: x, nxet: end}"], ":2: no setting 'nxet'. Did you mean 'next'?"),
        (["a: {step: x, next: end, skip_if: {state: key}}"], ":2: no state 'key'. Declare it"),
        (["a: {step: x, next: end, skip_if: {passed: b}}"], ":2: no node 'b'"),
        (["a: {step: x, next: end, skip_if: '__import__(1)'}"], ":2: expected `key: value`"),
        (["a: {step: x, next: end, skip_if: &c {not: *c}}"], ": a value contains itself"),
        (["a: {human: x, next: end, skip_if: {files_under: 2}}"], ":2: a human gate cannot be skipped"),
        (["a: {human: x, next: [end, {on: failed, to: a}]}"], ":2: no outcome of a human node called 'failed'"),
        (["a: {parallel: [b], next: end}", "b: {human: x}"], ":3: 'b' is a branch of a fan-out, so it must be"),
        (["a: {command: x, step: y, next: end}"], ":2: a node has exactly one of"),
        (["a: {command: x, timeout: 9999, next: end}"], ":2: expected a number from 1 to 3000"),
        ([f"a: {END}", f"a: {END}"], ":3: 'a' is set twice"),
        ([f"end: {END}"], ":2: 'end' has a meaning of its own"),
        ([f"a: {END}\nversion: 2\nnew: 1"], ":3: this flow is for a newer graphkeep"),
    ],
)
def test_check_names_the_line(team, lines, expected):
    team.repo.write({FLOW: "\n  ".join(["nodes:", *lines])})
    assert FLOW + expected in team.cli("flow", "check")


def test_a_file_saved_on_windows_is_the_same_flow(team):
    text = usual_flow("lifecycle")
    clean = load_flow(team.repo.write({FLOW: text}).root)
    assert load_flow(team.repo.write({FLOW: b"\xef\xbb\xbf" + text.replace("\n", "\r\n").encode()}).root) == clean


def test_a_broken_file_is_told_to_the_user(team):
    team.repo.write({FLOW: "nodes: ["})
    assert f"{FLOW}:1" in team.hook("prompt", prompt="hello").notice


def test_the_last_good_flow_holds_while_the_file_has_a_mistake(team):
    team.use("lifecycle").repo.write({FLOW: "nodes: ["})
    assert f"as it was before, until this is mended: {FLOW}:1" in team.hook("prompt", prompt="go on").notice
    assert f"{FLOW}:1" in team.cli("flow", "status")
    assert "the user's here" in team.bash("git push").deny
    assert "until approve-change" in team.write("a.txt").deny


def test_human_only_holds_in_a_file_that_was_never_sound(team):
    team.repo.write({FLOW: "human_only:\n  - git push\n  # - git add\nnodes: ["})
    assert f"{FLOW}:4" in team.bash("git push").deny
    with pytest.raises(ConfigError):
        team.bash("git add .")


def test_show_draws_every_edge(team):
    team.repo.write({FLOW: usual_flow("checks")})
    assert team.cli("flow", "show").startswith(
        "work -> checks(lint & tests) -> end\n"
        "checks -(failed or broken, max 5)-> work\n"
        "checks -(failed or broken)-> end\n"
    )
    assert 'n1_join -->|"failed or broken, max 5"| n0' in team.cli("flow", "show", "--format", "mermaid")
    assert len(json.loads(team.cli("flow", "show", "--format", "json"))["edges"]) == 4


def test_the_diagram_is_small_and_a_plain_row_of_steps_has_none(team):
    def drawn(text):
        return diagram(load_flow(team.repo.write({FLOW: text}).root), is_personal=True)

    def row(kind):
        return "nodes:\n" + "".join(f" n{n}: {{{kind}: x, next: n{n + 1}}}\n" for n in range(200)) + f" n200: {END}"

    lifecycle = drawn(usual_flow("lifecycle"))
    assert "[approve-plan] -> ticket?" in lifecycle
    assert "has the rest" not in lifecycle
    assert max(len(lifecycle), len(drawn(row("human")))) <= 1500
    assert drawn(row("step")) == ""


def test_the_manuals_examples_are_real(team):
    docs = Path(__file__).parents[2] / "docs"
    team.repo.write({FLOW: re.search(r"```yaml\n(.*?)```", (docs / "flow-file.md").read_text("utf-8"), re.DOTALL)[1]})
    assert "is sound" in team.cli("flow", "check")
    team.repo.write({FLOW: usual_flow("lifecycle")})
    drawn = re.search(r"```text\n(.*?)```", (docs / "flow.md").read_text("utf-8"), re.DOTALL)[1]
    assert drawn.split() == team.cli("flow", "show").partition("\n")[0].split()
