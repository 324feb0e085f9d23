"""Swift and Objective-C both ways: each side's methods also get the names that the other side calls them by."""

import re
from itertools import islice, product

from tree_sitter import Node

from graphkeep import languages
from graphkeep.core.kinds import SymbolKind
from graphkeep.frameworks.trace import TracedFile
from graphkeep.languages import facts as f
from graphkeep.languages import places
from graphkeep.languages.facts import TRAILING, UNKNOWN, UNLABELLED, Definition
from graphkeep.languages.names import Family
from graphkeep.languages.native import OBJC_NAMESPACE, PROTOCOLS, SWIFT_NAMESPACE, members_of
from graphkeep.languages.syntax import child_of_type, parts

Spelling = tuple[str, tuple[str, ...]]  # a name and its labels

# Holds each such name, so that a call which is none of them costs one question.
BRIDGED = "<bridged>"
MAX_SPELLINGS = 48
WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[^A-Z]+")
PREPOSITIONS = frozenset(
    "above after along at before below between by during for from given in inside into matching of on since to "
    "until using via when with within without".split()
)
# Words that Swift leaves out for a type although the type's name does not have them.
IMPLIED_WORDS = {"Integer": "Index", "id": "Object", "^": "Block", "SEL": "Selector", "Set": "Indexes", "BOOL": "Bool"}
OBJC_ATTRIBUTE = re.compile(r"@objc\s*\(\s*([\w:]+)\s*\)")
SWIFT_NAME = re.compile(r"NS_SWIFT_NAME\(\s*(\w+)(?:\(([\w:]*)\))?\s*\)")
EXPOSED = re.compile(r"@objc|@IBAction|^[^{]*:\s*(?:NS|UI)[A-Z]")


def read(file: TracedFile) -> None:
    if languages.family_of(file.path) == Family.SWIFT:
        _offer_to_objc(file)
    else:
        _offer_to_swift(file)


def _publish(file: TracedFile, name: str, namespace: str, key: str) -> None:
    file.facts.published.setdefault(name, []).append((namespace, key))
    file.facts.groups.append(f.name_group(languages.platform_of(file.path), name))


def _add_name(file: TracedFile, owner: Definition, name: str, member: Definition, alias: str) -> None:
    """Wherever a member can be found, let it be found by another name."""
    file.add_member(owner, alias, file.defined(member))
    _publish(file, alias, BRIDGED, member.key)
    for prefix in ("", f.EXTENSION):
        for namespace, key in list(file.facts.published.get(prefix + name, ())):
            if namespace != BRIDGED and file.facts.definitions[key].line == member.line:
                _publish(file, prefix + alias, namespace.replace(SWIFT_NAMESPACE, OBJC_NAMESPACE), key)


def _members(file: TracedFile, *types: str) -> list[tuple[Definition, str, Definition, Node]]:
    """The owner, name, definition and syntax of each member."""
    nodes = {found.key: node for node in file.nodes_of_type(*types) if (found := file.declared_by(node))}
    return [
        (owner, name, member, nodes[member.key])
        for owner in list(file.facts.definitions.values())
        for name, member in members_of(file, owner)
        if member.key in nodes
    ]


def _capitalised(word: str) -> str:
    return word[:1].upper() + word[1:]


def _offer_to_objc(file: TracedFile) -> None:
    for node in file.nodes_of_type("class_declaration", "protocol_declaration"):
        if (declared := file.declared_by(node)) and EXPOSED.search(file.text(node)):
            namespace = PROTOCOLS if declared.kind == SymbolKind.INTERFACE else OBJC_NAMESPACE
            _publish(file, _given(file, node) or f.qualified_name(declared.key), namespace, declared.key)
    kinds = ("function_declaration", "protocol_function_declaration", "init_declaration")
    methods = _members(file, *kinds)
    renamed = {(owner.key, _selector(file, name, m, node)) for owner, name, m, node in methods if _given(file, node)}
    for owner, name, method, node in methods:
        selector = _selector(file, name, method, node)
        # A method whose selector is another's cannot be visible to Objective-C.
        is_taken = (owner.key, selector) in renamed and not _given(file, node)
        if not is_taken and "@nonobjc" not in file.text(child_of_type(node, "modifiers")):
            _add_name(file, owner, name, method, f.labelled_name(*selector))
    for owner, name, member, node in _members(file, "property_declaration"):
        if _given(file, node) not in ("", name):
            _add_name(file, owner, name, member, _given(file, node))


def _given(file: TracedFile, node: Node) -> str:
    """The name in `@objc(name)`."""
    attribute = OBJC_ATTRIBUTE.search(file.text(child_of_type(node, "modifiers")))
    return attribute[1] if attribute else ""


def _selector(file: TracedFile, name: str, method: Definition, node: Node) -> Spelling:
    if given := _given(file, node):
        first, *rest = given.split(":")
        return first, (UNLABELLED, *[word or UNLABELLED for word in rest[:-1]]) if rest else ()
    labels = [label.rstrip(f.OPTIONAL_MARK + f.VARIADIC_MARK) for label in method.selector or ()]
    if child_of_type(node, "async"):
        labels.append("completionHandler")
    elif child_of_type(node, "throws"):
        name, labels = (name, [*labels, "error"]) if labels else (name + "AndReturnError", [UNLABELLED])
    if labels and labels[0] != UNLABELLED:
        joins = {WORD.findall(labels[0])[0], WORD.findall(name)[-1].lower()} & PREPOSITIONS
        name += ("" if joins else "With") + _capitalised(labels[0])
    return name, (UNLABELLED, *labels[1:]) if labels else ()


def _offer_to_swift(file: TracedFile) -> None:
    for owner, name, member, node in _members(file, "method_definition", "method_declaration", "property_declaration"):
        types = [file.text(child_of_type(p, "method_type")) for p in parts(node) if p.type == "method_parameter"]
        if not types:
            # `sharedManager` of a manager is `shared`.
            for short in _shortened(name, f.qualified_name(member.key).rpartition(".")[0])[1:]:
                _add_name(file, owner, name, member, f.labelled_name(short, ()) if member.selector == () else short)
        for spelling in islice(_swift_names(name, member.selector or (), types), MAX_SPELLINGS):
            _add_name(file, owner, name, member, f.labelled_name(*spelling))
    for node in file.nodes_of_type("class_interface", "protocol_declaration"):
        if declared := file.declared_by(node):
            _given_names(file, declared, node)


def _shortened(phrase: str, typed: str) -> list[str]:
    """A phrase, and the same without the last words where they only repeat a type."""
    words = WORD.findall(phrase)
    known = {word.lower() for piece in re.findall(r"[A-Za-z]+", typed) for word in WORD.findall(piece)}
    known |= {word.lower() for sign, word in IMPLIED_WORDS.items() if sign in typed}

    def is_known(word: str) -> bool:
        return any(name.endswith(form) for name in known for form in (word.lower(), word.lower().removesuffix("s")))

    found = [phrase]
    while len(words) > 1 and is_known(words.pop()):
        found.append("".join(words))
    return found


def _lowered(phrase: str) -> str:
    first, *rest = WORD.findall(phrase)
    return "".join([first.lower(), *rest])


def _swift_names(name: str, labels: tuple[str, ...], types: list[str]) -> list[Spelling]:
    """Every way in which Swift may split and shorten a selector. Only the right one is ever called."""
    if not types or len(types) != len(labels):
        return []
    heads: list[tuple[str, str]] = []
    for phrase in _shortened(name, types[0]):
        words = WORD.findall(phrase)
        heads.append((phrase, UNLABELLED))
        for index in range(1, len(words)):
            base, rest = "".join(words[:index]), "".join(words[index + 1 :])
            if words[index].lower() in PREPOSITIONS or words[index:] == ["Animated"]:
                heads.append((base, _lowered("".join(words[index:]))))
                heads += [(base, _lowered(rest))] if words[index] == "With" and rest else []
    others = [_shortened(label, typed) for label, typed in zip(labels[1:], types[1:], strict=True)]
    found: list[Spelling] = []
    for rest_labels in islice(product(*others), MAX_SPELLINGS):
        for base, first in heads:
            spelled = (first, *rest_labels)
            found.append((base, spelled))
            if re.search(r"\^|Block|Handler|Completion|Callback", types[-1]):
                found += [(base, (*spelled[:-1], TRAILING)), (base, spelled[:-1])]
            elif re.search(r"NSError[^*]*\*[^*]*\*", types[-1]):
                found.append((base.removesuffix("AndReturnError"), spelled[:-1]))
    return list(dict.fromkeys(found))


def _given_names(file: TracedFile, declared: Definition, node: Node) -> None:
    """`NS_SWIFT_NAME` stands in the header, away from the method that it renames."""
    above = file.source[: node.start_byte].rstrip().rpartition(b"\n")[2].decode()
    if given := SWIFT_NAME.search(above) if above.rstrip().endswith(")") else None:
        _publish(file, given[1], OBJC_NAMESPACE, declared.key)
    instance = file.add(f.InstanceOf(file.defined(declared)))
    for method in [part for part in parts(node) if part.type == "method_declaration"]:
        given = SWIFT_NAME.search(file.text(method))
        if given and given[2] is not None:
            name, *words = [file.text(part) for part in parts(method) if part.type == "identifier"]
            labels = (UNLABELLED, *words) if child_of_type(method, "method_parameter") else ()
            arguments, spelled = (UNKNOWN,) * len(labels), tuple(given[2].split(":")[:-1])
            found = places.look_up(file, name, f.FUNCTIONS, owner=instance, arguments=arguments, labels=labels)
            for alias in dict.fromkeys([spelled, (*spelled[:-1], TRAILING)]):
                file.add_member(declared, f.labelled_name(given[1], alias), found)
                _publish(file, f.labelled_name(given[1], alias), BRIDGED, declared.key)
