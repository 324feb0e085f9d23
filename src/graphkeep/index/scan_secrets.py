"""Keep a file's secrets out of its scan and the names in its facts, which are stored.

After a wrong mask, a word could be all that keeps some code alive. So one without a digit is stored as a digest.
"""

import re
from collections.abc import Iterable

from msgspec.structs import replace

from graphkeep.languages.facts import AnyNode, FileFacts, Free, Imported, Label, Lookup, Member, Named
from graphkeep.languages.pointers import word_digest
from graphkeep.languages.scan.record import Mentions, Scanned
from graphkeep.masking import MASK

WORD = re.compile(r"\w+")
NAMING_NODES = (Member, Label, Lookup, Named, Free)


def remove_secret_names(facts: FileFacts, lines: list[str], shown: list[str]) -> None:
    """A string may be the name of a member, as in `tokens["..."]`."""
    pairs = [(line, now) for line, now in zip(lines, shown, strict=True) if line != now]
    secret = _words(line for line, _ in pairs) - _words(now for _, now in pairs)
    named = [node.name for node in facts.nodes if isinstance(node, NAMING_NODES)]
    secret &= _words([*named, *(site.name for site in facts.sites)])
    if not (secret := secret and secret - _words(shown)):
        return

    def cleaned(name: str) -> str:
        return WORD.sub(lambda word: MASK if word[0] in secret else word[0], name)

    facts.nodes[:] = [replace(n, name=cleaned(n.name)) if isinstance(n, NAMING_NODES) else n for n in facts.nodes]
    for site in facts.sites:
        site.name = cleaned(site.name)


def remove_secrets(scanned: Scanned, nodes: list[AnyNode], lines: list[str], shown: list[str]) -> None:
    """`nodes` are those of the file's facts, and `shown` are its lines with their masks."""
    scan, mentions = scanned
    stored = [scan.names, scan.words, *mentions.pointers, *mentions.patterns, *(mark.reason for mark in scan.marks)]
    stored += _specifiers(mentions)
    pairs = [(line, now) for line, now in zip(lines, shown, strict=True) if line != now]
    secret = _words(line for line, _ in pairs) - _words(now for _, now in pairs)
    if not secret or secret.isdisjoint(_words(stored)):
        return
    # A word that the file shows elsewhere is no secret.
    secret -= _words(shown)

    def cleaned(texts: list[str]) -> list[str]:
        kept = []
        for one in texts:
            if not (found := secret.intersection(WORD.findall(one))):
                kept.append(one)
            elif not re.search(r"\d", "".join(found)):
                kept.append(WORD.sub(lambda word: word_digest(word[0]) if word[0] in secret else word[0], one))
        return kept

    for mark in scan.marks:
        if not secret.isdisjoint(WORD.findall(mark.reason)):
            mark.reason = MASK
    scan.names, scan.words = " ".join(cleaned(scan.names.split())), " ".join(cleaned(scan.words.split()))
    mentions.pointers, mentions.patterns = cleaned(mentions.pointers), cleaned(mentions.patterns)
    _mask_addresses(scanned, nodes, secret)


def _specifiers(mentions: Mentions) -> list[str]:
    return [*(item.specifier for item in mentions.imports), *(use[0] for use in (*mentions.uses, *mentions.text_uses))]


def _mask_addresses(scanned: Scanned, nodes: list[AnyNode], secret: set[str]) -> None:
    """A module may be imported by a URL with a password. That is no file here, so the mask costs no use."""

    def shown(specifier: str) -> str:
        if "://" not in specifier:
            return specifier
        return WORD.sub(lambda word: MASK if word[0] in secret else word[0], specifier)

    scan, mentions = scanned
    nodes[:] = [Imported(shown(node.specifier), node.name) if type(node) is Imported else node for node in nodes]
    for item in mentions.imports:
        item.specifier = shown(item.specifier)
    for mark in scan.marks:
        mark.specifier = shown(mark.specifier)
    mentions.uses = [(shown(specifier), members) for specifier, members in mentions.uses]
    mentions.text_uses = [(shown(specifier), members) for specifier, members in mentions.text_uses]


def _words(texts: Iterable[str]) -> set[str]:
    # Splitting is far quicker than the pattern, and most of its pieces are repeats.
    return set(WORD.findall(" ".join(set(" ".join(texts).split()))))
