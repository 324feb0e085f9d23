"""`trial init`, the task file and `trial report`."""

import json
import subprocess

import pytest
from trial_helpers import QUESTION, TASKS, record_trial, recorded_run

from graphkeep.agents.headless import headless_of
from graphkeep.core.errors import ConfigError
from graphkeep.store.annotations import Anchor, StoredSummary, writing_annotations
from graphkeep.trial.annotations import load_annotations, save_annotations
from graphkeep.trial.grading import is_mentioned
from graphkeep.trial.task_file import load_tasks


def test_init_drafts_each_type_with_its_true_answer_and_keeps_an_edited_file(shop):
    assert "favour graphkeep" in shop.out("trial", "init", "--tasks", "1")
    flow, impact, edit, investigation = load_tasks(shop.root).tasks
    assert "`pay` in shop/checkout.py end up calling `vat_rate` in shop/tax.py" in flow.prompt
    assert (flow.mentions, investigation.mentions) == ((("total",),), (("vat_rate",),))
    assert impact.mentions == ((("total",),) if "`vat_rate`" in impact.prompt else (("pay",),))
    passes = []
    for path in ("shop/tax.py", "shop/cart.py"):
        shop.replace(path, "vat_rate", "vat_rate_v2")
        passes.append(subprocess.run(["sh", "-c", edit.check], cwd=shop.root, capture_output=True).returncode == 0)
    assert passes == [False, True]
    assert "was kept" in shop.write({TASKS: "mine"}).out("trial", "init")
    assert shop.read(TASKS) == "mine"


def test_no_task_is_drafted_that_a_right_answer_could_fail(repo):
    steps = "from end import last_step\ndef left_way(): last_step()\ndef right_way(): last_step()\n"
    start = "from ways import left_way, right_way\ndef start(): left_way(); right_way()\n"
    namesakes = "def other(left_way, right_way, last_step): return 1\n"
    said = repo.write({"end.py": "def last_step(): ...", "ways.py": steps, "a.py": start + namesakes}).out(
        "trial", "init"
    )
    assert "write them yourself: flow, edit." in said


def test_a_task_that_expects_a_plain_word_is_drafted_last(repo):
    callers = "def run(): one_end()\ndef load_all(): one_end()\ndef save_all(): one_end()\ndef drop_all(): two_end()\n"
    ends = "def one_end(): ...\ndef two_end(): ...\n"
    repo.write({"ends.py": ends, "a.py": f"from ends import *\n{callers}"}).run("trial", "init", "--tasks", "1")
    assert [task.mentions for task in load_tasks(repo.root).tasks if task.type == "impact"] == [(("drop_all",),)]


@pytest.mark.parametrize(
    ("word", "answer", "is_there"),
    [
        ("vat_rate", "`tax.vat_rate()`", True),
        ("vat_rate", "**vat\\_rate**", True),
        ("vat_rate", "vat_rate를 호출합니다", True),
        ("rounds down", "It Rounds\ndown.", True),
        (".total(", "cart.total(1)", True),
        ("vat_rate", "old_vat_rate and vat_rates", False),
        ("a.c", "abc", False),
    ],
)
def test_a_mention_is_a_whole_word(word, answer, is_there):
    assert is_mentioned([word], answer) == is_there


@pytest.mark.parametrize(
    ("task", "message"),
    [
        ("{name: a, type: flow, prompt: x, mention: [y]}", "no setting 'mention'. Did you mean 'mentions'?"),
        ("{name: a, type: quiz, prompt: x, mentions: y}", "expected one of flow, impact, edit, investigation"),
        ("{name: a, type: flow, mentions: y}", "needs `prompt:`"),
        ("{name: a, type: flow, prompt: x}", "cannot be graded"),
        ("{name: a, type: flow, prompt: x, mentions: y, at_least: 2}", "asks for 2 mentions, and lists 1"),
        ("{name: a, type: flow, prompt: who calls y, mentions: y}", "to repeat it would count as correct"),
        ("{name: a, type: edit, prompt: x, check: ! grep old a.py}", "YAML drops a !"),
        ("{name: a, type: flow, prompt: x, mentions: [“y”]}", "curly quotes"),
        ("prompt: Why does bug #12 happen?", "YAML drops the rest from the #"),
        ("mentions: y, z", "as a list"),
        ("{name: sums, type: flow, prompt: x, mentions: y}", "two tasks are named 'sums'"),
    ],
)
def test_a_mistake_in_a_task_is_named_with_its_line(folder, task, message):
    with pytest.raises(ConfigError) as caught:
        load_tasks(folder.write({TASKS: f"{QUESTION}      - {task}\n"}).root)
    assert str(caught.value).startswith(f"{TASKS}:6: ")
    assert message in str(caught.value)


def test_a_task_file_saved_on_windows_reads_the_same(folder):
    plain = load_tasks(folder.write({TASKS: QUESTION}).root)
    saved = "\ufeff" + folder.read(TASKS).replace("\n", "  \r\n").replace(": ", ":\u00a0")
    assert load_tasks(folder.write({TASKS: saved.encode()}).root) == plain


def test_the_report_keeps_types_apart_and_counts_failed_runs(repo):
    runs = []
    for turn, noise in enumerate([0, 50, -50, 100, -100], 1):
        runs += [recorded_run(task, "cold", turn, 20 + turn, 1000 + noise) for task in ("<b>way", "fix")]
        runs.append(recorded_run("<b>way", "both", turn, 2 + turn, 500 + noise))
        runs += [recorded_run("fix", "both", turn, 20 + turn, 1000 - noise)] * (turn < 4)
    runs += [
        recorded_run("fix", "both", 4, 40, 2000, "timed out", False, "<script>late"),
        recorded_run("fix", "both", 5, 1, 70, "interrupted", False),
        recorded_run("fix", "both", 5, 0, 0, "no reply", False),
    ]
    record_trial(repo, {"<b>way": "flow", "fix": "edit"}, runs)
    report = repo.json("trial", "report")
    flow, edit = (report["types"][name]["both"] for name in ("flow", "edit"))
    change = flow["metrics"]["input_tokens"]["change"]
    # Student's 2.306 for 8 degrees of freedom, times a standard error of 50.
    assert change["interval"] == pytest.approx([-615.3, -384.7], abs=0.1)
    assert (change["percent"], change["verdict"]) == (-50, "lower")
    assert (edit["runs"], edit["failed"], edit["correct"]) == (5, 2, 3)
    assert (edit["metrics"]["input_tokens"]["mean"], edit["metrics"]["input_tokens"]["runs"]) == (1250, 4)
    assert {metric["change"]["verdict"] for metric in edit["metrics"].values()} == {"no clear difference"}
    assert report["spent"]["tokens"] == 10 * (5000 + 5000 + 2500 + 3000 + 2000 + 70)

    text = " ".join(repo.out("trial", "report").split())
    assert "20 of 20 runs made, 2 failed." in text
    assert "uncached input tokens cold 1,000 both 500 -50% (-59% to -41%) lower" in text
    assert "count only towards the total spent: 1 interrupted" in text
    page = repo.out("trial", "report", "--format", "html")
    assert (page.count("<svg"), page.count('<circle class="failed"')) == (14, 6)
    assert "In all it used 175,700 tokens and $1.76." in page
    assert "&lt;b&gt;way" in page
    assert "<b>" not in page
    assert "<script" not in page

    repo.write({"../own.txt": "the user's"})
    (repo.root / "trial.html").symlink_to("../own.txt")
    repo.git("add", "trial.html")
    assert "came with the repository" in repo.fails("trial", "report", "--format", "html", "--out", "trial.html")
    assert (repo.root.parent / "own.txt").read_text() == "the user's"


def test_what_was_used_after_claudes_last_result_and_each_search_of_codexs_is_counted():
    reply = {"type": "assistant", "message": {"id": "late", "content": [], "usage": {"input_tokens": 50}}}
    result = {"type": "result", "result": "Started.", "total_cost_usd": 1, "modelUsage": {"m": {"inputTokens": 100}}}
    cut_off = headless_of("claude").outcome([result, reply])
    assert (cut_off.tokens.input, cut_off.is_finished) == (150, False)
    search = {"type": "response_item", "payload": {"type": "web_search_call", "status": "completed"}}
    assert headless_of("codex").outcome([search, search]).tool_calls == 2


def test_summaries_and_notes_reach_the_copy_unless_their_file_is_denied(shop, tmp_path):
    with writing_annotations(shop.root) as store:
        for path in ("keys.py", "tax.py"):
            store.add_summary(StoredSummary(path, "digest", "en", f"About {path}", [], [], {path: "digest"}, "model"))
            store.add_note(f"Mind {path}", Anchor(f"{path}::load", "function", "digest", [], [], []))
    save_annotations(shop.root, saved := tmp_path / "saved.json", lambda path: path == "keys.py")
    shop.git("init", "--quiet", str(copy := tmp_path / "copy"))
    load_annotations(saved, copy)
    with writing_annotations(copy) as store:
        assert [store.summary(key).text for key, *_ in store.versions()] == ["About tax.py"]
        assert [note.text for note in store.notes()] == ["Mind tax.py"]


def test_a_task_that_only_one_condition_has_done_is_no_change_and_a_damaged_record_is_named(repo):
    runs = [recorded_run("small", condition, 1, tokens=100) for condition in ("cold", "both")]
    record_trial(repo, {"small": "flow", "large": "flow"}, [*runs, recorded_run("large", "cold", 1, tokens=9000)])
    repo.write({".git/graphkeep/trials/001-2026-01-01/run-0004.json": '{"number'})
    report = repo.json("trial", "report", "--trial", "1", "--prices", "$10,0,0")
    change = report["types"]["flow"]["both"]["metrics"]["input_tokens"]["change"]
    assert (change["difference"], change["verdict"]) == (0, "too few runs")
    assert report["spent"]["cost"] == pytest.approx(0.092)
    assert "run-0004.json is damaged" in json.dumps(report["notes"])
