"""Share the models of Python's ORMs under the names by which strings give them, and let relations add to them."""

from itertools import pairwise

from graphkeep.core.kinds import SymbolKind
from graphkeep.frameworks.trace import TracedFile
from graphkeep.languages import facts as f
from graphkeep.languages.python.orms.relations import MODEL


def read(file: TracedFile) -> None:
    # The label of one of Django's applications is the name of the package that has its `models`.
    steps = file.path.removesuffix(".py").split("/")
    labels = [package for package, step in pairwise(steps) if step == "models"]
    for own in file.facts.definitions.values():
        if own.kind == SymbolKind.CLASS and own.bases and own.key.isidentifier():
            own.members[f.OPEN] = f.PRIMITIVE
            for name in (own.key, *(f"{label}.{own.key}" for label in labels)):
                file.share(MODEL, name, file.defined(own))
