"""Take secrets out of a file's text, and leave the code about them readable.

Invariant: the result depends on the path and the text alone, and has the same lines.
Every hook imports this module for the mark, so the rules are loaded only when they are asked.
"""

from graphkeep.masking.mark import MASK, MASK_NOTE

__all__ = ["MASK", "MASK_NOTE", "is_secret_file", "masked", "masked_text"]


def is_secret_file(path: str) -> bool:
    """Whether it is there to hold secrets. Code that handles them, such as `lib/credentials.ts`, is not."""
    from graphkeep.masking.paths import holds_secrets

    return holds_secrets(path)


def masked(path: str, lines: list[str]) -> list[str]:
    """Line for line."""
    from graphkeep.masking.finder import find_secrets, with_masks

    return with_masks(lines, find_secrets(path, lines))


def masked_text(path: str, text: str) -> str:
    return "\n".join(masked(path, text.split("\n")))
