"""Runs a command against a scripted model on loopback, and records what the model is sent.

usage: model_stand_in.py TURNS_JSON REQUESTS_FILE COMMAND...

Each turn is a tool call, {"name": ..., "input": ...}, an answer, {"text": ...}, a refusal, {"status": 400}, or
{"silent": true}. When they are used up, the model says "done". With STAND_IN_KEY set, it refuses any other key.
In the APIs of Anthropic and Gemini, {"calls": [...]} makes several tool calls at once.
It speaks the APIs of Anthropic, OpenAI and Gemini. "{url}" in the command, or in a variable, becomes its address.
"""

import json
import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

# The tokens that each reply states.
FRESH, CACHED, WRITTEN, OUTPUT = 100, 700, 30, 20


def anthropic_block(turn, name, index):
    if "name" in turn:
        block = {"type": "tool_use", "id": name, "name": turn["name"], "input": {}}
        delta = {"type": "input_json_delta", "partial_json": json.dumps(turn["input"])}
    else:
        block, delta = {"type": "text", "text": ""}, {"type": "text_delta", **turn}
    events = {
        "content_block_start": {"index": index, "content_block": block},
        "content_block_delta": {"index": index, "delta": delta},
        "content_block_stop": {"index": index},
    }
    return named_events(events)


def anthropic_stream(turn, number):
    usage = {"input_tokens": FRESH, "output_tokens": OUTPUT}
    usage |= {"cache_read_input_tokens": CACHED, "cache_creation_input_tokens": WRITTEN}
    message = {
        "id": f"msg_{number}",
        "type": "message",
        "role": "assistant",
        "model": "stand-in",
        "content": [],
        "usage": usage,
    }
    parts = turn.get("calls", [turn])
    blocks = (anthropic_block(part, f"toolu_{number}_{index}", index) for index, part in enumerate(parts))
    reason = "tool_use" if "name" in parts[0] else "end_turn"
    end = {"message_delta": {"delta": {"stop_reason": reason}, "usage": usage}, "message_stop": {}}
    return named_events({"message_start": {"message": message}}) + "".join(blocks) + named_events(end)


def named_events(events):
    return "".join(f"event: {name}\ndata: {json.dumps({'type': name, **data})}\n\n" for name, data in events.items())


def openai_stream(turn, number):
    item = {"type": "message", "role": "assistant", "content": [{"type": "output_text", **turn}]}
    if "name" in turn:
        item = {"call_id": f"call_{number}", **turn}
        is_free_form = isinstance(turn["input"], str)
        item |= (
            {"type": "custom_tool_call"}
            if is_free_form
            else {"type": "function_call", "arguments": json.dumps(item.pop("input"))}
        )
    usage = {"input_tokens": FRESH + CACHED, "output_tokens": OUTPUT, "total_tokens": FRESH + CACHED + OUTPUT}
    response = {"id": f"resp_{number}", "usage": usage | {"input_tokens_details": {"cached_tokens": CACHED}}}
    return named_events({"response.output_item.done": {"item": item}, "response.completed": {"response": response}})


def gemini_stream(turn, number):
    parts = [
        {"functionCall": {"name": part["name"], "args": part["input"]}} if "name" in part else part
        for part in turn.get("calls", [turn])
    ]
    reply = {"candidates": [{"content": {"role": "model", "parts": parts}, "finishReason": "STOP"}]}
    return f"data: {json.dumps(reply)}\n\n"


def main(script, log, *command):
    turns, requests = json.loads(script), []

    class Model(BaseHTTPRequestHandler):
        def log_message(self, *_):
            pass

        def do_POST(self):
            body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            # A request without tools is for a title or a summary.
            is_turn = bool(body.get("tools")) and "count_tokens" not in self.path
            path = self.path.partition("?")[0].rpartition("/")[2]
            stream_of = {"messages": anthropic_stream, "responses": openai_stream}.get(path, gemini_stream)
            said = ("system", "instructions", "systemInstruction", "messages", "input", "contents")
            requests.extend([[body[key] for key in said if key in body]] * is_turn)
            turn = turns.pop(0) if is_turn and turns else {"text": "done"}
            if os.environ.get("STAND_IN_KEY", "") not in str(self.headers):
                turn = {"status": 403}
            if "silent" in turn:
                self.rfile.read()
                return
            if "status" in turn:
                self.send_error(turn["status"])
                return
            reply = stream_of(turn, len(requests)).encode()
            self.send_response(200)
            self.send_header("Content-Type", "text/event-stream")
            self.send_header("Content-Length", str(len(reply)))
            self.end_headers()
            self.wfile.write(reply)

    server = ThreadingHTTPServer(("127.0.0.1", 0), Model)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    url = f"http://127.0.0.1:{server.server_port}"
    env = {name: value.replace("{url}", url) for name, value in os.environ.items()} | {"ANTHROPIC_BASE_URL": url}
    status = subprocess.call([word.replace("{url}", url) for word in command], env=env)
    with open(log, "w", encoding="utf-8") as file:
        json.dump(requests, file)
    return status


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
