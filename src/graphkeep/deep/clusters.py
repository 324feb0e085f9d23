"""Files that use each other more than they use the rest, by Louvain's method, with no chance in it."""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping

from graphkeep.core.model import folders_of

Weights = dict[str, dict[str, float]]

# A larger cluster is split again, since one summary could say nothing of it.
MAX_FILES = 40
# A file's tie to its folder, where one use of a file ties by up to 0.7.
FOLDER_WEIGHT = 0.5
MAX_ROUNDS = 20


def ties(paths: Collection[str], uses: Mapping[tuple[str, str], int]) -> Weights:
    """Each folder is a node too, so files that use nothing stay with their neighbours."""
    inside = [(user, used, sites) for (user, used), sites in sorted(uses.items()) if user in paths and used in paths]
    users = Counter(used for _, used, _ in inside)
    # What everything uses says little about any one user.
    pairs = [(user, used, math.log1p(sites) / math.sqrt(users[used])) for user, used, sites in inside]
    pairs += [(path, folders_of(path)[-1], FOLDER_WEIGHT) for path in sorted(paths)]
    weights: Weights = defaultdict(lambda: defaultdict(float))
    for one, other, weight in pairs:
        weights[one][other] += weight
        weights[other][one] += weight
    return weights


def clusters(paths: Collection[str], uses: Mapping[tuple[str, str], int]) -> list[list[str]]:
    found = [files for nodes in _communities(ties(paths, uses)) if (files := sorted(set(nodes).intersection(paths)))]
    if len(found) == 1:
        return found
    return [part for files in found for part in (clusters(set(files), uses) if len(files) > MAX_FILES else [files])]


def _communities(weights: Weights) -> list[list[str]]:
    members = {node: [node] for node in weights}
    while len(set((home := _settled(weights)).values())) < len(weights):
        joined: Weights = defaultdict(lambda: defaultdict(float))
        gathered: dict[str, list[str]] = defaultdict(list)
        for node, neighbours in weights.items():
            gathered[home[node]] += members[node]
            for other, weight in neighbours.items():
                joined[home[node]][home[other]] += weight
        weights, members = joined, gathered
    return list(members.values())


def _settled(weights: Weights) -> dict[str, str]:
    """Each node's community, once none gains modularity by moving."""
    home = {node: node for node in weights}
    degree = {node: sum(neighbours.values()) for node, neighbours in weights.items()}
    totals, whole = dict(degree), sum(degree.values())
    for _ in range(MAX_ROUNDS):
        before = dict(home)
        for node in sorted(weights):
            totals[home[node]] -= degree[node]
            pull = {home[node]: 0.0}
            for other, weight in weights[node].items():
                if other != node:
                    pull[home[other]] = pull.get(home[other], 0) + weight
            gains = {community: weight - totals[community] * degree[node] / whole for community, weight in pull.items()}
            home[node] = max(gains, key=gains.__getitem__)
            totals[home[node]] += degree[node]
        if home == before:
            break
    return home
