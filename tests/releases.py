"""What a user of each release has stored. `python tests/releases.py` adds this version's; none is ever made again."""

import shutil
import sqlite3
import tempfile
import time
from contextlib import closing
from pathlib import Path

from conftest import SCRIPTS, Repo
from debt_helpers import APP, Agent, append, unused
from summary_stand_in import summariser

from graphkeep import __version__

RELEASES = Path(__file__).with_name("stored")
STATE = ".git/graphkeep/state.db"
FILES = APP | {
    ".graphkeep.yml": """
        exclude: ["**/fixtures/**"]
        layers: {reports: [reports], storage: [storage]}
        forbidden: [{from: reports, to: storage}]
        rules: {long-function: {most: 5}, duplicate-symbol: off}
        gate: {fail_on: warn}
        hooks: {prompt: true, budget: 8000, deadline: 20}
        deep: {language: en}
    """,
    "graphkeep-rules/long-function.cypher": """
        // severity: info
        // parameters: most = 80
        // message: {subject} is long.
        MATCH (s:Symbol) WHERE s.kind = 'function' AND s.end_line - s.line > $most RETURN s.id AS subject
    """,
}
FLOW = """
    version: 1
    state: {ticket: none}
    nodes:
      plan: {step: Plan the change., next: approve}
      approve: {human: "Is this the right plan?", next: [implement, {on: rejected, to: plan}]}
      implement: {step: Make the change., next: end}
"""


RUN_FILES = APP | {
    "graphkeep-flow.yml": """
        version: 1
        nodes:
          plan: {step: Plan the change., next: work}
          work: {step: Make the change., next: debt}
          debt: {debt: warn, next: [end, {on: failed, to: work, max: 3}]}
    """
}
SCRIPT = {"tool_name": "Bash", "tool_input": {"command": "python generate.py; graphkeep flow status"}}


def move_state(file, root):
    """A work tree's history is kept under its path. Its sessions have just been active."""
    with closing(sqlite3.connect(file)) as db:
        for (table,) in db.execute("SELECT name FROM sqlite_schema WHERE name IN ('trees', 'flow_trees')").fetchall():
            db.execute(f"UPDATE {table} SET root = ?", (bytes(root),))
        db.execute("UPDATE agent_sessions SET active = ?", (time.time(),))
        db.commit()
        db.execute("VACUUM")


def use(repo):
    repo.git("init", "--quiet", "--initial-branch", "main")
    repo.write(FILES).commit()
    agent = Agent(repo).begin()
    append(repo, "storage/disk.py", unused("forgotten"))
    agent.wrote("storage/disk.py")
    agent.stop()
    with summariser() as model:
        repo.run(*model.flags())
    repo.run("note", "load_rows", "Zeilen für später – not cached.")
    repo.write({"graphkeep-flow.yml": FLOW})
    repo.run("flow", "start", "add refunds", "--set", "ticket=42")
    repo.run("flow", "next")


def commit_run_files(repo):
    """Always as the same commit, since the history holds its id."""
    repo.env |= dict.fromkeys(("GIT_AUTHOR_DATE", "GIT_COMMITTER_DATE"), "2026-01-01T00:00Z")
    repo.write(RUN_FILES).commit()


def stop_in_mid_run(repo):
    """A tool is still running, and the flow has seen one more of its changes than the gate."""
    repo.git("init", "--quiet", "--initial-branch", "main")
    commit_run_files(repo)
    append(repo.write({"notes.txt": "one\ntwo\nthree\n"}), "reports/refunds.py", unused("the_users"))
    agent = Agent(repo).begin()
    repo.run("flow", "start", "add refunds")
    repo.run("flow", "next")
    for path, text in {"reports/refunds.py": "import zlib\n" + unused("by_edit"), "notes.txt": "four\n"}.items():
        agent.hook("pre-tool", tool_name="Write", tool_input={"file_path": str(repo.root / path)})
        append(repo, path, text)
        agent.wrote(path)
    agent.hook("pre-tool", **SCRIPT)
    append(repo, "storage/disk.py", unused("by_script"))
    repo.run("flow", "status")


def record(folder, play, scripts=SCRIPTS):
    folder.mkdir(parents=True)
    with tempfile.TemporaryDirectory() as scratch:
        repo = Repo(Path(scratch).resolve() / "project", Path(scratch) / "home")
        repo.use(scripts)
        play(repo)
        with closing(sqlite3.connect(repo.root / STATE, isolation_level=None)) as db:
            db.execute("UPDATE agent_sessions SET record = replace(record, ?, '')", (scratch,))
            db.execute("DELETE FROM roots")
        move_state(repo.root / STATE, Path("/project"))
        shutil.copy(repo.root / STATE, folder)
        files = {name: content for name, content in repo.snapshot().items() if not name.startswith(".git/")}
        (folder / "project.txt").write_bytes(b"".join(b"-- %s --\n%s" % (n.encode(), files[n]) for n in sorted(files)))


if __name__ == "__main__":
    record(RELEASES / __version__, use)
    record(RELEASES / __version__ / "mid-run", stop_in_mid_run)
