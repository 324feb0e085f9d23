"""React Native's modules and TurboModules: a call in JavaScript reaches the method of that name on each platform."""

import posixpath
import re

from tree_sitter import Node

from graphkeep import languages
from graphkeep.core.kinds import SymbolKind
from graphkeep.frameworks.bridges.native_modules import Script, classes_in, constant, offer, register, registered
from graphkeep.frameworks.trace import TracedFile
from graphkeep.languages import facts as f
from graphkeep.languages import places
from graphkeep.languages.facts import UNKNOWN, UNLABELLED, Definition
from graphkeep.languages.names import Family
from graphkeep.languages.native import members_of

PACKAGES = ("react-native", "react-native-windows", "react-native-macos")

MODULE_MACRO = re.compile(r"^\s*RCT_EXPORT_(?:PRE_REGISTERED_)?MODULE\w*\(\s*(\w*)", re.MULTILINE)
MODULE_NAME = re.compile(r'\+\s*\(NSString\s*\*\)\s*moduleName\s*\{\s*return\s+(@"\w+"|\w+)')
METHOD_MACRO = re.compile(r"RCT_(?:REMAP\w*\(\s*(\w+)|EXPORT\w*METHOD)")
EXTERNAL_MODULE = re.compile(
    r"RCT_EXTERN_(?:REMAP_)?MODULE\s*\((?:\s*(\w+)\s*,)??\s*(\w+)\s*,\s*\w+\s*\)(.*?)@end", re.S
)
EXTERNAL_METHOD = re.compile(
    r"^\s*_?RCT_EXTERN_\w*METHOD\s*\((?:\s*(\w+)\s*,)?(.*?)(?=RCT_EXTERN|^[+-]|\Z)", re.S | re.M
)
INNER_BRACKETS = re.compile(r"\([^()]*\)")

GET_NAME = re.compile(r'getName\s*\(\)[^{=;]*(?:\{\s*return|=)\s*("[^"]*"|[\w.]+)')
NAME_ANNOTATION = re.compile(r'@ReactModule\s*\(\s*name\s*=\s*("[^"]*"|[\w.]+)')
NAME_CONSTANT = re.compile(r'\b(\w*NAME)\s*(?::\s*String\s*)?=\s*"([^"]+)"')
SPEC = re.compile(r"\b\w+Spec\b")


def read(file: TracedFile) -> None:
    readers = {Family.TYPESCRIPT: _script, "native": _ios, "jvm": _android}
    readers[languages.platform_of(file.path)](file)


def _script(file: TracedFile) -> None:
    script = Script(file)
    script.members_of(PACKAGES, "NativeModules")
    for call, function, name in script.calls():
        registry = file.value_at(function.child_by_field_name("object"))
        if script.is_imported(registry, PACKAGES, "TurboModuleRegistry"):
            # The generated base class is named after this file, and may be all that tells a module's name.
            script.result_of(call, [name, posixpath.basename(file.path).partition(".")[0] + "Spec"])
    script.finish()


def _without_prefix(name: str) -> str:
    return re.sub(r"^(?:RCT|RK)", "", name)


def _ios(file: TracedFile) -> None:
    for node in file.nodes_of_type("class_implementation"):
        text, owner = file.text(node), file.text(node.named_children[0])
        name: str | None = None
        if macro := MODULE_MACRO.search(text):
            name = macro[1] or owner
        elif method := MODULE_NAME.search(text):
            name = constant(file, method[1])
        if name or "RCT_EXPORT_METHOD" in text:
            exported = _exported_methods(file, node, takes_all="getTurboModule" in text)
            register(file, {name or owner, _without_prefix(name or owner)}, exported)
    for alias, owner, body in EXTERNAL_MODULE.findall(file.source.decode()):
        instance = file.add(f.InstanceOf(places.look_up(file, owner, f.TYPES)))
        methods = dict(_swift_method(file, instance, *found) for found in EXTERNAL_METHOD.findall(body))
        register(file, [_without_prefix(alias or owner)], methods)


def _exported_methods(file: TracedFile, implementation: Node, *, takes_all: bool) -> dict[str, int]:
    found: dict[str, int] = {}
    for node in file.nodes_of_type("method_definition"):
        method, macro = file.declared_by(node), METHOD_MACRO.match(file.text(node))
        if method and implementation.start_byte < node.start_byte < implementation.end_byte and (macro or takes_all):
            name = (macro and macro[1]) or f.plain_key(method.key)
            found[name] = file.either([file.defined(method), found.get(name, f.NOTHING)])
    return found


def _swift_method(file: TracedFile, instance: int, alias: str, head: str) -> tuple[str, int]:
    """A Swift module lists its methods' selectors in an Objective-C file."""
    while INNER_BRACKETS.search(head):
        head = INNER_BRACKETS.sub(" ", head)
    head = head.partition(")")[0]
    name, *words = re.findall(r"(\w+)\s*:", head) or [head.strip()]
    labels = (UNLABELLED, *words) if ":" in head else ()
    arguments = (UNKNOWN,) * len(labels)
    return alias or name, places.look_up(file, name, f.FUNCTIONS, owner=instance, arguments=arguments, labels=labels)


def _android(file: TracedFile) -> None:
    symbols = {(symbol.qualified_name, symbol.line): symbol for symbol in file.symbols}
    lines = file.source.decode().split("\n")

    def is_exported(method: Definition, has_spec: bool) -> bool:
        symbol = symbols.get((f.qualified_name(method.key), method.line))
        head = "\n".join(lines[symbol.first_line - 1 : symbol.line]) + symbol.signature if symbol else ""
        return "@ReactMethod" in head or (has_spec and method.kind == SymbolKind.METHOD and not method.is_private)

    for owner, node in classes_in(file):
        text, simple_name = file.text(node), f.plain_key(owner.key)
        specs = [spec for spec in SPEC.findall(text.partition("{")[0]) if spec != simple_name]
        methods: dict[str, int] = {}
        for name, method in members_of(file, owner):
            if is_exported(method, bool(specs)):
                methods[name] = file.either([file.defined(method), methods.get(name, f.NOTHING)])
        spelled = [match[1] for pattern in (GET_NAME, NAME_ANNOTATION) if (match := pattern.search(text))]
        if methods:
            register(file, [*[_module_name(file, simple_name, name) for name in spelled[:1]], *specs], methods)
        else:
            # The module for each architecture may take its name from a class that they share.
            for name, value in NAME_CONSTANT.findall(text):
                offer(file, value, registered(file, f"{simple_name}.{name}"))


def _module_name(file: TracedFile, owner: str, expression: str) -> str:
    """Another class's constant is left as it is spelled, for that class's file to lead to."""
    is_foreign = expression.rpartition(".")[0] not in ("", owner, "Companion", "this") and expression[0] != '"'
    return expression if is_foreign else constant(file, expression) or expression
