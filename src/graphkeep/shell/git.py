"""Which of git's own commands stage, commit or push."""

import os
import re
from pathlib import Path

from graphkeep.shell.model import GIT_ADD, GIT_COMMIT, GIT_PUSH, Cause, split_options
from graphkeep.worktree.git import git

READERS = frozenset(
    """
    blame branch cat-file check-ignore describe diff diff-tree fetch for-each-ref grep help log ls-files ls-remote
    ls-tree merge-base reflog remote rev-list rev-parse shortlog show show-ref status
    """.split()
)
ACTIONS = dict.fromkeys(("add", "stage", "update-index"), GIT_ADD) | dict.fromkeys(("push", "send-pack"), GIT_PUSH)
ACTIONS |= dict.fromkeys(("commit", "commit-tree", "citool", "filter-branch", "fast-import", "quiltimport"), GIT_COMMIT)
# Each makes commits, but for the form beside it.
INTEGRATING = {
    "merge": "`git merge --ff-only`, `--squash` or `--no-commit`",
    "pull": "`git pull --ff-only`",
    "rebase": "`git merge --ff-only`",
    "cherry-pick": "`git cherry-pick --no-commit`",
    "revert": "`git revert --no-commit`",
    "am": "`git apply`",
}
NEW_BRANCH = {"-b", "-B", "-c", "-C", "--create"}
STOPPING = ("--abort", "--quit", "--edit-todo", "--show-current-patch")
OWN_VALUE_OPTIONS = ("-C", "-c", "--git-dir", "--work-tree", "--namespace", "--config-env")
VALUE_OPTIONS = ("-m", "-am", "-nm", "-sm", "--message", "-F", "--file", "-X", "--strategy", "--onto", "--exec")


class GitCall:
    def __init__(self, words: list[str], folder: Path) -> None:
        at = 0
        while at < len(words) and words[at].startswith("-"):
            if words[at] == "-C":
                folder /= os.path.expanduser("".join(words[at + 1 : at + 2]))
            at += 2 if words[at] in OWN_VALUE_OPTIONS else 1
        self.name, *self.arguments = words[at:] or ["status"]
        self.options, self.operands = split_options(self.arguments, VALUE_OPTIONS)
        self.folder, self._settings = folder, words[:at]

    def has(self, *options: str) -> bool:
        return any(option.partition("=")[0] in options for option in self.options)

    def setting(self, key: str) -> str:
        given = [word.partition("=")[2] for word in self._settings if word.startswith(f"{key}=")]
        return given[-1] if given else os.fsdecode(git(self.folder, "config", "--get", key) or b"").strip()

    @property
    def only_reads(self) -> bool:
        is_dry_run = self.has("--dry-run") or (self.name in ("add", "push", "clean") and self.has("-n"))
        is_status = self.name == "commit" and self.has("--short", "--porcelain")
        return self.name in READERS or self.arguments[:1] in (["-h"], ["--help"]) or is_dry_run or is_status

    @property
    def sweeps_untracked(self) -> bool:
        """Whether it takes every untracked file out of the tree."""
        if self.name == "clean":
            return set(self.operands) <= {"."} and not any("X" in option for option in self.options)
        is_whole = self.name == "stash" and not {"--", "show"} & set(self.arguments)
        return is_whole and any(re.fullmatch(r"-\w*[ua]\w*|--include-untracked|--all", word) for word in self.options)

    @property
    def written(self) -> list[str]:
        is_index_only = self.has("--staged") and not self.has("--worktree")
        return self.arguments if self.name in ("rm", "mv", "restore", "checkout") and not is_index_only else []

    @property
    def inner_script(self) -> str:
        """What it runs in each submodule, or after each commit."""
        if self.name == "submodule" and "foreach" in self.arguments:
            return re.sub(r"^(?:-\S+ )*", "", " ".join(self.arguments[self.arguments.index("foreach") + 1 :]))
        return "\n".join(option.removeprefix("--exec=") for option in self.options if option.startswith("--exec="))

    def head_after(self, head: str | None) -> str | None:
        """The name by which git now knows the commit that will be checked out then. None if that cannot be told."""
        if self.name not in ("checkout", "switch", "reset"):
            return head if self.name in ("add", "stash", "restore", "config", "clean", "tag") else None
        if self.name != "switch" and "--" in self.arguments:
            return head
        options = set(self.options) - {"-q", "--quiet", "-f", "--force", "--hard", "--mixed", "--soft"}
        if options - NEW_BRANCH:
            return None
        starts = self.operands[1:] if options else self.operands
        return head if not starts else starts[0] if len(starts) == 1 else None

    def actions(self, head: str | None) -> dict[str, Cause]:
        command = f"git {self.name}"
        if self.name in ACTIONS:
            return {ACTIONS[self.name]: Cause(command)}
        if self.name not in INTEGRATING or self.has(*STOPPING):
            return {}
        if self.has("--continue", "--skip", "--resolved"):
            return {GIT_COMMIT: Cause(f"{command} {self.options[0]}")}
        return {GIT_COMMIT: Cause(command, INTEGRATING[self.name])} if self._commits(head) else {}

    def _commits(self, head: str | None) -> bool:
        if self.name in ("cherry-pick", "revert"):
            return not self.has("-n", "--no-commit")
        if self.name == "am":
            return True
        if self.name == "rebase":
            rewrites = self.has("-i", "--interactive", "-f", "--force-rebase", "--no-ff", "--onto", "--root")
            return rewrites or len(self.operands) > 1 or not self._is_behind(head, self.operands)
        forwarding = self._forwarding()
        if forwarding == "only" or (self.has("--squash", "--no-commit") and not self._rebases()):
            return False
        # A pull names a remote and its branch.
        others = ["/".join(self.operands)] if self.name == "pull" and self.operands[1:] else self.operands
        return forwarding == "false" or not self._is_behind(head, others)

    def _forwarding(self) -> str:
        """As git's setting `merge.ff` words it."""
        meanings = {"--ff-only": "only", "--no-ff": "false", "--ff": "true"}
        if given := [meanings[option] for option in self.options if option in meanings]:
            return given[-1]
        if self.has("-r", "--rebase", "--no-rebase"):
            return "true"
        return (self.name == "pull" and self.setting("pull.ff")) or self.setting("merge.ff")

    def _rebases(self) -> bool:
        if self.name != "pull" or self.has("--no-rebase") or "--rebase=false" in self.options:
            return False
        return self.has("-r", "--rebase") or self.setting("pull.rebase") not in ("", "false")

    def _is_behind(self, head: str | None, others: list[str]) -> bool:
        """With no commit of its own, a branch can only be fast-forwarded."""
        if head is None or len(others) > 1:
            return False
        other = others[0] if others else f"{head}@{{upstream}}"
        return git(self.folder, "merge-base", "--is-ancestor", "--end-of-options", head, other) is not None
