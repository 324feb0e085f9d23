"""The flows that `flow init` writes, with the commands that fit the project."""

import json
import re
from pathlib import Path
from string import Template
from typing import NamedTuple

from graphkeep.workspace.contents import read_content


class Tools(NamedTuple):
    sign: str  # a file at the root
    sources: tuple[str, ...]
    lint: str
    test: str
    coverage: str
    report: str
    broken: tuple[int, ...] = ()  # exit codes of tests that could not be built or collected


PYTHON = Tools(
    "pyproject.toml",
    ("*.py",),
    "python3 -m py_compile {files}",
    "python3 -m pytest -q",
    "python3 -m pytest -q --cov=. --cov-report=xml:.graphkeep/coverage.xml",
    ".graphkeep/coverage.xml",
    (2, 3, 4),
)
TOOLS = (
    PYTHON,
    Tools(
        "package.json",
        ("*.js", "*.jsx", "*.mjs", "*.ts", "*.tsx", "*.vue", "*.svelte"),
        "npm run --if-present lint",
        "npm test",
        "npx --no-install c8 --reporter=lcovonly --reports-dir=.graphkeep npm test",
        ".graphkeep/lcov.info",
    ),
    Tools(
        "go.mod",
        ("*.go",),
        "go vet ./...",
        "go test ./...",
        "go test -coverprofile=.graphkeep/cover.out ./...",
        ".graphkeep/cover.out",
    ),
    Tools(
        "Cargo.toml",
        ("*.rs",),
        "cargo check --quiet",
        "cargo test --quiet",
        "cargo llvm-cov --lcov --output-path .graphkeep/lcov.info",
        ".graphkeep/lcov.info",
    ),
    PYTHON._replace(sign="setup.py"),
    PYTHON._replace(sign="requirements.txt"),
)
ANY_PROJECT = Tools("", ("*",), "make lint", "make test", "make coverage", "coverage.xml")


def _tools(root: Path | None) -> Tools:
    tools = next((tools for tools in TOOLS if root and (root / tools.sign).is_file()), ANY_PROJECT)
    if root is None or tools.sources != PYTHON.sources:
        return tools
    python = ".venv/bin/python" if (root / ".venv/bin/python").exists() else "python3"
    if re.search(rb"(?m)^\[tool\.ruff", read_content(root, "pyproject.toml") or b""):
        tools = tools._replace(lint="python3 -m ruff check {files}" if python != "python3" else "ruff check {files}")
    lint, test, coverage = (text.replace("python3", python) for text in (tools.lint, tools.test, tools.coverage))
    return tools._replace(lint=lint, test=test, coverage=coverage)


def template_text(name: str, root: Path | None) -> str:
    """With no root, for any project."""
    values = {key: json.dumps(value) for key, value in _tools(root)._asdict().items()}
    return Template(Path(__file__).with_name(f"{name}.yml").read_text("utf-8")).substitute(values)
