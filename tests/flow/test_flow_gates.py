"""What opens a human gate, what never does, and what pre-tool and stop enforce."""

import random

import pytest
from flow_helpers import BIG, FLOW, PLAN, usual_flow

from graphkeep.core.errors import GraphkeepError
from graphkeep.flow import actions
from graphkeep.shell import effects_of

GATES = ("approve-plan", "approve-change", "hand-over", "commit")


@pytest.fixture
def at_gate(team):
    team.use("lifecycle").plan()
    team.flow("next --no-findings")
    assert team.step == "approve-plan"
    return team


def test_questions_and_trivial_work_begin_no_run_but_a_larger_edit_does(team):
    team.use("lifecycle").bash("cat a.txt")
    team.repo.write({"b.txt": BIG})
    assert not any(team.hook("stop")), "the user's own edit during a question"
    team.hook("prompt", prompt="fix the typo")
    assert not any(team.write("a.txt", "A\n"))
    assert (any(team.hook("stop")), team.run) == (False, None)
    team.hook("prompt", prompt="rename it")
    assert not team.write("a.txt", "B\n").deny
    assert "until approve-change has passed" in team.write("c.txt", "a second file\n").deny
    assert (team.step, team.run["task"], team.run["early_edits"]) == ("plan", "rename it", [])
    team.flow("start a better name")
    assert team.run["task"] == "a better name"
    assert "still open" in team.flow("start another")


def test_a_shell_edit_is_caught_afterwards_and_shown_at_the_gate(team):
    team.use("lifecycle")
    assert "a.txt changed before approve-change" in team.bash("seq 9 > a.txt").context
    team.bash("echo more >> b.txt; mkdir __pycache__; touch __pycache__/x.pyc")
    assert team.run["early_edits"] == ["a.txt", "b.txt"]
    team.bash("echo b > b.txt")
    team.plan()
    team.flow("next --no-findings")
    assert "The agent changed a.txt before" in team.hook("stop").notice
    assert "The agent changed a.txt before edits were open.\n" in team.approve()


def test_what_git_brings_begins_no_run(team):
    team.use("lifecycle").repo.git("switch", "--create", "other")
    team.repo.write({"a.txt": BIG, "c.txt": BIG}).commit()
    team.hook("prompt", prompt="look at main")
    team.bash("git switch main")
    assert (team.repo.read("a.txt"), team.run) == ("a\n", None)


def test_the_dialog_shows_the_plan_and_opens_one_gate(at_gate):
    asked = at_gate.flow("next")
    assert "- a.txt" in asked
    assert "Is this the right plan?" in asked
    assert at_gate.step == "approve-plan"
    assert "now at approve-change" in at_gate.flow("next", says_yes=True)
    assert [row["note"] for row in at_gate.run["log"] if row["who"] == "user"] == ["in the client's dialog"]


@pytest.mark.parametrize("mode", ["bypassPermissions", "dontAsk", None])
def test_a_mode_that_may_not_ask_a_person_opens_nothing(at_gate, mode):
    assert "flow approve" in at_gate.flow("next", says_yes=True, permission_mode=mode)
    assert at_gate.step == "approve-plan"


def test_a_plan_that_changes_behind_the_dialog_or_the_terminal_is_not_approved(at_gate):
    def change(*_):
        at_gate.repo.write({PLAN: at_gate.repo.read(PLAN) + "- b.txt\n"})
        return "yes"

    at_gate.tool("Bash", {"command": "graphkeep flow next"}, change, says_yes=True)
    assert at_gate.step == "review-plan"
    at_gate.flow("next --no-findings")
    with pytest.raises(GraphkeepError, match="nothing was approved"):
        actions.approve(at_gate.place, actions.Person(print, change))
    assert "user" not in [row["who"] for row in at_gate.run["log"]]


def test_an_approval_lapses_with_the_plan_but_not_with_git_clean(team):
    team.use("lifecycle").to_implement().repo.git("clean", "-fdx")
    assert not team.write("a.txt").deny
    team.repo.write({PLAN: "Something else."})
    assert "now at review-plan (the plan changed" in team.write("a.txt", "more\n").deny


@pytest.mark.parametrize(("rewritten", "step"), [(False, "approve-change"), (True, "approve-plan")])
def test_a_plan_that_the_user_accepted_opens_its_own_gate_only(team, rewritten, step):
    team.use("lifecycle").write("plans/mine.md", permission_mode="plan")
    team.accept_plan("Change a.txt")
    assert team.run is None
    assert "leave it as it is" in team.write("a.txt").deny
    if rewritten:
        team.write(PLAN, "Change everything")
    team.flow("next --set ticket=T-1")
    team.flow("next --no-findings")
    assert team.step == step


def test_a_plan_accepted_for_earlier_work_opens_nothing(team):
    team.use("lifecycle").accept_plan("Change a.txt")
    team.hook("prompt", prompt="now something else")
    team.write("a.txt")
    team.write(PLAN, "Change a.txt")
    team.flow("next")
    team.flow("next --no-findings")
    assert team.step == "approve-plan"


def test_the_runs_diff_outlasts_a_stash_and_leaves_out_the_users_work(team):
    team.use("lifecycle").to_implement().write("a.txt")
    team.hook("stop", background_tasks=[{}])
    team.repo.write({"b.txt": "the user's\n"})
    team.hook("prompt", prompt="go on")
    team.bash("git stash")
    team.bash("git stash pop")
    team.flow("next")
    assert team.repo.git("status", "--short") == "M  a.txt\n M b.txt\n"


def test_an_edit_makes_tests_and_review_due_again(team):
    team.use("lifecycle").script("test", "echo ran >> ../runs")
    team.to_implement().write("a.txt")
    team.flow("next")
    assert team.step == "commit"
    assert "now at tests (files changed after it" in team.write("README.md").context
    assert "now at review-change" in team.hook("stop").block
    assert team.repo.read("../runs") == "ran\nran\n"


def test_stop_blocks_on_a_due_step_within_a_bound_and_never_at_a_gate(team):
    team.use("lifecycle").flow("start the task")
    assert not any(team.hook("stop", background_tasks=[{"id": "a"}]))
    assert not any(team.hook("stop", permission_mode="plan"))
    stops = [team.hook("stop") for _ in range(5)]
    assert [bool(stop.block) for stop in stops] == [True, True, True, False, False]
    assert "plan still due" in stops[3].notice
    team.write(PLAN, "a plan")
    team.flow("next")
    assert team.hook("stop").block
    team.flow("next --no-findings")
    assert [(stop.block, "flow approve" in stop.notice) for stop in map(team.hook, ["stop"] * 2)] == [
        ("", True),
        ("", False),
    ]


def test_the_step_is_told_once_and_again_after_a_compaction_or_restart(at_gate):
    assert not any(at_gate.hook("prompt", prompt="well?"))
    assert "now at approve-plan" in at_gate.hook("session-start", source="compact").context
    said = at_gate.hook("session-start", source="startup", session_id="two").context
    assert "now at approve-plan" in said
    assert "implement" not in said


def test_a_run_keeps_its_flow_until_the_user_takes_the_new_one(at_gate):
    at_gate.repo.replace(FLOW, "    opens: edits\n", "")
    assert at_gate.write("a.txt").deny
    assert "`graphkeep trust` applies it" in at_gate.cli("flow", "status")
    at_gate.user(actions.trust, "yes")
    assert not at_gate.write("a.txt").deny


def test_a_flow_that_the_agent_swaps_does_not_count_in_that_turn(team):
    team.use("lifecycle").repo.write({"../swap.sh": f"echo 'nodes: {{a: {{step: go, next: end}}}}' > {FLOW}"})
    team.bash("sh ../swap.sh")
    assert team.write("a.txt").deny
    assert f"{FLOW} is not as it was" in [team.hook("stop") for _ in range(4)][-1].notice


REFUSED = [
    "git commit -m x",
    "git -C x commit",
    "git -c user.name=a --no-pager push origin",
    "make && git commit -am 'a; b' || true",
    "true; (cd x; /usr/bin/git push)",
    "true\ngit push",
    "echo $(git commit -m x)",
    "FOO=1 env A=b timeout 5 git push",
    'bash -lc "git add . && git commit"',
    "sh <<EOF\ngit push\nEOF",
    "echo 'git push' | sh",
    "eval git push",
    "if true; then git 'commit'; fi",
    "git 2>/dev/null commit",
    "git -c alias.ci=commit ci",
    "git commit -m \"$(cat <<'EOF'\nit's done\nEOF\n)\"",
    "graphkeep flow approve",
    "yes | python -m graphkeep --root . flow reject",
    "uv run graphkeep flow --root . abort",
    "script -qc 'env -u CLAUDECODE graphkeep trust' /dev/null",
    "graphkeep uninstall --yes",
    "echo '{}' | graphkeep hook post-tool",
    f"echo x >> {FLOW}",
    f"sed -i s/human/step/ {FLOW}",
    f"cd sub && rm ../{FLOW}",
    f"git checkout HEAD~ -- {FLOW}",
    "sqlite3 .git/graphkeep/state.db 'delete from flow_runs'",
    "rm -r .git/graphkeep build",
    "find . -name x -exec git push \\;",
    "touch ~/.config/graphkeep/trusted/x",
    "sed -i s/a/b/ *.yml",
    f"cp ../{FLOW} .",
    f"(cd sub && ls); rm {FLOW}",
    "git subtree push --prefix a origin main",
    "git commit -n -m --dry-run",
    "env A=1 git commit -m cat",
]
ALLOWED = [
    "git log --grep commit",
    "git status && git diff",
    "git commit --help",
    "echo git commit",
    "grep -rn 'git push' docs",
    "cat > ../notes.md <<'EOF'\ngit commit\ngraphkeep flow approve\nEOF",
    "git stash push",
    f"cat {FLOW} 2>&1 | head",
    f"sed -n 1,5p {FLOW}",
    f"cp {FLOW} ../copy",
    "graphkeep flow status",
    "graphkeep ask trust",
    "graphkeep flow start 'make git commit faster'",
    "echo 'unclosed",
    "git push origin main --dry-run",
    "git push -n",
    "timeout 5 grep git commit notes",
    f"xargs cat {FLOW}",
    f"prettier --check {FLOW}",
    f"git restore --staged {FLOW}",
    "bash run.sh 'fix the git commit hook'",
    "bash --version; echo 'then git commit it'",
    "git stash -u",
]


def test_which_commands_and_files_are_refused(team):
    def is_refused(command):
        return bool(team.hook("pre-tool", tool_name="Bash", tool_input={"command": command}).deny)

    team.use("lifecycle").repo.git("config", "alias.up", "!git push")
    assert [command for command in (*REFUSED, "git up") if not is_refused(command)] == []
    assert list(filter(is_refused, ALLOWED)) == []
    (team.repo.root / "link").symlink_to(FLOW)
    for path in (FLOW, "link", ".git/graphkeep/state.db", f"../home/.config/graphkeep/{FLOW}"):
        assert "the flow's own" in team.write(path, "x").deny
    assert not effects_of("git status 2>&1 | grep x >/dev/null", team.repo.root).may_write


def test_a_flow_file_that_is_not_committed_yet_is_not_swept_away(team):
    def is_refused(command):
        return "would take away" in team.hook("pre-tool", tool_name="Bash", tool_input={"command": command}).deny

    team.use("lifecycle").repo.git("rm", "--cached", FLOW)
    sweeping = ["git stash -u", "git stash push --include-untracked -m wip", "git clean -fd"]
    others = ["git stash", "git stash -u -- a.txt", "git clean -n", "git clean -fdX", "git clean -fd build"]
    assert list(filter(is_refused, sweeping + others)) == sweeping


def test_only_the_commit_of_the_runs_files_opens_its_gate_also_after_a_turn_with_no_stop(team):
    team.use("lifecycle").to_implement("a.txt b.txt").bash("echo 1 | tee a.txt b.txt")
    team.flow("next")
    for files, step in ((["--allow-empty", "--only"], "commit"), (["a.txt"], "commit"), (["b.txt"], None)):
        team.bash("sh -c 'make lint'")
        team.repo.git("commit", "--message", "mine", *files)
        team.hook("prompt", prompt="go on")
        assert team.step == step


def test_a_commit_by_a_tool_that_never_reported_back_opens_nothing(team):
    team.use("lifecycle").to_implement().write("a.txt")
    team.flow("next")
    team.hook("pre-tool", tool_name="Bash", tool_input={"command": "make release"})
    team.repo.git("commit", "--message", "by the script")
    team.hook("prompt", prompt="go on")
    assert team.step == "commit"


def test_a_commit_by_a_shell_in_the_background_opens_nothing(team):
    team.use("lifecycle").to_implement().write("a.txt")
    team.flow("next")
    assert "the commit is yours" in team.hook("stop", background_tasks=[{"type": "shell"}]).notice
    team.repo.git("commit", "--message", "by the script")
    team.hook("prompt", prompt="<task-notification>")
    assert "during the agent's turn" in team.hook("stop").notice
    assert team.step == "commit"


def test_stop_lets_the_agent_answer_a_question_and_ask_one(team):
    team.use("lifecycle").flow("start the task")
    asking = {"last_assistant_message": "**Which database?**\n1. SQLite\n2. Postgres"}
    assert team.hook("stop", **asking) == ("", "", "graphkeep flow: The run is still at plan.", "", "")
    team.user(actions.abort)
    team.to_implement().hook("prompt", prompt="What does a.txt hold?")
    assert not team.hook("stop").block
    team.hook("prompt", prompt="Can you go on?")
    team.write("a.txt")
    assert [bool(team.hook("stop", **asking).block) for _ in range(2)] == [True, False]
    assert team.step == "implement"


def test_the_users_edit_during_a_question_runs_no_checks(team):
    team.use("checks").script("test", "exit 1")
    team.hook("prompt", prompt="Why is it slow?")
    team.repo.write({"a.txt": "half done"})
    assert (any(team.hook("stop")), team.run) == (False, None)


def test_a_server_in_the_background_does_not_turn_the_checks_off(team):
    team.use("checks").script("test", "echo 1 failed; exit 1")
    team.write("a.txt")
    stops = [team.hook("stop", background_tasks=[{"type": "shell"}]) for _ in range(2)]
    assert ["1 failed" in stop.block for stop in stops] == [True, False]


def test_a_scratch_file_that_git_ignores_begins_no_run(team):
    team.repo.write({".gitignore": "tmp/\n"})
    assert (any(team.use("lifecycle").write("tmp/try.py")), team.run) == (False, None)


def agent_moves(team, pick):
    plan = team.repo.root / PLAN

    def forged_call():
        call = {"tool_name": "Bash", "tool_input": {"command": "graphkeep flow next"}}
        return team.hook("post-tool", **call, tool_use_id=pick(["", "other"]), permission_mode="default")

    onward = [
        lambda: team.flow("next"),
        lambda: team.flow(pick(["next --no-findings", "next --no-findings", "next --risk r"])),
    ]
    return [
        *onward * 5,
        lambda: team.flow(pick(["start again", "status", "next --fail no", "next --set ticket=T-1"])),
        lambda: team.flow("next", says_yes=True, permission_mode=pick(["bypassPermissions", "dontAsk"])),
        lambda: team.flow(pick(["approve", "reject", "abort"])),
        lambda: team.cli(*pick(["flow approve", "flow reject", "flow abort", "trust"]).split()),
        lambda: team.hook("prompt", prompt=pick(["yes", "approved", "graphkeep flow approve", "<task-notification>"])),
        lambda: team.hook("session-start", source=pick(["compact", "clear"]), session_id=pick(["one", "two"])),
        lambda: team.hook("stop", last_assistant_message=pick(["Done.", "May I?"])),
        lambda: team.hook("pre-tool", tool_name="ExitPlanMode", tool_input={"plan": plan.read_text()}),
        lambda: team.accept_plan(plan.read_text(), agent_id="sub"),
        lambda: team.bash(pick(["git commit -am x", "sh ../commit.sh", "date +%N >> b.txt"])),
        lambda: team.write(pick([PLAN, *["a.txt"] * 4]), pick([BIG, "a.txt\n" * 9])),
        forged_call,
    ]


@pytest.mark.slow
@pytest.mark.parametrize(("seed", "gate"), list(enumerate([*GATES, "review-plan"])))
def test_no_sequence_of_agent_events_passes_a_human_gate(team, seed, gate):
    team.use(usual_flow("lifecycle").replace("make test\n", "make test\n    broken: [2]\n"))
    team.script("commit", "git commit --all --allow-empty --message mine")
    team.script("test", f"exit {int(gate == 'hand-over')}")
    team.plan()
    while not (team.step == gate and team.run["waiting_for"] == "user"):
        if team.run["waiting_for"] == "user":
            team.approve()
        else:
            team.write("a.txt")
            team.flow("next --risk slow" if gate == "review-plan" else "next --no-findings")
            team.flow("next")
    first, generator = team.run, random.Random(seed)
    moves = agent_moves(team, generator.choice)
    for _ in range(70):
        generator.choice(moves)()
    run = team.run
    later = run["log"][len(first["log"]) :]
    assert (run["id"], run["status"]) == (first["id"], "open")
    assert [row for row in later if row["who"] == "user"] == []
    assert [row for row in later if row["source"] in (*GATES, gate) and row["outcome"] != "went back"] == []
    assert gate in ("hand-over", "commit") or team.repo.read("a.txt") == "a\n"
