"""What an agent's files say of a flow: a small diagram that is always loaded, and a skill with each node's detail."""

from graphkeep.flow.definition.drawing import arrows, flow_as_text, is_plain, legend
from graphkeep.flow.definition.model import CHANGES, COMMAND, COMMIT, DEBT, HUMAN, PLAN_FILE, REVIEW, STEP, Flow, Node

SKILL_NAME = "graphkeep-flow"
DIAGRAM_CHARS = 1500
INTRODUCTION = (
    "Hooks enforce this workflow{where}, and tell you each step when it is due. {begin} Questions need no run. "
    f"`graphkeep flow status` says where a run is, and the {SKILL_NAME} skill explains each gate."
)
SKILL = f"""\
---
name: {SKILL_NAME}
description: What each step and gate of the enforced workflow asks for. Use when a graphkeep flow message is unclear, \
or an edit, a git command or your stop was refused.
---

`graphkeep flow start "TASK"` begins a run, `graphkeep flow next` ends a step, and `graphkeep flow status` says where
the run is. `graphkeep flow show` draws the flow as it is now.

`flow approve`, `flow reject`, `flow abort` and `trust` are the user's alone, and no prompt opens a gate. The plan is
{PLAN_FILE}; changing it takes back its approval. An edit after a test or review makes that due again.
"""


def diagram(flow: Flow, *, is_personal: bool) -> str:
    if is_plain(flow):
        return ""
    has_gate = any(node.kind == HUMAN for node in flow.nodes.values())
    unless = " unless it is trivial" if flow.trivial else ""
    begin = f'Begin a change with `graphkeep flow start "TASK"`{unless}.'
    where = " in repositories that have no graphkeep-flow.yml" if is_personal else ""
    head = INTRODUCTION.format(where=where, begin=begin if has_gate else "Your first edit begins a run.")
    frame = f"\n## Workflow\n\n{head}\n\n```text\n{{}}\n```\n{legend(flow)}".rstrip() + "\n"
    room, drawn = DIAGRAM_CHARS - len(frame), "\n".join(arrows(flow))
    if len(drawn) > room:
        rest = "\n(`graphkeep flow show` has the rest)"
        start = drawn[: room - len(rest)]
        drawn = start.rpartition("\n" if "\n" in start else " -> ")[0] + rest
    return frame.replace("{}", drawn)


def skill(flow: Flow) -> str:
    details = [f"- **{node.name}**: {' '.join(_detail(node).split())}" for node in flow.nodes.values()]
    return "\n".join([SKILL, f"```text\n{flow_as_text(flow)}\n```\n", *details, ""])


def _detail(node: Node) -> str:
    if node.kind == STEP:
        return node.text
    if node.kind == COMMAND:
        threshold = f" {node.threshold:g}% of the changed lines must have run." if node.report else ""
        return f"graphkeep runs {node.described}, for at most {node.timeout} s.{threshold}"
    if node.kind == DEBT:
        return f"The run may have added no finding of severity {node.text} or above."
    if node.kind == REVIEW:
        return (
            f"Up to {node.rounds} rounds on the {'diff' if node.subject == CHANGES else 'plan'}. {node.text} Hand in "
            'your own with `graphkeep flow next` and `--risk "TEXT"`, `--warning "TEXT"` or `--no-findings`.'
        )
    if node.kind == HUMAN:
        how = "Their commit opens it." if node.subject == COMMIT else "`graphkeep flow next` asks them where it can."
        return f"The user is asked: {node.text} {how}"
    return f"{' and '.join(node.branches)} run side by side, and all must pass."
