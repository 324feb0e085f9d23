"""Tests run the installed `graphkeep` command in real git repositories, with a home folder of their own."""

import json
import os
import shutil
import signal
import subprocess
import sys
import sysconfig
import textwrap
import time
from contextlib import nullcontext, suppress
from pathlib import Path

import pytest

# A shell starts a background job with Ctrl-C ignored, and graphkeep would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)

SCRIPTS = sysconfig.get_path("scripts")
PROGRAM = os.path.join(SCRIPTS, "graphkeep")
SYSTEM_PATH = os.path.dirname(shutil.which("git")) if os.name == "nt" else os.defpath
EVENT_NAMES = {
    "session-start": "SessionStart",
    "subagent-start": "SubagentStart",
    "prompt": "UserPromptSubmit",
    "pre-tool": "PreToolUse",
    "post-tool": "PostToolUse",
    "stop": "Stop",
}

SHOP = {
    "shop/__init__.py": "",
    "shop/tax.py": '''
        def vat_rate(country):
            """The share of a price that goes to the state."""
            return 0.2 if country == "FR" else 0.19
    ''',
    "shop/cart.py": '''
        from shop.tax import vat_rate


        class Cart:
            """What a customer is about to buy."""

            def __init__(self, items):
                self.items = items

            def total(self, country):
                """Sum the prices and add the tax."""
                net = sum(self.items)

                return net * (1 + vat_rate(country))
    ''',
    "shop/checkout.py": """
        from shop.cart import Cart


        def pay(items, country):
            return Cart(items).total(country)


        def preview(basket):
            return basket.total("FR")
    """,
    "tests/test_cart.py": """
        from shop.cart import Cart


        def test_total():
            assert Cart([10]).total("FR") == 12
    """,
}


def pytest_addoption(parser):
    parser.addoption("--update-snapshots", action="store_true", help="write what is said now to tests/snapshots")


def system_variables(home):
    """What gives macOS and Windows the home folder's layout of Linux."""
    if sys.platform == "win32":
        folders = {f"WIN_PD_OVERRIDE_{name}": str(home / ".config") for name in ("APPDATA", "LOCAL_APPDATA")}
        return {"USERPROFILE": str(home), **folders, **{name: os.environ[name] for name in ("SYSTEMROOT", "TEMP")}}
    return {"XDG_CONFIG_HOME": str(home / ".config")} if sys.platform == "darwin" else {}


class Repo:
    def __init__(self, root, home):
        self.root, self.home = root, home
        root.mkdir(parents=True, exist_ok=True)
        home.mkdir(exist_ok=True)
        self.prefix = []  # a command that starts graphkeep under a cap, or among other mounts
        self.env = {"HOME": str(home), "LANG": "C.UTF-8"} | system_variables(home)
        self.use(SCRIPTS)

    def use(self, scripts):
        """Run the graphkeep that is installed in this folder."""
        self.program = shutil.which("graphkeep", path=scripts)
        self.env["PATH"] = os.pathsep.join([str(scripts), SYSTEM_PATH])

    def write(self, files):
        for name, content in files.items():
            path = self.root / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content if isinstance(content, bytes) else textwrap.dedent(content).lstrip("\n").encode())
        return self

    def read(self, name):
        return (self.root / name).read_bytes().decode()

    def replace(self, name, old, new):
        text = self.read(name)
        assert old in text
        (self.root / name).write_bytes(text.replace(old, new).encode())

    def git(self, *arguments):
        identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "protocol.file.allow=always"]
        done = subprocess.run(
            ["git", *identity, *arguments], cwd=self.root, env=self.env, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    def commit(self, message="work"):
        self.git("add", "--all")
        self.git("commit", "--quiet", "--message", message)

    def run(self, *arguments, cwd=".", stdin="", status=0, env=None, timeout=100):
        done = subprocess.run(
            [*self.prefix, self.program, *arguments],
            cwd=self.root / cwd,
            env=self.env | (env or {}),
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            errors="surrogateescape",
            timeout=timeout,
        )
        assert "Traceback" not in done.stderr, done.stderr
        assert status in (None, done.returncode), done.stdout + done.stderr
        return done

    def on_a_terminal(self, *arguments, typed):
        """What a command with a short output shows to a user who types ahead."""
        ours, theirs = os.openpty()
        os.write(ours, typed.encode())
        streams = {"stdin": theirs, "stdout": theirs, "stderr": theirs}
        subprocess.run([self.program, *arguments], cwd=self.root, env=self.env, timeout=100, check=True, **streams)
        os.close(theirs)
        with open(ours, "rb", buffering=0) as screen:
            return screen.read(65536).decode()

    def out(self, *arguments, **options):
        return self.run(*arguments, **options).stdout

    def fails(self, *arguments, status=2, **options):
        return self.run(*arguments, status=status, **options).stderr

    def json(self, *arguments, **options):
        return json.loads(self.out(*arguments, "--format", "json", **options))

    def symbols(self, **options):
        return {symbol["id"] for symbol in self.json("export", **options)["symbols"]}

    def hook(self, event, env=None, **fields):
        """The context that a hook gives, or an empty string."""
        payload = {"hook_event_name": EVENT_NAMES[event], "session_id": "one", "cwd": str(self.root), **fields}
        done = self.run("hook", event, stdin=json.dumps(payload), env=env)
        assert done.stderr == ""
        if not done.stdout:
            return ""
        answer = json.loads(done.stdout)["hookSpecificOutput"]
        assert answer["hookEventName"] == EVENT_NAMES[event]
        return answer["additionalContext"]

    def snapshot(self):
        """Every file's bytes, but for what graphkeep derives."""
        paths = (path for path in self.root.rglob("*") if path.is_file() and ".graphkeep" not in path.parts)
        return {path.relative_to(self.root).as_posix(): path.read_bytes() for path in paths}


def wait_until(condition, seconds=60):
    give_up = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < give_up
        time.sleep(0.02)
    return result


def children_of(pid):
    children = []
    for thread in Path(f"/proc/{pid}/task").glob("*"):
        # It may have ended since it was listed.
        with suppress(FileNotFoundError, ProcessLookupError):
            children += map(int, (thread / "children").read_text().split())
    return children


@pytest.fixture
def folder(tmp_path):
    """A folder without git."""
    made = Repo(tmp_path.resolve() / "my repo", tmp_path.resolve() / "home")
    # A busy machine must not turn a hook's answer into silence.
    made.write({"../home/.config/graphkeep/.graphkeep.yml": "hooks: {deadline: 20}"})
    return made


@pytest.fixture
def repo(folder):
    folder.git("init", "--quiet", "--initial-branch", "main")
    return folder


@pytest.fixture(params=["system", "newest"])
def any_git(request, folder, monkeypatch):
    """A repository under the system's git, and again under a recent one."""
    if request.param == "newest":
        use_newest_git(folder, monkeypatch)
    folder.git("init", "--quiet", "--initial-branch", "main")
    return folder


def use_newest_git(repo, monkeypatch):
    """The one that `make` installs, else the first on the PATH."""
    program = shutil.which("git", path=os.environ.get("GRAPHKEEP_TEST_GIT"))
    assert program, "GRAPHKEEP_TEST_GIT names a folder without git."
    version = subprocess.run([program, "version"], capture_output=True, text=True, check=True).stdout.split()[2]
    if [int(part) for part in version.split(".")[:2]] < [2, 45] and "GRAPHKEEP_TEST_GIT" not in os.environ:
        pytest.skip("needs git 2.45; see `make test-slow`")
    repo.env["PATH"] = os.pathsep.join([SCRIPTS, os.path.dirname(program), SYSTEM_PATH])
    monkeypatch.setenv("PATH", repo.env["PATH"])


@pytest.fixture
def shop(repo):
    return repo.write(SHOP)


@pytest.fixture
def in_process(repo, monkeypatch):
    """A repository whose environment this process has too, for the Python API."""
    for name in list(os.environ):
        monkeypatch.delenv(name)
    for name, value in repo.env.items():
        monkeypatch.setenv(name, value)
    return repo


@pytest.fixture
def without_workers(monkeypatch):
    """The Python API parses in this process. Starting a worker is most of what a tiny repository's build costs."""
    import msgspec

    from graphkeep.index.worker import index_file
    from graphkeep.store.records import FileRecord

    def parsing(root, paths):
        sent = [msgspec.msgpack.encode(index_file(root, path)) for path in paths]
        return nullcontext(msgspec.msgpack.decode(record, type=FileRecord) for record in sent)

    monkeypatch.setattr("graphkeep.index.update.parsing", parsing)


@pytest.fixture
def team(repo, in_process, monkeypatch):
    """An agent and its user at a flow, in this process."""
    from flow_helpers import Team

    monkeypatch.chdir(repo.root)
    repo.git("config", "user.name", "test")
    repo.git("config", "user.email", "test@example.invalid")
    return Team(repo)


@pytest.fixture
def model():
    from summary_stand_in import summariser

    with summariser() as running:
        yield running
