# Each target sets up .venv first, so it works in a fresh clone.
PYTHON ?= $(shell command -v python3.11 || command -v python3)
BIN := .venv/bin
READY := .venv/ready

REPO ?= .
Q ?= what happens when a file kills the parsing worker?
# Passed through the environment, so that neither make nor the shell reads the question.
export ASK_QUESTION := $(value Q)
unexport Q

.PHONY: ask bench test lint

ask: $(READY)
	@$(BIN)/graphkeep ask --root "$(REPO:~/%=$(HOME)/%)" -- "$$ASK_QUESTION"

test: $(READY)
	$(BIN)/pytest -n auto

bench: $(READY)
	$(BIN)/python benchmarks/speed.py

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

$(READY): pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[dev]'
	@touch $@
