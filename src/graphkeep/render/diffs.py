"""An edit's diff for an agent. Its lines of context would show secrets that nobody asked for."""

from collections.abc import Sequence

from graphkeep.edit.report import patch
from graphkeep.edit.texts import FileEdit
from graphkeep.masking import masked


def masked_patch(edits: Sequence[FileEdit], *, only_context: bool) -> bytes:
    """`git apply` refuses a hunk that has a mask, since the file has no such line."""
    marks = (b" ",) if only_context else (b" ", b"-", b"+")
    return b"".join(_masked_file_patch(edit, marks) for edit in edits)


def _masked_file_patch(edit: FileEdit, marks: tuple[bytes, ...]) -> bytes:
    shown = _masked_lines(edit.path, edit.before) | _masked_lines(edit.new_path, edit.after)
    lines = patch([edit]).split(b"\n")
    return b"\n".join(line[:1] + shown.get(line[1:], line[1:]) if line[:1] in marks else line for line in lines)


def _masked_lines(path: str, content: bytes) -> dict[bytes, bytes]:
    """What stands for each line that has a secret."""
    lines = content.split(b"\n")
    texts = [line.removesuffix(b"\r").decode(errors="replace") for line in lines]
    return {
        line: shown.encode()
        for line, text, shown in zip(lines, texts, masked(path, texts), strict=True)
        if shown != text
    }
