"""The signs in a PHP file of code that is reached by a computed name, by reflection, or from a comment."""

import re
from collections.abc import Iterator

from graphkeep.languages import facts as f
from graphkeep.languages.late_binding import ANY_MEMBER, folder_signs, globs_of, within
from graphkeep.languages.php.names import Names
from graphkeep.languages.scan.parsed import Parsed

# Starts a sign with the names that the file calls.
CALLED = "called:"

MAKERS = ("app", "resolve", "make")
# Signs that a file may turn a string into a call or a class. One pattern for them all would be slow.
REFLECTION_WORDS = (
    *"->{ ::{ call_user_func _exists( is_callable Reflection constant( [$this, get_class( class_basename".split(),
    *("new $", "new (", "::class .", "::class.", *(f"{maker}({start}" for maker in MAKERS for start in "$'\"")),
)
REFLECTION = (re.compile(r"\$\w+(?:\(|::)"), re.compile(r"""\\["'{$]"""))
STRING = r"""["']([\w\\:]+)["']"""
STARTS, ENDS = re.compile(rf"{STRING}\s*\.(?!=)"), re.compile(rf"\.\s*{STRING}")
INTERPOLATED = re.compile(r""""([\w\\]*)(?:\{\$[^\n]*?\}|\$\w+)([\w\\]*)"|["']([\w\\]*)%s(\w*)["']""")
REPLACED = re.compile(r"""replace\w*\([^,\n]+, *["']([A-Z]\w+)["']""")
SEARCHED_BASE = re.compile(r"(?:[sS]ub_?[cC]lass|[iI]mplement|[eE]xtend|[dD]iscover)\w*\([^()\n]*?(\w+)::class")
# A package takes such a class, or one in its settings, in place of its own, and asks for no interface.
HANDED_ON = r"::use[A-Z]\w*\(\s*[\w\\]*?(\w+)::class"
REFLECTED = re.compile(r"(?:ReflectionClass|get_class_methods)\(\s*\\?(?:\w+\\)*([A-Z]\w*)::class|constant\(\W*(\w+)::")
CALLABLE = re.compile(r"""(?:::class,\s*["']|Controller@|\$this, *["'])(\w+)""")
QUALIFIED = re.compile(r"""["']\\*(?:[A-Z]\w*\\+)+([A-Z]\w*)\\*["']""")
FOLDER_LISTING = re.compile(r"(?:glob|scandir|opendir|DirectoryIterator|::allFiles|File::files|->in)\(.*")
MAKES_CLASSES = re.compile(r"new \$|class_exists|is_subclass_of|ReflectionClass|(?:app|resolve|make)\(\$|\$\w+::")
# A tag that an analyser or a framework reads, with the rest of its line. An annotation may go on over more.
TAG = re.compile(
    rb"@(?:(?:phpstan-|psalm-)[\w-]+|var|param|return|throws|property[\w-]*|method|extends|implements|use|template\S*"
    rb"|mixin)\s([^$\n]*)|@([A-Z][^@]*)"
)


def read_lookups(file: Parsed) -> None:
    scan, text = file.scan, file.source.decode(errors="replace")
    called = {site.name.lstrip(".") for site in file.facts.sites if site.action == f.CALLS}.union(
        CALLABLE.findall(text)
    )
    scan.signs.append(CALLED + " ".join(sorted(called)))
    for comment in re.findall(rb"(?s)/\*\*.*?\*/", file.source):
        for types, annotation in TAG.findall(comment):
            file.also_spelled += [annotation, *re.findall(rb"\b[A-Z]\w*", types)]
    # A string that names a namespace has a library search it. Routes name their controllers besides.
    globs = {within(name, "*") for name in QUALIFIED.findall(text) if name != "Controllers"}
    if any(word in text for word in REFLECTION_WORDS) or any(pattern.search(text) for pattern in REFLECTION):
        globs.update(_built_names(file, text))
        scan.signs += (ANY_MEMBER + (one or other) for one, other in REFLECTED.findall(text))
    is_setting = re.search(r"(?:^|/)config/(?!(?:app|auth|services)\.php)", file.path) is not None
    scan.signs += (ANY_MEMBER + name for name in re.findall(r"(\w+)::class" if is_setting else HANDED_ON, text))
    if FOLDER_LISTING.search(text) and MAKES_CLASSES.search(text):
        scan.signs += folder_signs(file.path, FOLDER_LISTING.findall(text))
    if "::class" in text:
        scan.registries = sorted(set(SEARCHED_BASE.findall(text)))
    scan.computed_names = sorted(globs)


def _built_names(file: Parsed, text: str) -> Iterator[str]:
    ends = [(start, "") for start in STARTS.findall(text)] + [("", end) for end in ENDS.findall(text)]
    ends += [(start or before, end or after) for start, end, before, after in INTERPOLATED.findall(text)]
    ends += [("", end) for end in REPLACED.findall(text)]
    for start, end in ends:
        yield from globs_of(start, end)
    if "__NAMESPACE__" in text:
        yield within(file.walk.state(Names).namespace.rpartition(".")[2], "*")
