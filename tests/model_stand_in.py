"""Runs a command against a scripted model on loopback, and records what the model is sent.

usage: model_stand_in.py TURNS_JSON REQUESTS_FILE COMMAND...

Each turn is a tool call, {"name": ..., "input": ...}. When they are used up, the model says "done".
"""

import json
import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


def stream_of(turn, number):
    if turn:
        block = {"type": "tool_use", "id": f"toolu_{number}", "name": turn["name"], "input": {}}
        delta = {"type": "input_json_delta", "partial_json": json.dumps(turn["input"])}
    else:
        block, delta = {"type": "text", "text": ""}, {"type": "text_delta", "text": "done"}
    usage = {"input_tokens": 1, "output_tokens": 1}
    message = {
        "id": f"msg_{number}",
        "type": "message",
        "role": "assistant",
        "model": "stand-in",
        "content": [],
        "usage": usage,
    }
    events = {
        "message_start": {"message": message},
        "content_block_start": {"index": 0, "content_block": block},
        "content_block_delta": {"index": 0, "delta": delta},
        "content_block_stop": {"index": 0},
        "message_delta": {"delta": {"stop_reason": "tool_use" if turn else "end_turn"}, "usage": usage},
        "message_stop": {},
    }
    return "".join(f"event: {name}\ndata: {json.dumps({'type': name, **data})}\n\n" for name, data in events.items())


def main(script, log, *command):
    turns, requests = json.loads(script), []

    class Model(BaseHTTPRequestHandler):
        def log_message(self, *_):
            pass

        def do_POST(self):
            body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            # A request without tools is for a title or a summary.
            is_turn = bool(body.get("tools")) and "count_tokens" not in self.path
            requests.extend([body["messages"]] * is_turn)
            reply = stream_of(turns.pop(0) if is_turn and turns else None, len(requests)).encode()
            self.send_response(200)
            self.send_header("Content-Type", "text/event-stream")
            self.send_header("Content-Length", str(len(reply)))
            self.end_headers()
            self.wfile.write(reply)

    server = ThreadingHTTPServer(("127.0.0.1", 0), Model)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    status = subprocess.call(command, env=os.environ | {"ANTHROPIC_BASE_URL": f"http://127.0.0.1:{server.server_port}"})
    with open(log, "w", encoding="utf-8") as file:
        json.dump(requests, file)
    return status


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
