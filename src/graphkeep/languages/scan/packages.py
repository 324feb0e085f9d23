"""What a file says of other people's packages: those that it declares, loads or names."""

import re
from collections.abc import Iterable, Iterator

from graphkeep import languages
from graphkeep.languages.dependencies import Declared, Manifest, Packages, Packaging, packaging_of, packagings
from graphkeep.languages.names import Family
from graphkeep.languages.naming import embeds_code, is_template
from graphkeep.languages.scan.marks import MARK
from graphkeep.languages.scan.record import IGNORE, Mark, Scan
from graphkeep.languages.scan.words import digest_of, packed_words, unpacked

SUBMODULES = ".gitmodules"
NAME = re.compile(r"(?:@[\w.-]+/)?\w[\w-]*(?:\.[\w-]+)*", re.ASCII)
# A string's first word, which may also be a command's program.
STRING_START = re.compile(r"""["'`]([@~\w][^\s"'`]{1,100})""", re.ASCII)
# A string that leads into a package, as `rich.logging.RichHandler` and `dayjs/locale/de` do.
QUALIFIED = re.compile(r"(\w[\w-]*)(?:/[\w-]+|\.\w+[.:]\w)", re.ASCII)
FOLDING = str.maketrans("/@!~", "____", "-_.")
COMMENT_LINES = re.compile(r"\n[ \t]*#(?![!\[]).*")
# Translations spell every word, and the other texts every dependency.
WITHOUT_USES = (
    r"(?i)(?:^|/)(?:(?:langs?|languages?|intl|messages)/(?:.*/)?[a-z]{2}(?:[-_]\w+)?\.(?:json|ya?ml)"
    r"|(?:bun|yarn|node-packages|deps|gomod2nix)\.(?:nix|toml)|[^/]*(?:licenses|sbom|renovate|dependabot)[^/]*)$"
)
# A longer text is data, and its head has the imports.
MAX_CHARS = 1_000_000


def name_digest(family: Family, name: str) -> int:
    return digest_of(_folded(family, name))


def _folded(family: Family, names: str) -> str:
    """Each as one word. Case and separators differ between a package's name and its imports."""
    return f" {names}".lower().translate(FOLDING).replace(" ", f" {family}_") if names else ""


def read_packages(path: str, text: str, scan: Scan) -> None:
    entry = languages.entry_for(path)
    if path == SUBMODULES:
        scan.packages = Packages(submodules=re.findall(r'(?m)^\s*path\s*=\s*"?(.*[^"\s])', text))
    elif entry is None and not re.search(WITHOUT_USES, path):
        scan.packages = _of_declaring_file(path, text, scan) or _of_text(text[:MAX_CHARS], is_page=is_template(path))
    elif entry and (packaging := packaging_of(entry.family)):
        scan.packages = _of_source(path, text[:MAX_CHARS], entry.family, packaging)
    elif entry and (entry.is_template or entry.lexical.shell or _names_installed_folder(text)):
        scan.packages = _of_text(text[:MAX_CHARS], is_page=entry.is_template)


def read_guide(text: str, scan: Scan) -> None:
    scan.packages = Packages(shown=_packed(_loaded_in(text)))


def shows_import(guide: Scan, family: Family, name: str) -> bool:
    return guide.packages is not None and name_digest(family, name) in unpacked(guide.packages.shown)


def _names_installed_folder(text: str) -> bool:
    return any(folder in text for entry in languages.TABLE for folder in entry.installed.folders)


def _packed(names: Iterable[tuple[Family, Iterable[str]]]) -> bytes:
    return packed_words("".join(_folded(family, " ".join(set(some))) for family, some in names).encode())


def _words(text: str) -> set[str]:
    words = set(NAME.findall(text))
    return words.union([word.partition(".")[0] for word in words if "." in word])


def _qualified(strings: set[str]) -> list[str]:
    return [found[1] for found in map(QUALIFIED.match, strings) if found]


def _of_source(path: str, text: str, family: Family, packaging: Packaging) -> Packages:
    starts = set(STRING_START.findall(text))
    strings = _words(" ".join(starts))
    loaded = [*packaging.loaded_in(text), *_qualified(starts)]
    if embeds_code(path):
        strings = _words(text)
    elif packaging.configs and re.search(packaging.configs, path):
        loaded, strings = [*loaded, *strings], _words(text)
    if _names_installed_folder(text):
        return Packages(_packed([(family, loaded), *_loaded_in(text)]), _packed([(Family.NONE, strings)]))
    return Packages(_packed([(family, loaded)]), _packed([(family, strings)]))


def _loaded_in(text: str) -> Iterator[tuple[Family, Iterable[str]]]:
    return ((family, packaging.loaded_in(text)) for family, packaging in packagings().items())


def _of_text(text: str, *, is_page: bool) -> Packages:
    text = COMMENT_LINES.sub("", "\n" + text)
    qualified = _qualified(set(STRING_START.findall(text)))
    running = [item for item in packagings().items() if item[1].runs_in_pages or not is_page]
    loaded = [(family, [*packaging.loaded_in(text), *qualified]) for family, packaging in running]
    return Packages(_packed(loaded), _packed([(Family.NONE, _words(text))]))


def _of_declaring_file(path: str, text: str, scan: Scan) -> Packages | None:
    """One that is malformed is read as any text is."""
    for family, packaging in packagings().items():
        try:
            if packaging.locks and re.search(packaging.locks, path):
                return Packages(family=family, lock=packaging.read_lock(path, text))
            if re.search(packaging.manifests, path):
                manifest = packaging.read_manifest(path, text)
                scan.marks = list(_marks(text, manifest.declared))
                return _of_manifest(manifest, family)
        except (ValueError, RecursionError):
            return None
    return None


def _of_manifest(manifest: Manifest, family: Family) -> Packages:
    rest = f"{manifest.commands}\n{manifest.settings}"
    loaded = _packed([(family, _words(manifest.commands)), *_loaded_in(rest)])
    return Packages(loaded, _packed([(Family.NONE, _words(rest))]), family, manifest.declared)


def _marks(text: str, declared: list[Declared]) -> Iterator[Mark]:
    """A comment is about the dependency on its line, else the next. In JSON a string names it after the rule."""
    for found in re.finditer(rf'{MARK}|"graphkeep:ignore +([\w-]+) +([^\s",]+)([^"\n]*)', text):
        line = text.count("\n", 0, found.end()) + 1
        if found[4]:
            yield Mark(IGNORE, found[4], found[6].strip(" -:"), line, found[5].rstrip(":"))
        elif found[1] == IGNORE and (ahead := [(item.line, item.name) for item in declared if item.line >= line]):
            rules = re.split(", ?", found[2] or "")
            yield from (Mark(IGNORE, rule, found[3].strip(" -:"), line, min(ahead)[1]) for rule in rules)
