"""`graphkeep watch` with its page."""

import json
import re
import subprocess
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from urllib.parse import urlencode, urlsplit

from conftest import wait_until


class Served:
    def __init__(self, repo, process, url):
        self.repo, self.process, self.url = repo, process, url
        self.port, self.prefix = urlsplit(url).port, urlsplit(url).path

    def request(self, path, method="GET", **headers):
        """The status, headers and text for a path that is sent just as it is given."""
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=60)) as connection:
            connection.request(method, path, headers={name.replace("_", "-"): text for name, text in headers.items()})
            response = connection.getresponse()
            return response.status, response.headers, response.read().decode()

    def ask(self, question, status=200, **asked):
        given, _, text = self.request(f"{self.prefix}api/{question}?{urlencode(asked)}")
        assert given == status, text
        return json.loads(text)


@contextmanager
def served(repo, port=0):
    log = repo.home / "watch.log"
    with log.open("w") as output:
        environment = repo.env | {"GRAPHKEEP_WATCH_DEBOUNCE_MS": "100"}
        command = [repo.program, "watch", "--port", str(port)]
        process = subprocess.Popen(command, cwd=repo.root, env=environment, stdout=output, stderr=output)
    try:
        wait_until(lambda: "Watching" in log.read_text() or process.poll() is not None)
        assert process.poll() is None, log.read_text()
        yield Served(repo, process, re.search(r"http://\S+", log.read_text())[0])
    finally:
        process.terminate()
        process.wait(60)
    assert "Traceback" not in log.read_text()
