"""The scripts that a command starts by name: a package's, a make target's, or one in a file."""

import json
import os
import re
import shlex
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from graphkeep.core.files import real_path
from graphkeep.shell.model import option_value, program_name, split_options
from graphkeep.worktree.contents import read_text

FOLDER_OPTIONS = ("-C", "--prefix", "--cwd", "--dir", "--directory", "--working-dir")
MANIFESTS = dict.fromkeys(("npm", "pnpm", "yarn", "bun"), "package.json") | {"composer": "composer.json"}
MAKEFILES = {"make": ("GNUmakefile", "makefile", "Makefile"), "just": ("justfile", "Justfile", ".justfile")}
# These go before a script of the same name.
BUILT_IN = ("install", "add", "remove", "publish", "pack", "update", "version")
MAKE_RULE = r"@?([^\s:=#][^:=#]*?)::?(?!=)([^#;=]*)(?:;(.*)|#.*)?"
MAKE_VARIABLE = r"(?m)^(\w+) *[:?]?= *(.*)$"


class Script(NamedTuple):
    text: str
    folder: Path


def scripts_of(words: list[str], folder: Path) -> Iterator[Script]:
    program = program_name(words[0])
    options, operands = split_options(words[1:], (*FOLDER_OPTIONS, "-f", "--file", "--filter", "-w", "--workspace"))
    inner = folder / option_value(options, *FOLDER_OPTIONS)
    is_run_by_shell = program in ("sh", "bash") and "-n" not in options
    if {"--dry-run", "--help", "--list", "--just-print"} & set(options):
        return
    if program in MANIFESTS and operands and not option_value(options, "--filter", "-w", "--workspace"):
        passed = words[words.index("--") + 1 :] if "--" in words else words[words.index(operands[0]) + 1 :]
        yield from _package_scripts(program, operands, passed, inner)
    elif program in MAKEFILES and not {"-n", "-q"} & set(options):
        names = [option_value(options, "-f", "--file"), *MAKEFILES[program]]
        makefile = next(filter(None, (_text(inner, name) for name in names)), "")
        yield from (Script(recipe, inner) for recipe in _recipes(makefile, operands))
    # Arguments often choose what a file's script does.
    elif words[-1].endswith(".sh") and (len(words) == 1 or (is_run_by_shell and len(operands) == 1)):
        yield Script(_text(folder, words[-1]), folder)


def _text(folder: Path, name: str) -> str:
    return read_text(real_path(folder), name)


def _package_scripts(program: str, operands: list[str], passed: list[str], folder: Path) -> Iterator[Script]:
    is_run = operands[0] in ("run", "run-script")
    name = "".join(operands[1:2]) if is_run else operands[0]
    if not is_run and (name not in ("test", "start") if program == "npm" else name in BUILT_IN):
        # `npm version` and `npm publish` still run these.
        names = [f"pre{name}", f"post{name}"] if name in BUILT_IN and operands[1:] else []
    else:
        names = [f"pre{name}", name, f"post{name}"]
    home = next((above for above in (folder, *folder.parents) if os.path.isfile(above / MANIFESTS[program])), folder)
    with suppress(ValueError, TypeError, KeyError, AttributeError, RecursionError):
        scripts = json.loads(_text(home, MANIFESTS[program]))["scripts"]
        for key in filter(scripts.__contains__, names):
            text = scripts[key] if isinstance(scripts[key], str) else "\n".join(scripts[key])
            arguments = [word for word in passed if word != name] if key == name else []
            yield Script(f"{text} {shlex.join(arguments)}", home)


def _recipes(makefile: str, operands: list[str]) -> Iterator[str]:
    """The lines that these targets and their prerequisites run, whatever the conditionals say."""
    text = makefile.replace("\r\n", "\n").replace("\\\n", " ")
    variables = dict(re.findall(MAKE_VARIABLE, text)) | {"MAKE": "make"}
    variables |= dict(word.split("=", 1) for word in operands if "=" in word)
    rules = _rules(text)
    waiting = [word for word in operands if "=" not in word] or [name for name in rules if name[0] != "."][:1]
    while waiting:
        prerequisites, lines = rules.pop(waiting.pop(), ([], []))
        waiting += prerequisites
        if lines:
            recipe = "\n".join(line.lstrip("@+- \t") for line in lines)
            yield re.sub(
                r"\$\$|\$[({](\w+)[)}]", lambda found: variables.get(found[1], "$x" if found[1] else "$"), recipe
            )


def _rules(text: str) -> dict[str, tuple[list[str], list[str]]]:
    """Each target with its prerequisites and its recipe."""
    rules: dict[str, tuple[list[str], list[str]]] = {}
    targets: list[str] = []
    depth = 0
    for line in text.splitlines():
        if re.match(r" *(?:ifn?(?:eq|def)|define)\b", line):
            depth += 1
        elif re.match(r" *(?:endif|endef)\b", line):
            depth -= 1
        elif line.startswith((" ", "\t")):
            for target in targets if depth <= 0 else ():
                rules[target][1].append(line)
        elif rule := re.fullmatch(MAKE_RULE, line):
            targets = rule[1].split() if depth <= 0 else []
            for target in targets:
                prerequisites, lines = rules.setdefault(target, ([], []))
                prerequisites += rule[2].split()
                lines += filter(None, [rule[3]])
    return rules
