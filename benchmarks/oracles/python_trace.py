"""Run a Python project's tests, and record which functions call which and which each test runs.

    python python_trace.py ROOT ORACLE -m pytest -q
    python python_trace.py ROOT ORACLE runtests.py

Use a Python of 3.11 or later that has the project's dependencies. The tests run in ROOT and in this process, under
pytest or unittest. Other processes are not traced. `traced.py` has the format.
"""

import argparse
import dis
import inspect
import os
import runpy
import sys
import threading
from collections.abc import Iterator
from functools import cache
from itertools import islice
from pathlib import Path
from types import CodeType, FrameType

from traced import CALL, RAN, Row, write_rows

RESUMABLE = inspect.CO_GENERATOR | inspect.CO_COROUTINE | inspect.CO_ASYNC_GENERATOR
INSTALLED = {"site-packages", "dist-packages"}
MODULE = "<module>"


def started_test(frame: FrameType) -> CodeType | None:
    """The test that a frame of pytest or unittest is about to run, with its set-up."""
    code, test = frame.f_code, None
    if code.co_name == "runtestprotocol" and Path(code.co_filename).match("_pytest/runner.py"):
        test = getattr(frame.f_locals["item"], "function", None)
    elif code.co_name == "run" and Path(code.co_filename).match("unittest/case.py"):
        case = frame.f_locals["self"]
        test = getattr(case, case._testMethodName, None)
    return getattr(inspect.unwrap(test), "__code__", None) if test else None


def is_named_function(code: CodeType) -> bool:
    return bool(code.co_flags & inspect.CO_OPTIMIZED) and not code.co_name.startswith("<")


def operation(code: CodeType, offset: int) -> str:
    name = [step.opname for step in dis.get_instructions(code) if step.offset <= offset][-1]
    if "CALL" in name:
        return "call"
    return "attribute" if name.endswith(("_ATTR", "_METHOD")) else "operator"


class Tracer:
    """It knows code by `id`, since the code objects of different files can be equal."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.path = cache(self._path)
        self.codes: dict[int, CodeType] = {}
        self.ran: set[tuple[int, int]] = set()
        self.calls: set[tuple[int, int, int, str]] = set()  # caller, offset, callee and how, if that is known yet
        self.test = 0
        self.test_frame: FrameType | None = None
        self.import_frame: FrameType | None = None

    def _path(self, name: str) -> str:
        """From the root, or empty outside the project."""
        file = Path(name).resolve()
        is_inside = file.suffix == ".py" and file.is_relative_to(self.root) and INSTALLED.isdisjoint(file.parts)
        return file.relative_to(self.root).as_posix() if is_inside else ""

    def profile(self, frame: FrameType, event: str, _: object) -> None:
        if event == "call":
            self._called(frame)
        elif event == "return" and frame is self.test_frame:
            self.test, self.test_frame = 0, None
        elif event == "return" and frame is self.import_frame:
            self.import_frame = None

    def _called(self, frame: FrameType) -> None:
        code = frame.f_code
        if code.co_name == MODULE:
            if self.test and not self.import_frame:
                self.import_frame = frame
        elif self.path(code.co_filename):
            if is_named_function(code):
                self._entered(frame)
        elif not self.test and (test := started_test(frame)) and self.path(test.co_filename):
            self.test, self.test_frame = self._key(test), frame

    def _key(self, code: CodeType) -> int:
        self.codes[id(code)] = code
        return id(code)

    def _entered(self, frame: FrameType) -> None:
        callee, above = self._key(frame.f_code), frame.f_back
        if self.test and not self.import_frame:
            self.ran.add((self.test, callee))
        while above and above is not self.test_frame and not self.path(above.f_code.co_filename):
            if above.f_code.co_name == MODULE:
                return
            above = above.f_back
        if above and above is not self.test_frame:
            self.calls.add((self._key(above.f_code), above.f_lasti, callee, "" if above is frame.f_back else "library"))
        elif self.test and callee != self.test:
            self.calls.add((self.test, 0, callee, "runner"))

    def _name(self, code: CodeType) -> str:
        """Of the nearest named function. It is empty at the top of a file, and in the body of a class there."""
        qualified = code.co_qualname
        if not is_named_function(code):
            qualified = qualified.rpartition(".<locals>.")[0]
            while qualified.endswith(">"):
                qualified = qualified.rpartition(".<locals>.")[0]
        name = ".".join(part for part in qualified.split(".") if not part.startswith("<"))
        return name and f"{self.path(code.co_filename)}::{name}"

    def rows(self) -> Iterator[Row]:
        for test, function in self.ran:
            yield Row(RAN, self._name(self.codes[test]), self._name(self.codes[function]))
        for caller_key, offset, callee_key, how in self.calls:
            caller, callee = self.codes[caller_key], self.codes[callee_key]
            _, line, _, column = next(islice(caller.co_positions(), offset // 2, None))
            if how == "runner":
                line = column = 0
            how = how or ("resume" if callee.co_flags & RESUMABLE else operation(caller, offset))
            if source := self._name(caller):
                yield Row(CALL, source, self._name(callee), how, line or 0, column or 0)


def run(command: list[str]) -> object:
    """Run a module or a script as Python would, and return its exit status."""
    try:
        if command[0] == "-m":
            sys.argv, sys.path[0] = command[1:], os.getcwd()
            runpy.run_module(command[1], run_name="__main__", alter_sys=True)
        else:
            sys.argv, sys.path[0] = command, str(Path(command[0]).resolve().parent)
            runpy.run_path(command[0], run_name="__main__")
    except SystemExit as end:
        return end.code or 0
    return 0


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("root", metavar="ROOT", type=Path)
    parser.add_argument("oracle", metavar="ORACLE", type=Path)
    parser.add_argument("command", nargs=argparse.REMAINDER, help="`-m MODULE` or a script, with its arguments")
    arguments = parser.parse_args()
    if arguments.command in ([], ["-m"]) or not arguments.root.is_dir():
        parser.error("give a folder, the oracle to write, and a command")
    tracer, oracle = Tracer(arguments.root.resolve()), arguments.oracle.resolve()
    os.chdir(arguments.root)
    threading.setprofile(tracer.profile)
    sys.setprofile(tracer.profile)
    try:
        status = run(arguments.command)
    finally:
        was_replaced = sys.getprofile() != tracer.profile
        sys.setprofile(None)
        threading.setprofile(None)
    if was_replaced:
        raise SystemExit("The tracer was switched off, as by a profiler or a RecursionError. Leave that test out.")
    rows = set(tracer.rows())
    tests = {row.source for row in rows if row.kind == RAN}
    if not tests:
        raise SystemExit("No test of the project ran.")
    write_rows(oracle, rows)
    print(f"tests={len(tests)} rows={len(rows)} status={status}")


if __name__ == "__main__":
    main()
