"""What the latest commits say of each file: whether their messages have a question's words, and how recent they are."""

import heapq
import math
from collections import defaultdict
from collections.abc import Mapping

from graphkeep.query.search.scoring import rarity
from graphkeep.store.commits import CommitIndex

# A word in more of the messages than this, such as `fix`, tells no file from another.
COMMON_SHARE = 0.15
COMMON_COUNT = 10
SIMILAR_COMMITS = 400
# A commit's weight is halved when this many are newer.
RECENT_COMMITS = 30
# Past this many commits, a file's last change is as good as none.
OLDEST_AGE = 600


class History:
    """Each measure is by path. A commit that changed many files says less of each."""

    def __init__(self, commits: CommitIndex | None, words: Mapping[str, float]) -> None:
        self.coverage: dict[str, float] = defaultdict(float)  # the share of the question that its commits have
        self.closest: dict[str, float] = defaultdict(float)  # its most similar commit, where the best of all has 1
        self.similar: dict[str, float] = defaultdict(float)  # the sum of them
        self.lately: dict[str, float] = defaultdict(float)  # the same, of the recent ones
        self.freshness: dict[str, float] = {}  # 1 if the newest commit changed it
        if commits and commits.count > 1:
            self._match(commits, words)
            ages = commits.latest_ages(OLDEST_AGE).items()
            self.freshness = {path: 1 - math.log1p(age) / math.log1p(OLDEST_AGE) for path, age in ages}

    def _match(self, commits: CommitIndex, words: Mapping[str, float]) -> None:
        holders = {word: commits.with_word(word) for word in words}
        worths = {word: words[word] * rarity(len(keys) or 1, commits.count) for word, keys in holders.items()}
        whole, most = sum(worths.values()), max(COMMON_SHARE * commits.count, COMMON_COUNT)
        held = defaultdict(list)
        for word, keys in holders.items():
            for key in keys if len(keys) <= most else ():
                held[key].append(word)
        likeness = {key: sum(map(worths.__getitem__, found)) for key, found in held.items()}
        best = max(likeness.values(), default=1)
        # Keys differ with the order in which commits were read, so of equals all count or none.
        least = min(heapq.nlargest(SIMILAR_COMMITS, likeness.values()), default=0)
        times: dict[tuple[str, str], float] = defaultdict(float)
        for path, commit, age, size, _ in commits.touches_by(key for key in likeness if likeness[key] >= least):
            share, weight = likeness[commit] / best, size**-0.5
            self.closest[path] = max(self.closest[path], share * size**-0.2)
            self.similar[path] += share**3 * weight
            self.lately[path] += share**2 * weight / (1 + age / RECENT_COMMITS)
            for word in held[commit]:
                times[path, word] += weight
        for (path, word), number in times.items():
            self.coverage[path] += worths[word] / whole * number / (number + 1)
