"""The debt that is planted in an application. The plants are model-written.

A plant has a `kind`, and the `name` or the start of the `path` by which a report may tell of it. `add` appends texts to
files, in which `{{path:first-last}}` stands for lines of the application, changed as `rename` says. `replace` changes a
text once, and `use` is appended to the application's `user`, a file that is alive.
"""

import re
import tomllib
from pathlib import Path
from typing import NamedTuple

EXCERPT = re.compile(r"\{\{([\w/.-]+):(\d+)-(\d+)\}\}")


class Plant(NamedTuple):
    kind: str
    what: str
    name: str = ""
    path: str = ""
    use: str = ""
    add: dict[str, str] = {}  # noqa: RUF012
    replace: dict[str, list[str]] = {}  # noqa: RUF012
    rename: dict[str, str] = {}  # noqa: RUF012


class Application(NamedTuple):
    repository: str
    commit: str
    language: str
    user: str
    plants: list[Plant]


def applications() -> list[Application]:
    tables = [tomllib.loads(file.read_text()) for file in sorted(Path(__file__).with_name("plants").glob("*.toml"))]
    return [Application(plants=[Plant(**plant) for plant in table.pop("plant")], **table) for table in tables]


def plant_all(application: Application, root: Path) -> None:
    # The lines are taken before any file is changed.
    texts = [(path, _filled(text, plant, root)) for plant in application.plants for path, text in plant.add.items()]
    texts += [(application.user, plant.use) for plant in application.plants if plant.use]
    for path, text in texts:
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        before = (root / path).read_text() + "\n\n" if (root / path).exists() else ""
        (root / path).write_text(f"{before}{text}\n")
    for path, (old, new) in (item for plant in application.plants for item in plant.replace.items()):
        if old not in (text := (root / path).read_text()):
            raise SystemExit(f"{path} has no {old!r}.")
        (root / path).write_text(text.replace(old, new, 1))


def _filled(text: str, plant: Plant, root: Path) -> str:
    def lines(match: re.Match[str]) -> str:
        return "\n".join((root / match[1]).read_text().split("\n")[int(match[2]) - 1 : int(match[3])])

    text = EXCERPT.sub(lines, text)
    for old, new in plant.rename.items():
        text = re.sub(rf"(?<!\w)(?<![^.]\.){old}\b", new, text)
    return text
