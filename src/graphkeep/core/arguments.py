"""A file's path as a program's argument."""


def as_argument(path: str) -> str:
    """So that no program reads it as an option, or as a file of options."""
    return f"./{path}" if path.startswith(("-", "@")) else path
