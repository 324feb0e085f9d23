"""The line for an agent's status bar."""

from graphkeep.core.text import count
from graphkeep.results.statusline import StatusLine


def status_line_text(line: StatusLine) -> str:
    if line.behind is None:
        parts = ["no graph yet"]
    else:
        parts = [f"{count(line.behind, 'file')} behind" if line.behind else "fresh"]
    if line.findings:
        parts.append(f"+{line.findings:,} debt")
    if line.step:
        parts.append(f"flow: {line.step}")
    return " · ".join(parts)
