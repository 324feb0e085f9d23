"""Asking git, in a way that fetches nothing and lets the repository's own configuration run nothing."""

import os
import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from graphkeep.core.errors import GraphkeepError
from graphkeep.core.text import last_line

# Git sets these for its hooks, and they would point a command at another work tree.
REPOSITORY_VARIABLES = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_PREFIX")
# A clone can bring a folder that is laid out as a bare repository, with a configuration of its author's.
RUNNING_NOTHING = ("--no-optional-locks", "-c", "core.fsmonitor=false", "-c", "safe.bareRepository=explicit")
# A partial clone fetches what it lacks unasked, which may run a configured command or ask for a password. A git that
# is too old for the first variable heeds the second.
FETCHING_NOTHING = {"GIT_NO_LAZY_FETCH": "1", "GIT_ALLOW_PROTOCOL": "none"}


class GitError(GraphkeepError):
    """Git is missing, refuses the repository, or fails."""


def environment_without_repository() -> dict[str, str]:
    return {name: value for name, value in os.environ.items() if name not in REPOSITORY_VARIABLES}


def git(folder: Path, *arguments: str, stdin: bytes = b"") -> bytes | None:
    """For a question to which failure is an answer: None if git is missing, fails or sees no repository."""
    try:
        return git_output(folder, *arguments, stdin=stdin)
    except GitError:
        return None


def git_output(
    folder: Path, *arguments: str, stdin: bytes = b"", index: Path | None = None, settings: Iterable[str] = ()
) -> bytes:
    """What the command printed. `index` and `settings` stand in for the repository's own."""
    import subprocess

    overrides = (word for setting in settings for word in ("-c", setting))
    command = ["git", "-C", str(folder), *RUNNING_NOTHING, *overrides, *arguments]
    environment = environment_without_repository() | FETCHING_NOTHING
    if index is not None:
        environment["GIT_INDEX_FILE"] = str(index)
    try:
        done = subprocess.run(command, env=environment, input=stdin, capture_output=True)
    except OSError as error:
        raise GitError(f"Git cannot be started ({error.strerror}). Install it, or put it on the PATH.") from None
    if done.returncode == 0:
        return done.stdout
    # The setting's name is the same in every language that git speaks.
    if b"safe.directory" in done.stderr:
        from shlex import quote

        top = top_folder(folder).as_posix()
        raise GitError(
            f"Git refuses {top}, since another user owns it. If you trust it, run "
            f"`git config --global --add safe.directory {quote(top)}`."
        )
    cause = last_line(done.stderr).rstrip(".") or "no message"
    raise GitError(f"`git {arguments[0]}` failed in {folder}: {cause}. Mend that first.")


def _named_git_folder(folder: Path) -> Path:
    """`.git`, or where that leads if it is a file."""
    entry = folder / ".git"
    return folder / os.fsdecode(entry.read_bytes()).removeprefix("gitdir:").strip() if entry.is_file() else entry


def git_folder(root: Path) -> Path | None:
    """The folder with the HEAD of the work tree around `root`. Hooks need it, so no process is started."""
    for folder in (root, *root.parents):
        with suppress(OSError, ValueError):
            found = _named_git_folder(folder)
            if (found / "HEAD").is_file():
                return found.resolve()
    return None


def starts_work_tree(folder: Path) -> bool:
    """An empty `.git` does not count. Codex's sandbox puts one in the agent's folder while a command runs."""
    try:
        return bool(os.listdir(folder / ".git"))
    except OSError:
        return os.path.lexists(folder / ".git")


def top_folder(root: Path) -> Path:
    """Where the work tree around `root` starts."""
    return next((folder for folder in (root, *root.parents) if starts_work_tree(folder)), root)


def common_folder(root: Path) -> Path | None:
    """The folder that all worktrees of the repository share."""
    own = git_folder(root)
    if own is None or not (own / "commondir").is_file():
        return own
    common = (own / os.fsdecode((own / "commondir").read_bytes()).strip()).resolve()
    return common if (common / "HEAD").is_file() else own


def hash_name(root: Path) -> str:
    """Of the function by which the repository names its objects."""
    common = common_folder(root)
    if common is None or not (common / "config").is_file():
        return "sha1"
    is_new = re.search(rb"(?im)^\s*objectformat\s*=\s*\"?sha256", (common / "config").read_bytes())
    return "sha256" if is_new else "sha1"


def other_git_folders(root: Path) -> list[Path]:
    """As `git_folder`, of the repository's other work trees."""
    common = common_folder(root)
    return [folder for folder in (common, *common.glob("worktrees/*")) if folder != git_folder(root)] if common else []


def is_linked_worktree(folder: Path) -> bool:
    with suppress(OSError, ValueError):
        return (folder / ".git").is_file() and (_named_git_folder(folder) / "commondir").is_file()
    return False


def is_tracked(root: Path, path: str) -> bool:
    """Where git refuses the repository or is missing, any file may have come with it."""
    listed = git(root, "ls-files", "--", path)
    if listed is None:
        return git_folder(root) is not None and git(root, "rev-parse", "--git-dir") is None
    return bool(listed)


def ignored(folder: Path, paths: list[str]) -> set[str]:
    # The leading dot keeps a name from being read as pathspec magic.
    listed = os.fsencode("".join(f"./{path}\0" for path in paths))
    output = git(folder, "check-ignore", "--no-index", "--stdin", "-z", stdin=listed) if paths else None
    return {path.removeprefix("./") for path in os.fsdecode(output or b"").split("\0")}


def listing_inputs(folder: Path) -> list[Path]:
    """The files outside a folder's own tree that decide what git lists in it. The index comes first."""
    places = git(folder, "rev-parse", "--git-path", "index", "--git-path", "info/exclude", "--show-cdup") or b"\n\n"
    index, exclude, up = os.fsdecode(places).split("\n")[:3]
    names = [index, exclude, *("../" * steps + ".gitignore" for steps in range(1, up.count("/") + 1))]
    own = os.path.join(os.environ.get("XDG_CONFIG_HOME") or "~/.config", "git")
    names += ["~/.gitconfig", f"{own}/config", f"{own}/ignore"]
    fields = os.fsdecode(git(folder, "config", "--list", "--show-origin", "-z") or b"").split("\0")
    for prefix in ("file:", "core.excludesfile\n"):
        names += [os.path.join(up, os.path.expanduser(f.removeprefix(prefix))) for f in fields if f.startswith(prefix)]
    return [folder / os.path.expanduser(name) for name in dict.fromkeys(names)]


def private_excludes(root: Path) -> tuple[Path, str] | None:
    """The file of ignore rules that is never committed, and the root's path as those rules spell it."""
    output = git(root, "rev-parse", "--git-path", "info/exclude", "--show-prefix")
    if output is None:
        return None
    path, prefix = os.fsdecode(output).split("\n")[:2]
    return root / path, prefix
