"""Which functions are worth comparing: those that share rare fingerprints. The work is linear in their number."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import chain

# A function asks for its rarest fingerprints, and each answers with a few of its holders, the nearest in size.
PROBES, MAX_HOLDERS = 6, 16
MAX_CANDIDATES = 8
# Two functions must have this share of their fingerprints in common, or the longer this share of the shorter's.
MIN_OVERLAP, MIN_HELD = 0.45, 0.7


def candidates(fingerprints: list[bytes]) -> Iterator[tuple[int, int]]:
    """Pairs of indexes, each once. The list starts with the longest function, and a pair with the longer."""
    sets = [set(array("I", packed)) for packed in fingerprints]
    holders: dict[int, list[int]] = defaultdict(list)
    counts = Counter(chain.from_iterable(sets))
    shared = {fingerprint for fingerprint, count in counts.items() if count > 1}
    for index, own in enumerate(sets):
        common = own & shared
        if len(common) >= MIN_OVERLAP * len(own):
            probes = sorted(filter(holders.__contains__, common), key=counts.__getitem__)[:PROBES]
            votes = Counter(chain.from_iterable([holders[probe][-MAX_HOLDERS:] for probe in probes]))
            for other in sorted(votes, key=votes.__getitem__, reverse=True)[:MAX_CANDIDATES]:
                overlap = len(common & sets[other])
                if 2 * overlap >= MIN_OVERLAP * (len(own) + len(sets[other])) or overlap >= MIN_HELD * len(own):
                    yield other, index
        for fingerprint in common:
            holders[fingerprint].append(index)
