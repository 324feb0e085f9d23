"""The server's process. It ends when its owner does."""

import errno
import secrets
import signal
import sys
import threading
from collections.abc import Iterator
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from socketserver import ThreadingTCPServer
from typing import Any
from urllib.parse import parse_qsl

from graphkeep.core.processes.serving import await_owner, serve_and_clean_up
from graphkeep.web.guard import HEADERS, refusal
from graphkeep.web.site import Response, Site

LOOPBACK = "127.0.0.1"
PORTS_TRIED = 100
LAST_PORT = 65535


class Server(ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 64
    # On Windows this option would take a port that is in use.
    allow_reuse_address = sys.platform != "win32"

    def __init__(self, site: Site, port: int) -> None:
        self.site, self.token = site, secrets.token_urlsafe(16)
        super().__init__((LOOPBACK, port), Handler)

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), ConnectionError):
            super().handle_error(request, client_address)


class Handler(BaseHTTPRequestHandler):
    server: Server
    timeout = 30

    def do_GET(self) -> None:
        # The token leads the path, and not a cookie, which browsers send to every port of a host.
        path, _, query = self.path.partition("?")
        token, slash, name = path[1:].partition("/")
        if reason := refusal(self.headers, token, self.server.token):
            self._send(Response(HTTPStatus.FORBIDDEN, "text/plain", reason.encode()))
        elif not slash:
            self._send(Response(HTTPStatus.FOUND, "text/plain", b""), Location=f"/{token}/")
        else:
            self._send(self.server.site.get(name, dict(parse_qsl(query))))

    def _send(self, response: Response, **more: str) -> None:
        self.send_response(response.status)
        about = {"Content-Type": f"{response.content_type}; charset=utf-8", "Content-Length": str(len(response.body))}
        for name, value in (HEADERS | about | more).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(response.body)

    def log_message(self, format: str, *args: Any) -> None:
        """Every request holds the token."""


def _listening(site: Site, first: int) -> Server:
    *earlier, last = range(first, min(first + PORTS_TRIED, LAST_PORT + 1))
    for port in earlier:
        try:
            return Server(site, port)
        except OSError as error:
            if error.errno != errno.EADDRINUSE:
                raise
    return Server(site, last)


def _serve(root: str, port: int) -> Iterator[tuple[str, str]]:
    """Its one reply is its address, or else why it has none."""
    # On Windows, Ctrl-C reaches every process of the console, and `watch` then ends this one.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    site = Site(Path(root))
    try:
        server = _listening(site, port)
    except OSError as error:
        yield "", f"The page cannot be served from port {port}: {error.strerror}."
        return
    threading.Thread(target=server.serve_forever, daemon=True).start()
    try:
        yield f"http://{LOOPBACK}:{server.server_address[1]}/{server.token}/", ""
        await_owner()
    finally:
        site.jobs.end()


if __name__ == "__main__":
    serve_and_clean_up(_serve)
