"""The keys by which a directive's selector and an element find each other: `tag`, `[name]` or `tag[name]`."""

import re

from graphkeep.core.text import word_set

NEGATION = re.compile(r":not\([^()]*\)")
SELECTOR = re.compile(r"(?P<tag>[\w-]*)(?P<attributes>(?:\[[^\[\]]*\])*)")
ATTRIBUTE = re.compile(r"\[([\w-]+)(=?)")
# These are on many elements, so in a selector they only narrow down what another part picks.
COMMON_ATTRIBUTES = word_set(
    "alt class disabled for formControl formControlName href id name ngModel placeholder role src style title type"
)


def keys_of_selector(selectors: str) -> list[str]:
    """One that would match other elements than its key does, such as `input[type=file]` or `.card`, has none."""
    keys = []
    for selector in selectors.split(","):
        plain = NEGATION.sub("", selector.strip())
        if not (match := SELECTOR.fullmatch(plain)):
            continue
        tag, attributes = match["tag"], ATTRIBUTE.findall(match["attributes"])
        telling = [name for name, equals in attributes if not equals and name not in COMMON_ATTRIBUTES]
        if telling:
            keys.append(f"{tag}[{telling[0]}]")
        elif tag and not attributes and ("-" in tag or plain == selector.strip()):
            keys.append(tag)
    return keys


def keys_of_attribute(tag: str, name: str) -> list[str]:
    is_telling = name not in COMMON_ATTRIBUTES and re.fullmatch(r"(?!aria-|i18n)[\w-]+", name)
    return [f"[{name}]", f"{tag}[{name}]"] if is_telling else []
