"""The frames of a pasted stack trace, and the lines that may be an error's message.

Every prompt comes here and few have any, so the patterns are compiled on first use.
"""

import re
from typing import NamedTuple

from graphkeep import languages
from graphkeep.core.words import searchable

MAX_FRAMES = 40
MAX_MESSAGES = 6
MAX_MESSAGE_WORDS = 24
MIN_MESSAGE_WORDS = 3
MAX_LINE_CHARS = 1000
# As they are typed. A text on a screen starts with a capital.
QUESTION_STARTS = ("how ", "what ", "where ", "why ", "who ")
LABEL = r"""(?<!\w)["'“‘]([^\W\d_][^"'“”‘’\n]{3,80}+)["'”’](?!\w)"""

# It starts only where no path goes on, which keeps a search linear. File routers name their folders `[id]` and
# `(group)`, and their files `+page` and `$id`. The file of an extension is `Type+Topic`.
PATH_FORM = (
    r"(?<![\w./\\-])(?<![\w/\\]@)(?<![/\\][+$])(?!(?<=[\])])[/\\]|(?<=\w\+)[A-Z])"
    r"((?:[\w./\\-]|(?<=[\w/\\])@|(?<=\w)\+(?=[A-Z])|(?<=[/\\])(?:[+$]|[\[(]+[\w.-]+[\])]+))+\.\w+)"
)
# `path:12`, `path:[12`, `path(12` and `"path", line 12`, which are how runtimes and compilers name a place.
PLACE = PATH_FORM + r"""(?:\?[\w=&]*)?(?::(?:line |\[| \()?|\(|"?,? (?:on )?line )(\d{1,9})"""
# What a terminal or a log adds: colours and links, and before a line the job, the time or the container.
ESCAPES = r"(?:\x1b|␛|\^\[)(?:\[[\d;?]*+[A-Za-z]|\]8;[^\x07\x1b\n]*+(?:\x07|\x1b\\))|\[\d[\d;]*+m"
LOG_PREFIX = (
    r"(?m)^(?:(?:[^\t\n]{1,80}+\t){0,2}\[?(?:\d{4}-\d\d-\d\d[T ])?\d\d:\d\d:\d\d[\d.,]*+Z?\]? ?"
    r"|#\d+ \d+\.\d+ |[a-z][\w.-]*[_-]\d+ +\| )"
)
PACKAGE = r"(?<![\w.])((?>[a-z_]\w*+\.)++)[A-Z][\w$]*+\.[\w$<>]++\($"
NAME = re.compile(r"[^\W\d]\w*")
# The signs of a trace that has its innermost frame last. The others have it first.
OUTERMOST_FIRST = "(?m)" + "|".join(e.outermost_first for e in languages.TABLE if e.outermost_first)
AFTER_LABEL = r"(?i)(?:error|exception|warning|panic|fatal|failed)\w{0,20}(?:\[\w+\])?: *(.+)"
QUOTED = r"""["“「`]([^"”」`]{12,300})["”」`]"""


class Frame(NamedTuple):
    path: str
    line: int
    names: frozenset[str]  # the other words of the frame, among which is its function's name if it gives one


def has_any(text: str, characters: str) -> bool:
    return any(map(text.__contains__, characters))


def plain_lines(text: str) -> list[str]:
    """The lines as the program wrote them."""
    if "\n" in text or "[" in text:
        text = re.sub(LOG_PREFIX, "", re.sub(ESCAPES, "", text))
    return [line[:MAX_LINE_CHARS].rstrip() for line in text.split("\n")]


def frames_in(text: str) -> list[Frame]:
    if "." not in text or not has_any(text, "0123456789"):
        return []
    frames, lines = [], plain_lines(text)
    for above, line, below in zip(["", *lines], lines, [*lines[1:], ""], strict=False):
        for place in re.finditer(PLACE, line):
            if entry := languages.entry_for(place[1]):
                # Some runtimes name the function on the line above, or on the one below.
                rest = line.replace(place[0], " ") + (above if not re.search(PLACE, above) else "")
                if entry.frame_named_below and line.startswith(entry.frame_named_below):
                    rest = below.partition("): ")[2]
                path = place[1].replace("\\", "/")
                if entry.frames_name_packages and (package := re.search(PACKAGE, line[: place.start()])):
                    path = package[1].replace(".", "/") + path
                frames.append(Frame(path, int(place[2]), frozenset(NAME.findall(rest))))
    is_reversed = re.search(OUTERMOST_FIRST, "\n".join(lines))
    return list(dict.fromkeys(frames[::-1] if is_reversed else frames))[:MAX_FRAMES]


def labels_in(text: str) -> list[str]:
    """What may be a text on a screen: a few words in quotes."""
    return list(dict.fromkeys(re.findall(LABEL, text)))[:MAX_MESSAGES] if has_any(text, "\"'“‘") else []


def messages_in(text: str) -> list[list[str]]:
    lines = [line[:MAX_LINE_CHARS] for line in text.split("\n")]
    patterns = [pattern for pattern, signs in ((AFTER_LABEL, ":"), (QUOTED, '"“「`')) if has_any(text, signs)]
    found = [match[1] for pattern in patterns for line in lines for match in re.finditer(pattern, line)]
    # A message is often pasted with nothing around it.
    bare = [] if lines[0].startswith(QUESTION_STARTS) else lines[:1]
    candidates = (searchable(message).split() for message in dict.fromkeys(found or bare))
    return [words[:MAX_MESSAGE_WORDS] for words in candidates if len(words) >= MIN_MESSAGE_WORDS][:MAX_MESSAGES]
