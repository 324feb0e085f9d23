"""The ignore rules that git would apply from outside a folder, for when git cannot be asked."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from graphkeep.core.files import folders_up_to, read_if_file
from graphkeep.worktree.git import common_folder, git_folder, top_folder

SETTING = re.compile(r'(?im)^(?:\s*\[[^\]\n]*\])?[ \t]*(excludesfile|path)[ \t]*=[ \t]*((?:"[^"\n]*"|[^"#;\n])*)')
SYSTEM_CONFIGS = ("/etc/gitconfig", "/usr/local/etc/gitconfig", "/opt/homebrew/etc/gitconfig")


def rule_lines(file: Path) -> list[str]:
    return read_if_file(file).decode("utf-8-sig", "replace").splitlines()


def outer_rule_files(folder: Path) -> list[tuple[Path, Path]]:
    """Each with the folder at which its patterns start. The one that counts most comes first."""
    top, own, common = top_folder(folder), git_folder(folder), common_folder(folder)
    above = [(parent / ".gitignore", parent) for parent in folders_up_to(top, folder)[1:]]
    home = Path(os.path.expanduser(os.environ.get("XDG_CONFIG_HOME") or "~/.config"), "git")
    configs = [own / "config.worktree", common / "config"] if own and common else []
    named = filter(None, map(os.environ.get, ("GIT_CONFIG_GLOBAL", "GIT_CONFIG_SYSTEM")))
    configs += [
        *map(Path, named),
        Path(os.path.expanduser("~/.gitconfig")),
        home / "config",
        *map(Path, SYSTEM_CONFIGS),
    ]
    private = [common / "info" / "exclude"] if common else []
    return [*above, *((file, top) for file in (*private, *_excludes_files(configs, top), home / "ignore"))]


def _excludes_files(configs: list[Path], top: Path) -> Iterator[Path]:
    """All that any of the files names, whatever an include's condition: to ignore too much leaks nothing."""
    waiting, seen = configs[::-1], set()
    while waiting:
        config = waiting.pop()
        if os.path.realpath(config) in seen:
            continue
        seen.add(os.path.realpath(config))
        for key, value in SETTING.findall("\n".join(rule_lines(config))):
            name = os.path.expanduser(value.strip().replace('"', "").replace("\\\\", "\\").replace("\0", ""))
            if key.lower() == "path":
                waiting.append(config.parent / name)
            else:
                yield top / name
