"""`cargo test`."""

import re
import shlex

from graphkeep.languages.ecosystems import Folder
from graphkeep.languages.runners import Runner, Selection
from graphkeep.languages.rust.ecosystems import ECOSYSTEMS, MANIFEST

[ECOSYSTEM] = ECOSYSTEMS


def _start(folder: Folder, file: Selection) -> str:
    """Only the target that holds the file is built, where its path tells which that is."""
    manifest = folder.data(MANIFEST)
    if "package" not in manifest or not file.names:
        return ""
    own = re.fullmatch(r"tests/([^/]+)\.rs|tests/([^/]+)/.*", file.path)
    if own and "test" not in manifest and (own[1] or folder.has(f"tests/{own[2]}/main.rs")):
        return f"cargo test {shlex.quote(f'--test={own[1] or own[2]}')}"
    if file.path.startswith("src/") and folder.has("src/lib.rs") and not folder.has("src/main.rs", "src/bin"):
        return "cargo test --lib"
    return "cargo test --all-targets" if file.path.startswith(("examples/", "benches/")) else "cargo test --tests"


def _filters(folder: Folder, files: list[Selection]) -> list[str]:
    """Each is a part of the names that it selects."""
    return ["--", *sorted({name[-1].removeprefix("r#") for file in files for name in file.names})]


RUNNERS = [Runner(ECOSYSTEM, _start, _filters)]
