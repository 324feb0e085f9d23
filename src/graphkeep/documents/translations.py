"""One text in many locales. Queries import this, so it works from paths alone.

Many codes of languages are also words, such as `it` and `id`. So a code counts only where something else in the path
speaks of translation: a folder, a suffix, or a region after the code.
"""

import re
from functools import lru_cache
from typing import NamedTuple

from graphkeep import languages
from graphkeep.core.text import word_set
from graphkeep.masking.locales import TRANSLATION_FOLDERS

LANGUAGES = word_set(
    """af am an ar as az ba be bg bn bo br bs ca co cs cv cy da de dv dz el en eo es et eu fa ff fi fo fr fy ga gd gl gn
    gu ha he hi hr ht hu hy ia id ig in io is it iw ja jv ka kk km kn ko ks ku kw ky la lb ln lo lt lv mg mi mk ml mn mr
    ms mt my nb ne nl nn no ny oc om or os pa pl ps pt qu rm ro ru rw sa sc sd se si sk sl sm sn so sq sr st su sv sw ta
    te tg th ti tk tl tn tr tt ug uk ur uz vi wo xh yi yo zh zu ast bal ceb ckb cnr dsb fil fur haw hsb kab kmr nan nds
    sat sco szl tok tzm udm vec yue zgh"""
)
# These are more often a word, or the suffix of a programming language.
AMBIGUOUS = word_set(
    "am an as ast be co cs ff hr id in io is it la lb ml ms my nan no or os pl ps qu rm sa sc sd so st su tk tl tok vec"
)
REGIONS = word_set("us gb uk au ca br pt cn tw hk mx es ar de at ch fr be nl ru jp kr it se no pl tr vn ua")
MAIN_LOCALES = word_set("en en-us en_us base")
# A language, and then a region, a script or a variant.
LOCALE = r"[a-z]{2,3}(?:[-_](?:r?[A-Z]{2}|[a-z]{2}|Han[st]|Latn|Cyrl|han[st]|latn|cyrl|419|(?:in)?formal)|@\w+)*"
# Any language with a script or a region after it, and perhaps variants, as in `nan_Latn_pehoeji`.
TAGGED = r"[a-z]{2,3}[-_](?:Han[st]|Latn|Cyrl|Arab|Deva|Hebr|Guru|Beng|Tfng|Mong|[A-Z]{2}|419)(?:[-_@][A-Za-z\d]{2,8})*"

# Such a folder may as well hold what a program knows of programming languages.
VAGUE_FOLDERS = word_set("language languages")
PROSE_FOLDERS = word_set("doc docs documentation content manual guide readme")
OWN_SUFFIXES = word_set("po arb xlf xliff resx resw ftl strings stringsdict")
DATA_SUFFIXES = OWN_SUFFIXES | word_set("json json5 jsonc yml yaml toml ini properties xml csv txt")
SOURCE_SUFFIXES = word_set("php js mjs cjs ts py rb lua dart")
USUAL_SOURCE_SUFFIXES = {suffix for entry in languages.TABLE if entry.holds_messages for suffix in entry.suffixes}
PROSE_SUFFIXES = word_set("md mdx rst adoc")
SUFFIXES = DATA_SUFFIXES | SOURCE_SUFFIXES | PROSE_SUFFIXES | {"html", "pot"}
BUNDLE = r"(?i).*(?:messages?|labels|strings|texts|bundle|resources|i18n|translations?)"
ANDROID_TEXTS = word_set("strings.xml plurals.xml arrays.xml")
DEFAULT = ""  # the locale of a file that names none, and that the others are translated from


class Translation(NamedTuple):
    text: str
    locale: str


def text_of(path: str) -> str:
    """The same for each locale of one text: the path with a star for the locale. Empty for any other file."""
    found = _translation(path)
    return found.text if found else ""


def is_main_locale(path: str) -> bool:
    """Whether it is the one of its text that answers prefer."""
    found = _translation(path)
    return found is None or found.locale == DEFAULT or found.locale.lower() in MAIN_LOCALES


@lru_cache(maxsize=20_000)
def _translation(path: str) -> Translation | None:
    *folders, name = path.split("/")
    stem, _, suffix = name.rpartition(".")
    if suffix not in SUFFIXES:
        return None
    return _of_platform(folders, name) or _by_folder(folders, name, suffix) or _by_name(folders, stem, suffix)


def _of_platform(folders: list[str], name: str) -> Translation | None:
    """Android's `values-de/` and Apple's `de.lproj/`."""
    folder = folders[-1] if folders else ""
    if folder.endswith(".lproj"):
        return Translation("/".join([*folders[:-1], "*.lproj", name]), folder.removesuffix(".lproj"))
    if folder.partition("-")[0] != "values" or not name.endswith(".xml"):
        return None
    locale = folder.partition("-")[2].removeprefix("b+").replace("+", "-")
    is_text = _is_locale(locale) if locale else name in ANDROID_TEXTS
    return Translation("/".join([*folders[:-1], "values-*", name]), locale.replace("-r", "-")) if is_text else None


def _by_folder(folders: list[str], name: str, suffix: str) -> Translation | None:
    for index, folder in enumerate(folders):
        if not _is_locale(folder):
            continue
        above = [each.lower() for each in folders[:index]]
        is_prose = suffix in PROSE_SUFFIXES and not PROSE_FOLDERS.isdisjoint(above[-1:]) and folder not in AMBIGUOUS
        if is_prose or _is_meant(folder, above, suffix):
            return Translation("/".join([*folders[:index], "*", *folders[index + 1 :], name]), folder)
    return None


def _by_name(folders: list[str], stem: str, suffix: str) -> Translation | None:
    """As in `de.json`, `messages_de.properties` and `Labels.de.resx`."""
    above = [folder.lower() for folder in folders]
    is_bundle = suffix == "properties"
    if not TRANSLATION_FOLDERS.isdisjoint(above[-1:]) and suffix in DATA_SUFFIXES and re.fullmatch(TAGGED, stem):
        return Translation("/".join([*folders, f"*.{suffix}"]), stem)
    for start in (0, *(mark.end() for mark in re.finditer(r"[._-]", stem))):
        lead, locale = stem[:start], stem[start:]
        if _is_locale(locale) and (_is_meant(locale, above, suffix, lead) or _is_known_name(lead, locale, suffix)):
            return Translation("/".join([*folders, f"{lead}*.{suffix}"]), locale)
    if is_bundle and (re.fullmatch(BUNDLE, stem) or not TRANSLATION_FOLDERS.isdisjoint(above[-1:])):
        return Translation("/".join([*folders, f"{stem}_*.{suffix}"]), DEFAULT)
    if suffix in ("resx", "xlf"):
        return Translation("/".join([*folders, f"{stem}.*.{suffix}"]), DEFAULT)
    return Translation("/".join([*folders, "*.po"]), DEFAULT) if suffix == "pot" else None


def _is_locale(word: str) -> bool:
    head = word[:4].replace("-", "_").replace("@", "_").partition("_")[0]
    if head not in LANGUAGES or not re.fullmatch(LOCALE, word):
        return False
    # `de-de` is a locale, and `is-ok` is none.
    region = word[len(head) + 1 :]
    return not (len(region) == 2 and region.islower()) or region in REGIONS or region == head


def _is_meant(locale: str, above: list[str], suffix: str, lead: str = "") -> bool:
    """Whether the rest of the path bears out that the word is a locale."""
    if suffix in OWN_SUFFIXES:
        return suffix != "ftl" or not TRANSLATION_FOLDERS.isdisjoint(above)  # FreeMarker shares Fluent's suffix
    is_source = suffix in SOURCE_SUFFIXES
    is_doubtful = suffix not in USUAL_SOURCE_SUFFIXES and (is_source or locale in AMBIGUOUS)
    folders = TRANSLATION_FOLDERS - VAGUE_FOLDERS if is_doubtful else TRANSLATION_FOLDERS
    if is_source and locale in AMBIGUOUS:
        return not lead and not folders.isdisjoint(above[-1:])
    if is_source:
        return not folders.isdisjoint(above[-3:])
    if locale in AMBIGUOUS and lead.endswith(("-", "_")) and suffix != "properties":
        return False
    has_region = re.search(r"[-_][A-Z]", locale) is not None
    is_message = above[-1:] == ["messages"] and not lead and suffix == "json"
    return has_region or is_message or not folders.isdisjoint(above[-3:])


def _is_known_name(lead: str, locale: str, suffix: str) -> bool:
    if suffix == "properties" and lead.endswith("_"):
        return locale not in AMBIGUOUS or re.fullmatch(BUNDLE, lead[:-1]) is not None
    is_readme = lead[:-1].lower() == "readme"
    return suffix in PROSE_SUFFIXES and (is_readme or (lead.endswith(".") and locale not in AMBIGUOUS))
