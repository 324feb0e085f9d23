"""Task files, and trials whose runs are written down rather than made."""

import json

TASKS = "graphkeep-trial.yml"
QUESTION = """
    tasks:
      - name: sums
        type: flow
        prompt: how are the prices summed?
        mentions: [SECRET_ANSWER]
"""


def trust(repo):
    return repo.on_a_terminal("trust", typed="yes\n")


def work_tree(repo):
    """All but graphkeep's records, git's own files included."""
    return {path: content for path, content in repo.snapshot().items() if not path.startswith(".git/graphkeep/")}


def recorded_run(task, condition, turn, calls=10, tokens=1000, status="answered", is_correct=True, why=""):
    outcome = {"tool_calls": calls, "tokens": {"input": tokens, "cached": 9 * tokens}, "cost": tokens / 10_000}
    run = {"slot": [task, condition, turn], "status": status, "is_correct": is_correct, "why": why}
    return run | {"seconds": 30.0, "outcome": outcome}


def record_trial(repo, types, runs, conditions=("cold", "both"), rounds=5):
    tasks = [{"name": name, "type": kind, "prompt": "?"} for name, kind in types.items()]
    design = {"work": {"tasks": tasks}, "agent": "claude", "conditions": conditions, "runs": rounds}
    files = {"plan.json": {"design": design, "budget": {}, "seed": 1, "started": 0, "version": "0.1.0"}}
    files |= {f"run-{number:04}.json": {"number": number, **run} for number, run in enumerate(runs, 1)}
    repo.write({f".git/graphkeep/trials/001-2026-01-01/{name}": json.dumps(data) for name, data in files.items()})
