"""The views that ASP.NET's controllers, page models and view components render."""

import re

from tree_sitter import Node

from graphkeep.frameworks.trace import TracedFile
from graphkeep.languages import facts as f
from graphkeep.languages.csharp.razor import VIEW_COMPONENTS
from graphkeep.languages.csharp.razor.view_names import area_of, view_at, view_named
from graphkeep.languages.syntax import child_of_type, enclosing, parts
from graphkeep.languages.typed.declarations import container

RENDERING = re.compile(r"(?:this\.|base\.)?(View|PartialView|Partial|Page|ViewComponent)(?:<.*>)?")
LITERAL = re.compile(r'@?"([^"]*)"|nameof\((?:\w+\.)*(\w+)\)')
CONSTANT = re.compile(r"[A-Z]\w*(?:\.[A-Z]\w*)*(?:Views?|ViewNames?)(?:\.\w+)*|\w*View(?:Name|Path)s?(?:\.\w+)*")
PAGE_SUFFIX = ".cshtml.cs"


def read(file: TracedFile) -> None:
    classes = file.nodes_of_type("class_declaration") if file.path.endswith(".cs") else []
    for node in classes:
        if (name := _view_component_name(file, node)) and (definition := file.declared_by(node)):
            for method in {"Invoke", "InvokeAsync"} & definition.members.keys():
                file.share(VIEW_COMPONENTS, name.lower(), definition.members[method])
    if classes and file.path.endswith(PAGE_SUFFIX):
        # Other classes in the file describe its forms.
        page = next((node for node in classes if child_of_type(node, "base_list")), classes[0])
        _render(file, view_at(file, file.path.removesuffix(".cs")), page.child_by_field_name("name") or page)
    for call in file.nodes_of_type("invocation_expression") if classes else ():
        function = call.child_by_field_name("function")
        if function is not None and function.type != "invocation_expression":
            called = RENDERING.fullmatch(file.text(function))
            for view in _rendered_by(file, call, called[1]) if called else ():
                _render(file, view, function)


def _render(file: TracedFile, view: int, at: Node) -> None:
    file.site(f.CALLS, view, at).source = file.symbol_around(at)


def _rendered_by(file: TracedFile, call: Node, function: str) -> list[int]:
    owner, method = enclosing(call, "class_declaration"), enclosing(call, "method_declaration")
    if owner is None:
        return []
    name, component = _name(file, owner), _view_component_name(file, owner)
    is_page = file.path.endswith(PAGE_SUFFIX)
    if not (is_page or component or "Controller" in name + file.text(child_of_type(owner, "base_list"))):
        return []
    if function == "Page":
        return [view_at(file, file.path.removesuffix(".cs"))] if is_page else []
    names = _names_given(file, call)
    if function == "ViewComponent":
        return [file.add(f.Named(VIEW_COMPONENTS, given.lower())) for given in names or () if given.isidentifier()]
    area = _attribute(file, owner, "Area") or area_of(file.path)
    if component:
        paths = [given if "/" in given else f"Components/{component}/{given}" for given in _or(names, "Default")]
        return [view_named(file, path, area=area) for path in paths]
    controller = "" if is_page else name.removesuffix("Controller")
    return [view_named(file, given, controller=controller, area=area) for given in _or(names, _action(file, method))]


def _or(names: list[str] | None, default: str) -> list[str]:
    return [default] if names is None else names


def _names_given(file: TracedFile, call: Node) -> list[str] | None:
    """None if the call has no name, and so means the default view. Empty if its name is computed."""
    arguments = parts(call.child_by_field_name("arguments"))
    labelled = {_name(file, argument): parts(argument)[-1] for argument in reversed(arguments) if parts(argument)}
    first = labelled.get("viewName") or labelled.get("")
    if first is None or first.type == "null_literal":
        return None
    options = parts(first)[1:] if first.type == "conditional_expression" else [first]
    if literals := [match[1] or match[2] for option in options if (match := LITERAL.fullmatch(file.text(option)))]:
        return [literal for literal in literals if literal]
    is_text = file.value_at(first) == container(file, "string") or CONSTANT.fullmatch(file.text(first))
    return [] if len(arguments) > 1 or "viewName" in labelled or is_text else None


def _action(file: TracedFile, method: Node | None) -> str:
    """A helper renders the view of whichever action calls it, so it has none."""
    if method is None or not any(file.text(child) == "public" for child in method.children if child.type == "modifier"):
        return ""
    return _attribute(file, method, "ActionName") or _name(file, method).removesuffix("Async")


def _view_component_name(file: TracedFile, node: Node) -> str:
    name = _name(file, node)
    if "ViewComponent" not in name + file.text(child_of_type(node, "base_list")):
        return _attribute(file, node, "ViewComponent")
    return _attribute(file, node, "ViewComponent") or name.removesuffix("ViewComponent")


def _attribute(file: TracedFile, node: Node, name: str) -> str:
    """The string that a declaration's attribute is given."""
    listed = " ".join(file.text(part) for part in parts(node) if part.type == "attribute_list")
    found = re.search(rf"\b{name}\((?:Name\s*=\s*)?(?:{LITERAL.pattern})", listed)
    return found[1] or found[2] or "" if found else ""


def _name(file: TracedFile, node: Node) -> str:
    return file.text(node.child_by_field_name("name"))
