"""JavaScript's packages and workspaces, under npm, pnpm, Yarn or Bun."""

import re
from functools import lru_cache

from graphkeep.languages.ecosystems import (
    Commands,
    CoverageRun,
    Ecosystem,
    Folder,
    Linter,
    is_member,
    manifest_folders,
)

MANIFEST = "package.json"
LOCKS = {"pnpm": ("pnpm-lock.yaml", "pnpm-workspace.yaml"), "yarn": ("yarn.lock",), "bun": ("bun.lock", "bun.lockb")}
LOCKS |= {"npm": ("package-lock.json",)}
TEST_SCRIPTS = ("test", "test:unit", "test:run", "test:ci", "test-unit", "unit", "tests")
LINT_SCRIPTS = ("lint:check", "lint:ci", "lint", "lint:js", "test:lint")
TYPE_SCRIPTS = ("typecheck", "type-check", "check-types", "check:types", "test:typecheck")
# Why a script cannot serve, by what it runs.
UNFIT = {
    r"no tests? (?:specified|yet)|\A\s*(?:echo [^&;\n]*|exit \d|true)?\s*\Z": "is a placeholder",
    r"playwright test|cypress (?:run|open)|\bwdio\b|nightwatch": "needs a browser and a running application",
    r"--watch(?:All)?(?![\w=-])(?! false)|--watch(?:All)?=true|vitest (?:watch|dev)|nodemon|--ui\b": "never ends",
    r"--(?:fix|write|apply)(?![\w=-])|vue-cli-service lint(?!.*--no-fix)": "rewrites files",
}
# These watch unless they are told not to.
ENDS_IN_CI = r"\bvitest\b(?! +(?:--)?run)|(?:vp|react-scripts|craco|react-app-rewired) test"
ENDING_OPTIONS = {r"\bng test(?!.*watch)": "--watch=false", r"karma start(?!.*single-run)": "--single-run"}
IN_MEMBERS = r"--filter|--recursive| -r\b|workspaces?\b|\b(?:turbo|nx|lerna)\b"
STARTED_SCRIPT = r"\b(?:npm|pnpm|yarn|bun)(?: run)? +([\w:-]+)"
MAX_DEPTH = 3


def _manager(folder: Folder) -> str:
    for above in folder.upwards():
        named = str(above.data(MANIFEST).get("packageManager")).partition("@")[0]
        if found := [named] if named in LOCKS else [name for name, locks in LOCKS.items() if above.has(*locks)]:
            return found[0]
    return "npm"


@lru_cache(1)
def _members(folder: Folder) -> list[Folder]:
    globs = folder.data(MANIFEST, "workspaces").get("packages") or folder.data(MANIFEST).get("workspaces")
    if listed := re.search(r"(?ms)^packages:(.*?)(?=^\w|\Z)", re.sub("#.*", "", folder.text("pnpm-workspace.yaml"))):
        globs = re.findall(r"""[!\w.*@][^\s'",\]]*""", listed[1])
    inner = map(folder.at, sorted(manifest_folders(folder.matching(r".*/package\.json") if globs else [])))
    return [member for member in inner if is_member(folder, member, globs)]


def _expanded(folder: Folder, name: str, depth: int = 0) -> str:
    """A script's text, with that of the scripts which it starts."""
    scripts = folder.data(MANIFEST, "scripts")
    texts = [text := str(scripts.get(name, ""))]
    if depth < MAX_DEPTH and re.search(IN_MEMBERS, text):
        texts += [_expanded(member, name, depth + 1) for member in _members(folder)]
    elif depth < MAX_DEPTH:
        started = re.findall(STARTED_SCRIPT, text)
        texts += [_expanded(folder, inner, depth + 1) for inner in started if inner != name]
    return "\n".join(filter(None, texts))


def _flaw(text: str) -> str:
    return next((reason for pattern, reason in UNFIT.items() if re.search(pattern, text)), "")


def run_script(folder: Folder, name: str, options: str = "") -> str:
    manager = _manager(folder)
    # `bun test` is Bun's own runner.
    command = f"{manager} test" if name == "test" and manager != "bun" else f"{manager} run {name}"
    return f"{command}{' --' if manager == 'npm' else ''} {options}" if options else command


def _in_members(folder: Folder, name: str) -> str:
    """One command for the script of each member that has it, if all of those can serve."""
    texts = [text for member in _members(folder) if (text := _expanded(member, name))]
    if not texts or any(_flaw(text) or re.search("|".join(ENDING_OPTIONS), text) for text in texts):
        return ""
    manager = _manager(folder)
    commands = {"pnpm": f"pnpm -r run {name}", "bun": f"bun run --filter '*' {name}"}
    # Yarn 1 fails on a member that lacks the script, and npm can run in its layout.
    if folder.has(".yarnrc.yml"):
        commands["yarn"] = f"yarn workspaces foreach --all run {name}"
    return _ending(commands.get(manager, f"npm run {name} --workspaces --if-present"), "\n".join(texts))


def _ending(command: str, text: str) -> str:
    return f"CI=true {command}" if re.search(ENDS_IN_CI, text) else command


def _fit_script(folder: Folder, names: tuple[str, ...]) -> str:
    return next((name for name in names if not _flaw(_expanded(folder, name))), "")


def _test_script(folder: Folder) -> str:
    """The one that CI runs, else the most usual."""
    in_ci = re.findall(STARTED_SCRIPT, folder.automation)
    return _fit_script(folder, tuple(sorted(TEST_SCRIPTS, key=lambda name: name not in in_ci)))


def _test(folder: Folder) -> str:
    if name := _test_script(folder):
        text = _expanded(folder, name)
        options = [option for pattern, option in ENDING_OPTIONS.items() if re.search(pattern, text)]
        return _ending(run_script(folder, name, " ".join(options)), text)
    # The later option wins.
    if watching := re.fullmatch(r"[^&;|\n]*\bjest\b[^&;|\n]*(--watch(?:All)?)\b[^&;|\n]*", _expanded(folder, "test")):
        return run_script(folder, "test", f"{watching[1]}=false")
    if re.fullmatch(r"vitest(?: watch| dev| --watch)", _expanded(folder, "test")):
        return f"{program(folder, 'vitest')} run"
    if command := _in_members(folder, "test"):
        return command
    has_test_files = not _members(folder) and folder.matching(r".*\.test\.[jt]sx?")
    return "bun test" if has_test_files and _manager(folder) == "bun" else ""


def packages_of(folder: Folder) -> set[str]:
    tables = ("dependencies", "devDependencies")
    return {name for above in folder.upwards() for table in tables for name in above.data(MANIFEST, table)}


def program(folder: Folder, name: str) -> str:
    """One that the project has installed. None of these downloads it."""
    runners = {"pnpm": "pnpm exec"}
    if name not in folder.data(MANIFEST, "scripts"):
        runners |= {"yarn": "yarn run", "bun": "bun run"}
    return f"{runners.get(_manager(folder), 'npx --no-install')} {name}"


def _style(folder: Folder) -> Linter | None:
    plain = _scripts_like(folder, r"(?:eslint|oxlint|biome (?:check|lint|ci)|vp (?:check|lint))\b[^&;|]*")
    if name := _fit_script(folder, (*LINT_SCRIPTS, *plain)):
        return Linter(run_script(folder, name), is_quick=not _members(folder))
    if folder.matching(r"biome\.jsonc?") and "@biomejs/biome" in packages_of(folder):
        return Linter(f"{program(folder, 'biome')} check --no-errors-on-unmatched {{files}}", is_quick=True)
    if command := _in_members(folder, "lint"):
        return Linter(command)
    if folder.matching(r"eslint\.config\.\w+|\.eslintrc.*") and "eslint" in packages_of(folder):
        return Linter(f"{program(folder, 'eslint')} {{files}}", is_quick=True)
    return None


def _linters(folder: Folder) -> tuple[Linter, ...]:
    style = _style(folder)
    name = _fit_script(folder, (*TYPE_SCRIPTS, *_scripts_like(folder, r"(?:vue-)?tsc --noEmit")))
    types = Linter(run_script(folder, name)) if name and name not in LINT_SCRIPTS else None
    return tuple(filter(None, (style, types)))


def _scripts_like(folder: Folder, pattern: str) -> list[str]:
    scripts = folder.data(MANIFEST, "scripts")
    return [name for name in scripts if re.fullmatch(r"\w[\w:-]*", name) and re.fullmatch(pattern, str(scripts[name]))]


def _coverage(folder: Folder, test: str) -> CoverageRun | None:
    # These tools empty the folder that they are given.
    place, report = folder.report("coverage")
    name, packages = _test_script(folder), packages_of(folder)
    text = str(folder.data(MANIFEST, "scripts").get(name, ""))
    if re.fullmatch(r"jest\b[^&;|]*", text):
        command = run_script(folder, name, f"--coverage --coverageReporters=lcovonly --coverageDirectory={place}")
    elif re.fullmatch(r"vitest\b[^&;|]*", text) and any(p.startswith("@vitest/coverage") for p in packages):
        options = f"--coverage.enabled --coverage.reporter=lcovonly --coverage.reportsDirectory={place}"
        command = _ending(run_script(folder, name, options), text)
    elif "c8" in packages and test and not test.startswith("CI="):
        command = f"{program(folder, 'c8')} --reporter=lcovonly --reports-dir={place} {test}"
    else:
        return None
    return CoverageRun(command, f"{report}/lcov.info")


def _commands(folder: Folder) -> Commands:
    test, linters = _test(folder), _linters(folder)
    lacking = [name for name, found in (("test", test), ("lint", linters)) if not found]
    texts = {name: text for name in lacking if (text := _expanded(folder, name))}
    remarks = tuple(f"its {name} script {_flaw(text)}" for name, text in texts.items())
    return Commands(_manager(folder), test, linters, _coverage(folder, test), remarks=remarks)


def _covers(outer: Folder, inner: Folder) -> bool:
    is_listed = any(inner.prefix.startswith(member.prefix) for member in _members(outer))
    # A manifest with no scripts only marks its folder's kind of module.
    return not inner.data(MANIFEST, "scripts") or (is_listed and bool(_test(outer)))


SOURCES = ("*.js", "*.jsx", "*.mjs", "*.cjs", "*.ts", "*.tsx", "*.mts", "*.cts", "*.vue", "*.svelte")
ECOSYSTEMS = [Ecosystem("js", r"package\.json", SOURCES, _commands, _covers, comes_last=True)]
