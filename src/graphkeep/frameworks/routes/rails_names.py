"""What Rails calls a route's helpers, without their `_path` or `_url`."""

import re
from dataclasses import dataclass, field, replace

from inflection import singularize

# A resource's own actions add no word to its name.
PLAIN_ACTIONS = ("index", "create", "new", "show", "update", "destroy")


def _joined(*words: str) -> str:
    return "_".join(word for word in words if word)


@dataclass(frozen=True)
class Naming:
    """How the routes of one block are named."""

    prefix: str = ""  # of all that is nested here
    shallow_prefix: str = ""  # without the resources around it
    resource: tuple[tuple[str, str], ...] = ()  # the names of its collection, a member and a new member
    subject: str = ""  # one of those, if routes are on it: an action then comes before it
    paths: dict[str, str] = field(default_factory=dict)  # by the names that are taken; all blocks share it

    def within(self, name: str, shallow_name: str) -> "Naming":
        """In a namespace or a scope."""
        return replace(
            self, prefix=_joined(self.prefix, name), shallow_prefix=_joined(self.shallow_prefix, shallow_name or name)
        )

    def in_resource(self, name: str, *, is_many: bool, is_shallow: bool) -> "Naming":
        one = singularize(name) if is_many else name
        member = _joined(self.shallow_prefix if is_shallow and is_many else self.prefix, one)
        collection = _joined(self.prefix, name, "index" if is_many and one == name else "")
        resource = ("collection", collection), ("member", member), ("new", _joined("new", self.prefix, one))
        return replace(self, prefix=member, resource=resource, subject="" if is_many else member)

    def on(self, part: str) -> "Naming":
        return replace(self, subject=dict(self.resource).get(part, self.subject))

    def of_root(self, name: str) -> str:
        return _joined(self.prefix, name)

    def of_given(self, name: str) -> str:
        """With `as:`."""
        word = name.strip("/").replace("/", "_").replace("-", "_")
        if not word or word == "false":
            return ""
        return _joined(word, self.subject) if self.subject else _joined(self.prefix, word)

    def of_action(self, path: str) -> str:
        """A path of plain words names its route."""
        if not re.fullmatch(r"[\w/-]+", path):
            return ""
        if not path.strip("/") or (self.subject and path in PLAIN_ACTIONS):
            return self.subject or self.prefix
        return self.of_given(path)

    def claim(self, name: str, path: str) -> bool:
        """A name belongs to the first path that takes it."""
        return self.paths.setdefault(name, path) == path
