"""The throwaway copy. Every run finds it at the same path, with one commit and no remote, so the prompts are alike."""

import os
import shutil
import subprocess
from contextlib import suppress
from pathlib import Path

from graphkeep.agents import program
from graphkeep.agents.install.stored import comes_to_rest
from graphkeep.core.errors import GraphkeepError
from graphkeep.core.files import wipe
from graphkeep.flow.work.processes import NOT_RUNNABLE
from graphkeep.store.state_location import state_path
from graphkeep.trial.annotations import load_annotations
from graphkeep.trial.environment import cold_environment, with_graphkeep
from graphkeep.trial.folders import restore
from graphkeep.trial.grading import failure_of, run_command
from graphkeep.trial.model import COLD, CONDITIONS, Design
from graphkeep.trial.snapshot import ANNOTATIONS, COLD_TREE, SETTINGS
from graphkeep.worktree.git import git
from graphkeep.worktree.provenance import mark_made_here
from graphkeep.worktree.root import STORE_FOLDER

GIT_SETTINGS = (
    *("user.name=trial", "user.email=trial@example.invalid", "commit.gpgsign=false", f"core.hooksPath={os.devnull}"),
    # One pack is quicker to copy than a file for each object, and nothing may repack it meanwhile.
    *("core.bigFileThreshold=1", "gc.auto=0", "maintenance.auto=false", "core.safecrlf=false"),
)


class Copies:
    def __init__(self, root: Path, design: Design, snapshot: Path, near: Path, apart: Path) -> None:
        self._design, self._snapshot = design, snapshot
        self._template, self._warm_parts = apart / "template", apart / "warm"
        self.copy, self.temporary, self.private = near / "repo", near / "tmp", apart / "private"
        self.cold = cold_environment(root, apart / "path")
        self._warm = with_graphkeep(self.cold, apart / "tools")

    def environment(self, condition: str) -> dict[str, str]:
        return self.cold if condition == COLD else self._warm

    def prepare(self) -> None:
        """All that can go wrong without the agent does so here, before anything is paid."""
        self._make_template()
        self._try_checks()
        self._reset()
        self._make_warm_parts()

    def _make_template(self) -> None:
        setup = self._design.work.setup
        shutil.copytree(self._snapshot / COLD_TREE, self.copy, symlinks=True)
        self._git("init", "--quiet", "--template=", "--initial-branch=main")
        self._commit("--force")
        if setup and (ended := run_command(setup, self.copy, self._design.timeout, self.cold)).status != 0:
            raise GraphkeepError(f"The setup command {failure_of(ended)}")
        self.temporary.mkdir()
        shutil.copytree(self.copy.parent, self._template, symlinks=True)
        self._note_time()

    def _try_checks(self) -> None:
        for task in filter(lambda task: task.check, self._design.work.tasks):
            ended = run_command(task.check, self.copy, self._design.timeout, self.cold)
            if ended.status is None or ended.status in NOT_RUNNABLE:
                raise GraphkeepError(
                    f"In a fresh copy, the check of {task.name} {failure_of(ended)}\n"
                    "Install what it needs with `setup:`. If the agent is to make it, begin with `test -f FILE &&`."
                )
            if ended.status == 0 and not task.mentions:
                raise GraphkeepError(f"The check of {task.name} passes before any work is done. Make it stricter.")

    def _make_warm_parts(self) -> None:
        """In daily use the graph is built and the debt rules have run, so neither counts towards a run's time."""
        shutil.copytree(self._snapshot / SETTINGS, self._warm_parts, symlinks=True)
        shutil.copytree(self._warm_parts, self.copy, symlinks=True, dirs_exist_ok=True)
        load_annotations(self._snapshot / ANNOTATIONS, self.copy)
        self._graphkeep("build")
        if any(CONDITIONS[condition].has_hooks for condition in self._design.conditions):
            with suppress(GraphkeepError):
                self._graphkeep("check")
        for store in filter(Path.is_dir, (self.copy / STORE_FOLDER, state_path(self.copy).parent)):
            os.renames(store, self._warm_parts / store.relative_to(self.copy))

    def renew(self, condition: str) -> None:
        self._reset()
        if condition != COLD:
            _, has_hooks, has_server = CONDITIONS[condition]
            shutil.copytree(self._warm_parts, self.copy, symlinks=True, dirs_exist_ok=True)
            mark_made_here(self.copy / STORE_FOLDER)
            left_out = [] if has_hooks else ["--no-hooks"]
            if not has_server:
                left_out.append("--no-mcp")
            self._graphkeep("init", "--target", self._design.agent, *left_out)
        self._commit(amend=True)

    def _reset(self) -> None:
        # A hook's late work would slow the next run, or put a graph into a cold copy.
        if (store := self.copy / STORE_FOLDER).is_dir():
            comes_to_rest(store, self._design.timeout)
        restore(self._template, self.copy.parent, self._copied_at)
        self._note_time()

    def _note_time(self) -> None:
        """By the file system's own clock."""
        wipe(self.private)
        self.private.mkdir()
        self._copied_at = self.private.stat().st_ctime_ns

    def _commit(self, *adding: str, amend: bool = False) -> None:
        self._git("add", "--all", *adding)
        options = ["--amend"] if amend else []
        self._git("commit", "--quiet", "--allow-empty", "--message", "Initial commit", *options)

    def _git(self, *arguments: str) -> None:
        if git(self.copy, *(word for setting in GIT_SETTINGS for word in ("-c", setting)), *arguments) is None:
            raise GraphkeepError(f"`git {arguments[0]}` failed in the trial's copy. Check git, and the free space.")

    def _graphkeep(self, *arguments: str) -> None:
        words = [program.full_path(), *arguments]
        done = subprocess.run(words, cwd=self.copy, env=self._warm, stdin=subprocess.DEVNULL, capture_output=True)
        if done.returncode:
            said = done.stderr.decode(errors="replace").strip()
            raise GraphkeepError(f"`graphkeep {arguments[0]}` failed in the trial's copy: {said}")
