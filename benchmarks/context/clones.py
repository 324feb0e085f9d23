"""Finding an application's clone, and checking out its past elsewhere.

Invariant: a clone is only read.
"""

import argparse
import os
import shlex
import shutil
import subprocess
from pathlib import Path

# The user's settings would change the diffs, and a variable such as GIT_DIR would send a checkout to another place.
GIT_ENVIRONMENT = {"PATH": os.environ["PATH"], "GIT_CONFIG_NOSYSTEM": "1"}


class GitError(Exception):
    pass


def git(root: Path, *words: str) -> str:
    done = subprocess.run(["git", "-C", root, *words], capture_output=True, env=GIT_ENVIRONMENT)
    if done.returncode:
        raise GitError(f"git {' '.join(words)} failed in {root}: {done.stderr.decode(errors='replace').strip()}")
    return done.stdout.decode(errors="replace")


def add_clones_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--clones", metavar="DIR", type=Path, required=True, help="holds OWNER+NAME or OWNER+NAME/repo")


def folder_of(repository: str) -> str:
    return repository.replace("/", "+")


def find_clones(repositories: list[str], folder: Path) -> dict[str, Path]:
    """The git directory of each OWNER/NAME."""
    found, commands = {}, []
    for repository in repositories:
        place = folder.resolve() / folder_of(repository)
        candidates = (place / ".git", place, place / "repo/.git", place / "repo")
        if clone := next((path for path in candidates if (path / "HEAD").is_file()), None):
            found[repository] = clone
        else:
            commands.append(shlex.join(["git", "clone", "--bare", f"https://github.com/{repository}.git", str(place)]))
    if commands:
        raise SystemExit("\n  ".join(["Some clones are missing. Get them with:", *commands]))
    return found


def make_work_tree(clone: Path, root: Path) -> Path:
    """It borrows the clone's objects and has none of its refs, for the history after a task's commit is the answer."""
    root.mkdir(parents=True)
    git(root, "init", "--quiet")
    (root / ".git/objects/info/alternates").write_text(f"{clone / 'objects'}\n")
    if (clone / "shallow").exists():
        shutil.copy(clone / "shallow", root / ".git")
    return root


def check_out(root: Path, revision: str) -> None:
    try:
        git(root, "checkout", "--quiet", "--force", "--detach", revision)
    except GitError:
        # A clone may lack its largest files. Git then fails, having checked out all the others.
        if git(root, "rev-parse", "HEAD") != git(root, "rev-parse", revision):
            raise
