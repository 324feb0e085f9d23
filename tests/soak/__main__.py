"""`make soak`: random edits under `watch`, the MCP server and four agents' hooks at once. It needs Linux's /proc."""

import json
import random
import re
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from agent_payloads import payload
from conftest import PROGRAM, Repo, children_of, wait_until
from soak.project import TOOLS, Project, tool_file

from graphkeep.agents.hook_log import last_runs

AGENTS = ("claude", "codex", "gemini", "copilot")
TURN = ("prompt", "post-tool", "prompt", "post-tool", "prompt", "stop")
LONGEST_BURST = 9
LONGEST_PAUSE_SECONDS = 0.15
STALE = "still catching up"
# From the second quarter of the run to the last. The first is for warming up.
ALLOWED_GROWTH = 1.1


class Soak:
    def __init__(self, repo, seed):
        self.repo, self.chance = repo, random.Random(seed)
        self.project = Project(repo, self.chance)
        self.counts, self.faults, self.samples = Counter(), [], defaultdict(list)

    def judge(self, front_end, tool, answer, states):
        """Each site that was there all along must be named, and none that never was."""
        if STALE in answer:
            self.counts[f"{front_end} answers that named stale files"] += 1
            return
        named = set(re.findall(r"[\w/]+\.py:\d+  job_\d+(?=  return)", answer))
        sites = [state.sites(tool) for state in states]
        if not set.intersection(*sites) <= named <= set.union(*sites):
            self.faults.append(f"{front_end} on tool_{tool}: expected {sorted(sites[-1])}, but got {answer!r}")
        self.counts[f"{front_end} answers checked"] += 1
        self.counts["call sites in them"] += len(named)

    def call_hook(self, agent, step, tool):
        event, first = TURN[step % len(TURN)], self.project.settled
        # A session is not sent the same answer twice, so each prompt is another reader's.
        more = {"agent_id": f"reader {step}"} if agent == "claude" and event == "prompt" else {}
        session = f"{agent} {step // len(TURN)}"
        given = payload(agent, event, self.repo.root, f"who calls tool_{tool}?", session_id=session, **more)
        given |= {"sessionId": session} if "sessionId" in given else {}
        done = self.repo.run("hook", event, "--agent", agent, stdin=json.dumps(given))
        states = self.project.states[first:]
        self.counts["hook calls"] += 1
        if error := done.stderr or last_runs(self.repo.root / ".graphkeep", agent).get(event, {}).get("error"):
            self.faults.append(f"{agent}'s {event} hook: {error}")
        elif event == "prompt" and all(tool in state.tools for state in states) and "sent earlier" not in done.stdout:
            self.judge("hook", tool, done.stdout.replace("\\n", "\n"), states)

    def ask_server(self, server, tool):
        call = {"name": "symbol", "arguments": {"name": f"{tool_file(tool)}::tool_{tool}"}}
        print(json.dumps({"id": 1, "method": "tools/call", "params": call}), file=server.stdin, flush=True)
        result = json.loads(server.stdout.readline())["result"]
        answer = result["content"][0]["text"]
        is_known = tool in self.project.now.tools
        if STALE not in answer and (result["isError"] if is_known else not answer.startswith("No symbol")):
            self.faults.append(f"MCP on tool_{tool}, which is {'there' if is_known else 'gone'}: {answer!r}")
        else:
            self.judge("MCP", tool, answer, [self.project.now])

    def measure(self, name, pid):
        resident = re.search(r"VmRSS:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())
        self.samples[f"{name}, MB"].append(int(resident[1]) / 1024)
        self.samples[f"{name}, open files"].append(len(list(Path(f"/proc/{pid}/fd").iterdir())))

    def edit_under_load(self, edits, watcher, server):
        (page,) = [pid for pid in children_of(watcher.pid) if "web.server" in Path(f"/proc/{pid}/cmdline").read_text()]
        with ThreadPoolExecutor(len(AGENTS)) as callers:
            while (left := edits - self.counts["edits"]) > 0:
                step = self.counts["bursts"]
                calls = [
                    callers.submit(self.call_hook, agent, step + at, self.chance.randrange(TOOLS))
                    for at, agent in enumerate(AGENTS)
                ]
                for _ in range(min(self.chance.randint(1, LONGEST_BURST), left)):
                    time.sleep(self.chance.random() * LONGEST_PAUSE_SECONDS)
                    tool = self.project.edit()
                    self.counts["edits"] += 1
                self.ask_server(server, tool)
                for call in calls:
                    call.result()
                for name, pid in (("watch", watcher.pid), ("the page's server", page), ("MCP", server.pid)):
                    self.measure(name, pid)
                self.counts["bursts"] += 1
                print(f"{self.counts['edits']} edits, {len(self.faults)} faults", end="\r", file=sys.stderr)

    def run(self, edits):
        log, pipe = self.repo.home / "watch.log", subprocess.PIPE
        place = {"cwd": self.repo.root, "env": self.repo.env | {"GRAPHKEEP_WATCH_DEBOUNCE_MS": "100"}, "text": True}
        with (
            log.open("w") as output,
            subprocess.Popen([PROGRAM, "watch", "--port", "0"], stdout=output, stderr=output, **place) as watcher,
            subprocess.Popen([PROGRAM, "mcp"], stdin=pipe, stdout=pipe, stderr=output, **place) as server,
        ):
            try:
                wait_until(lambda: "Watching" in log.read_text())
                self.edit_under_load(edits, watcher, server)
            finally:
                watcher.send_signal(signal.SIGINT)
        usual = r"\S+ (?:Read \d|Watching |The page is at |Stopped\.)"
        self.faults += [f"watch or MCP: {line}" for line in log.read_text().splitlines() if not re.match(usual, line)]
        self.check_the_end()

    def check_the_end(self):
        with suppress(AssertionError):
            wait_until(lambda: not processes_of(self.repo))
        self.faults += [f"still running: {command}" for command in processes_of(self.repo)]
        refreshed = self.repo.out("export")
        self.repo.run("build", "--rebuild")
        if self.repo.out("export") != refreshed:
            self.faults.append("the graph is not the one that a build from nothing gives")
        for name, values in self.samples.items():
            quarter = max(len(values) // 4, 1)
            early, late = statistics.median(values[: 2 * quarter][-quarter:]), statistics.median(values[-quarter:])
            print(f"{name}: {early:.1f}, then {late:.1f}")
            if late > early * ALLOWED_GROWTH + 1:
                self.faults.append(f"growth in {name}")


def processes_of(repo):
    """Also those that have left their parent: they still have its home folder."""
    found = []
    for process in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            if f"HOME={repo.home}\0".encode() in (process / "environ").read_bytes():
                found.append((process / "cmdline").read_text().replace("\0", " "))
    return found


def main(edits, seed):
    with tempfile.TemporaryDirectory(prefix="graphkeep-soak-") as name:
        repo = Repo(Path(name).resolve() / "repo", Path(name).resolve() / "home")
        # On a busy machine the usual deadline would leave few answers to check.
        repo.write({"../home/.config/graphkeep/.graphkeep.yml": "hooks: {deadline: 20}"})
        soak, started = Soak(repo, seed), time.monotonic()
        soak.run(edits)
    print(*(f"{name}: {number:,}" for name, number in soak.counts.items()), *soak.faults, sep="\n")
    print(f"{len(soak.faults)} faults in {time.monotonic() - started:.0f} s")
    return bool(soak.faults)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
