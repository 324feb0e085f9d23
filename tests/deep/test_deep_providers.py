"""The providers' protocols and errors, the cap, and a run that is cut short."""

import signal
import sqlite3
import subprocess
import threading
import time
from contextlib import closing

import pytest
from conftest import PROGRAM, wait_until
from summary_stand_in import READ, WRITTEN

from graphkeep.masking import MASK

ONE_FILE = {"job.py": "def run():\n    return 1\n"}
AT_ONCE = {"retry-after-ms": "1"}


def error(message, **fields):
    return {"error": {"message": message, **fields}}


@pytest.mark.slow
def test_anthropic_gets_its_headers_and_is_waited_for_as_it_asks(repo, model):
    times = []
    model.before_reply = lambda _: times.append(time.monotonic())
    model.failures = [(429, {"retry-after": "0.6"}, error("slow down")), (529, AT_ONCE, error("Overloaded"))]
    env = {"GRAPHKEEP_PROVIDER": "anthropic", "ANTHROPIC_BASE_URL": model.url, "ANTHROPIC_API_KEY": "dummy"}
    env["GRAPHKEEP_API_KEY"] = "for-another-server"
    done = repo.write(ONE_FILE).out("build", "--deep", "--yes", "--model", "small", env=env)
    assert "Wrote 2 of 2 summaries, for 400 tokens in and 80 out." in done
    assert times[1] - times[0] >= 0.6
    path, headers, body, *_ = model.requests[0].values()
    assert (path, headers["x-api-key"], headers["anthropic-version"]) == ("/v1/messages", "dummy", "2023-06-01")
    assert sorted(body) == ["max_tokens", "messages", "model", "system"]
    assert "About job.py" in repo.out("show", "job.py")


def test_an_openai_server_gets_the_fields_that_it_takes_and_no_key_of_another(repo, model):
    renamed = error("Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.")
    model.failures = [(400, {}, renamed), (400, {}, error("This response_format type is unavailable"))]
    repo.write(ONE_FILE).run(*model.flags(), env={"OPENAI_API_KEY": "for-openai", "http_proxy": model.url})
    first, *_, last = model.requests
    assert sorted(first["body"]) == ["max_tokens", "messages", "model", "response_format"]
    assert sorted(last["body"]) == ["max_completion_tokens", "messages", "model"]
    assert (len(model.requests), first["path"], first["headers"]["Authorization"]) == (4, "/v1/chat/completions", None)


@pytest.mark.parametrize(
    ("failure", "tries", "told"),
    [
        ((401, {}, error("Incorrect API key: dummy-key")), 1, "HTTP 401: Incorrect API key: [key]"),
        ((401, {}, error("x" * 292 + "dummy-key")), 1, "x[key]"),
        ((429, {}, error("No credit", type="insufficient_quota")), 1, "HTTP 429: No credit"),
        ((429, {"retry-after": "86400"}, error("Tomorrow")), 1, "asks to wait 86400 s"),
        ((302, {"Location": "/elsewhere"}, ""), 1, "HTTP 302"),
        ((503, AT_ONCE, "<html>busy"), 6, "tried 6 times"),
    ],
)
@pytest.mark.slow
def test_an_error_that_no_request_gets_past_ends_the_run(repo, model, failure, tries, told):
    model.failures = [failure] * 20
    assert told in repo.write(ONE_FILE).fails(*model.flags(), env={"GRAPHKEEP_API_KEY": "dummy-key"})
    assert [request["headers"]["Authorization"] for request in model.requests] == ["Bearer dummy-key"] * tries


def test_a_destination_in_doubt_gets_nothing_and_a_commands_key_is_not_shown(repo, model):
    flags = ["build", "--deep", "--yes", "--provider", "openai", "--model", "small"]
    env = {"OPENAI_BASE_URL": model.url}
    assert "is empty" in repo.write(ONE_FILE).fails(*flags, "--endpoint", "", env=env)
    assert "Add --endpoint" in repo.fails(*flags, env=env | {"GRAPHKEEP_ENDPOINT": f"{model.url}/own"})
    assert model.requests == []
    assert f"`API_KEY={MASK} true`" in repo.fails("build", "--deep", "--command", "API_KEY=hunter2 true")


@pytest.mark.slow
def test_replies_outlast_a_write_that_fails_for_a_while(shop, model):
    def change_state(statement):
        with closing(sqlite3.connect(shop.root / ".git/graphkeep/state.db", isolation_level=None)) as db:
            db.execute(statement)

    def before_reply(request):
        if request is model.requests[0]:
            change_state("CREATE TRIGGER full BEFORE INSERT ON summaries BEGIN SELECT raise(ABORT, 'no room'); END")
        else:
            time.sleep(0.5)
            change_state("DROP TRIGGER IF EXISTS full")

    model.before_reply = before_reply
    done = shop.run(*model.flags("--jobs", "2"), status=None)
    assert f"Wrote {len(model.requests)} of 5" in done.stdout


def test_a_long_file_is_sent_shorter_and_a_bad_reply_costs_only_its_own_summary(shop, model):
    body = "".join(f"    step({number})\n" for number in range(300))
    shop.write({"shop/big.py": f"def first():\n{body}def last():\n{body}"})
    too_long = (400, {}, error("request exceeds the available context size", type="exceed_context_size_error"))
    model.before_reply = lambda request: model.failures.extend([too_long] * (len(request["material"]) > 6000))
    model.replies["shop/tax.py"] = "I cannot help with that."
    done = shop.run(*model.flags("--jobs", "1"), status=2)
    assert "Wrote 5 of 6 summaries" in done.stdout
    assert "shop/tax.py: the reply holds no JSON object" in done.stderr
    _, shorter = (request["material"] for request in model.requests if request["subject"] == "shop/big.py")
    assert "…\ndef last():\n    step(0)" in shorter


@pytest.mark.slow
def test_files_that_always_fail_stop_only_a_model_that_has_never_worked(repo, model):
    repo.write({f"job_{n}.py": f"def run_{n}(): ..." for n in range(7)})
    model.replies = {f"job_{n}.py": "I cannot help with that." for n in range(1, 6)}
    assert repo.json(*model.flags("--jobs", "1"), status=2)["deep"]["written"] == 3
    assert "5 requests in a row" in repo.fails(*model.flags("--jobs", "1", "--model", "other"))


def test_a_command_runs_outside_the_repository_with_the_hooks_off(repo):
    command = """grep -q "job.py" && printf '{"summary": "off=%s, files=%s"}' "$GRAPHKEEP_OFF" "$(ls -A)" """
    assert "for about" in repo.write(ONE_FILE).out("build", "--deep", "--yes", "--command", command)
    assert "off=1, files=\n" in repo.out("show", "job.py")


@pytest.mark.slow
def test_another_models_summaries_are_replaced_only_on_request_and_only_once(repo, model):
    repo.write(ONE_FILE).run(*model.flags())
    runs = [model.flags("--model", "large", *more) for more in ([], ["--rewrite"], ["--rewrite"])]
    assert [repo.json(*flags)["deep"]["written"] for flags in runs] == [0, 2, 0]
    assert repo.json("show", "job.py")["symbols"][0]["summary"]["model"] == "large"


def test_a_cap_holds_with_requests_in_parallel_and_the_next_run_goes_on(shop, model):
    done = shop.json(*model.flags("--max-tokens", "1150"))["deep"]
    assert (done["stopped"], done["written"], done["left"]) == ("cap", 2, 3)
    assert all(n * (READ + WRITTEN) + READ + r["body"]["max_tokens"] <= 1150 for n, r in enumerate(model.requests))
    shop.run(*model.flags())
    assert len(model.subjects) == len(set(model.subjects)) == 5


@pytest.mark.slow
@pytest.mark.parametrize(("how", "status", "kept"), [(signal.SIGINT, 130, 3), (signal.SIGKILL, -9, 1)])
def test_an_interrupted_run_keeps_what_was_paid_for(shop, model, how, status, kept):
    release = threading.Event()
    model.before_reply = lambda request: request is model.requests[0] or release.wait(60)
    streams = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([PROGRAM, *model.flags("--jobs", "2")], cwd=shop.root, env=shop.env, **streams) as running:
        wait_until(lambda: len(model.requests) == 3)
        if how == signal.SIGINT:
            shop.commit()
            shop.git("worktree", "add", "--quiet", "../other")
            assert "Another `build --deep`" in shop.fails(*model.flags(), cwd="../other")
        running.send_signal(how)
        awaited = any("Waiting for 2 requests" in line for line in running.stderr)
        release.set()
        assert (running.wait(60), awaited, len(model.requests)) == (status, how == signal.SIGINT, 3)
    assert shop.json(*model.flags())["deep"]["written"] == 5 - kept
