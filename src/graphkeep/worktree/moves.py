"""How HEAD got from one moment to another: by its log, or where that is off or has expired, by the commits."""

import re
from pathlib import Path
from typing import NamedTuple

from graphkeep.worktree.git import git, git_folder
from graphkeep.worktree.moments import Moment, uses_reftable

# Each prompt loads this module, so they are compiled only when HEAD has moved.
LOG_ENTRY = r"(?m)^([0-9a-f]{40,64}) ([0-9a-f]{40,64}) [^\t\n]*\t?(.*)$"
OWN_COMMIT = r"commit(?: \((?:amend|initial)\))?:"
ANY_COMMIT = (
    r"commit\b|am:|(?:revert|cherry-pick): (?!fast-forward$)|(?:merge|pull)\b.*: (?:Merge made by|In-index merge)"
    r"|(?:rebase|pull)\b.*? \((?:pick|continue|reword|edit|squash|fixup|merge)\): (?!fast-forward$)"
)
# More than one turn of an agent makes.
MAX_INFERRED = 200


class HeadMove(NamedTuple):
    old: str  # empty before the first commit
    new: str
    message: str = ""  # as in the log

    @property
    def makes_commit(self) -> bool:
        return re.match(ANY_COMMIT, self.message) is not None

    @property
    def commits_own_work(self) -> bool:
        """Unlike a merge or a cherry-pick, which commit what they bring."""
        return re.match(OWN_COMMIT, self.message) is not None


def moves_between(root: Path, start: Moment, end: Moment) -> list[HeadMove]:
    folder = git_folder(root)
    if folder is None or (start.logged, start.commit) == (end.logged, end.commit):
        return []
    logged = _in_reftable(root, start, end) if uses_reftable(folder) else _in_file(folder / "logs" / "HEAD", start, end)
    if start.commit is None or (logged and (logged[0].old, logged[-1].new) == (start.commit, end.commit)):
        return logged
    return _inferred(root, folder, start, end.commit) if end.commit and end.commit != start.commit else []


def _in_file(file: Path, start: Moment, end: Moment) -> list[HeadMove]:
    if end.logged <= start.logged or not file.is_file():
        return []
    with file.open("rb") as log:
        log.seek(start.logged)
        entries = re.findall(LOG_ENTRY, log.read(end.logged - start.logged).decode(errors="replace"))
    return [HeadMove(old if old.strip("0") else "", new, message) for old, new, message in entries if new.strip("0")]


def _in_reftable(root: Path, start: Moment, end: Moment) -> list[HeadMove]:
    """Git tells only where each entry leads, so one more is read to see where the first began."""
    count = end.logged - start.logged
    if count <= 0 or start.commit is None:
        return []
    entries = _lines(root, "--walk-reflogs", f"--max-count={count + 1}", "--format=%H %gs", "HEAD")
    pairs = [entry.partition(" ")[::2] for entry in entries]
    # The oldest entry of a log began wherever HEAD was.
    olds = [*(commit for commit, _ in pairs[1:]), start.commit]
    return [HeadMove(old, new, message) for old, (new, message) in zip(olds, pairs[:count], strict=False)][::-1]


def _lines(root: Path, *arguments: str) -> list[str]:
    """Checking a signature would run a configured program."""
    output = git(root, "log", "--no-show-signature", *arguments, "--") or b""
    return output.decode(errors="replace").split("\n")[:-1]


def _only_on_this_branch(root: Path, folder: Path, start: Moment, end: str) -> list[str]:
    """A line for each commit since `start` that no other branch or fetch has, oldest first."""
    branch = (git(root, "symbolic-ref", "--quiet", "--short", "HEAD") or b"").decode(errors="replace").strip()
    elsewhere = [start.commit] if start.commit else []
    if (folder / "FETCH_HEAD").is_file():
        elsewhere.append("FETCH_HEAD")
    options = "--first-parent", "--ignore-missing", f"--max-count={MAX_INFERRED}", "--format=%H|%P|%at|%ct|%ce"
    return _lines(root, *options, end, "--not", *elsewhere, f"--exclude={branch}", "--branches")[::-1]


def _inferred(root: Path, folder: Path, start: Moment, end: str) -> list[HeadMove]:
    """Such a commit was made here if this user made it after the last move."""
    identity = (git(root, "var", "GIT_COMMITTER_IDENT") or b"").decode(errors="replace")
    moves, reached = [], start.commit or ""
    for line in _only_on_this_branch(root, folder, start, end):
        commit, parents, written, committed, address = line.split("|", 4)
        if f"<{address}>" not in identity or int(committed or 0) < start.moved_at:
            continue
        if " " in parents or int(written or 0) < start.moved_at:
            moves.append(HeadMove(reached, commit, "commit (merge):"))
        else:
            moves += [HeadMove(reached, parents), HeadMove(parents, commit, "commit:")]
        reached = commit
    return [move for move in (*moves, HeadMove(reached, end)) if move.new and move.old != move.new]
