"""Commits that added one more sibling to a family, each with the request "Add X like Y" for an older sibling Y.

The families are model-labelled. The commits, X and the edited files come from each project's history.
"""

import random
import re
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

CASES_PER_FAMILY = 5
COMMITS_SEARCHED = 2500
MIN_SIBLINGS = 3


class Family(NamedTuple):
    repository: str
    kind: str
    path: str  # a folder whose files are the members, or a file whose lines are
    member: str  # its group is a member's name


class Case(NamedTuple):
    commit: str
    prompt: str
    edited: list[str]


TUNED_ON = [
    Family(
        "louislam/uptime-kuma", "notification provider", "server/notification-providers/", r"/(?!notif)([\w-]+)\.js$"
    ),
    Family("louislam/uptime-kuma", "monitor type", "server/monitor-types/", r"/(?!monitor)([\w-]+)\.js$"),
    Family("miniflux/v2", "integration", "internal/integration/", r"/(\w+)/\1\.go$"),
    Family("miniflux/v2", "user setting", "internal/model/user.go", r'json:"(\w+_\w+)"'),
    Family("healthchecks/healthchecks", "integration", "hc/api/models.py", r'^    \("(\w+)", "[A-Z][^"]*"\),$'),
]
KEPT_ASIDE = [
    Family("traccar/traccar", "protocol", "src/main/java/org/traccar/protocol/", r"/(\w+)Protocol\.java$"),
    Family("traccar/traccar", "geocoder", "src/main/java/org/traccar/geocoder/", r"/(\w+)Geocoder\.java$"),
    Family("sissbruecker/linkding", "user setting", "bookmarks/models.py", r"^    (\w+_\w+) = models\.BooleanField"),
    Family("mealie-recipes/mealie", "migration", "mealie/services/migrations/", r"migrations/([a-z]\w+)\.py$"),
    Family("ghostfolio/ghostfolio", "data provider", "apps/api/src/services/data-provider/", r"/([\w-]+)/\1\.service"),
]


def git(clone: Path, *arguments: str) -> str:
    done = subprocess.run(["git", "-C", clone, *arguments], capture_output=True, encoding="utf-8", errors="replace")
    return done.stdout


def members(clone: Path, family: Family, commit: str) -> set[str]:
    if family.path.endswith("/"):
        text = git(clone, "ls-tree", "-r", "--name-only", commit, family.path)
    else:
        text = git(clone, "show", f"{commit}:{family.path}")
    return set(re.findall(family.member, text, re.MULTILINE))


def cases_of(clone: Path, family: Family) -> Iterator[Case]:
    """Newest first. Y is drawn by lot."""
    only_added = ["--diff-filter=A"] if family.path.endswith("/") else []
    log = "log", "--no-merges", "--no-renames", "--format=%H", f"--max-count={COMMITS_SEARCHED}", *only_added
    for commit in git(clone, *log, "--", family.path).split():
        before, after = members(clone, family, f"{commit}^"), members(clone, family, commit)
        if len(before) < MIN_SIBLINGS or len(after - before) != 1 or before - after:
            continue
        [new], old = after - before, random.Random(commit).choice(sorted(before))
        edited = git(clone, "diff-tree", "-r", "--name-only", "--diff-filter=M", f"{commit}^", commit).splitlines()
        if edited:
            yield Case(commit, f"Add a {new} {family.kind} like {old}", edited)
