"""The steps of a script for PowerShell or cmd. A cmdlet becomes the POSIX command that does the same to files."""

import re
from base64 import b64decode
from collections.abc import Iterator
from contextlib import suppress

from graphkeep.shell.model import Command, Input, Redirect, ScriptStep, program_name

SHELLS = ("pwsh", "powershell", "cmd")
VERBS = "add|clear|copy|foreach|get|invoke|move|new|out|pop|push|remove|rename|select|set|start|tee|test|where|write"
QUOTED = r"""'[^']*'|"(?:\\"(?![\s;)]|$)|[^"])*"|(?<!\S)#.*"""
# Outside quotes, none of these is everyday syntax for `sh`.
SIGNS = (
    r"(?im)(?:^|[;{(=]|&&|\|)[ \t]*&[ \t]*[^\s&>]|[ \t]`\r?$|\$env:\w|^[ \t]*\$\w+ += |\]::\w|@''"
    rf"|(?:^|[;{{(=|&])[ \t]*(?:(?:{VERBS})-[a-z]+|iex)(?![^\s;)])"
    r"|(?<![^\s=>])(?:[a-z]:|\.\.?|~|\.git)\\[\w.]"
)
POWERSHELL_TOKEN = r"""(?sx) (?P<skip> [ \t\r,]+ | `\r?\n | <\#.*?(?:\#>|\Z) | \#[^\n]* | [\d*]?>&\d )
    | (?P<text> @(?P<quote>['"])\r?\n .*? (?:\n(?P=quote)@|\Z) )
    | (?P<redirect> [\d*]?>>? ) | (?P<end> [$@]?[({] | [;\n|)}] | && ) | (?P<call> & )
    | (?P<word> (?: '[^']*' | "(?:`.|[^"`])*" | `[^\r\n] | \$\{[^}]*\} | ::\w+\( | [^\s,;|&(){}>'"`] )+ )"""
CMD_TOKEN = r"""(?sx) (?P<skip> [ \t\r@]+ | \^\r?\n | \d?>&\d ) | (?P<redirect> \d?>>? ) | (?P<end> [\n|&()] )
    | (?P<word> (?: "[^"]*" | \^[^\r\n] | [^\s|&()>"^] )+ )"""
REDIRECT = r"[\d*]?>>?"
READING = (
    r"(?:get|select|test|write|where|foreach|format|measure|sort|compare|resolve|join|split|convert\w+)-\w+"
    r"|out-(?:null|host|string)|start-sleep|.*::(?:read|exists|get).*|[%?]|select|where|foreach|rem|exit"
)
WRITING = r"(?:set|add|clear)-content|out-file|tee-object|new-item|export-\w+|sc|ac|ni|.*::(?:write|append)all.*"
REMOVING = r"(?:remove|move|rename)-item|del|erase|rd|ri|move|ren"
MOVING = dict.fromkeys(("set-location", "chdir", "cd"), "cd") | {"push-location": "pushd", "pop-location": "popd"}
PATH_PARAMETERS = ("-path", "-literalpath", "-filepath")
SWITCHES = frozenset(
    """
    -allmatches -append -casesensitive -force -list -noclobber -nonewline -nonewwindow -passthru -recurse -simplematch
    -wait
    """.split()
)


def is_powershell(text: str) -> bool:
    bare = re.sub(QUOTED, "''", re.sub(r"""(?s)@(['"])\r?\n.*?(?:\n\1@|\Z)""", "@''", text))
    return "<<" not in bare and re.search(SIGNS, bare) is not None


def given_script(shell: str, words: list[str]) -> str:
    """The script in the arguments of one of `SHELLS`."""
    for at, word in enumerate(map(str.lower, words)):
        rest = words[at + 1 :]
        if re.fullmatch(r"//?[ck]|-c(?:om\w*)?", word):
            # The shell that started it has taken the quotes off a path with spaces.
            is_split = shell == "cmd" and len(rest) > 1
            return " ".join(f'"{part}"' if is_split and " " in part else part for part in rest)
        if re.fullmatch(r"-e(?:c|nc\w*)?", word) and rest:
            with suppress(ValueError):
                return b64decode(rest[0]).decode("utf-16-le")
    # Windows PowerShell needs no -Command.
    is_bare = shell == "powershell" and not any(word.lower() in ("-f", "-file") for word in words)
    return " ".join(word for word in words if word[:1] != "-") if is_bare else ""


def windows_steps(text: str, shell: str) -> Iterator[ScriptStep]:
    variables: dict[str, str] = {}
    for tokens, is_called in _statements(text, shell):
        words: list[str] = []
        for part in _parts(tokens, shell, variables):
            if isinstance(part, str):
                words.append(part)
            else:
                yield part
        first = tokens[0]
        if first.startswith("$") and tokens[1:2] == ["="] and len(tokens) > 2:
            variables[first.lower()] = words[2] if len(words) == 3 and tokens[2][0] in "'\"" else ""
            first, words = tokens[2], words[2:]
        # PowerShell runs a string or a variable only after the call operator.
        if words and (is_called or shell == "cmd" or first[0] not in "'\"$@"):
            yield from _as_posix(words)


def _parts(tokens: list[str], shell: str, variables: dict[str, str]) -> Iterator[str | Input | Redirect]:
    """A statement's words, its redirections, and the commands inside its strings."""
    for before, token in zip(["", *tokens], tokens, strict=False):
        if shell != "cmd" and token.startswith('"'):
            yield from map(Input, re.findall(r"(?<!`)\$\(([^()]*)\)", token))
        word = variables.get(token.lower()) or _unquoted(token, shell)
        if re.fullmatch(REDIRECT, before):
            yield Redirect(word)
        elif not re.fullmatch(REDIRECT, token):
            yield word


def _statements(text: str, shell: str) -> Iterator[tuple[list[str], bool]]:
    """The tokens of each, and whether it follows the call operator."""
    tokens: list[str] = []
    is_called = False
    for token in re.finditer(CMD_TOKEN if shell == "cmd" else POWERSHELL_TOKEN, f"{text}\n"):
        if token.lastgroup in ("end", "call") or (token[0] == "." and not tokens):
            if tokens:
                yield tokens, is_called
            tokens, is_called = [], token.lastgroup != "end"
        elif token.lastgroup == "word" and not tokens and re.match(r"\$[\w:]+=", token[0]):
            tokens += filter(None, token[0].partition("="))
        elif token.lastgroup != "skip":
            tokens.append(token[0])


def _unquoted(word: str, shell: str) -> str:
    if shell == "cmd":
        return re.sub(r"%(\w+)%", r"${\1}", re.sub(r'"|\^(.)', lambda found: found[1] or "", word))
    if word.startswith(("@'", '@"')):
        return word[2:-2].strip()
    pieces = re.sub(r"""(?s)'([^']*)'|"((?:`.|[^"`])*)"|`(.)""", lambda found: "".join(found.groups("")), word)
    return re.sub(r"(?i)\$env:(\w+)", r"${\1}", pieces)


def _as_posix(words: list[str]) -> Iterator[ScriptStep]:
    method, bracket, argument = words[0].partition("(")
    if bracket and "::" in method:
        words = [method, *filter(None, [argument]), *words[1:]]
    name = program_name(words[0])
    named, operands = _parameters(words[1:])
    paths = [*(named[key] for key in PATH_PARAMETERS if key in named), *operands]
    if name in ("select-string", "sls") and "-notmatch" not in named:
        pattern = [named["-pattern"]] if "-pattern" in named else operands[:1]
        yield Command(["grep", "-e", *pattern, *(path for path in paths if path not in pattern)])
    elif re.fullmatch(READING, name) or "-whatif" in named:
        return
    elif name in MOVING:
        yield Command([MOVING[name], *paths[-1:]])
    elif name in ("invoke-expression", "iex"):
        yield Input(named.get("-command") or " ".join(operands))
    elif name in ("start-process", "saps", "start") and paths:
        arguments = [named.get("-argumentlist") or named.get("-args", ""), *paths[1:]]
        yield Command([paths[0], *" ".join(arguments).split()])
    elif (command := _file_command(name, paths, named)) is not None:
        yield command
    else:
        yield Command(words[1:] if name == "call" and words[1:] else words)


def _file_command(name: str, paths: list[str], named: dict[str, str]) -> Command | None:
    """The POSIX program that does the same to these files."""
    if name in ("copy-item", "cpi", "copy") and paths:
        return Command(["cp", *paths, *filter(None, [named.get("-destination")])])
    if re.fullmatch(WRITING, name):
        return Command(["tee", *paths[:1]])
    if re.fullmatch(REMOVING, name):
        return Command(["rm", *paths, *(named[key] for key in ("-destination", "-newname") if key in named)])
    return None


def _parameters(words: list[str]) -> tuple[dict[str, str], list[str]]:
    named, operands, rest = {}, [], iter(words)
    for word in rest:
        if word.startswith("-"):
            name, colon, value = word.partition(":")
            named[name.lower()] = value if colon or name.lower() in SWITCHES else next(rest, "")
        elif not re.fullmatch(r"/\w", word):
            operands.append(word)
    return named, operands
