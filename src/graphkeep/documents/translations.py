"""One text in many locales. Queries import this, so it works from paths alone."""


def text_of(path: str) -> str:
    """The same for each locale of one text: the path with a star for the locale. Empty for any other file."""
    return ""


def is_main_locale(path: str) -> bool:
    """Whether it is the one of its text that answers prefer."""
    return True
