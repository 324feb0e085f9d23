"""The API as a guest in a user's program."""

import json
import subprocess
import sys
import textwrap
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from conftest import SHOP, Repo

import graphkeep

CALLERS = ["shop/cart.py::Cart.total"]


def callers(repository, name="vat_rate"):
    return [site.id for site in repository.callers(name).callers]


def run_script(repo, source, **variables):
    script = repo.home / "script.py"
    script.write_text(textwrap.dedent(source))
    command = [sys.executable, "-W", "error", script]
    done = subprocess.run(command, cwd=repo.root, env=repo.env | variables, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def test_the_root_is_found_from_any_folder_and_kept_when_the_program_moves(shop, in_process, monkeypatch):
    monkeypatch.chdir(shop.root / "shop")
    opened = [graphkeep.open(), graphkeep.open("."), graphkeep.open("../shop/"), graphkeep.open(shop.root / "shop")]
    monkeypatch.chdir(shop.home)
    for repository in opened:
        assert repository.root == shop.root
        assert [shown.id for shown in repository.show(Path("../tests/test_cart.py")).symbols] == ["tests/test_cart.py"]
    assert graphkeep.open(root=shop.root / "shop").root == shop.root / "shop"


def test_two_repositories_keep_apart_and_each_call_sees_the_edits_before_it(shop, in_process):
    without_git = Repo(shop.root.with_name("other"), shop.home).write(SHOP)
    one, other = graphkeep.open(shop.root), graphkeep.open(without_git.root)
    assert callers(one) == callers(other) == CALLERS
    without_git.replace("shop/cart.py", "def total", "def gross")
    assert (callers(one), callers(other)) == (CALLERS, ["shop/cart.py::Cart.gross"])


@pytest.mark.slow
def test_threads_share_a_repository_from_its_first_build(shop, in_process):
    repository = graphkeep.open(shop.root)
    calls = [repository.export, repository.check, repository.map, lambda: repository.rename("vat_rate", "tax")] * 3
    with ThreadPoolExecutor(len(calls)) as threads:
        results = list(threads.map(lambda call: call(), calls))
    assert results == [call() for call in calls]


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="looks into /proc")
@pytest.mark.parametrize("collecting", ["gc.enable()", "gc.disable()"])
def test_a_script_without_a_guard_runs_once_and_finds_its_process_as_it_was(shop, collecting):
    shop.commit()
    source = f"""
        import gc, glob, os, signal, sys, threading, warnings
        from pathlib import Path

        import graphkeep

        def state():
            children = [Path(file).read_text() for file in glob.glob("/proc/self/task/*/children")]
            return (
                os.getcwd(), dict(os.environ), list(sys.path), sys.getrecursionlimit(), gc.isenabled(),
                gc.get_threshold(), list(map(signal.getsignal, signal.valid_signals())), list(warnings.filters),
                sorted(os.listdir("/proc/self/fd")), threading.active_count(), "".join(children),
            )

        {collecting}
        before, repository = state(), graphkeep.open("shop")
        for name, arguments in [
            ("ask", ["prices"]), ("check", []), ("cypher", ["MATCH (f:File) RETURN f.path"]), ("status", []),
            ("rename", ["vat_rate", "tax"]), ("replace", ["pay", "def pay(): ..."]), ("history", []), ("gate", []),
            ("note", []), ("callers", ["missing"]), ("cypher", ["nonsense"]),
        ]:
            Path("shop/edited.py").write_text(f"def {{name}}(): ...")
            try:
                getattr(repository, name)(*arguments)
            except graphkeep.GraphkeepError:
                print("refused", *arguments)
            assert state() == before, (name, [(old, new) for old, new in zip(before, state()) if old != new])
    """
    assert run_script(shop, source) == "refused missing\nrefused nonsense\n"


def test_importing_the_package_loads_only_its_errors(repo):
    source = "import sys, graphkeep; print(*sorted(name for name in sys.modules if 'graphkeep.' in name))"
    assert run_script(repo, source).split() == ["graphkeep.core", "graphkeep.core.errors"]


def test_a_script_that_an_agent_runs_gets_no_denied_file_and_no_secret(shop):
    secret = "ghp_" + "a1B2" * 9
    rules = json.dumps({"permissions": {"deny": ["Read(./shop/cart.*)"]}})
    shop.write({".claude/settings.json": rules, "shop/keys.py": f'API_TOKEN = "{secret}"'})
    source = """
        import graphkeep

        repository = graphkeep.open()
        print(repr(repository.export()), repr(repository.grep("TOKEN|net")), repository.ask("API_TOKEN").text)
    """
    for_a_person, for_an_agent = run_script(shop, source), run_script(shop, source, CLAUDECODE="1")
    assert "shop/cart.py" in for_a_person and "shop/cart.py" not in for_an_agent
    assert "API_TOKEN" in for_an_agent and secret not in for_a_person + for_an_agent


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ("graphkeep.open('missing')", "'missing' is not a folder"),
        ("graphkeep.open('shop/cart.py')", "is not a folder"),
        ("graphkeep.open(root='a\\0')", "is not a folder"),
        ("graphkeep.open(0)", "Expected text or a path, not 0"),
        ("graphkeep.open(b'.')", "Expected text or a path"),
        ("graphkeep.open(progress=True)", "`progress` takes a function"),
        ("graphkeep.as_text('text')", "Expected what a method"),
        ("repository.callers(None)", "Expected text or a path, not None"),
        ("repository.callers('total', limit='5')", "`limit` takes a whole number from 0 up"),
        ("repository.show('total', namesakes=0)", "`namesakes` takes a whole number from 1 up"),
        ("repository.ask(' ')", "The question is empty"),
        ("repository.grep('(')", "regular expression"),
        ("repository.impact()", "Name a symbol"),
        ("repository.check(fail_on='high')", "`fail_on` takes one of info, warn, error"),
        ("repository.gate(files=5)", "Expected text or a path, not 5"),
        ("repository.replace('pay', b'def pay(): ...')", "Expected text"),
    ],
)
def test_a_bad_argument_is_an_error_of_the_family(shop, in_process, monkeypatch, call, message):
    monkeypatch.chdir(shop.root)
    with pytest.raises(graphkeep.GraphkeepError, match=message):
        eval(call, {"graphkeep": graphkeep, "repository": graphkeep.open()})


def test_a_bad_config_and_a_repository_that_is_gone_are_errors_of_the_family(shop, in_process):
    repository = graphkeep.open(shop.write({".graphkeep.yml": "scop: [shop]"}).root)
    with pytest.raises(graphkeep.ConfigError, match="Did you mean 'scope'"):
        repository.map()
    shop.root.rename(shop.root.with_name("moved"))
    with pytest.raises(graphkeep.GraphkeepError, match="my repo"):
        repository.map()
    assert not shop.root.exists()
