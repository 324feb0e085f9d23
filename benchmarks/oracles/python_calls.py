"""Print the oracle of a Python project, by asking pyright for the definition of each called name."""

import argparse
import ast
import json
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from pathlib import Path
from typing import Any, NamedTuple
from urllib.request import url2pathname

from oracle import COLUMNS, Span

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
Definition = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef


class Called(NamedTuple):
    node: ast.expr
    caller: Span | None
    decorates: int
    is_optional: bool


class Pyright:
    def __init__(self, root: Path) -> None:
        command = ["pyright-langserver", "--stdio"]
        self._process = subprocess.Popen(command, cwd=root, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        assert self._process.stdin and self._process.stdout
        self._input, self._output = self._process.stdin, self._process.stdout
        folders = [{"uri": root.as_uri(), "name": root.name}]
        self._request("initialize", {"processId": None, "workspaceFolders": folders, "capabilities": {}})
        self._send({"method": "initialized", "params": {}})
        settings = {"python": {"analysis": {"autoSearchPaths": True}}}
        self._send({"method": "workspace/didChangeConfiguration", "params": {"settings": settings}})

    @contextmanager
    def opened(self, file: Path, text: str) -> Iterator[None]:
        document = {"uri": file.as_uri(), "languageId": "python", "version": 1, "text": text}
        self._send({"method": "textDocument/didOpen", "params": {"textDocument": document}})
        yield
        self._send({"method": "textDocument/didClose", "params": {"textDocument": {"uri": file.as_uri()}}})

    def definitions(self, file: Path, line: int, column: int) -> list[tuple[Path, int, int]]:
        place = {"textDocument": {"uri": file.as_uri()}, "position": {"line": line - 1, "character": column}}
        found = [(at["uri"], at["range"]["start"]) for at in self._request("textDocument/definition", place) or []]
        return [(Path(url2pathname(uri.removeprefix("file://"))), at["line"] + 1, at["character"]) for uri, at in found]

    def close(self) -> None:
        self._send({"method": "exit"})
        self._process.wait()

    def _send(self, message: dict[str, Any]) -> None:
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self._input.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self._input.flush()

    def _request(self, method: str, parameters: dict[str, Any]) -> Any:
        self._send({"id": 0, "method": method, "params": parameters})
        while True:
            length = int(self._output.readline().partition(b":")[2])
            self._output.readline()
            message = json.loads(self._output.read(length))
            if "error" in message:
                raise RuntimeError(message["error"])
            if "method" not in message:
                return message.get("result")
            if "id" in message:
                self._send({"id": message["id"], "result": None})


class Source:
    """One file's called names, and what is declared at each place."""

    def __init__(self, path: str, text: str) -> None:
        self.path = path
        self.lines = text.split("\n")
        self.called: list[Called] = []
        self.declared: dict[tuple[int, int], tuple[str, Span | None]] = {}
        self._walk(ast.parse(text), "", None, 0)

    def column(self, line: int, byte: int) -> int:
        return len(self.lines[line - 1].encode()[:byte].decode().encode("utf-16-le")) // 2

    def _walk(self, node: ast.AST, prefix: str, caller: Span | None, decorates: int) -> None:
        if isinstance(node, ast.Call):
            self.called.append(Called(node.func, caller, decorates, False))
        elif isinstance(node, ast.Raise) and isinstance(node.exc, ast.Name | ast.Attribute):
            self.called.append(Called(node.exc, caller, decorates, True))
        elif isinstance(node, ast.arg):
            self.declared[node.lineno, self.column(node.lineno, node.col_offset)] = "parameter", None
        children = list(ast.iter_child_nodes(node))
        for child in children:
            if isinstance(child, Definition):
                namesakes = [other for other in children if isinstance(other, Definition) and other.name == child.name]
                is_one = any(_is_marked(other, "overload", ".setter") for other in namesakes)
                first, last = (namesakes[0], namesakes[-1]) if is_one else (child, child)
                self._define(child, Span(self.path, first.lineno, last.end_lineno or 0, prefix + child.name), caller)
            else:
                self._walk(child, prefix, caller, decorates)

    def _define(self, node: Definition, span: Span, caller: Span | None) -> None:
        is_property = _is_marked(node, "property", ".setter")
        line = self.lines[node.lineno - 1]
        column = line.find(f" {node.name}", line.find("def" if isinstance(node, FUNCTIONS) else "class")) + 1
        self.declared[node.lineno, column] = "optional" if is_property else "internal", span
        marks, node = node.decorator_list, copy(node)
        node.decorator_list = []
        for mark in marks:
            if not isinstance(mark, ast.Call):
                self.called.append(Called(mark, caller, node.lineno, True))
            self._walk(mark, "", caller, node.lineno)
        self._walk(node, span.name + ".", caller or (span if isinstance(node, FUNCTIONS) else None), 0)


def _is_marked(node: Definition, *endings: str) -> bool:
    return any(ast.unparse(mark).endswith(endings) for mark in node.decorator_list)


def rows(source: Source, root: Path, sources: dict[Path, Source], pyright: Pyright) -> Iterator[list[object]]:
    for node, caller, decorates, is_optional in source.called:
        node = node.value if isinstance(node, ast.Subscript) and _is_class_name(node.value) else node
        name = node.id if isinstance(node, ast.Name) else node.attr if isinstance(node, ast.Attribute) else ""
        line = node.end_lineno or node.lineno
        column = source.column(line, node.end_col_offset or 0) - len(name)
        found = [
            sources[file].declared.get((row, at), ("unknown", None)) if file in sources else ("external", None)
            for file, row, at in (pyright.definitions(root / source.path, line, column) if name else ())
        ]
        statuses = {status for status, _ in found}
        status = next((s for s in ("internal", "optional", "unknown", "parameter", "external") if s in statuses), None)
        status = "optional" if is_optional and status == "internal" else status or "unknown"
        around = [caller.name, caller.line, caller.end] if caller else ["", "", ""]
        for target in sorted({span for _, span in found if span}) or [("", "", "", "")]:
            yield [source.path, line, column + 1, name, *around, decorates or "", status, *target]


def _is_class_name(node: ast.expr) -> bool:
    name = ast.unparse(node).rpartition(".")[2]
    return name[:1].isupper() and not name.isupper()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("root", type=Path, help="the project; pyright-langserver must be on the PATH")
    root = parser.parse_args().root.resolve()
    sources = {}
    for file in sorted([*root.rglob("*.py"), *root.rglob("*.pyi")]):
        path = file.relative_to(root).as_posix()
        try:
            if "/." not in f"/{path}":
                sources[file] = Source(path, file.read_text("utf-8-sig"))
        except (SyntaxError, UnicodeError) as error:
            print(f"left out {path}: {error}", file=sys.stderr)
    pyright = Pyright(root)
    print(*COLUMNS, sep="\t")
    for file, source in sources.items():
        with pyright.opened(file, "\n".join(source.lines)):
            for row in rows(source, root, sources, pyright):
                print(*row, sep="\t")
    pyright.close()


if __name__ == "__main__":
    main()
