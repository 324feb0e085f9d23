"""The words by which signs are passed over must hide no match."""

from importlib import import_module
from itertools import takewhile

from graphkeep.frameworks.reading.signs import needed_word, readers_for
from graphkeep.frameworks.table import TABLE


def test_every_match_of_a_sign_has_the_word_that_gates_it():
    parser = import_module("re._parser")
    for entry in TABLE:
        for sign in entry.signs:
            letters = takewhile(lambda step: step[0] is parser.LITERAL, parser.parse(sign))
            assert needed_word(sign) in "".join(chr(code) for _, code in letters), sign


def test_a_sign_counts_inside_a_longer_word_and_beside_other_scripts():
    assert "clients.python" in readers_for("shop/sync.py", "größe = my_client.get(url)\n")
    assert readers_for("shop/sync.py", "größe = my_client.close()\n") == []
