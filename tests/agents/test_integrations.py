"""The status line, the plugin, pre-commit, the CI job and shell completion."""

import json
import re
import shlex
import subprocess
from pathlib import Path

import pytest
import yaml
from conftest import PROGRAM
from debt_helpers import APP, Agent, append, unused

from graphkeep import __version__

PROJECT = Path(__file__).parents[2]
PLUGIN = PROJECT / "src/graphkeep/agents/claude/plugin"
LOCAL = ".claude/settings.local.json"


def test_the_status_line_looks_and_never_builds(shop):
    def line(stdin=None):
        session = json.dumps({"workspace": {"current_dir": str(shop.root / "shop")}})
        return shop.out("statusline", cwd="../home", stdin=stdin or session)

    assert line() == "graphkeep: no graph yet\n"
    assert not (shop.root / ".graphkeep").exists()
    shop.run("init", "--statusline")
    assert json.loads(shop.read(LOCAL))["statusLine"]["command"].startswith(f"{PROGRAM} statusline")
    assert line() == "graphkeep: fresh\n"
    shop.write({"a.py": "", "b.py": ""})
    assert line() == "graphkeep: 2 files behind\n"
    assert line("not json") == "graphkeep: see `graphkeep status`\n"


@pytest.mark.parametrize("settings", [LOCAL, "../home/.claude/settings.json"])
def test_the_users_own_status_line_is_neither_replaced_nor_hidden(shop, settings):
    shop.write({settings: '{\n"statusLine": {"type": "command", "command": "mine"}\n}'})
    shown = shop.out("init", "--statusline", "--dry-run")
    assert "have it run `graphkeep statusline`" in shown
    assert " statusline 2>" not in shown


def test_the_plugin_holds_what_init_writes(shop):
    shop.run("init", "--global", "--target", "claude")
    written = json.loads(shop.read("../home/.claude/settings.json").replace(PROGRAM, "graphkeep"))
    assert json.loads((PLUGIN / "hooks/hooks.json").read_text()) == {"hooks": written["hooks"]}
    servers = shop.read("../home/.claude.json").replace(PROGRAM, "graphkeep")
    assert json.loads((PLUGIN / ".mcp.json").read_text()) == json.loads(servers)
    assert json.loads((PLUGIN / ".claude-plugin/plugin.json").read_text())["version"] == __version__


def test_bash_completes_commands_options_and_agents(shop):
    script = shop.out("completion", "bash")
    ask = """
        function=$(complete -p graphkeep | sed 's/.*-F //; s/ .*//')
        try() { COMP_WORDS=(graphkeep "$@"); COMP_CWORD=$#; $function 2>/dev/null; echo "${COMPREPLY[*]}"; }
        try unin; try init --no-; try init --target co; try status --root sh
    """
    done = subprocess.run(["bash"], input=script + ask, cwd=shop.root, capture_output=True, text=True)
    assert done.stdout.splitlines() == ["uninstall", "--no-mcp --no-hooks", "codex copilot", "shop"]


@pytest.mark.slow
def test_the_status_line_counts_the_sessions_own_debt(repo):
    agent = Agent(repo.write(APP))
    agent.prompt()
    append(repo, "reports/refunds.py", unused("forgotten"))
    agent.wrote("reports/refunds.py")
    lines = [repo.out("statusline", stdin=json.dumps({"session_id": name})) for name in ("one", "two")]
    assert lines == ["graphkeep: fresh · +1 debt\n", "graphkeep: fresh\n"]


@pytest.mark.slow
def test_pre_commit_and_the_documented_job_fail_on_new_debt(repo):
    (hook,) = yaml.safe_load((PROJECT / ".pre-commit-hooks.yaml").read_text())
    pre_commit = [*shlex.split(hook["entry"])[1:], *hook["args"]]
    repo.write(APP).git("add", "--all")
    repo.run(*pre_commit)
    repo.commit()
    repo.git("branch", "base")
    append(repo, "reports/sales.py", unused("forgotten"))
    repo.git("add", "--all")
    assert "forgotten" in repo.out(*pre_commit, status=1)
    repo.commit()
    workflow = re.findall(r"```yaml\n(.*?)```", (PROJECT / "docs/integrations.md").read_text("utf-8"), re.DOTALL)[-1]
    steps = yaml.safe_load(workflow)["jobs"]["graphkeep"]["steps"]
    script = "\n".join(step["run"] for step in steps if step.get("run", "").startswith("graphkeep"))
    env = repo.env | {"BASE": "base", "GITHUB_STEP_SUMMARY": str(repo.home / "summary")}
    done = subprocess.run(["sh", "-ec", script], cwd=repo.root, env=env, capture_output=True, text=True)
    assert (done.returncode, done.stdout.split(",")[0]) == (1, "::warning file=reports/sales.py")
    assert "forgotten" in repo.read("../home/summary")
