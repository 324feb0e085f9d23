"""Plant debt in two applications, and count how much of it each tool reports."""

import argparse
import json
import re
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from context.clones import add_clones_option, check_out, find_clones, make_work_tree
from measuring import Subject

from debt import reports
from debt.plants import Application, Plant, applications, plant_all


def _is_reported(plant: Plant, found: list[reports.Report]) -> bool:
    sought = re.compile(rf"(?<![\w-]){re.escape(plant.name)}(?![\w-])" if plant.name else re.escape(plant.path))
    return any(kind == plant.kind and sought.search(json.dumps(entry)) for kind, entry in found)


def _prepare(application: Application, clone: Path, root: Path, *, has_peers: bool) -> None:
    check_out(make_work_tree(clone, root), application.commit)
    if has_peers and application.language == "TypeScript":
        # knip loads the application's config files, and they import its packages.
        install = ["npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"]
        subprocess.run(install, cwd=root, check=True, stdout=subprocess.DEVNULL)
    plant_all(application, root)


def _score(application: Application, root: Path, peers: Path | None) -> None:
    tools = {reports.graphkeep: Path(sys.executable).with_name("graphkeep")}
    for read, (program, languages) in reports.PEERS.items():
        if peers and application.language in languages:
            tools[read] = peers.resolve() / program
    planted = Counter(plant.kind for plant in application.plants)
    print(application.repository, *(f"{kind} of {planted[kind]}" for kind in reports.KINDS), "missed", sep=" | ")
    for read, program in tools.items():
        found = list(read(Subject(program, root)))
        missed = [plant for plant in application.plants if not _is_reported(plant, found)]
        counts = planted - Counter(plant.kind for plant in missed)
        print(read.__name__, *map(counts.__getitem__, reports.KINDS), "; ".join(p.what for p in missed), sep=" | ")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_clones_option(parser)
    parser.add_argument("--peers", metavar="DIR", type=Path, help="where they are installed; else only graphkeep runs")
    options = parser.parse_args()
    clones = find_clones([application.repository for application in applications()], options.clones)
    for application in applications():
        with tempfile.TemporaryDirectory() as folder:
            _prepare(
                application, clones[application.repository], root := Path(folder, "tree"), has_peers=bool(options.peers)
            )
            _score(application, root, options.peers)


if __name__ == "__main__":
    main()
