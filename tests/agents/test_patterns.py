import random
from pathlib import Path

import pytest

from graphkeep.agents.patterns import pattern_rule
from graphkeep.worktree.ignore_spec import ignore_spec


@pytest.mark.filterwarnings("ignore:Possible nested set")
def test_a_rule_denies_what_its_patterns_match():
    chance, root, denied = random.Random(1), Path("/app").absolute(), 0
    pieces = ["a", "b", "ab", ".", "/", "*", "**", "?", "[ab]", "[!a]", "[", "]", "\\a", "\\ ", " ", "#"]
    names = ["a", "b", "ab", "ba", "a.b", ".a", "a b", "a ", "[", "]", "#a"]
    for _ in range(600):
        lines = ["".join(chance.choices(pieces, k=chance.randint(1, 4))) for _ in range(chance.randint(1, 2))]
        rule, spec = pattern_rule(root, root, lines), ignore_spec(lines)
        for path in ("/".join(chance.choices(names, k=chance.randint(1, 3))) for _ in range(20)):
            assert rule(path) == spec.match_file(path), (lines, path)
            denied += rule(path)
    assert denied > 1000
