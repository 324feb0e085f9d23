"""Bringing a tool's index up to date, and getting the texts that it would give an agent."""

import json
import uuid
from abc import ABC, abstractmethod
from pathlib import Path

from measuring import Subject


class Tool(Subject, ABC):
    @abstractmethod
    def answers(self, prompt: str) -> dict[str, str]:
        """Index what is checked out. Give the text for each way to ask, by its name."""

    def run(self, *words: str, stdin: str = "") -> str:
        with self._start(list(words)) as process:
            output, errors = process.communicate(stdin)
        if process.returncode:
            raise SystemExit(f"{self.program} {words[0]} failed: {(errors or output)[-300:]}")
        return output

    def hook(self, prompt: str, *words: str) -> str:
        """Each prompt starts a conversation of its own."""
        event = {"hook_event_name": "UserPromptSubmit", "session_id": str(uuid.uuid4()), "cwd": str(self.root)}
        output = self.run(*words, stdin=json.dumps(event | {"prompt": prompt}))
        if not output.startswith("{"):
            return output
        return str(json.loads(output).get("hookSpecificOutput", {}).get("additionalContext", ""))


class Graphkeep(Tool):
    def __init__(self, program: Path, root: Path) -> None:
        super().__init__(program, root)
        settings = Path(self.environment["HOME"], ".config/graphkeep/.graphkeep.yml")
        settings.parent.mkdir(parents=True)
        settings.write_text("hooks: {deadline: 20, gate: false}\n")

    def answers(self, prompt: str) -> dict[str, str]:
        self.run("build")
        text = self.hook(prompt, "hook", "prompt")
        # A hook that fails or runs out of time is silent too, and that must not pass for its answer.
        if not text and (error := self.hook_error()):
            raise SystemExit(f"The prompt hook gave no answer: {error}")
        return {"hook": text}

    def hook_error(self) -> str:
        status = json.loads(self.run("status", "--format", "json"))
        return str(status["agents"]["claude"]["last_runs"]["prompt"]["error"])


class CodeGraph(Tool):
    def answers(self, prompt: str) -> dict[str, str]:
        if (self.root / ".codegraph").exists():
            self.run("sync")
        else:
            self.run("init", "--yes", ".")
        return {"hook": self.hook(prompt, "prompt-hook"), "explore": self.run("explore", "--", prompt)}
