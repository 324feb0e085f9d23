"""Jest, Vitest and the other runners of JavaScript. A test's title may be computed, so files are run whole."""

import re
import shlex

from graphkeep.core.arguments import as_argument
from graphkeep.languages.ecosystems import Folder
from graphkeep.languages.runners import Runner, Selection, paths
from graphkeep.languages.typescript.ecosystems import ECOSYSTEMS, MANIFEST, packages_of, program, run_script

[ECOSYSTEM] = ECOSYSTEMS
# By what a file imports, whatever else the package uses.
IMPORTED = {"vitest": "vitest", "@jest/globals": "jest", "@playwright/test": "playwright", "node:test": "node"}
IMPORTED |= {"bun:test": "bun"}
IN_BROWSER = re.compile(r"(?:^|/)(?:cypress|playwright)/|\.cy\.\w+$")
END_TO_END = re.compile(r"(?:^|/)e2e/")
# A script that only starts Jest, and may give it settings.
STARTS_JEST = re.compile(r"(?!.*(?:[&;|]|--watch))(?:.*\bjest\b|(?:react-scripts|craco) test\b).*")
COVERAGE_OPTION = re.compile(r"--coverage\b")
CONFIG_OPTION = re.compile(r"\bvitest\b[^&;|]* (?:--config|-c)[ =]([\w./-]+)")


def _script(folder: Folder) -> str:
    return str(folder.data(MANIFEST, "scripts").get("test", ""))


def _tool(folder: Folder, file: Selection) -> str:
    """Empty where this package leaves its tests to the workspace around it."""
    imports = re.findall(r"""(?:from |require\()['"]([\w@/:]+)['"]""", folder.text(file.path))
    imported = next((IMPORTED[name] for name in imports if name in IMPORTED), "")
    if imported in ("node", "bun", "playwright"):
        return imported
    if IN_BROWSER.search(file.path) or (END_TO_END.search(file.path) and "@playwright/test" in packages_of(folder)):
        return ""
    script, own = _script(folder), {*folder.data(MANIFEST, "devDependencies"), *folder.data(MANIFEST, "dependencies")}
    if re.search(r"\bng test", script):
        return "ng"
    tools = [imported] if imported else ["vitest", "jest", "mocha"]
    by_script = [tool for tool in tools if tool in script or (tool == "jest" and STARTS_JEST.fullmatch(script))]
    by_files = [tool for tool in tools if tool in own or folder.matching(rf"\.?{tool}(?:\.config|\.workspace|rc)\..*")]
    return next(iter(by_script + by_files), "")


def _by_path(folder: Folder, file: Selection) -> str:
    tool, script = _tool(folder, file), _script(folder)
    if tool == "jest" and script != "jest" and STARTS_JEST.fullmatch(script):
        # A few files would miss the thresholds of coverage.
        coverage = "--coverage=false " if COVERAGE_OPTION.search(script) else ""
        return run_script(folder, "test", f"--watchAll=false {coverage}--runTestsByPath")
    if tool == "vitest" and (config := CONFIG_OPTION.search(script)):
        return f"{program(folder, tool)} run --config={shlex.quote(config[1])}"
    if tool == "node":
        return "node --test" if file.path.endswith("js") else ""
    options = {"jest": " --runTestsByPath", "vitest": " run", "mocha": ""}
    return program(folder, tool) + options[tool] if tool in options else ""


def _bun(folder: Folder, file: Selection) -> str:
    return "bun test" if _tool(folder, file) == "bun" else ""


def _angular(folder: Folder, file: Selection) -> str:
    return f"{program(folder, 'ng')} test --watch=false" if _tool(folder, file) == "ng" else ""


def _playwright(folder: Folder, file: Selection) -> str:
    return f"{program(folder, 'playwright')} test" if _tool(folder, file) == "playwright" else ""


def _patterns(folder: Folder, files: list[Selection]) -> list[str]:
    return [re.sub(r"[][(){}*+?^$|\\]", r"\\\g<0>", as_argument(file.path)) for file in files]


RUNNERS = [
    Runner(ECOSYSTEM, _by_path, paths),
    Runner(ECOSYSTEM, _bun, lambda _, files: [f"./{file.path}" for file in files]),
    Runner(ECOSYSTEM, _angular, lambda _, files: [f"--include={file.path}" for file in files]),
    Runner(ECOSYSTEM, _playwright, _patterns),
]
