"""The frames of a pasted stack trace, and the lines that may be an error's message."""

import re
from typing import NamedTuple

from graphkeep import languages
from graphkeep.core.words import searchable

MAX_FRAMES = 40
MAX_MESSAGES = 6
MAX_MESSAGE_WORDS = 24
MIN_MESSAGE_WORDS = 3
MAX_LINE_CHARS = 1000
LABEL = re.compile(r"""(?<!\w)["'“‘]([^\W\d_][^"'“”‘’\n]{3,80}+)["'”’](?!\w)""")

# It starts only where no path goes on, which keeps a search linear. File routers name their folders `[id]` and
# `(group)`, and their files `+page` and `$id`.
PATH_FORM = (
    r"(?<![\w./\\-])(?<![\w/]@)(?<!/[+$])(?!(?<=[\])])/)"
    r"((?:[\w./\\-]|(?<=[\w/])@|(?<=/)(?:[+$]|[\[(]+[\w.-]+[\])]+))+\.\w+)"
)
# `path:12`, `path(12)` and `"path", line 12`, which between them are how every runtime and compiler names a place.
PLACE = re.compile(PATH_FORM + r"""(?:\?[\w=&]*)?(?::(?:line )?|\(|"?,? (?:on )?line )(\d{1,9})""")
NAME = re.compile(r"[^\W\d]\w*")
# The signs of a trace that has its innermost frame last. The others have it first.
OUTERMOST_FIRST = re.compile("|".join(e.outermost_first for e in languages.TABLE if e.outermost_first), re.MULTILINE)
AFTER_LABEL = re.compile(r"(?:error|exception|warning|panic|fatal|failed)\w{0,20}(?:\[\w+\])?: *(.+)", re.IGNORECASE)
QUOTED = re.compile(r"""["“「`]([^"”」`]{12,300})["”」`]""")


class Frame(NamedTuple):
    path: str
    line: int
    names: frozenset[str]  # the other words of the frame, among which is its function's name if it gives one


def frames_in(text: str) -> list[Frame]:
    frames, lines = [], [line[:MAX_LINE_CHARS] for line in text.split("\n")]
    for above, line, below in zip(["", *lines], lines, [*lines[1:], ""], strict=False):
        for place in PLACE.finditer(line):
            if entry := languages.entry_for(place[1]):
                # Some runtimes name the function on the line above, or on the one below.
                rest = line.replace(place[0], " ") + (above if not PLACE.search(above) else "")
                if entry.frame_named_below and line.startswith(entry.frame_named_below):
                    rest = below.partition("): ")[2]
                frames.append(Frame(place[1].replace("\\", "/"), int(place[2]), frozenset(NAME.findall(rest))))
    return list(dict.fromkeys(frames[::-1] if OUTERMOST_FIRST.search(text) else frames))[:MAX_FRAMES]


def labels_in(text: str) -> list[str]:
    """What may be a text on a screen: a few words in quotes."""
    return list(dict.fromkeys(LABEL.findall(text)))[:MAX_MESSAGES]


def messages_in(text: str) -> list[list[str]]:
    lines = [line[:MAX_LINE_CHARS] for line in text.split("\n")]
    found = [match[1] for pattern in (AFTER_LABEL, QUOTED) for line in lines for match in pattern.finditer(line)]
    # A message is often pasted with nothing around it.
    candidates = (searchable(message).split() for message in dict.fromkeys(found or lines[:1]))
    return [words[:MAX_MESSAGE_WORDS] for words in candidates if len(words) >= MIN_MESSAGE_WORDS][:MAX_MESSAGES]
