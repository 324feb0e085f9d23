"""Who writes the summaries. Invariant: it is chosen by flags and the environment, and never by the repository."""

import os
import zlib
from threading import Event
from typing import Any, NamedTuple, Protocol
from urllib.parse import urlsplit

from graphkeep.core.errors import GraphkeepError
from graphkeep.deep.failures import Refused, Unusable
from graphkeep.deep.subjects import REPLY_SCHEMA, Prompt
from graphkeep.deep.transport import TIMEOUT_SECONDS, post
from graphkeep.flow.work.processes import NOT_RUNNABLE, run_limited, shell_words
from graphkeep.masking import masked
from graphkeep.store.scratch import scratch_folder

ANTHROPIC_VERSION = "2023-06-01"
OWN_KEY = "GRAPHKEEP_API_KEY"
CHOICES = """--deep needs a model. Choose one of these:
  --provider anthropic --model NAME                  with ANTHROPIC_API_KEY set
  --provider openai --model NAME                     with OPENAI_API_KEY set
  --endpoint http://localhost:11434/v1 --model NAME  Ollama, llama.cpp, or another server with OpenAI's API
  --command "claude -p"                              a command that reads a prompt and prints the reply"""


class Reply(NamedTuple):
    text: str
    tokens: tuple[int, int] | None  # read and written, if the provider counts them
    cut_by: str = ""  # why it did not end by itself


class Provider(Protocol):
    destination: str
    model: str

    def ask(self, prompt: Prompt, most_tokens: int, stop: Event) -> Reply: ...


class _Api:
    path = variable = default_base = ""

    def __init__(self, endpoint: str, model: str) -> None:
        base = endpoint or _setting(f"{self.variable}_BASE_URL") or self.default_base
        # Neither kind of key is for the other's server.
        key_variable = OWN_KEY if endpoint else f"{self.variable}_API_KEY"
        self._key = _setting(key_variable)
        if not self._key and base == self.default_base:
            raise GraphkeepError(f"Set {key_variable} to your key.")
        if not (self._key.isascii() and self._key.isprintable()):
            raise GraphkeepError("The API key holds a character that no key has. Copy it again.")
        if not model:
            raise GraphkeepError("Name the model with --model or GRAPHKEEP_MODEL.")
        self._url, self.model = _url_of(base, self.path), model
        self.destination = f"{model} at {self._url.partition('?')[0]}"

    def ask(self, prompt: Prompt, most_tokens: int, stop: Event) -> Reply:
        try:
            return self._exchange(prompt, most_tokens, stop)
        except (LookupError, TypeError, AttributeError):
            raise Refused(f"the answer is not that of {self.path}. Check the endpoint and --provider") from None

    def _exchange(self, prompt: Prompt, most_tokens: int, stop: Event) -> Reply:
        raise NotImplementedError


class Anthropic(_Api):
    path, variable, default_base = "/messages", "ANTHROPIC", "https://api.anthropic.com"
    _cutting_reasons = ("max_tokens", "refusal", "model_context_window_exceeded")

    def _exchange(self, prompt: Prompt, most_tokens: int, stop: Event) -> Reply:
        headers = {"anthropic-version": ANTHROPIC_VERSION} | ({"x-api-key": self._key} if self._key else {})
        messages = [{"role": "user", "content": prompt.material}]
        body = {"model": self.model, "max_tokens": most_tokens, "system": prompt.instructions, "messages": messages}
        answer: Any = post(self._url, headers, body, self._key, stop)
        text = "".join(block["text"] for block in answer["content"] if block["type"] == "text")
        reason = answer.get("stop_reason")
        tokens = _tokens(answer, "input_tokens", "output_tokens")
        return Reply(text, tokens, reason if reason in self._cutting_reasons else "")


class OpenAiCompatible(_Api):
    path, variable, default_base = "/chat/completions", "OPENAI", "https://api.openai.com/v1"
    # Ollama knows only `max_tokens`, and OpenAI's reasoning models refuse it. Some servers take no schema.
    _limit_name, _takes_schema = "max_tokens", True

    def _exchange(self, prompt: Prompt, most_tokens: int, stop: Event) -> Reply:
        messages = [{"role": "system", "content": prompt.instructions}, {"role": "user", "content": prompt.material}]
        body: dict[str, Any] = {"model": self.model, "messages": messages, self._limit_name: most_tokens}
        if self._takes_schema:
            body["response_format"] = {"type": "json_schema", "json_schema": {"name": "reply", "schema": REPLY_SCHEMA}}
        headers = {"Authorization": f"Bearer {self._key}"} if self._key else {}
        try:
            answer: Any = post(self._url, headers, body, self._key, stop)
        except Refused as error:
            if "max_tokens" in body and "max_completion_tokens" in str(error):
                self._limit_name = "max_completion_tokens"
            elif "response_format" in body and ("response_format" in str(error) or "schema" in str(error)):
                self._takes_schema = False
            else:
                raise
            return self._exchange(prompt, most_tokens, stop)
        choice = answer["choices"][0]
        text, reason = choice["message"].get("content"), choice.get("finish_reason")
        tokens = _tokens(answer, "prompt_tokens", "completion_tokens")
        return Reply(str(text or ""), tokens, reason if reason in ("length", "content_filter") else "")


class CommandProvider:
    def __init__(self, command: str) -> None:
        # Its arguments may hold a key, and these are printed and stored.
        self._command, self.destination = command, f"the command `{masked('command.sh', [command])[0]}`"
        self.model = f"command {zlib.crc32(os.fsencode(command)) % 0x10000:04x}"

    def ask(self, prompt: Prompt, most_tokens: int, stop: Event) -> Reply:
        # In the repository, an agent would load that repository's settings and run its hooks.
        with scratch_folder() as folder:
            given, variables = "\n\n".join(prompt).encode(errors="replace"), {"GRAPHKEEP_OFF": "1", "PWD": str(folder)}
            ended = run_limited(shell_words(self._command), folder, TIMEOUT_SECONDS, variables, given)
        problem = f"it {ended.how}. {' '.join(ended.output[-300:].split())}".strip()
        if ended.status in NOT_RUNNABLE:
            raise Unusable(f"{problem} (it runs in an empty folder, so a script needs its full path)")
        if ended.status != 0:
            raise Refused(problem)
        return Reply(ended.output, None)


def chosen_provider(name: str | None, model: str | None, endpoint: str | None, command: str | None) -> Provider:
    """A key that happens to be set chooses nothing. In doubt between two destinations, neither is taken."""
    name, endpoint, command = _destination(name, endpoint, command)
    if command and (name or endpoint):
        raise GraphkeepError("Both a command and a provider or endpoint are named. Choose one.")
    if command:
        return CommandProvider(command)
    if endpoint and not name:
        name = "openai"
    api = {"anthropic": Anthropic, "openai": OpenAiCompatible}.get(name.lower())
    if api is None:
        raise GraphkeepError(CHOICES)
    return api(endpoint, model or _setting("GRAPHKEEP_MODEL"))


def _destination(name: str | None, endpoint: str | None, command: str | None) -> tuple[str, str, str]:
    """From the options if any is given, else from the environment."""
    if "" in (name, endpoint, command):
        raise GraphkeepError("--provider, --endpoint or --command is empty. Is a shell variable not set?")
    if name and not endpoint and _setting("GRAPHKEEP_ENDPOINT"):
        raise GraphkeepError("Both --provider and GRAPHKEEP_ENDPOINT name a server. Add --endpoint, or unset it.")
    if name or endpoint or command:
        return name or "", endpoint or "", command or ""
    return _setting("GRAPHKEEP_PROVIDER"), _setting("GRAPHKEEP_ENDPOINT"), _setting("GRAPHKEEP_COMMAND")


def _setting(variable: str) -> str:
    return os.environ.get(variable, "").strip()


def _url_of(base: str, path: str) -> str:
    """From a host, a base such as `/v1`, or the whole address."""
    try:
        url = urlsplit(base.strip())
        is_valid = url.scheme in ("http", "https") and url.hostname and url.port != 0 and "@" not in url.netloc
    except ValueError:
        is_valid = False
    if not is_valid or not base.isascii() or len(base.split()) > 1:
        raise GraphkeepError(f"The endpoint must be like http://localhost:11434/v1. A key goes into {OWN_KEY}.")
    start = url.path.rstrip("/").removesuffix(path)
    if not start or (path == Anthropic.path and not start.endswith("/v1")):
        start += "/v1"
    return url._replace(path=start + path, fragment="").geturl()


def _tokens(answer: dict[str, Any], *names: str) -> tuple[int, int] | None:
    read, written = ((answer.get("usage") or {}).get(name) for name in names)
    return (read, written) if isinstance(read, int) and isinstance(written, int) and read > 0 and written >= 0 else None
