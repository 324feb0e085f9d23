"""A language server that answers from a script: `stand_in(repo, ...)` installs it, and it then runs as a program."""

import json
import os
import re
import subprocess
import sys
import time
from pathlib import Path


def stand_in(repo, answers, program="pyright-langserver", folder=None, **behaviour):
    """`answers` has places by name, each `path|text before the place`. Returns the file that logs its processes."""
    folder = folder or repo.home / "bin"
    folder.mkdir(exist_ok=True, parents=True)
    script, log = repo.home / "script.json", repo.home / "server.log"
    script.write_text(json.dumps({"root": str(repo.root), "log": str(log), "answers": answers, **behaviour}))
    (folder / program).write_text(f'#!/bin/sh\nexec "{sys.executable}" -S "{__file__}" "{script}"\n')
    (folder / program).chmod(0o755)
    repo.env["PATH"] = os.pathsep.join([str(folder), repo.env["PATH"]])
    return log


def logged(log, what):
    rows = (row.partition(" ") for row in log.read_text().splitlines()) if log.exists() else ()
    return [value for kind, _, value in rows if kind == what]


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


def _send(**message):
    body = json.dumps(message).encode()
    os.write(1, b"Content-Type: application/vscode-jsonrpc\r\nContent-Length: %d\r\n\r\n%s" % (len(body), body))


def _location(root, place):
    path, _, before = place.partition("|")
    file = Path(root, path)
    lines = (file.read_text().partition(before)[0] + before).split("\n")
    start = {"line": len(lines) - 1, "character": len(lines[-1].encode("utf-16-le")) // 2}
    return {"uri": file.resolve().as_uri(), "range": {"start": start, "end": start}}


def _name_at(lines, line, character):
    return re.match(r"\w*", lines[line].encode("utf-16-le")[2 * character :].decode("utf-16-le"))[0]


def _misbehave(script, name):
    if name == script.get("crashes_at"):
        sys.exit("Error: out of memory\n    at main.js:1")
    if name == script.get("babbles_at"):
        os.write(1, b"Content-Length: 3\r\n\r\n<?>")
        # Another answer would meet a closed pipe, and the complaint would race with graphkeep's message.
        time.sleep(60)
    while name == script.get("hangs_at") and not Path(script["log"] + ".go").exists():
        time.sleep(0.02)


def _serve(script):
    def note(*words):
        with open(script["log"], "a") as log:
            print(*words, file=log)

    note("pid", os.getpid())
    note("pid", subprocess.Popen(["sleep", "100"], stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL).pid)
    lines, is_loading = [], script.get("loads_late")
    while head := sys.stdin.buffer.readline():
        sys.stdin.buffer.readline()
        message = json.loads(sys.stdin.buffer.read(int(head.partition(b":")[2])))
        method, given, result = message.get("method"), message.get("params"), None
        if method == "textDocument/didOpen":
            lines = given["textDocument"]["text"].split("\n")
        elif method == "textDocument/symbolInfo":
            result = [{}] if _name_at(lines, **given["position"]) in script["proven"] else []
        elif method == "textDocument/definition":
            name = _name_at(lines, **given["position"])
            note("asked", name)
            _misbehave(script, name)
            if is_loading:
                _send(method="$/progress", params={"token": 1, "value": {"kind": "begin"}})
                _send(id=message["id"], result=[])
                time.sleep(0.2)
                _send(method="$/progress", params={"token": 1, "value": {"kind": "end"}})
                is_loading = False
                continue
            result = [_location(script["root"], place) for place in script["answers"].get(name, [])]
        if method and "id" in message:
            _send(id=message["id"], result=result)


if __name__ == "__main__":
    _serve(json.loads(Path(sys.argv[1]).read_text()))
