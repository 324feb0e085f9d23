"""Following a script's steps, and the scripts that they start, to their effects."""

import os
import re
import shlex
from functools import partial
from glob import glob
from pathlib import Path

from graphkeep.shell import harmless, posix, searches, tools, windows
from graphkeep.shell.git import GitCall
from graphkeep.shell.model import Background, Cause, Command, Effects, Input, Redirect, Subshell, program_name
from graphkeep.shell.scripts import Script, scripts_of

# Their arguments are text, or files that they only read.
READERS = frozenset(
    """
    [ ack ag basename bat cat cd cmp column cut date diff dir dirname du echo egrep fgrep file findstr gc gci grep head
    jq less ls man md5sum more nl od popd printf pushd pwd realpath rg sha256sum sleep sls stat tac tail test tldr
    tr tree true type uniq wc which yamllint
    """.split()
)
# These write only when they are given such an option.
WRITING_OPTIONS = dict.fromkeys(("sed", "awk", "yq"), r"-\w*i|--in-?place") | {
    "find": r"-(?:exec|ok|delete|fprint)",
    "sort": r"-\w*o|--output",
}
# These write the files that they name.
FILE_TOOLS = ("cp", "mv", "rm", "tee", "touch", "truncate", "sed")
# A variable, a command's output or a list in braces.
COMPUTED = r"[$`]|\{.*,"
# Options and numbers aside, the next word is the program that these start.
WRAPPERS = frozenset(
    "command env exec nice nohup sudo time timeout xargs npx pnpx bunx uvx corepack cross-env dotenv".split()
)
LAUNCHERS = (
    r"(?:npm|pnpm|yarn|bundle|mise) (?:exec|dlx)|bun x|(?:uv|poetry|pdm|pipx|pipenv|hatch|op) run|python[\d.]* -m"
)
FOLLOWED = frozenset((*posix.SHELLS, *windows.SHELLS, "git", "graphkeep"))
NOWHERE = ("/dev/null", "$null", "nul")
MAX_DEPTH = 4
# Reading takes time that grows with the square of this.
MAX_SUBSHELLS = 32


def _started(words: list[str]) -> list[str]:
    """From the program on, without what only starts it."""
    at = 0
    while at < len(words):
        if re.fullmatch(LAUNCHERS, " ".join([program_name(words[at]), *words[at + 1 : at + 2]])):
            at += 2
        elif program_name(words[at]) in WRAPPERS or re.match(r"-|\d|\w+=", words[at]):
            at += 1
        else:
            break
    return words[at:] or [""]


def _given_scripts(shell: str, arguments: list[str]) -> list[str]:
    if shell == "eval":
        return [" ".join(arguments)]
    # `bash run.sh 'some words'` gives them to the script.
    if arguments and arguments[0].endswith(".sh"):
        return []
    return [word for word in arguments if " " in word]


class Reader:
    def __init__(self, folder: Path, followed: set[Script] | None = None) -> None:
        """`followed` is for a script of the project's, and has those that were read on the way to it."""
        self.found = Effects()
        self._folder, self._is_projects, self._followed = folder, followed is not None, followed or set()
        self._head: str | None = "HEAD"
        self._pushed: list[Path] = []
        self._start = folder
        self._listed: list[Path] = []  # the places whose files the pipeline has listed so far

    def script(self, text: str, shell: str, depth: int) -> None:
        if depth > MAX_DEPTH:
            return
        returns: list[Path] = []
        for step in windows.windows_steps(text, shell) if shell in windows.SHELLS else posix.posix_steps(text):
            match step:
                case Subshell.BEGIN if len(returns) == MAX_SUBSHELLS:
                    self.found.is_unread = True
                    return
                case Subshell.BEGIN:
                    returns.append(self._folder)
                case Subshell.END:
                    self._folder = returns.pop()
                case Redirect(target) if target.lower() not in NOWHERE:
                    self._writes([target], is_sure=True)
                case Background():
                    self.found.goes_on = True
                case Input(inner):
                    self.script(inner, shell, depth + 1)
                case Command(words, is_conditional, is_piped) if not (is_conditional and self._is_projects):
                    self._search(words, is_piped=is_piped)
                    self._command(words, depth)

    def _path(self, word: str, folder: Path | None = None) -> Path:
        plain = re.sub(r"(?i)^\$(?:pwd\b|\{pwd\})", ".", word.replace("\\", "/"))
        return (folder or self._folder) / os.path.expanduser(os.path.expandvars(plain))

    def _search(self, words: list[str], *, is_piped: bool) -> None:
        folder, started = self._standing(), _started(words)
        if program_name(started[0]) == "find":
            self._listed = [self._path(start, folder) for start in searches.starts_of_find(started)]
        elif not is_piped:
            self._listed = [folder]
        executed = searches.run_by_find(started)
        given = self._listed if executed or program_name(words[0]) == "xargs" else []
        program, *arguments = executed or started
        program = program_name(program)
        if program == "git" and (call := GitCall(arguments, folder)).name == "grep":
            program, arguments, folder = searches.GIT_GREP, call.arguments, call.folder
        path_of = partial(self._path, folder=folder)
        if found := list(searches.searches_by(program, arguments, path_of, given, is_piped=is_piped)):
            self.found.searches += found
            self._listed = list(found[0].places)

    def _standing(self) -> Path:
        """Some clients tell a hook the folder in which the command ended, so a `cd` has been taken already."""
        if self._folder is self._start or not self._folder.is_relative_to(self._start):
            return self._folder
        way = self._folder.relative_to(self._start).parts
        is_taken = way and self._start.parts[-len(way) :] == way and not os.path.isdir(self._folder)
        return self._start if is_taken else self._folder

    def _writes(self, words: list[str], *, is_sure: bool) -> None:
        for word in (word.rpartition("=")[2] for word in words if word):
            path = self._path(word)
            named = {path, *(path.parent / name for name in glob(path.name, root_dir=path.parent))}
            self.found.written |= named
            self.found.may_write = True
            if is_sure:
                self.found.targets |= named
                self.found.may_edit_unnamed |= re.search(COMPUTED, os.path.expandvars(word)) is not None

    def _does(self, actions: dict[str, Cause]) -> None:
        self.found.git = actions | self.found.git

    def _command(self, words: list[str], depth: int) -> None:
        self._change_folder(words)
        started = _started(words)
        if program_name(started[0]) in READERS or self._follow_known_programs(words, started, depth):
            return
        self._tool(started, depth)
        writing = WRITING_OPTIONS.get(program_name(started[0]))
        if writing is None or any(re.match(writing, word) for word in started):
            self._writer(words, started)

    def _change_folder(self, words: list[str]) -> None:
        program = program_name(words[0])
        if program == "pushd":
            self._pushed.append(self._folder)
        if program in ("cd", "pushd") and len(words) > 1:
            self._folder = self._path(words[-1])
        elif program == "popd" and self._pushed:
            self._folder = self._pushed.pop()

    def _follow_known_programs(self, words: list[str], started: list[str], depth: int) -> bool:
        """Whether that accounts for the whole command. Any program may start another, as `env` and `xargs` do."""
        for at, name in enumerate(map(program_name, words)):
            rest = words[at + 1 :] if name in FOLLOWED else []
            if name in windows.SHELLS and (text := windows.given_script(name, rest)):
                self.script(text, name, depth + 1)
                if words[at:] == started:
                    return True
            elif name in posix.SHELLS:
                for text in _given_scripts(name, rest):
                    self.script(text, "sh", depth + 1)
            elif name == "git" and rest:
                self._git(rest, depth)
                return at == 0
            elif name == "graphkeep" and rest:
                self._own(rest)
                return at == 0
        return False

    def _writer(self, words: list[str], started: list[str]) -> None:
        program = program_name(started[0])
        self.found.may_write = True
        self.found.may_edit_unnamed |= not harmless.is_harmless(program, started[1:])
        if program == "cp":
            copies = [f"{started[-1]}/{os.path.basename(word)}" for word in started[1:-1]]
            self._writes([started[-1], *copies], is_sure=True)
        elif not {"--check", "-readonly"} & set(words):
            self._writes(words[1:], is_sure=program in FILE_TOOLS)

    def _tool(self, words: list[str], depth: int) -> None:
        # `npx` takes a version after the name.
        program = program_name(words[0]).partition("@")[0]
        self._does(tools.actions_of(program, words[1:], self._folder))
        scripts = list(scripts_of(words, self._folder))
        for script in scripts:
            self._follow(script, " ".join(words[:3]), depth)
        # Where they have no script of that name, these start a package's program.
        if program in ("yarn", "pnpm", "bun") and words[1:] and not scripts:
            self._does(tools.actions_of(words[1], words[2:], self._folder))

    def _follow(self, script: Script, command: str, depth: int) -> None:
        """Only what it is sure to do to this repository counts. Tests often commit in one of their own."""
        if script in self._followed or re.search(r"\bgit\b.* (?:init|clone)\b|\bmktemp\b", script.text):
            return
        self._followed.add(script)
        reader = Reader(script.folder, self._followed)
        reader.script(script.text, "sh", depth + 1)
        self._does({action: Cause(f"{command}: {cause.command}") for action, cause in reader.found.git.items()})

    def _own(self, words: list[str]) -> None:
        plain = [
            word for at, word in enumerate(words) if word[:1] != "-" and not re.fullmatch("--r[ot]*", words[at - 1])
        ]
        if plain and not {"-h", "--help"} & set(words):
            self.found.own.add(" ".join(plain[:2]) if plain[0] == "flow" else plain[0])
            # An option may be cut short.
            if plain[0] in ("rename", "replace") and any(word.startswith("--w") for word in words):
                self.found.edits_symbols = self.found.may_write = self.found.may_edit_unnamed = True

    def _git(self, words: list[str], depth: int) -> None:
        call = GitCall(words, self._folder)
        if call.only_reads:
            return
        self.found.may_write = True
        self.found.may_edit_unnamed |= call.name not in harmless.GIT_COMMANDS
        self.found.sweeps_untracked |= call.sweeps_untracked
        self._writes(call.written, is_sure=False)
        if call.inner_script:
            self.script(call.inner_script, "sh", depth + 1)
        if actions := call.actions(self._head) or tools.actions_of("git", [call.name, *call.arguments], self._folder):
            self._does(actions)
        elif alias := call.setting(f"alias.{call.name}"):
            text = alias[1:] if alias.startswith("!") else f"git {alias}"
            self.script(f"{text} {shlex.join(call.arguments)}", "sh", depth + 1)
        self._head = call.head_after(self._head)
