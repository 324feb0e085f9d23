"""Python's projects, under uv, Poetry, PDM, Pipenv or pip."""

import re
import shlex

from graphkeep.languages.ecosystems import (
    Commands,
    CoverageRun,
    Ecosystem,
    Folder,
    Linter,
    is_member,
    manifest_folders,
)

PYPROJECT = "pyproject.toml"
MANIFEST = r"pyproject\.toml|setup\.py|requirements\.txt|Pipfile|manage\.py"
DEPENDENCIES = r"pyproject\.toml|setup\.(?:py|cfg)|Pipfile|[\w-]*requirements[\w/-]*\.(?:txt|in)"
TEST_FILE = r"(?:.*/)?(?:test_[^/]*|tests|[^/]*_test)\.py"
MANAGERS = {"uv": "uv.lock", "poetry": "poetry.lock", "pdm": "pdm.lock", "pipenv": "Pipfile"}
# Tests that could not be collected, and a mistake in pytest's own use.
PYTEST_BROKEN = (2, 3, 4)
SAMPLED_TESTS = 20


def _manager(folder: Folder) -> str:
    for above in folder.upwards():
        by_lock = [name for name, lock in MANAGERS.items() if above.has(lock)]
        if found := by_lock or [name for name in MANAGERS if name in above.data(PYPROJECT, "tool")]:
            return found[0]
    return ""


def _declares(folder: Folder, package: str) -> bool:
    """As a dependency, here or in the project around it."""
    pattern = re.compile(rf"""(?im)^(?:[^#\n]*["'])?\s*{package}(?![\w.-])""")
    return any(pattern.search(above.text(*above.matching(DEPENDENCIES))) for above in folder.upwards())


def _python(folder: Folder, package: str) -> str:
    """The interpreter that has this package."""
    manager = _manager(folder)
    if manager == "uv":
        return f"uv run {_uv_option(folder, package)}python"
    if manager:
        return f"{manager} run python"
    for steps, above in enumerate(folder.upwards()):
        for path in (".venv/bin/python", "venv/bin/python", ".venv/Scripts/python.exe"):
            if above.has(path):
                return "../" * steps + path
    return "python3"


def _uv_option(folder: Folder, package: str) -> str:
    """By itself uv installs only the group `dev`."""
    tables = {"--group": ("dependency-groups",), "--extra": ("project", "optional-dependencies")}
    options = [
        f"{option} {shlex.quote(name)} "
        for option, keys in tables.items()
        for name, members in folder.data(PYPROJECT, *keys).items()
        if re.search(rf"'{package}(?![\w.-])", str(members))
    ]
    return options[0] if options and "--group dev " not in options else ""


def _own_tests(folder: Folder) -> list[str]:
    projects = manifest_folders(folder.matching(r".*/(?:pyproject\.toml|setup\.py|manage\.py)"))
    return [path for path in folder.matching(TEST_FILE) if not path.startswith(tuple(f"{p}/" for p in projects))]


def _has_pytest_settings(folder: Folder) -> bool:
    has_table = re.search(r"(?m)^\[(?:tool[.:])?pytest", folder.text(PYPROJECT, "setup.cfg", "tox.ini"))
    return bool(has_table) or folder.has("pytest.ini", "conftest.py")


def _test_arguments(folder: Folder) -> str:
    tests = _own_tests(folder)
    if _has_pytest_settings(folder) or _declares(folder, r"pytest(?:-[\w-]+)?"):
        # A workspace's root may only hold the tools for its members.
        return "-m pytest -q" if tests or _has_pytest_settings(folder) or not folder.matching(TEST_FILE) else ""
    if folder.has("manage.py") and "django" in folder.text("manage.py", *folder.matching(DEPENDENCIES)).lower():
        return "manage.py test"
    sample = folder.text(*tests[:SAMPLED_TESTS])
    if "TestCase" in sample and "pytest" not in sample:
        start = [name for name in ("tests", "test") if folder.has(name) and not folder.has(f"{name}/__init__.py")]
        return f"-m unittest discover -s {start[0]}" if start else "-m unittest discover"
    return "-m pytest -q" if tests else ""


def _linter(folder: Folder) -> str:
    for above in folder.upwards():
        if above.has("ruff.toml", ".ruff.toml") or "ruff" in above.data(PYPROJECT, "tool") or _declares(above, "ruff"):
            python = _python(folder, "ruff")
            is_installed = python != "python3" and _declares(folder, "ruff")
            return f"{f'{python} -m ruff' if is_installed else 'ruff'} check --force-exclude {{files}}"
        if above.has(".flake8") or "[flake8]" in above.text("setup.cfg", "tox.ini"):
            return f"{_python(folder, 'flake8')} -m flake8 {{files}}"
    return f"{_python(folder, 'py_compile')} -m py_compile {{files}}"


def _commands(folder: Folder) -> Commands:
    arguments, python = _test_arguments(folder), _python(folder, "pytest")
    is_pytest, coverage = "pytest" in arguments, None
    place, report = folder.report("coverage.xml")
    if is_pytest and _declares(folder, "pytest-cov"):
        coverage = CoverageRun(f"{python} {arguments} --cov=. --cov-report=xml:{place}", report)
    elif arguments and _declares(folder, "coverage"):
        coverage = CoverageRun(f"{python} -m coverage run {arguments} && {python} -m coverage xml -o {place}", report)
    return Commands(
        _manager(folder) or "Python",
        arguments and f"{python} {arguments}",
        (Linter(_linter(folder), is_quick=True),) if arguments or folder.matching(r".*\.py") else (),
        coverage,
        PYTEST_BROKEN if is_pytest else (),
    )


def _covers(outer: Folder, inner: Folder) -> bool:
    if not inner.has(PYPROJECT, "setup.py"):
        is_plain_folder = not inner.has("manage.py") and bool(_own_tests(outer))
        return is_plain_folder or _has_pytest_settings(outer)
    members = outer.data(PYPROJECT, "tool", "uv", "workspace").get("members")
    return is_member(outer, inner, members) and _has_pytest_settings(outer)


ECOSYSTEMS = [Ecosystem("python", MANIFEST, ("*.py",), _commands, _covers)]
