"""The pieces that are entries of a JSON or YAML file: hooks, the MCP server, permissions."""

import json
import re
from abc import abstractmethod
from collections.abc import Iterator
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

from graphkeep.agents.install.pieces import Piece, State, is_graphkeep, off_switch_of, words_of
from graphkeep.agents.install.record import FileRecord
from graphkeep.agents.install.syntax import Place, Syntax, Unusable, line_at, newline_of
from graphkeep.agents.payloads import field


@dataclass(frozen=True)
class Entry(Piece):
    """A value under a key, or an item of a list. The containers on the way to it are made and pruned as needed."""

    syntax: Syntax
    place: Place
    value: Any

    @property
    def name(self) -> str:
        return _dotted(self.place)

    @property
    def is_item(self) -> bool:
        return False

    def find(self, data: Any) -> Place | None:
        parent = field(data, *self.place[:-1])
        return self.place if isinstance(parent, dict) and self.place[-1] in parent else None

    @abstractmethod
    def is_ours(self, found: Any) -> bool: ...

    def commands(self, found: Any) -> dict[Place, str]:
        """The strings in the entry that name the program, by their place in it."""
        return {}

    def wanted(self) -> Any:
        """What `find` finds just after the entry was added."""
        return self.value

    def state(self, text: str) -> State:
        data = self.syntax.parse(text)
        place = self.find(data)
        return State.ABSENT if place is None else State.OURS if self.is_ours(field(data, *place)) else State.THEIRS

    def found(self, text: str) -> Any:
        data = self.syntax.parse(text)
        place = self.find(data)
        return None if place is None else field(data, *place)

    def added(self, text: str, record: FileRecord) -> str:
        if self.syntax.empty_document and self.syntax.parse(text) is None and not self._source(text, ()):
            newline = newline_of(text)
            is_open = text.removeprefix("\ufeff") and not text.endswith("\n")
            record.seed = (newline if is_open else "") + self.syntax.empty_document + newline
            text += record.seed
        data = self.syntax.parse(text)
        steps: list[Any] = [*self.place, None] if self.is_item else [*self.place]
        depth = self._depth(text, data, steps)
        place, value = tuple(steps[:depth]), self.value
        for step in reversed(steps[depth + 1 :]):
            value = [value] if step is None else {step: value}
        if not field(data, *place):
            record.empty.setdefault(_dotted(place), self._source(text, place))
        after = self.syntax.add(text, place, steps[depth], value)
        with suppress(Unusable):
            changed = self.syntax.parse(after)
            if (entry := self.find(changed)) and _without(changed, entry) == _bare(data):
                return after
        raise Unusable(self._line(text, place), "written in a way that graphkeep cannot add to safely")

    def _depth(self, text: str, data: Any, steps: list[Any]) -> int:
        """How many of the containers on the way exist."""
        for depth, step in enumerate(steps):
            place, here = tuple(steps[:depth]), field(data, *steps[:depth])
            # In YAML, a key with nothing under it is an empty container.
            if here is None and not self.syntax.empty_document:
                return depth
            if not isinstance(here, list if step is None else dict):
                what = f"`{_dotted(place)}`" if place else "the file"
                raise Unusable(self._line(text, place), f"{what} must be {'a list' if step is None else 'an object'}")
            if step is None or step not in here:
                return depth
        raise AssertionError("the entry is there already")

    def removed(self, text: str, record: FileRecord | None) -> str:
        before = self.syntax.parse(text)
        entry = self.find(before)
        assert entry is not None
        place, empty = entry, record.empty if record else {}
        while True:
            text, place = self.syntax.remove(text, place), place[:-1]
            data, source = self.syntax.parse(text), self._source(text, place)
            if field(data, *place) or self.syntax.has_comments(source):
                break
            if _dotted(place) in empty or not place:
                start, end = self.syntax.span(text, place)
                spelling = empty.get(_dotted(place), source)
                space = " " if spelling and not source else ""
                text = text[:start] + space + spelling + text[end:]
                break
            # A group of hooks goes with its last hook.
            if len(place) > len(self.place):
                place = place[: len(self.place) + 1]
        if _bare(self.syntax.parse(text)) != _without(before, entry):
            raise Unusable(self._line(text, ()), "written in a way that graphkeep cannot remove from safely")
        if self.syntax.parse(text):
            return text
        if record and text.endswith(record.seed):
            return text.removesuffix(record.seed)
        # Nothing tells that the empty document is the user's.
        return text if self.syntax.has_comments(f" {text}") else ""

    def updated(self, text: str) -> str:
        data = self.syntax.parse(text)
        place = self.find(data)
        assert place is not None
        for inner, command in self.commands(self.wanted()).items():
            if field(data, *place, *inner) not in (None, command):
                start, end = self.syntax.span(text, place + inner)
                text = text[:start] + json.dumps(command, ensure_ascii=False) + text[end:]
        return text

    def _source(self, text: str, place: Place) -> str:
        return text[slice(*self.syntax.span(text, place))]

    def _line(self, text: str, place: Place) -> int:
        return line_at(text, self.syntax.span(text, place)[0])


def _dotted(place: Place) -> str:
    return ".".join(map(str, place))


def _bare(data: Any) -> Any:
    """The data less its empty containers and groups, which an edit may make or prune. All else must stay."""
    if isinstance(data, dict):
        kept = {key: bare for key, value in data.items() if (bare := _bare(value)) is not None}
        return None if not kept or set(kept) == {"matcher"} else kept
    if isinstance(data, list):
        return [bare for value in data if (bare := _bare(value)) is not None] or None
    return data


def _without(data: Any, place: Place) -> Any:
    rest = deepcopy(data)
    parent: Any = field(rest, *place[:-1])
    del parent[place[-1]]
    return _bare(rest)


def _strings(value: Any, place: Place = ()) -> Iterator[tuple[Place, str]]:
    if isinstance(value, str):
        yield place, value
    elif isinstance(value, dict):
        for key, inner in value.items():
            yield from _strings(inner, (*place, key))


@dataclass(frozen=True)
class Version(Entry):
    """What a file of hooks needs to be valid. It comes before them, and stays while the user's hooks need it."""

    def is_ours(self, found: Any) -> bool:
        return True

    def removed(self, text: str, record: FileRecord | None) -> str:
        was_missing = record is not None and not record.seed and "" not in record.empty
        return super().removed(text, record) if was_missing or len(self.syntax.parse(text)) == 1 else text


@dataclass(frozen=True)
class Permission(Entry):
    """A word in a list that lets the MCP server or its tools run. It is given only to graphkeep's own server."""

    @property
    def is_item(self) -> bool:
        return True

    def find(self, data: Any) -> Place | None:
        listed = field(data, *self.place)
        return (*self.place, listed.index(self.value)) if isinstance(listed, list) and self.value in listed else None

    def is_ours(self, found: Any) -> bool:
        return True


@dataclass(frozen=True)
class Server(Entry):
    """The MCP server: `command` with `args`, or `command` as one list."""

    def _words(self, entry: Any) -> list[Any]:
        command, arguments = field(entry, "command"), field(entry, "args")
        return command if isinstance(command, list) else [command, *(arguments if isinstance(arguments, list) else [])]

    def is_ours(self, found: Any) -> bool:
        words = self._words(found)
        return words[1:] == self._words(self.value)[1:] and is_graphkeep(words[0])

    def off_switch(self, text: str) -> str:
        return off_switch_of(self.found(text))

    def has_additions(self, text: str) -> bool:
        found = self.found(text)
        return any(found.get(key) and found[key] != self.value.get(key) for key in ("env", "environment"))

    def commands(self, found: Any) -> dict[Place, str]:
        return {("command", 0) if isinstance(found["command"], list) else ("command",): self._words(found)[0]}

    def program(self, text: str) -> str:
        return str(self._words(self.found(text))[0])


@dataclass(frozen=True)
class Command(Entry):
    """An entry that holds a shell command, such as the status line."""

    def commands(self, found: Any) -> dict[Place, str]:
        return {place: text for place, text in _strings(found) if place[-1:] in (("command",), ("bash",))}

    def is_ours(self, found: Any) -> bool:
        given, wanted = ([*map(words_of, self.commands(entry).values())] for entry in (found, self.wanted()))
        return len(given) == 1 and is_graphkeep(given[0][0]) and given[0][1:] == wanted[0][1:]

    def program(self, text: str) -> str:
        return words_of(next(iter(self.commands(self.found(text)).values())))[0]


@dataclass(frozen=True)
class Hook(Command):
    """One event's hook, alone in its list or inside a group that has a `hooks` list of its own."""

    event: str
    label: str = ""  # tells it from another hook that runs the same command

    @property
    def name(self) -> str:
        return f"{self.label or self.event} hook"

    @property
    def title(self) -> str:
        return self.name

    @property
    def is_item(self) -> bool:
        return True

    def wanted(self) -> Any:
        return self.value["hooks"][0] if "hooks" in self.value else self.value

    def find(self, data: Any) -> Place | None:
        calling = re.compile(rf"graphkeep(?:\.exe)?['\"]? hook {self.event}\b")
        handlers: dict[Place, Any] = {}
        for index, item in enumerate(_items(field(data, *self.place))):
            grouped: dict[Place, Any] = {
                (index, "hooks", at): hook for at, hook in enumerate(_items(field(item, "hooks")))
            }
            handlers |= grouped or {(index,): item}
        ours = [place for place, hook in handlers.items() if any(map(calling.search, self.commands(hook).values()))]
        best = max(ours, key=lambda place: self.is_ours(handlers[place]), default=None)
        return best and self.place + best

    def lacks_tools(self, text: str) -> bool:
        """Whether its matcher lists only some of the tools that it needs. One in the user's own words is theirs."""
        data = self.syntax.parse(text)
        place = self.find(data)
        assert place is not None
        tools = field(data, *place[: len(self.place) + 1], "matcher")
        return isinstance(tools, str) and set(tools.split("|")) < set(self.value.get("matcher", "").split("|"))

    def widened(self, text: str, *, with_timeout: bool) -> str:
        """With the tools that it would be added with now, and if asked, at least that time-out."""
        data = self.syntax.parse(text)
        place = self.find(data)
        assert place is not None
        changes: dict[Place, object] = {}
        for key in ("timeout", "timeoutSec") if with_timeout else ():
            if isinstance(seconds := field(data, *place, key), int | float) and seconds < self.wanted().get(key, 0):
                changes[(*place, key)] = self.wanted()[key]
        group = place[: len(self.place) + 1]
        # The user's own hook in the same group must not begin to fire for more.
        if self.lacks_tools(text) and not field(data, *group, "hooks", 1):
            changes[(*group, "matcher")] = self.value["matcher"]
        for changed, value in changes.items():
            start, end = self.syntax.span(text, changed)
            text = text[:start] + json.dumps(value) + text[end:]
        return text


def _items(value: Any) -> list[Any]:
    return value if isinstance(value, list) else []
