"""The table of commands and their options, and the parser that is made from it."""

import argparse
from typing import Any, NamedTuple

from graphkeep import __version__
from graphkeep.agents.table import AGENTS, HEADLESS_AGENTS
from graphkeep.api import defaults
from graphkeep.core.config.model import SEVERITIES

ROOT_HELP = "the repository's root (default: found from the current folder)"

Option = tuple[str, dict[str, Any]]


class Command(NamedTuple):
    module: str  # loaded only when the command runs
    purpose: str
    example: str
    options: tuple[Option, ...] = ()
    actions: tuple[tuple[str, "Command"], ...] = ()


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) == 0:
        raise argparse.ArgumentTypeError(f"expected a whole number above 0, not {text!r}")
    return int(text)


def port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError(f"expected a port from 1 to 65535, or 0 for any, not {text!r}")
    return int(text)


def agent_names(text: str) -> list[str]:
    names = list(AGENTS) if text == "all" else [name.strip().lower() for name in text.split(",")]
    if unknown := [name for name in names if name not in AGENTS]:
        raise argparse.ArgumentTypeError(f"no agent {unknown[0]!r}. Choose from {', '.join(AGENTS)} or all")
    return names


def _flag(name: str, purpose: str) -> Option:
    return name, {"action": "store_true", "help": purpose}


def _global(purpose: str) -> Option:
    return "--global", {"action": "store_true", "dest": "is_global", "help": purpose}


def _number(name: str, default: int, purpose: str) -> Option:
    return name, {"type": positive, "default": default, "metavar": "N", "help": f"{purpose} (default {default})"}


FORMAT: Option = ("--format", {"choices": ["text", "json"], "default": "text"})
SYMBOL: Option = (
    "symbol",
    {"metavar": "SYMBOL", "help": "a name, Owner.member, path::Owner.member, path:line or path"},
)
SITES = _number("--limit", defaults.SITE_LINES, "lines of each list in the text")
LSP = _flag("--lsp", "ask installed language servers about unresolved calls; they may run the project's code")
DRY_RUN = _flag("--dry-run", "show each file's diff, and write nothing")
WRITE = _flag("--write", "change the files, all or none (default: only print the diff)")
ENGINE: Option = (
    "--engine",
    {"choices": ["embedded", "neo4j"], "help": "what runs Cypher (default: GRAPHKEEP_ENGINE, else embedded)"},
)
PERSIST = _flag("--persist", "keep the data of a Neo4j server that graphkeep starts")
TARGET: Option = (
    "--target",
    {
        "action": "extend",
        "type": agent_names,
        "default": [],
        "metavar": "AGENT",
        "help": f"{', '.join(AGENTS)} or all; repeatable, or joined by commas",
    },
)


def _repeatable(name: str, value: str, purpose: str) -> Option:
    return name, {"action": "append", "default": [], "metavar": value, "help": f"{purpose}; repeatable"}


DEEP: tuple[Option, ...] = (
    _flag("--deep", "have a model summarise each file and subsystem; it asks before it sends"),
    ("--provider", {"choices": ["anthropic", "openai"], "help": "whose API to use"}),
    ("--endpoint", {"metavar": "URL", "help": "another server with that API, by default OpenAI's"}),
    ("--model", {"metavar": "NAME", "help": "the model, as that server names it"}),
    ("--command", {"dest": "model_command", "metavar": "COMMAND", "help": 'in place of an API, such as "claude -p"'}),
    ("--max-tokens", {"type": positive, "metavar": "N", "help": "stop before the run takes more, in and out together"}),
    ("--jobs", {"type": positive, "metavar": "N", "help": "requests at a time (default 4)"}),
    _flag("--rewrite", "also write again what another model has written"),
    _flag("--yes", "send without asking"),
)

SET = _repeatable("--set", "NAME=VALUE", "give the run's state a value")
FLOW_ACTIONS = {
    "init": Command(
        "flow",
        "write a flow from a template, and wire the hooks that enforce it",
        "checks",
        (
            ("template", {"nargs": "?", "choices": ["lifecycle", "checks"], "help": "default: lifecycle"}),
            _flag("--user", "keep it in your config folder, for repositories that have none"),
        ),
    ),
    "check": Command("flow", "find the mistakes in the flow's file", ""),
    "show": Command(
        "flow",
        "draw the flow",
        "--format mermaid",
        (("--format", {"choices": ["text", "mermaid", "json"], "default": "text"}),),
    ),
    "start": Command("flow", "begin a run", '"add a discount"', (("task", {"nargs": "+", "metavar": "TASK"}), SET)),
    "status": Command("flow", "say where the run is, why, and what comes next", "", (FORMAT,)),
    "next": Command(
        "flow",
        "end the agent's step, and run what is due",
        "--no-findings",
        (
            SET,
            _repeatable("--risk", "TEXT", "in a review: what must be fixed first"),
            _repeatable("--warning", "TEXT", "in a review: what is only worth knowing"),
            _flag("--no-findings", "in a review: there is nothing to report"),
            ("--fail", {"metavar": "REASON", "help": "the step cannot be done"}),
        ),
    ),
    "approve": Command("flow", "open the gate that waits for you, or decide a review's open items", ""),
    "reject": Command(
        "flow", "send the work back", '"keep the old API"', (("reason", {"nargs": "*", "metavar": "REASON"}),)
    ),
    "abort": Command("flow", "end the run where it is", ""),
}
STORE_ACTIONS = {
    "ls": Command("store", "list the repositories whose data is kept", "--engine neo4j", (ENGINE, FORMAT)),
    "rm": Command(
        "store",
        "delete one repository's data",
        "--engine neo4j",
        (("name", {"nargs": "?", "metavar": "NAME", "help": "default: this repository"}), ENGINE),
    ),
}

PRICES: Option = (
    "--prices",
    {"metavar": "INPUT,CACHED,OUTPUT", "help": "US dollars for a million tokens of each kind"},
)
TRIAL_ACTIONS = {
    "init": Command("trial", "draft tasks from the graph", "--tasks 1", (_number("--tasks", 2, "of each type"),)),
    "run": Command(
        "trial",
        "run an agent on each task with and without graphkeep, or resume",
        "--agent claude --max-cost 20",
        (
            ("--agent", {"choices": HEADLESS_AGENTS, "help": "default: the first that is installed"}),
            ("--model", {"metavar": "NAME", "help": "default: your usual one"}),
            ("--conditions", {"metavar": "NAMES", "help": "of hooks, mcp and both, beside cold (default all)"}),
            ("--runs", {"type": positive, "metavar": "N", "help": "of a task under a condition (default 5)"}),
            ("--timeout", {"type": positive, "metavar": "SECONDS", "help": "of a run or a command (default 900)"}),
            ("--max-cost", {"metavar": "USD", "help": "for the whole trial (default 50)"}),
            ("--max-tokens", {"type": positive, "metavar": "N", "help": "the same (50 million, if no cost is known)"}),
            PRICES,
            _flag("--no-sandbox", "let the agent run any command with your rights, as in a container"),
            _flag("--new", "begin another trial, and keep the last"),
            _flag("--yes", "start without asking"),
        ),
    ),
    "report": Command(
        "trial",
        "compare each condition with cold",
        "--format html --out trial.html",
        (
            ("--format", {"choices": ["text", "json", "html"], "default": "text"}),
            ("--out", {"metavar": "PATH", "help": "the file for html"}),
            ("--trial", {"default": "", "metavar": "NUMBER", "help": "default: the latest"}),
            PRICES,
        ),
    ),
}

COMMANDS = {
    "init": Command(
        "setup",
        "build the graph and wire your coding agents",
        "--target claude --target codex",
        (
            TARGET,
            DRY_RUN,
            _flag("--shared", "write settings for the team to commit, not for you alone"),
            _global("write your own settings in the home folder, for every project"),
            _flag("--no-mcp", "leave out the MCP server"),
            _flag("--no-hooks", "leave out the hooks"),
            _flag("--statusline", "add a status line to Claude Code, unless you have one"),
            _flag("--yes", "take the agents that are found, without asking"),
            (
                "--scope",
                {"action": "append", "default": [], "metavar": "DIR", "help": "index only this folder; repeatable"},
            ),
        ),
    ),
    "uninstall": Command(
        "setup",
        "take out what init put in",
        "--target codex",
        (
            TARGET,
            DRY_RUN,
            _global("also from your own settings in the home folder"),
            _flag("--yes", "delete state.db, with the history, notes and summaries, without asking"),
        ),
    ),
    "build": Command(
        "build",
        "bring the graph up to date",
        "",
        (_flag("--rebuild", "start from nothing"), LSP, FORMAT, *DEEP),
    ),
    "note": Command(
        "note",
        "keep a note that arrives with the code, or list the notes",
        'Cart.total "Finance wants this rounded last."',
        (
            ("target", {"nargs": "?", "metavar": "TARGET", "help": "a symbol, a file, a folder or subsystem:NAME"}),
            ("text", {"nargs": "*", "metavar": "TEXT", "help": "- reads it from stdin"}),
            ("--remove", {"type": positive, "metavar": "N", "help": "delete the note of this number"}),
            ("--move", {"type": positive, "metavar": "N", "help": "put the note of this number on TARGET"}),
            FORMAT,
        ),
    ),
    "status": Command(
        "status",
        "show what is indexed, how each agent is wired, and how to mend what is not",
        "--last",
        (_flag("--last", "show what each hook last sent"), FORMAT),
    ),
    "ask": Command(
        "queries",
        "find the code that answers a question",
        '"how are sessions expired?"',
        (
            ("question", {"nargs": "+", "metavar": "QUESTION", "help": "- reads it from stdin"}),
            _number("--limit", defaults.ASK_RESULTS, "results"),
            _number("--budget", defaults.ASK_CHARS, "characters of text"),
            FORMAT,
        ),
    ),
    "show": Command("queries", "print a symbol's source, or a file's outline", "Cart.total", (SYMBOL, FORMAT)),
    "callers": Command("queries", "list what calls a symbol, or imports a file", "Cart.total", (SYMBOL, SITES, FORMAT)),
    "callees": Command("queries", "list what a symbol calls", "shop/cart.py:42", (SYMBOL, SITES, FORMAT)),
    "path": Command(
        "queries",
        "show the calls by which one symbol reaches another",
        "pay vat_rate",
        (("start", SYMBOL[1] | {"metavar": "FROM"}), ("end", {"metavar": "TO", "help": "the same"}), FORMAT),
    ),
    "impact": Command(
        "queries",
        "list what a change can break, and the tests to run",
        "--diff main",
        (
            ("symbol", SYMBOL[1] | {"nargs": "?"}),
            (
                "--diff",
                {"nargs": "?", "const": "HEAD", "metavar": "REF", "help": "of all that changed since REF (HEAD)"},
            ),
            _flag("--across", "also in the other repositories on a Neo4j server"),
            ENGINE,
            _number("--limit", defaults.IMPACT_LINES, "lines of each list in the text"),
            ("--format", {"choices": ["text", "json", "markdown", "tests"], "default": "text"}),
        ),
    ),
    "map": Command(
        "queries",
        "show the main parts and the most used symbols",
        "--budget 8000",
        (
            ("folder", {"nargs": "?", "metavar": "DIR", "help": "only this folder"}),
            _number("--budget", defaults.MAP_CHARS, "characters of text"),
            FORMAT,
        ),
    ),
    "routes": Command(
        "queries",
        "list the URL routes and their handlers",
        "POST /api/orders/42",
        (("filter", {"nargs": "*", "metavar": "FILTER", "help": "a request, or a part of a path or handler"}), FORMAT),
    ),
    "grep": Command(
        "queries",
        "search code and documents, grouped by the symbol or part around each match",
        '"TODO|FIXME"',
        (
            ("pattern", {"metavar": "PATTERN", "help": "a Python regular expression"}),
            ("paths", {"nargs": "*", "metavar": "PATH", "help": "only these files and folders"}),
            _flag("--fixed", "take the pattern as plain text"),
            _flag("--ignore-case", "match upper and lower case alike"),
            _number("--limit", defaults.GREP_LINES, "lines of text"),
            FORMAT,
        ),
    ),
    "rename": Command(
        "edit",
        "rename a symbol wherever it is used, and list what may be left",
        "Cart.total grand_total --write",
        (
            SYMBOL,
            ("new", {"metavar": "NEW", "help": "the new name alone"}),
            WRITE,
            _repeatable("--also", "PATH:LINE", "also rename what is listed as left there"),
            _flag("--possible", "also rename all code that is listed as possibly the symbol"),
            _repeatable("--leave", "PATH[:LINE]", "write although the old name stays there"),
            _flag("--leave-rest", "write although the old name stays wherever else it is listed"),
            _flag("--assume-own", "no library's base class or interface has a member of either name"),
            SITES,
            FORMAT,
        ),
    ),
    "replace": Command(
        "edit",
        "replace a symbol's source with what is on stdin",
        "Cart.total --write < total.py",
        (SYMBOL, WRITE, FORMAT),
    ),
    "export": Command(
        "export",
        "write the whole graph as data, a diagram, cards or an offline page",
        "--format json",
        (
            ("--format", {"choices": ["json", "graphml", "mermaid", "cards", "html"], "default": "json"}),
            ("--out", {"metavar": "PATH", "help": "the file for html; the folder for cards (.graphkeep/cards)"}),
            _flag("--source", "put the source code into the html"),
        ),
    ),
    "check": Command(
        "debt",
        "report dead code, copies, import cycles and broken layers",
        "--since main --fail-on warn",
        (
            ("--since", {"metavar": "REF", "help": "only what was added since this branch left REF"}),
            _flag("--staged", "only what the next commit adds; files and edits that are not staged do not count"),
            _flag("--all", "list every finding, also where there are many"),
            ("--fail-on", {"choices": SEVERITIES, "help": "exit 1 on a finding of this severity or above"}),
            ("--format", {"choices": ["text", "json", "sarif", "github"], "default": "text"}),
            ENGINE,
            PERSIST,
        ),
    ),
    "gate": Command(
        "debt",
        "fail on the debt that this agent session added",
        "",
        (("--session", {"metavar": "ID", "help": "default: the calling agent's, else the latest"}), FORMAT),
    ),
    "history": Command(
        "debt",
        "list what each agent session added and removed",
        "",
        (_number("--limit", defaults.HISTORY_SESSIONS, "sessions"), FORMAT),
    ),
    "cypher": Command(
        "debt",
        "run a read-only Cypher query on the graph",
        '"MATCH (f:File) RETURN f.language, count(*)"',
        (
            ("query", {"metavar": "QUERY", "help": "- reads it from stdin"}),
            _number("--limit", defaults.CYPHER_ROWS, "rows"),
            _number("--timeout", defaults.CYPHER_SECONDS, "seconds"),
            FORMAT,
            ENGINE,
            PERSIST,
            _flag("--across", "see all repositories on the Neo4j server"),
        ),
    ),
    "store": Command(
        "store", "show and delete the data that is kept in Neo4j", "ls", actions=tuple(STORE_ACTIONS.items())
    ),
    "flow": Command("flow", "set up and follow the team's workflow", "status", actions=tuple(FLOW_ACTIONS.items())),
    "trust": Command("flow", "show the commands of the flow and the trial, and let them run", ""),
    "trial": Command(
        "trial", "measure what graphkeep saves your agent here", "init", actions=tuple(TRIAL_ACTIONS.items())
    ),
    "mcp": Command("mcp", "serve the read-only tools to an agent, over stdio", ""),
    "watch": Command(
        "watch",
        "keep the graph up to date and show it on a live page, until Ctrl-C",
        "",
        (
            _flag("--poll", "look for changes at intervals, where file events do not arrive"),
            ("--port", {"type": port, "default": 7777, "help": "of the page, or the next free one (default 7777)"}),
            _flag("--no-ui", "serve no page"),
            LSP,
            ENGINE,
            PERSIST,
        ),
    ),
    "statusline": Command("statusline", "print one line for an agent's status bar", ""),
    "completion": Command(
        "completion",
        "print a script that completes graphkeep's commands in a shell",
        "bash",
        (("shell", {"choices": ["bash", "zsh", "fish", "tcsh", "powershell"]}),),
    ),
    "hook": Command(
        "",
        "answer an agent's hook, with its JSON on stdin",
        "prompt",
        (
            ("event", {"help": "session-start, subagent-start, prompt, pre-tool, post-tool or stop"}),
            ("--agent", {"choices": list(AGENTS), "help": "whose hook it is (default claude)"}),
            _flag("--projects-only", "stay silent in a folder that has no .git, .graphkeep.yml or graph"),
        ),
    ),
}


def command_parser(only: str = "") -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="graphkeep", description="An always-fresh graph of your repository.")
    parser.add_argument("--version", action="version", version=f"graphkeep {__version__}")
    parser.add_argument("--root", metavar="DIR", help=ROOT_HELP)
    _add_commands(parser, {only: COMMANDS[only]} if only in COMMANDS else COMMANDS, "command")
    return parser


def _add_commands(parser: argparse.ArgumentParser, table: dict[str, Command], kind: str) -> None:
    commands = parser.add_subparsers(dest=kind, metavar=kind.upper(), required=kind != "command")
    for name, command in table.items():
        example = f"Example: {parser.prog} {name} {command.example}"
        sub = commands.add_parser(name, help=command.purpose, description=command.purpose, epilog=example)
        for option, settings in command.options:
            sub.add_argument(option, **settings)
        if command.module:
            sub.add_argument("--root", metavar="DIR", default=argparse.SUPPRESS, help=ROOT_HELP)
        if command.actions:
            _add_commands(sub, dict(command.actions), "action")
