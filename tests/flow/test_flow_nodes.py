"""Reviews, commands, conditions and coverage, in flows of a few nodes."""

import json
from pathlib import Path

import pytest
from conftest import SHOP, wait_until
from flow_helpers import FLOW, PLAN

from graphkeep.core.errors import GraphkeepError
from graphkeep.flow import actions
from graphkeep.flow.definition.conditions import names_file
from graphkeep.flow.driving.coverage import measure
from graphkeep.flow.run.review import items_in

REVIEWED = """
    reviewer: cat > ../request; sh ../reviewer.sh
    nodes:
      work: {step: Work., next: review}
      review: {review: changes, rounds: 2, next: approve}
      approve: {human: "Good?", next: end}
"""


def reply(*items):
    return "echo '" + json.dumps({"items": [{"level": level, "text": text} for level, text in items]}) + "'"


def at_review(team, script):
    team.use(REVIEWED).script("reviewer", script)
    team.write("a.txt", "new line\n")
    return team.flow("next")


def test_the_reviewer_works_beside_the_agent_and_warnings_are_told_once(team):
    assert "Review your changes" in at_review(team, reply(("warning", "odd name")) + '; touch "../off$GRAPHKEEP_OFF"')
    wait_until((team.repo.root / "../off1").exists)
    assert "-a\n+new line" in team.repo.read("../request")
    assert "Review your changes" in team.flow("next"), "saying nothing is no review"
    assert team.flow("next --warning 'long line'").count("odd name") == 1
    notice = team.hook("stop").notice
    assert ("odd name" in notice, "long line" in notice, team.step) == (True, True, "approve")
    assert "odd name" not in team.approve()


def test_the_reviewer_gets_no_secret_and_no_denied_file_whoever_moves_the_run(team):
    secret = 'password = "tr0ub4dor-3x9Q"'
    team.repo.write({".claude/settings.json": '{"permissions": {"deny": ["Read(./b.txt)"]}}'})
    team.use(REVIEWED).script("reviewer", f"{reply()}; touch ../done")
    team.hook("prompt", prompt=f"log in with {secret}")
    team.bash("echo open >a.txt; echo private >b.txt")
    team.write(".graphkeep/plan.md", f"Set {secret}")
    team.cli("flow", "next")
    wait_until((team.repo.root / "../done").exists)
    request = team.repo.read("../request")
    assert "+open" in request and request.count("password =") == 2
    assert "tr0ub4dor" not in request and "private" not in request


def test_a_secret_in_a_commands_output_is_masked(team):
    team.use("checks").script("test", """echo 'failed with password = "tr0ub4dor-3x9Q"'; exit 1""")
    team.write("a.txt")
    block = team.hook("stop").block
    assert "failed with password" in block and "tr0ub4dor" not in block


def test_risks_go_to_the_user_after_the_last_round_and_an_apply_earns_one_more(team):
    at_review(team, reply(("risk", "a race")))
    assert "risk (reviewer): a race" in team.flow("next --no-findings")
    assert "round 2 of 2" in team.flow("next")
    assert "The user decides" in team.flow("next --risk 'a leak'")
    assert not team.hook("stop").block
    team.user(actions.approve, "ignore", "apply")
    assert [item["text"] for item in team.run["items"]] == ["a leak"]
    assert "round 3 of 3" in team.flow("next")
    team.flow("next --no-findings")
    team.user(actions.approve, "ignore")
    assert (team.step, team.run["passed"]) == ("approve", ["work", "review"])


@pytest.mark.parametrize(
    ("script", "cause"), [("echo looks fine", "not the JSON"), ("echo quota >&2; exit 3", "quota")]
)
def test_a_malformed_reply_or_a_failed_call_goes_to_the_user(team, script, cause):
    at_review(team, script)
    team.flow("next --no-findings")
    assert team.run["waiting_for"] == "user"
    assert cause in team.user(actions.approve, "ignore")


def test_a_reply_may_have_words_and_a_fence_but_must_end_in_its_items():
    assert items_in('Sure {"a": 1}.\n```json\n{"items": [{"level": "Risk", "text": "x"}]}\n```')[0].level == "risk"
    for text in (
        "",
        '{"items": []} but',
        '{"items": {}}',
        '{"items": [{"level": "low", "text": ""}]}',
        '{"items": [1]}',
    ):
        with pytest.raises(GraphkeepError):
            items_in(text)


def test_commands_run_only_while_trusted(team):
    team.use("nodes: {a: {command: touch ../one, after_edit: true, next: end}}", trusted=False).write("a.txt")
    stop = team.hook("stop")
    assert (stop.block, "graphkeep trust" in stop.notice) == ("", True)
    assert "touch ../one" in team.user(actions.trust, "no")
    assert "not been trusted" in team.flow("next")
    assert not (team.repo.root / "../one").exists()
    team.user(actions.trust, "yes")
    team.flow("next")
    assert (team.repo.root / "../one").exists()
    team.repo.replace(FLOW, "../one", "../two")
    team.hook("prompt", prompt="again")
    assert "not been trusted" in team.flow("start again")
    assert not (team.repo.root / "../two").exists()


@pytest.mark.slow
def test_a_command_ends_at_its_limit_and_takes_names_and_state_as_text(team):
    team.use("""
        state: {key: ""}
        nodes:
          work: {step: Work., sets: key, next: list}
          list: {command: 'printf "%s\\n" "{files}" "$GRAPHKEEP_STATE_KEY" > ../listed', files: "*.py", next: slow}
          slow: {command: "timeout 600 sleep 600 & echo $! > ../pid; echo begun; wait", timeout: 1, next: end}
    """)
    for name in ("$(touch pwned) a.py", "-x.py", "other.txt"):
        team.write(name)
    said = team.flow("next --set 'key=a; touch pwned'")
    assert team.repo.read("../listed") == "$(touch pwned) a.py\n./-x.py\na; touch pwned\n"
    assert "took longer than 1 s" in said
    assert "begun" in said
    wait_until(lambda: not Path(f"/proc/{int(team.repo.read('../pid'))}/cwd").exists())
    assert "cannot be set at slow" in team.flow("next --set key=b")


@pytest.mark.parametrize("command", ['bash -c "lint {files}"', "sh -c 'lint {paths}'", 'lint "--only={files}"'])
def test_names_cannot_go_inside_a_quoted_text(team, command):
    team.repo.write({FLOW: f"nodes:\n  a:\n    command: {command}\n    next: end\n"})
    assert f"{FLOW}:3: {{" in team.cli("flow", "check")
    team.repo.replace(FLOW, command, """sh -c 'lint "$@"' "it's" {files} 'x'""")
    assert "is sound" in team.cli("flow", "check")


def test_an_edge_follows_the_state_and_a_command_that_runs_once_is_not_due_again(team):
    team.use("""
        state: {size: small}
        nodes:
          ticket: {command: echo opened >> ../tickets, once: true, next: sort}
          sort: {step: Sort., sets: size, next: [{if: {state: {size: large}}, to: split}, end]}
          split: {step: Split., next: end}
    """)
    team.flow("start first")
    team.write("a.txt")
    assert "now at split" in team.flow("next --set size=large")
    assert "the run is over" in team.flow("next")
    assert team.repo.read("../tickets") == "opened\n"
    team.flow("start second")
    assert "the run is over" in team.flow("next")


def test_branches_run_side_by_side_and_join(team):
    team.use("""
        nodes:
          both: {parallel: [think, left, right], next: end}
          think: {step: Think.}
          left: {command: "touch ../l; until test -e ../r; do sleep 0.01; done", timeout: 60}
          right: {command: "touch ../r; until test -e ../l; do sleep 0.01; done", timeout: 60}
    """)
    assert "Think." in team.flow("start x")
    assert "the run is over" in team.flow("next")


@pytest.mark.parametrize(
    ("condition", "is_skipped"),
    [
        ("{impact_under: 3}", False),
        ("{impact_under: 4}", True),
        ("{lines_under: 2, only_changed: 'shop/**'}", True),
        ("{any: [{changed: '*.go'}, {not: {files_under: 2}}]}", False),
        ("{all: [{within_plan: false}, {passed: work}]}", True),
    ],
)
@pytest.mark.slow
def test_a_skip_condition(team, condition, is_skipped):
    team.repo.write(SHOP)
    team.use(f"nodes:\n work: {{step: Work., next: b}}\n b: {{step: More., skip_if: {condition}, next: end}}")
    if "impact" in condition:
        team.cli("build")
    # vat_rate, Cart.total and pay are sure, and no other is possible once `preview` is gone.
    team.repo.replace("shop/checkout.py", 'basket.total("FR")', "basket")
    team.repo.commit()
    team.hook("prompt", prompt="go")
    team.write("shop/tax.py", team.repo.read("shop/tax.py").replace("0.19", "0.21"))
    actions.advance(team.place._replace(graph_seconds=60), {}, None, None)
    assert team.step == (None if is_skipped else "b")


def test_a_plan_names_a_file_by_its_whole_path():
    plan = f"Leave x.py.\n## Files\n- `src/a.py`, /r/b.py and c.py.\n### New\n- d.pyi\n## Risks\ne.py {PLAN}"
    paths = ("x.py", "src/a.py", "a.py", "b.py", "c.py", "d.py", "d.pyi", "e.py")
    assert [path for path in paths if names_file(plan, "/r", path)] == ["src/a.py", "b.py", "c.py", "d.pyi"]


@pytest.mark.parametrize(
    "report",
    [
        '<coverage><sources><source>ROOT/src</source></sources><class filename="p/a.x"><lines>'
        '<line number="1" hits="2"/><line number="2" hits="0"/></lines></class></coverage>',
        '<report><package name="p"><sourcefile name="a.x"><line nr="1" ci="3"/><line nr="2" ci="0"/>'
        "</sourcefile></package></report>",
        "TN:\r\nSF:ROOT/src/p/a.x\r\nDA:1,1\r\nDA:2,0\r\nend_of_record\r\n",
        "mode: set\nexample.invalid/m/src/p/a.x:1.1,1.9 1 1\nexample.invalid/m/src/p/a.x:2.1,2.9 1 0\n",
    ],
    ids=["cobertura", "jacoco", "lcov", "go"],
)
def test_coverage_counts_changed_lines_and_files_that_no_test_loads(folder, report):
    folder.write({"report": report.replace("ROOT", str(folder.root)).encode(), "src/p/a.x": "", "new/a.x": ""})
    found = measure(folder.root, "report", {"src/p/a.x": {1, 2, 3}, "new/a.x": {1, 2}, "README.md": {1}})
    assert (found.percent, found.missed) == (25, {"src/p/a.x": [2], "new/a.x": [1, 2]})
