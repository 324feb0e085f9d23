"""Time graphkeep beside CodeGraph on Django, and beside itself on ten times Django. Needs Linux, git and npm."""

import argparse
import re
import shutil
import subprocess
import sys
import sysconfig
import tarfile
import tempfile
from pathlib import Path

from measuring import Subject

DJANGO = "5.2.7"
CODEGRAPH = "@colbymchenry/codegraph@1.6.1"
GRAPHKEEP = Path(sysconfig.get_path("scripts"), "graphkeep")
QUESTION = "how does the ORM build and execute SQL from a QuerySet?"
ROUNDS = 7
COPIES = 10
TITLES = {
    "build": "first build",
    "memory": "peak memory of that build",
    "callers": "`callers`",
    "hook": "prompt hook",
    "edit": "catching up with one edit",
    "tools": "starting the MCP server and listing its tools",
}


def fetch_django(cache: Path) -> Path:
    source = cache / f"django-{DJANGO}"
    if not source.exists():
        download = ["download", "--quiet", "--no-deps", "--no-binary", "django", "--dest", str(cache)]
        subprocess.run([sys.executable, "-m", "pip", *download, f"django=={DJANGO}"], check=True)
        with tarfile.open(cache / f"django-{DJANGO}.tar.gz") as archive:
            archive.extractall(cache, filter="data")
    return source


def fetch_codegraph(cache: Path) -> Path:
    options = ["--no-audit", "--no-fund", "--no-package-lock", "--loglevel=error"]
    subprocess.run(["npm", "install", "--prefix", str(cache), *options, CODEGRAPH], check=True, stdout=sys.stderr)
    return cache / "node_modules/.bin/codegraph"


def checkout(source: Path, root: Path, copies: int = 1) -> Path:
    """Each further copy has a package name of its own, so its imports stay inside it."""
    shutil.copytree(source, root, symlinks=True)
    for number in range(1, copies):
        name = f"django{number}"
        copy = Path(shutil.copytree(source, root / f"more{number}", symlinks=True))
        (copy / "django").rename(copy / name)
        for file in copy.rglob("*.py"):
            file.write_bytes(re.sub(rb"\b(from|import) django\b", rb"\1 " + name.encode(), file.read_bytes()))
    identity = ["-c", "user.name=benchmark", "-c", "user.email=benchmark@example.invalid", "-c", "gc.auto=0"]
    for words in (["init", "--quiet"], ["add", "--all"], ["commit", "--quiet", "--message", "Django"]):
        subprocess.run(["git", *identity, *words], cwd=root, check=True)
    return root


def one_round(subject: Subject, number: int, hook: list[str], refresh: list[str], server: list[str]) -> None:
    subject.time("callers", ["callers", "_fetch_all"], expect="__len__")
    subject.prompt(hook, QUESTION, "QuerySet")
    subject.list_tools(server)
    with (subject.root / "django/db/models/query.py").open("a") as source:
        source.write(f"\n\ndef added_{number}():\n    return normalize_prefetch_lookups([])\n")
    subject.time("edit", refresh)
    subject.time("proof", ["callers", "normalize_prefetch_lookups"], expect=f"added_{number}")


def print_table(heads: list[str], first: Subject, second: Subject) -> None:
    print(f"| | {' | '.join(heads)} | Ratio |\n| --- | --- | --- | --- |")
    for name, title in TITLES.items():
        one, other = first.median(name), second.median(name)
        cells = [f"{value:,.0f} MB" if name == "memory" else f"{value:.2f} s" for value in (one, other)]
        print(f"| {title} | {' | '.join(cells)} | {one / other:.2f} |")
    print()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cache", type=Path, default=Path(".tools/benchmarks"), help="where downloads are kept")
    cache = parser.parse_args().cache.resolve()
    cache.mkdir(parents=True, exist_ok=True)
    django, codegraph = fetch_django(cache), fetch_codegraph(cache)
    with tempfile.TemporaryDirectory() as scratch:
        ours = Subject(GRAPHKEEP, checkout(django, Path(scratch, "ours/repo")))
        large = Subject(GRAPHKEEP, checkout(django, Path(scratch, "large/repo"), COPIES))
        peer = Subject(codegraph, checkout(django, Path(scratch, "peer/repo")))
        ours.build(["build"])
        peer.build(["init", "."])
        large.build(["build"])
        for number in range(ROUNDS):
            for subject in (ours, large):
                one_round(subject, number, ["hook", "prompt"], ["build"], ["mcp"])
            one_round(peer, number, ["prompt-hook"], ["sync"], ["serve", "--mcp"])
    print_table(["graphkeep", "CodeGraph"], ours, peer)
    print_table([f"{COPIES} times Django", "Django"], large, ours)


if __name__ == "__main__":
    main()
