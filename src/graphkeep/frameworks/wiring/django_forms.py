"""A model form's `save(commit=False)` only makes the object, and does not save it."""

from graphkeep.frameworks.routing.code import code_of
from graphkeep.frameworks.trace import TracedFile
from graphkeep.languages import facts as f


def read(file: TracedFile) -> None:
    for call in code_of(file).calls("save"):
        if call.get("commit").name == "False" and call.at and (site := file.site_at(call.at)):
            # Only a member's own node runs a library's hooks. This one still names the form's own `save`.
            site.node = file.add(f.Either((site.node,)))
