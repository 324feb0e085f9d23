"""Pick tasks from the history of applications, and print them as a set for `score`.

Of the last 1,500 commits that modify a file and are no merges, the newest 40 are taken which

  - have a subject of 5 words or more that tells of no upkeep: a release, dependencies, translations, docs or the like;
  - modify 1 to 6 files besides tests, docs, translations and lock files, and not only lists of dependencies;
  - edit a place that a text could be seen to show.
"""

import argparse
import json
import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from context.clones import GitError, add_clones_option, find_clones, git
from context.tasks import IGNORED_PATH, ISSUE_NUMBER, read_task

UPKEEP = re.compile(
    r"^(chore|docs?|ci|build|test|style|revert|merge|release|bump|upgrade|v?\d)"
    r"|^update (to|version|dep|trans|changelog|readme)"
    r"|\(deps|dependenc|dependabot|renovate|translat|crowdin|weblate|i18n|\bbump\b|\bversion \d|typo|lint|changelog",
    re.IGNORECASE,
)
MANIFEST = re.compile(r"(package\.json|pyproject\.toml|go\.mod|Gemfile|composer\.json|requirements.*)$")
COMMITS_READ = 1500
TASKS = 40
LEAST_WORDS = 5
MOST_FILES = 6


def describes_a_change(subject: str) -> bool:
    return len(re.sub(ISSUE_NUMBER, "", subject).split()) >= LEAST_WORDS and not UPKEEP.search(subject)


def is_small_code_change(paths: list[str]) -> bool:
    files = [path for path in paths if not IGNORED_PATH.search(path)]
    return len(files) <= MOST_FILES and any(not MANIFEST.search(path) for path in files)


def has_a_place(clone: Path, commit: str) -> bool:
    try:
        return bool(read_task(clone, commit).places)
    except GitError:
        # It changes a submodule, or a file that the clone lacks.
        return False


def fit_commits(clone: Path) -> Iterator[str]:
    """Newest first."""
    options = ["--no-merges", "--no-renames", "--diff-filter=M", "--name-only", f"--max-count={COMMITS_READ}"]
    for record in git(clone, "log", *options, "--format=%x00%H%n%s").split("\0")[1:]:
        commit, subject, *lines = record.split("\n")
        paths = [line for line in lines if line]
        if describes_a_change(subject) and is_small_code_change(paths) and has_a_place(clone, commit):
            yield commit


def pick(clone: Path, count: int = TASKS) -> list[str]:
    """Oldest first, so that a tool has little to catch up with from one task to the next."""
    return list(islice(fit_commits(clone), count))[::-1]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("repositories", metavar="OWNER/NAME", nargs="+")
    add_clones_option(parser)
    arguments = parser.parse_args()
    clones = find_clones(arguments.repositories, arguments.clones)
    print(json.dumps({name: pick(clone) for name, clone in clones.items()}, indent=1))


if __name__ == "__main__":
    main()
