"""A model on loopback that summarises, by the APIs of Anthropic and OpenAI, and fails as a test scripts it."""

import json
import re
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

READ, WRITTEN = 200, 40


class Summariser:
    def __init__(self):
        self.requests = []  # each with its path, headers, body, subject and material
        self.failures = []  # a status, headers and a body for each of the next requests
        self.replies = {}  # by subject: fields of the reply, or its whole text
        self.before_reply = lambda request: None
        self.url = ""

    @property
    def subjects(self):
        return [request["subject"] for request in self.requests]

    def flags(self, *more):
        return ["build", "--deep", "--yes", "--endpoint", self.url, "--model", "small", *more]

    def answer(self, path, headers, body):
        material = body["messages"][-1]["content"]
        subject = re.match(r"The \w+ (.*)", material)[1]
        request = {"path": path, "headers": headers, "body": body, "subject": subject, "material": material}
        self.requests.append(request)
        self.before_reply(request)
        if self.failures:
            return self.failures.pop(0)
        reply = self.replies.get(subject, {})
        text = reply if isinstance(reply, str) else json.dumps({"summary": f"About {subject}.", **reply})
        if path.endswith("/messages"):
            content = [{"type": "thinking", "thinking": '{"summary": "a draft"}'}, {"type": "text", "text": text}]
            usage = {"input_tokens": READ, "output_tokens": WRITTEN}
            return 200, {}, {"type": "message", "content": content, "stop_reason": "end_turn", "usage": usage}
        choice = {"message": {"role": "assistant", "content": text}, "finish_reason": "stop"}
        return 200, {}, {"choices": [choice], "usage": {"prompt_tokens": READ, "completion_tokens": WRITTEN}}


@contextmanager
def summariser():
    model = Summariser()

    class Handler(BaseHTTPRequestHandler):
        def log_message(self, *_):
            pass

        def do_POST(self):
            body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            status, headers, answer = model.answer(self.path, self.headers, body)
            content = json.dumps(answer).encode()
            self.send_response(status)
            for name, value in {"Content-Length": len(content), **headers}.items():
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.write(content)

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        model.url = f"http://127.0.0.1:{server.server_port}"
        try:
            yield model
        finally:
            server.shutdown()
