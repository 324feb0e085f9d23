"""A flow as plain data."""

from typing import Any, NamedTuple

from graphkeep.core.config.model import Pattern, matcher

END = "end"
PLAN_FILE = ".graphkeep/plan.md"

KINDS = STEP, COMMAND, DEBT, REVIEW, HUMAN, PARALLEL = ("step", "command", "debt", "review", "human", "parallel")
PASSED, SKIPPED, FAILED, BROKEN, REJECTED = ("passed", "skipped", "failed", "broken", "rejected")
AGENT, USER, GRAPHKEEP = ("agent", "user", "graphkeep")
# What a review or an approval is about.
PLAN, CHANGES, COMMIT = ("plan", "changes", "commit")
EDITS = "edits"

OUTCOMES = {
    STEP: (PASSED, SKIPPED, FAILED),
    COMMAND: (PASSED, SKIPPED, FAILED, BROKEN),
    DEBT: (PASSED, SKIPPED, FAILED, BROKEN),
    PARALLEL: (PASSED, SKIPPED, FAILED, BROKEN),
    REVIEW: (PASSED, SKIPPED, REJECTED),
    HUMAN: (PASSED, REJECTED),
}

# Tests by name, which must all hold. Globs are kept as written and as patterns.
Condition = dict[str, Any]


class FlowEdge(NamedTuple):
    to: str
    line: int
    on: tuple[str, ...] = (PASSED,)
    condition: Condition | None = None
    most: int = 0  # times that it may be taken between two decisions of the user; 0 is no bound

    def follows(self, outcome: str) -> bool:
        return outcome in self.on or (outcome == SKIPPED and PASSED in self.on)


class Node(NamedTuple):
    name: str
    kind: str
    line: int
    text: str = ""  # a step's instruction, a gate's question, or what a review looks for
    command: str = ""  # a review's is its external reviewer
    edges: tuple[FlowEdge, ...] = ()
    skip_if: Condition | None = None
    opens: tuple[str, ...] = ()
    subject: str = ""
    needs: tuple[str, ...] = ()
    sets: tuple[str, ...] = ()
    writes: tuple[Pattern, ...] = ()
    until_stop: bool = False
    folder: str = ""  # in which its command runs
    files: tuple[Pattern, ...] = ()
    after_edit: bool = False
    once: bool = False
    timeout: int = 300
    broken: tuple[int, ...] = ()
    report: str = ""
    threshold: float = 0
    rounds: int = 3
    branches: tuple[str, ...] = ()
    affected: bool = False  # the tests that the changes reach run in place of its command

    @property
    def described(self) -> str:
        """Its command, for a message."""
        return f"`{self.command}` in {self.folder}" if self.folder else f"`{self.command}`"

    def matching(self, paths: list[str]) -> list[str]:
        inside = [path for path in paths if path.startswith(f"{self.folder}/")] if self.folder else paths
        return list(filter(matcher(self.files), inside)) if self.files else inside


class Flow(NamedTuple):
    nodes: dict[str, Node]
    start: str
    state: dict[str, str]
    trivial: Condition | None = None
    human_only: tuple[str, ...] = ()
    max_blocks: int = 3

    def members(self, node: Node) -> list[Node]:
        """The branches of a fan-out, or else the node itself."""
        return [self.nodes[name] for name in node.branches] or [node]

    def openers(self, action: str) -> list[str]:
        return [node.name for node in self.nodes.values() if action in node.opens]


def is_set(value: str) -> bool:
    return value.strip().lower() not in ("", "false", "no", "off")
