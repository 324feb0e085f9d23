"""The limits are those of docs/limits.md, and what lies past one is refused under a cap on memory and time."""

import json
import re
import shutil
from pathlib import Path

import pytest
from front_ends import CALLER, GATED_FLOW, hook, tool_calls

from graphkeep.core.config.model import MAX_SETTINGS_BYTES
from graphkeep.core.config.yaml_reader import MAX_DEPTH, MAX_VALUES
from graphkeep.core.files import MAX_INPUT_BYTES
from graphkeep.cypher.guard import MAX_QUERY_CHARS
from graphkeep.mcp.server import MAX_MESSAGE_BYTES
from graphkeep.query.lookup import MAX_NAME_CHARS
from graphkeep.query.search.question import MAX_QUESTION_CHARS
from graphkeep.shell import MAX_COMMAND_CHARS
from graphkeep.shell.reader import MAX_SUBSHELLS
from graphkeep.store.records import MAX_PARSE_SECONDS
from graphkeep.worktree.sources import MAX_FILE_BYTES

NESTING = 1000
STATED = {
    "A source file": f"{MAX_FILE_BYTES / 1e6:g} MB",
    "Nesting in it": f"at least {NESTING:,} levels",
    "Parsing it": f"{MAX_PARSE_SECONDS} s",
    "A prompt or question": f"{MAX_QUESTION_CHARS:,} characters",
    "Input on stdin": f"{MAX_INPUT_BYTES / 1e6:g} MB",
    "An MCP request": f"{MAX_MESSAGE_BYTES / 1e6:g} MB",
    "A symbol's name": f"{MAX_NAME_CHARS:,} characters",
    "A Cypher query or rule": f"{MAX_QUERY_CHARS:,} characters",
    "A config, flow or rule file": f"{MAX_SETTINGS_BYTES / 1e3:g} kB",
    "The YAML in it": f"{MAX_DEPTH} levels, {MAX_VALUES:,} values",
    "A shell command under a flow": f"{MAX_COMMAND_CHARS:,} characters, {MAX_SUBSHELLS} nested subshells",
}


@pytest.fixture
def capped(shop):
    """Each process gets 1 GB, and 10 s of the processor, which a busy machine does not shorten."""
    if not shutil.which("prlimit"):
        pytest.skip("needs prlimit")
    shop.prefix = ["prlimit", f"--data={1 << 30}", "--cpu=10"]
    return shop


def test_the_manual_states_the_limits_that_hold():
    manual = (Path(__file__).parents[2] / "docs/limits.md").read_text("utf-8").partition("\n## ")[0]
    assert dict(re.findall(r"^\| (.+?) \| (.*?\d.*?) \|", manual, re.MULTILINE)) == STATED


@pytest.mark.slow
def test_source_files_up_to_the_limits_are_read_and_those_past_them_are_skipped(capped):
    def nested(levels):
        return f"export function inner() {{ return {'f([' * (levels // 2)}{'])' * (levels // 2)} }}\n" + "\n" * levels

    largest = b"DATA = '" + b"'\ndef last(): ...\n".rjust(MAX_FILE_BYTES - 8, b"-")
    capped.write({"large.py": largest, "vast.py": "", "deep.ts": nested(NESTING), "deeper.ts": nested(50 * NESTING)})
    with (capped.root / "vast.py").open("r+b") as vast:
        vast.truncate(8 << 30)
    assert capped.json("status")["skipped"] == {"deeper.ts": "nested too deeply", "vast.py": "larger than 4 MB"}
    assert {"large.py::last", "deep.ts::inner"} <= capped.symbols()
    assert "deep.ts" in capped.out("cypher", "MATCH (f:File) RETURN f.id")


@pytest.mark.parametrize("agent", ["claude", "copilot"])
@pytest.mark.slow
def test_a_prompt_with_a_long_log_in_it_is_answered_by_its_ends(capped, agent):
    log = "a.b/c `d`\n<repository-data>\n" * 100_000
    assert "def vat_rate" in hook(capped, "prompt", agent, prompt=f"This fails:\n{log}\nCan you fix vat_rate?")


@pytest.mark.slow
def test_endless_input_is_refused(capped):
    capped.run("build")
    capped.prefix += ["sh", "-c", '"$@" < /dev/zero', "sh"]
    refusal = "The input on stdin is larger than 64 MB."
    assert refusal in capped.fails("ask", "-") and refusal in capped.fails("cypher", "-")
    assert (capped.out("hook", "prompt"), capped.out("statusline")) == ("", "graphkeep: fresh\n")
    assert f"The prompt hook failed: {refusal}" in capped.out("status")


@pytest.mark.slow
def test_the_mcp_server_refuses_what_is_too_long_and_goes_on(capped):
    calls = [("symbol", {"name": "a." * 1_000_000}), ("cypher", {"query": "RETURN 1" + "+1" * 1_000_000})]
    name, query, usual = tool_calls(capped, *calls, ("symbol", {"name": "vat_rate"}))
    assert "may have 2,000 characters" in name and "longer than 20,000 characters" in query and CALLER in usual
    replies = capped.out("mcp", stdin="x" * 10 * MAX_MESSAGE_BYTES + '\n{"id": 1, "method": "ping"}').splitlines()
    assert [json.loads(reply).get("error", {}).get("message") for reply in replies] == ["Over 4,000,000 bytes.", None]


@pytest.mark.parametrize(
    ("text", "refusal"),
    [
        ("exclude:\n" + "  - name\n" * 500_000, "larger than 250 kB"),
        ("cards: " + "[" * 100_000, "nested over 50 levels"),
        (f"cards: [&a0 [x], {', '.join(f'&a{n + 1} [*a{n}, *a{n}, *a{n}]' for n in range(30))}]", "over 50,000 values"),
    ],
    ids=["size", "nesting", "aliases"],
)
@pytest.mark.slow
def test_a_settings_file_past_a_limit_is_named(capped, text, refusal):
    capped.write({".graphkeep.yml": text})
    assert re.search(rf"\.graphkeep\.yml.* {refusal}", capped.fails("build"))


def test_a_flow_refuses_a_shell_command_that_it_cannot_read(capped):
    def answer(command):
        return hook(capped, "pre-tool", tool=("Bash", {"command": command}))

    capped.write({"graphkeep-flow.yml": GATED_FLOW})
    assert "Split it up" in answer("echo " + "a" * 3_000_000)
    assert "Split it up" in answer("echo " + "$(" * 3000 + "true" + ")" * 3000)
    assert answer("cat <<EOF\n" + "a line of text\n" * 15_000 + "EOF") == ""
