"""What the reporter of an issue wrote, without its template and the versions of everything on their machine."""

import re

COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
# A heading, or a line in bold, which is the template's question.
HEADING = re.compile(r"#{1,6} +(.{1,100})|\*\*([^*]{1,150})\*\*:?|([A-Z][\w ]{1,40}):")
CHECKBOX = re.compile(r"[-*] \[[ xX]\] ")
# `Browser: Firefox 77`, `- OS: Linux`, `svelte 3.12.1`.
VERSION_LINE = re.compile(
    r"(?i)[-*\s]*+(?:[\w ./@*()-]{0,40}\b"
    r"(?:versions?|os|browsers?|platform|operating system|device)\b[\w *()]{0,20}:.{0,80}"
    r"|[\w@/.*-]{1,40}(?: \w{1,20})?[:= ]+[v^~]?\d+\.\d+[\w.+-]*(?: .{0,30})?)"
)
ABOUT_THE_MACHINE = re.compile(
    r"(?i)\b(?:environment|system info\w*|versions?|your (?:\w+ )?(?:project|setup|system)|severity|how important"
    r"|checklist|prerequisites|code of conduct|deployment|installation method)\b"
)
TEMPLATE_WORDS = frozenset(
    """
    describe description bug issue problem reproduce reproduction reproducing steps step expected expect behavior
    behaviour actual actually observed result results current additional context screenshots screenshot logs log
    solution alternatives considered feature request related summary happened information proposed stacktraces
    example
    """.split()
)


def reported(body: str) -> str:
    """Of the text below a title."""
    kept, is_aside, is_code = [], False, False
    for line in COMMENT.sub("", body).split("\n"):
        text = line.strip()
        is_code ^= text.startswith("```")
        heading = None if is_code else HEADING.fullmatch(text)
        title = heading[heading.lastindex or 0] if heading else ""
        if heading:
            is_aside = ABOUT_THE_MACHINE.search(title) is not None
        is_template = not TEMPLATE_WORDS.isdisjoint(re.findall(r"[a-z]+", title.lower()))
        if not (is_aside or is_template or CHECKBOX.match(text) or VERSION_LINE.fullmatch(text)):
            kept.append(line)
    return "\n".join(kept)
