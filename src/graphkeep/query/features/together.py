"""What the history says of a feature: the files that changed when it, or one like it, was written."""

from collections import Counter, defaultdict
from typing import NamedTuple

from graphkeep.query.features.spelling import Name, phrases_of
from graphkeep.store.commits import CommitIndex

LIKE_COMMITS = 10
OWN_COMMITS = 2
# A commit is taken to add something alike if it changed so many of the files that spell the name.
MIN_SHARED_FILES = 3
MIN_SHARED = 0.4


class Together(NamedTuple):
    shares: dict[str, float]  # of the commits, those that changed each file
    at_birth: list[str]  # the files of the commits that wrote the feature itself


def changed_with(commits: CommitIndex, name: Name, own: list[str], spelling: list[str], births: list[int]) -> Together:
    """`own` are the files that bear its name, `spelling` the code that has it, and `births` those of its siblings."""
    alike = births or _across(commits, spelling)
    wrote = _adding(commits, name, own) or _naming(commits, name, alike)
    chosen = list(dict.fromkeys(wrote + alike))[:LIKE_COMMITS]
    touches = commits.touches_by(chosen)
    at_birth = sorted({touch.path for touch in touches if touch.commit in wrote})
    counts = Counter(touch.path for touch in touches if not touch.is_new)
    # One commit of another feature proves nothing by itself.
    shares = {path: times / len(chosen) for path, times in counts.items() if times > 1 or path in at_birth}
    return Together(shares, at_birth)


def _adding(commits: CommitIndex, name: Name, own: list[str]) -> list[int]:
    """Those of whose new files at least half bear the name. The oldest first."""
    keys = list(dict.fromkeys(touch.commit for touch in reversed(commits.additions_of(own))))
    balance: Counter[int] = Counter()
    for touch in commits.touches_by(keys):
        if touch.is_new:
            balance[touch.commit] += 1 if name.span_in(touch.path) else -1
    return [key for key in keys if balance[key] >= 0][:OWN_COMMITS]


def _naming(commits: CommitIndex, name: Name, among: list[int]) -> list[int]:
    """The first whose message has the name."""
    having = {key for phrase in phrases_of(name) for key in commits.with_word(phrase)}
    return [key for key in among if key in having][:1]


def _across(commits: CommitIndex, paths: list[str]) -> list[int]:
    """Those that changed many of the files at once, and did not start them. The closest first."""
    shared = defaultdict(list)
    for touches in commits.touches_of(paths).values():
        for touch in touches:
            if not touch.is_new:
                shared[touch.commit].append(touch)
    least = max(MIN_SHARED_FILES, MIN_SHARED * len(paths))
    found = [touches for touches in shared.values() if len(touches) >= least]
    return [touches[0].commit for touches in sorted(found, key=lambda touches: (-len(touches), touches[0].age))]
