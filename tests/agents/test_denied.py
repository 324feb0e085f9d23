"""graphkeep leaves out what a client refuses to read, wherever the agent was launched and wherever its shell stands."""

import hashlib
import json
import os

import pytest
from denied_cases import CASES, SHARED, deny, lay_out

from graphkeep.agents.denied import denial


def hidden(case, root, folder, **launch):
    is_denied = denial(root, folder, [case.agent], **launch) or (lambda path: False)
    return [file for file in (*case.refused, *case.allowed) if is_denied(file)]


@pytest.fixture
def at_home(repo, monkeypatch):
    monkeypatch.setattr("os.environ", repo.env)
    return repo


@pytest.mark.parametrize("case", CASES.values(), ids=CASES)
def test_it_hides_what_the_client_refuses_and_shows_the_rest(at_home, case):
    root, launch = lay_out(at_home, case), (at_home.root / case.launch).resolve()
    (at_home.home / ".gemini").mkdir(exist_ok=True)
    assert hidden(case, root, launch / case.shell, launch=launch) == case.refused
    # A command is not told the launch folder.
    assert hidden(case, root, launch / case.shell) == case.refused


@pytest.mark.parametrize("name", ["claude-own-settings-below", "claude-above", "claude-worktree", "gemini-below"])
def test_the_rules_are_found_from_an_unrelated_folder(at_home, name):
    case = CASES[name]
    assert hidden(case, lay_out(at_home, case), at_home.home / "elsewhere") == case.refused


def test_the_rules_above_hold_where_a_sandbox_has_put_an_empty_git_folder(at_home):
    case = CASES["codex-below"]
    root = lay_out(at_home, case)
    (root / case.launch / ".git").mkdir()
    assert hidden(case, root, root / case.launch) == case.refused


def test_the_rules_of_the_folder_that_the_shell_came_from_hold(at_home):
    at_home.write({f"../other/{SHARED}": deny(f"/{at_home.root}/a.py")})
    at_home.env["OLDPWD"] = str(at_home.root / "../other")
    assert list(map(denial(at_home.root, at_home.root, ["claude"]), ["a.py", "b.py"])) == [True, False]


@pytest.mark.parametrize(("own_folder", "file"), [(".gemini", ".env.py"), (".config/opencode", "config/prod.env.js")])
def test_a_clients_defaults_hold_only_for_those_who_have_run_it(at_home, own_folder, file):
    assert not denial(at_home.root, at_home.root)(file)
    (at_home.home / own_folder).mkdir(parents=True)
    assert denial(at_home.root, at_home.root)(file)


def test_asking_before_every_tool_hides_no_file(at_home):
    at_home.write({SHARED: '{"permissions": {"ask": ["*"]}}', "opencode.json": '{"permission": "ask"}'})
    assert not denial(at_home.root, at_home.root)("a.py")
    at_home.write({"opencode.json": '{"permission": "deny"}'})
    assert denial(at_home.root, at_home.root)("a.py")


@pytest.mark.skipif(os.name == "nt", reason="the path is spelt otherwise")
def test_kiros_rules_for_a_workspace_hold_in_its_terminal_which_is_told_so(shop):
    digest = hashlib.sha256(str(shop.root).encode()).hexdigest()[:16]
    rules = {"rules": [{"capability": "fs_read", "effect": "deny", "match": ["shop/cart.py"]}]}
    shop.write({f"../home/.kiro/workspace-roots/{digest}/permissions.json": json.dumps(rules, indent="\t")})
    assert "terminal outside Kiro" in shop.fails("show", "Cart.total", status=1, env={"TERM_PROGRAM": "kiro"})


@pytest.mark.slow
def test_the_prompt_hook_and_the_server_heed_the_main_checkouts_rules_in_a_worktree(repo):
    case = CASES["claude-worktree"]
    repo.write({"any/pay.py": "def payroll_rate(): return 7\n", "rate.py": "def payroll_day(): return 8\n"})
    root = lay_out(repo, case)
    question = "what do payroll_rate and payroll_day return?"
    context = repo.hook("prompt", {"CLAUDE_PROJECT_DIR": str(root)}, cwd=str(root), prompt=question)
    requests = [
        {"id": 1, "method": "initialize", "params": {"clientInfo": {"name": "claude-code"}}},
        {"id": 2, "method": "tools/call", "params": {"name": "explore", "arguments": {"question": question}}},
    ]
    served = repo.out("mcp", cwd=root, stdin="".join(json.dumps({"jsonrpc": "2.0", **r}) + "\n" for r in requests))
    assert [("return 7" in text, "return 8" in text) for text in (context, served)] == [(False, True)] * 2


@pytest.mark.skipif(os.name == "nt", reason="needs pipes and devices")
def test_rule_files_that_are_pipes_devices_or_links_out_do_no_harm(at_home):
    root = at_home.write({"../rules": "a.py\n\\\n[", "opencode.jsonc": "[" * 100_000}).root
    at_home.write({".claude/settings.local.json": deny("/\0", "/" + "x" * 5000, "/loop/**")})
    os.mkfifo(root / SHARED)
    os.mkfifo(root / ".kiroignore")
    links = {
        ".cursorignore": "/dev/zero",
        "opencode.json": "opencode.json",
        "loop": "loop",
        ".geminiignore": "../rules",
    }
    for link, target in links.items():
        os.symlink(target, root / link)
    assert list(map(denial(root, root), ["a.py", "b.py"])) == [True, False]
