"""The two templates as they are written, with every edge taken."""

import pytest
from debt_helpers import APP, append, unused
from flow_helpers import PLAN, usual_flow

from graphkeep.flow import actions
from graphkeep.flow.definition.reading import read_flow

LCOV = "printf 'SF:b.txt\\nDA:1,1\\nDA:2,{0}\\nDA:3,{0}\\nend_of_record\\n' > coverage.xml"
WALKS = {}


def takes(template, *moves):
    """Each move is a node, how it ended, and where that led."""

    def register(walk):
        WALKS[walk.__name__] = (template, moves, walk)

    return register


@takes(
    "lifecycle",
    "plan passed review-plan",
    "review-plan passed approve-plan",
    "approve-plan passed ticket",
    "ticket skipped design",
    "design skipped approve-change",
    "approve-change passed implement",
    "implement passed tests",
    "tests passed coverage",
    "coverage skipped debt",
    "debt passed review-change",
    "review-change skipped git-add",
    "git-add passed commit",
    "commit passed write-up",
    "write-up skipped end",
)
def within_the_plan(team):
    team.to_implement().write("a.txt")
    said = team.flow("next")
    assert said.count("Skipped coverage: review-plan passed and the diff is within the plan.\n") == 1
    assert team.repo.git("status", "--short") == "M  a.txt\n"
    stop = team.hook("stop")
    assert (stop.block, "the commit is yours" in stop.notice, "Skipped review-change" in stop.notice) == (
        "",
        True,
        True,
    )
    team.repo.git("commit", "--message", "mine")
    team.hook("prompt", prompt="thanks")
    assert team.run["status"] == "done"
    assert not (team.repo.root / PLAN).exists()


@takes("lifecycle", "ticket passed design", "design passed approve-change", "write-up passed end")
def with_a_ticket_a_design_and_a_write_up(team):
    team.plan("a.txt", "--set design=true --set write_up=true")
    team.flow("next --no-findings")
    team.approve()
    assert "--set ticket=VALUE" in team.flow("next")
    assert team.write("docs/design/one.md").deny
    team.flow("next --set ticket=T-2")
    assert not team.write("docs/design/one.md").deny
    assert team.write("a.txt").deny
    team.flow("next")
    assert "ticket: T-2" in team.approve()
    team.write("a.txt")
    team.flow("next")
    team.hook("stop")
    team.repo.git("commit", "--message", "mine")
    assert "now at write-up" in team.hook("prompt", prompt="go on").context
    assert team.write("a.txt", "later\n").deny
    assert not team.write("NOTES.md").deny
    assert "the run is over" in team.flow("next")


@takes("lifecycle", "review-plan rejected plan", "approve-plan rejected plan", "approve-change rejected plan")
def with_a_user_who_says_no(team):
    team.plan()
    for _ in range(3):
        team.flow("next --risk slow")
        team.flow("next")
    for approvals in range(3):
        for _ in range(approvals - 1):
            team.approve()
        team.reject("keep the old API")
        assert "keep the old API" in team.hook("prompt", prompt="go on").context
        team.flow("next")
        team.flow("next --no-findings")


@takes(
    "lifecycle",
    "tests failed fix",
    "fix passed tests",
    "tests failed hand-over",
    "hand-over rejected implement",
    "fix failed hand-over",
    "hand-over passed review-change",
    "commit rejected implement",
)
def with_tests_that_fail(team):
    team.script("test", "echo expected 2, got 3; exit 1")
    team.to_implement().write("a.txt")
    for _ in range(5):
        assert "expected 2, got 3" in team.flow("next")
        assert team.step == "fix"
    assert "Gave up on tests after 5 tries" in team.flow("next")
    assert not team.hook("stop").block
    team.reject()
    team.flow("next")
    team.flow("next --fail 'the compiler is missing'")
    assert "the compiler is missing" in team.approve()
    team.flow("next")
    team.reject()


@takes(
    "lifecycle",
    "coverage failed fix",
    "coverage broken hand-over",
    "coverage passed debt",
    "debt broken hand-over",
    "review-change rejected implement",
    "review-change passed git-add",
)
def outside_the_plan(team):
    team.script("coverage", LCOV.format(0))
    team.to_implement().write("b.txt")
    said = team.flow("next")
    assert "33% of 3 changed lines ran, and 80% must" in said
    assert "Not run: b.txt:2-3" in said
    team.script("coverage", "true")
    assert "did not write coverage.xml" in team.flow("next")
    team.reject()
    team.script("coverage", LCOV.format(1))
    team.repo.write({"../home/.config/graphkeep/.graphkeep.yml": "mistake: 1"})
    assert "no setting 'mistake'" in team.flow("next")
    team.repo.write({"../home/.config/graphkeep/.graphkeep.yml": ""})
    team.approve()
    for _ in range(3):
        team.flow("next --risk slow")
        team.flow("next")
    assert "held until review-change" in team.bash("git add b.txt").deny
    assert team.repo.git("diff", "--cached") == ""
    team.reject()
    team.flow("next")
    team.flow("next --no-findings")
    assert team.repo.git("diff", "--cached", "--name-only") == "b.txt\n"


@takes("lifecycle", "debt failed fix")
def adding_debt(team):
    team.repo.write(APP)
    append(team.repo, "reports/refunds.py", unused("the_users_own"))
    append(team.repo, "reports/refunds.py", unused("rate"))
    team.repo.write({"tests/test_rate.py": "from reports.refunds import rate\n\nassert rate()\n"})
    append(team.repo, "storage/disk.py", "\nfrom reports.refunds import rate\n\nRATE = rate()\nprint(RATE)\n")
    team.hook("prompt", prompt="go")
    team.to_implement("storage/disk.py").write("storage/disk.py", "import reports.sales\n" + APP["storage/disk.py"])
    said = team.flow("next")
    assert "import-cycle" in said
    assert "Only a test uses the function rate" in said
    assert "the_users_own" not in said


@takes("checks", "work passed checks", "checks failed work", "checks passed end", "checks failed end")
def with_checks_that_fail(team):
    assert not any(team.hook("stop"))
    team.script("lint", "echo line too long; exit 1")
    assert "line too long" in team.write("a.txt").context
    assert "line too long" in team.hook("stop").block
    team.script("lint", "true")
    assert not any(team.hook("stop"))
    yield
    team.hook("prompt", prompt="more")
    team.script("test", "echo 1 failed; exit 1")
    assert "1 failed" not in team.bash("echo more >> b.txt").context
    stops = [team.hook("stop") for _ in range(7)]
    assert ["1 failed" in stop.block for stop in stops] == [True] * 5 + [False] * 2
    assert "Gave up on checks after 5 tries" in stops[5].notice


@pytest.mark.slow
@pytest.mark.parametrize("name", WALKS)
def test_a_walk(team, name):
    template, moves, walk = WALKS[name]
    logs = [team.run["log"] for _ in walk(team.use(template)) or ()] + [team.run["log"]]
    assert set(moves) - {f"{row['source']} {row['outcome']} {row['target']}" for log in logs for row in log} == set()


@pytest.mark.parametrize("template", ["checks", "lifecycle"])
def test_the_walks_take_every_edge(template):
    flow = read_flow(usual_flow(template), template)
    moves = [move.split() for own, moves, _ in WALKS.values() if own == template for move in moves]
    taken = [next(e for e in flow.nodes[source].edges if e.to == to and e.follows(how)) for source, how, to in moves]
    assert [edge for node in flow.nodes.values() for edge in node.edges if edge not in taken] == []


def test_tests_that_cannot_be_built_go_to_the_user_at_once(team):
    team.use(usual_flow("lifecycle").replace("make test\n", "make test\n    broken: [2]\n")).script("test", "exit 1")
    team.to_implement().write("a.txt")
    team.flow("next")
    assert (team.step, team.run["waiting_for"]) == ("hand-over", "user")
    team.script("test", "true")
    team.write("a.txt", "an edit does not take the question back\n")
    assert team.step == "hand-over"
    assert "Aborted" in team.user(actions.abort)
