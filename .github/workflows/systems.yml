name: Linux, macOS and Windows

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  installed:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        python: ["3.11", "3.x"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: ${{ matrix.python }}
      - run: python -m pip install ".[dev,installers]"
      - run: python -m mypy
      - run: python -m pytest tests/installs -k "wheel-pip and not pipx"
      # The other tests use signals, terminals and /proc.
      - run: python -m pytest -n auto tests/test_cases.py tests/worktree/test_saved_files.py tests/query/test_queries.py tests/frameworks/test_routes.py
