"""Claude Code and its user at a flow, in this process: a process for each step would take minutes."""

import io
import shlex
import subprocess
import time
from contextlib import redirect_stderr, redirect_stdout
from itertools import count

from agent_payloads import own_name

from graphkeep.agents.claude.protocol import read_event
from graphkeep.agents.events import Reply
from graphkeep.cli import run
from graphkeep.core.structs import to_plain
from graphkeep.flow import actions
from graphkeep.flow.definition.parts import survey
from graphkeep.flow.definition.templates import template_text
from graphkeep.flow.run.transaction import Place, load_flow
from graphkeep.flow.work.trust import is_trusted
from graphkeep.hooks.flow import flow_reply
from graphkeep.hooks.hook import Hook

FLOW = "graphkeep-flow.yml"
PLAN = ".graphkeep/plan.md"
BIG = "one\ntwo\nthree\nfour\nfive\n"
# Each target does what a script outside the repository says, if there is one.
MAKEFILE = "lint test coverage:\n\t@if [ -f ../$@.sh ]; then sh ../$@.sh; fi\n"
COVERED = '<coverage><class filename="elsewhere.c"/></coverage>'


def usual_flow(name):
    """With make's targets for its commands."""
    return template_text(name, survey(None).parts)


class Team:
    def __init__(self, repo):
        self.repo, self.place, self._ids = repo, Place(repo.root, is_denied=lambda path: False), count()

    def use(self, text, *, trusted=True):
        text = usual_flow(text) if text in ("checks", "lifecycle") else text
        self.repo.write({FLOW: text, "Makefile": MAKEFILE, "a.txt": "a\n", "b.txt": "b\n"}).commit()
        self.script("coverage", f"echo '{COVERED}' > coverage.xml")
        if trusted and not is_trusted(self.repo.root, load_flow(self.repo.root)):
            self.user(actions.trust, "yes")
        self.hook("prompt", prompt="do the work")
        return self

    def script(self, name, text):
        self.repo.write({f"../{name}.sh": text})

    def hook(self, event, **fields):
        payload = {"hook_event_name": own_name("claude", event), "session_id": "one", "cwd": str(self.repo.root)}
        read = read_event(event, payload | {"permission_mode": "acceptEdits"} | fields)
        return flow_reply(Hook(self.repo.root, read, "claude", time.time()), 3000) if read else Reply()

    def tool(self, name, given, work, *, says_yes=False, **fields):
        """The answer of pre-tool if that stops the call, else of post-tool."""
        call = {"tool_name": name, "tool_input": given, "tool_use_id": f"toolu_{next(self._ids)}"} | fields
        before = self.hook("pre-tool", **call)
        if before.deny or (before.ask and not says_yes):
            return before
        work()
        return self.hook("post-tool", **call)

    def write(self, path, text=BIG, **options):
        given = {"file_path": str(self.repo.root / path), "content": text}
        return self.tool("Write", given, lambda: self.repo.write({path: text}), **options)

    def bash(self, command, **options):
        def work():
            subprocess.run(command, shell=True, cwd=self.repo.root, capture_output=True)

        return self.tool("Bash", {"command": command}, work, **options)

    def cli(self, *words):
        with redirect_stdout(io.StringIO()) as output, redirect_stderr(output):
            run(list(words))
        return output.getvalue()

    def flow(self, words, **options):
        """All that the agent reads when it runs `graphkeep flow WORDS`."""
        said, given = [], {"command": f"graphkeep flow {words}"}
        reply = self.tool("Bash", given, lambda: said.append(self.cli("flow", *shlex.split(words))), **options)
        return "".join([*said, *reply])

    def user(self, action, *answers, arguments=()):
        """All that the user reads."""
        shown, left = [], list(answers)
        person = actions.Person(shown.append, lambda question, words: shown.append(question) or left.pop(0))
        shown.append(action(self.place, person, *arguments))
        assert left == []
        return "\n".join(map(str, shown))

    def approve(self):
        return self.user(actions.approve, "yes")

    def reject(self, reason="no"):
        return self.user(actions.reject, arguments=[reason])

    def accept_plan(self, plan, **fields):
        response = {"plan": plan, "isAgent": False}
        return self.hook("post-tool", **{"tool_name": "ExitPlanMode", "tool_response": response} | fields)

    @property
    def run(self):
        return to_plain(actions.status(self.place).run)

    @property
    def step(self):
        return self.run and self.run["step"]

    def plan(self, files="a.txt", settings="--set ticket=T-1"):
        self.flow("start the task")
        self.write(PLAN, f"Do it.\n\n## Files\n- {files}\n")
        return self.flow(f"next {settings}")

    def to_implement(self, *arguments):
        self.plan(*arguments)
        self.flow("next --no-findings")
        self.approve()
        self.approve()
        assert self.step == "implement"
        return self
