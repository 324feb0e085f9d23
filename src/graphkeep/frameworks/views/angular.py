"""Angular's templates."""

from graphkeep.frameworks.trace import TracedFile


def read(file: TracedFile) -> None:
    pass
