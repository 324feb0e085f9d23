"""A small program with no debt, code that adds some, and an agent session that is played through the hooks."""

import json

from conftest import EVENT_NAMES

SUMMARISE = """
def summarise(orders, minimum):
    totals = {}
    skipped = 0
    for order in orders:
        if order["amount"] < minimum or not order.get("region"):
            skipped += 1
            continue
        region = order["region"].strip().lower()
        totals[region] = totals.get(region, 0) + order["amount"]
    ranked = sorted(totals.items(), key=lambda pair: pair[1], reverse=True)
    return {"top": ranked[:5], "skipped": skipped, "regions": len(totals)}
"""

APP = {
    "run.py": """
        from reports import refunds, sales
        from storage import disk

        if __name__ == "__main__":
            print(sales.summarise(disk.load_rows(), 0), refunds.TITLE)
    """,
    "reports/__init__.py": "",
    "reports/sales.py": "from storage.disk import load_rows\n\n" + SUMMARISE,
    "reports/refunds.py": 'TITLE = "Refunds"\n',
    "storage/__init__.py": "",
    "storage/disk.py": "def load_rows():\n    return []\n",
}


def copy_named(name):
    """A renamed copy of `summarise`, which its own file uses."""
    code = SUMMARISE.replace("summarise", name).replace("order", "claim").replace("totals", "sums")
    return f"\n{code}\n\n{name.upper()} = {name}([], 0)\n"


def unused(name):
    return f"\n\ndef {name}():\n    return 1\n"


def append(repo, path, text):
    repo.write({path: (repo.read(path) + text).encode()})


def found(repo, *arguments, **options):
    return [(f["rule"], f["subject"]) for f in repo.json("check", *arguments, **options)["findings"]]


class Agent:
    def __init__(self, repo, session="one"):
        self.repo, self.session = repo, session

    def hook(self, event, **fields):
        payload = {"hook_event_name": EVENT_NAMES[event], "session_id": self.session, "cwd": str(self.repo.root)}
        return json.loads(self.repo.out("hook", event, stdin=json.dumps(payload | fields)) or "{}")

    def context(self, event, **fields):
        return self.hook(event, **fields).get("hookSpecificOutput", {}).get("additionalContext", "")

    def start(self, source="startup"):
        return self.context("session-start", source=source)

    def prompt(self):
        return self.context("prompt", prompt="go on")

    def begin(self):
        self.start()
        self.prompt()
        return self

    def wrote(self, path):
        return self.context("post-tool", tool_name="Write", tool_input={"file_path": str(self.repo.root / path)})

    def ran(self, command, **fields):
        return self.context("post-tool", tool_name="Bash", tool_input={"command": command}, **fields)

    def git(self, *arguments):
        self.repo.git(*arguments)
        return self.ran(" ".join(["git", *arguments]))

    def stop(self, **fields):
        return self.hook("stop", **fields)

    def finish(self, **fields):
        """Stop, with what has changed as the work of a script that it ran."""
        self.ran("./edit.sh")
        return self.stop(**fields)
