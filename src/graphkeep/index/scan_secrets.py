"""Keep a file's secrets out of its scan, which is stored, and tell whether its facts have one.

After a wrong mask, a word could be all that keeps some code alive. So one without a digit is stored as a digest.
"""

import re
from collections.abc import Iterable

import msgspec
from msgspec.structs import replace

from graphkeep.languages.facts import FileFacts
from graphkeep.languages.pointers import word_digest
from graphkeep.languages.scan.record import Scanned
from graphkeep.languages.scan.words import without_words
from graphkeep.masking import MASK

WORD = re.compile(r"\w+")
JSON_STRING = re.compile(r'"((?>[^"\\]++|\\.)*+)"')
JSON_ESCAPE = re.compile(r"\\(?:u....|.)")


def has_secret(facts: FileFacts, lines: list[str], shown: list[str]) -> bool:
    """A string may be the name of a member, a template or a module, as in `tokens["..."]`."""
    if not (secret := _masked_words(lines, shown)):
        return False
    texts = JSON_STRING.findall(msgspec.json.encode(replace(facts, sites=[])).decode())
    secret &= _words([JSON_ESCAPE.sub(" ", " ".join(texts)), *{site.name for site in facts.sites}])
    return bool(secret and secret - _words(shown))


def remove_secrets(scanned: Scanned, lines: list[str], shown: list[str]) -> None:
    """`shown` are the file's lines with their masks."""
    scan, mentions = scanned
    # A word that the file shows elsewhere is no secret.
    if not (secret := _masked_words(lines, shown)) or not (secret := secret - _words(shown)):
        return
    if keys := [word for word in secret if re.search(r"\d", word)]:
        scan.test_words, scan.words = without_words(scan.test_words, keys), without_words(scan.words, keys)
        for declaration in scan.declarations:
            declaration.words = without_words(declaration.words, keys)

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
    scan.names, scan.computed_names = " ".join(cleaned(scan.names.split())), cleaned(scan.computed_names)
    scan.signs, scan.file_names = cleaned(scan.signs), " ".join(cleaned(scan.file_names.split()))
    mentions.pointers, mentions.patterns = cleaned(mentions.pointers), cleaned(mentions.patterns)
    _mask_addresses(scanned, secret)


def _masked_words(lines: list[str], shown: list[str]) -> set[str]:
    pairs = [(line, now) for line, now in zip(lines, shown, strict=True) if line != now]
    return _words(line for line, _ in pairs) - _words(now for _, now in pairs)


def _mask_addresses(scanned: Scanned, secret: set[str]) -> None:
    """A module may be imported by a URL with a password. That is no file here, so the mask costs no use."""

    def shown(specifier: str) -> str:
        if "://" not in specifier:
            return specifier
        return WORD.sub(lambda word: MASK if word[0] in secret else word[0], specifier)

    scan, mentions = scanned
    for item in mentions.imports:
        item.specifier = shown(item.specifier)
    for mark in scan.marks:
        mark.specifier = shown(mark.specifier)
    mentions.uses = [(shown(specifier), members) for specifier, members in mentions.uses]
    mentions.text_uses = [(shown(specifier), members) for specifier, members in mentions.text_uses]


def _words(texts: Iterable[str]) -> set[str]:
    # Splitting is far quicker than the pattern, and most of its pieces are repeats.
    return set(WORD.findall(" ".join(set(" ".join(texts).split()))))
