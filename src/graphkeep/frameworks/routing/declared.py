"""What the declarations of a statically typed language say about a term."""

import re

from graphkeep.frameworks.routing import terms as t
from graphkeep.frameworks.routing.code import Code
from graphkeep.frameworks.routing.terms import ABSENT, Term
from graphkeep.languages import facts as f

THIS = "this"
# The name under which a call has its first type argument.
TYPE_ARGUMENT = "<type>"
# The name under which a method or a parameter has its declared type.
TYPE = "<declared>"


def declaration_of(code: Code, term: Term) -> Term:
    """The parameter, variable or field that `name` or `this.name` means."""
    if term.kind == t.MEMBER and term.head.name == THIS:
        owner = term.enclosing(t.CLASS)
        term = Term(t.NAME, term.node, name=term.name)
        term.parent = owner
    found = code.variables.bindings(term) if term.kind == t.NAME else []
    return next((binding for binding in found if binding.kind in (t.PARAMETER, t.DECLARE)), ABSENT)


def injection_point(code: Code, term: Term) -> Term:
    """The declaration of a field, or the constructor's parameter that the field is given."""
    declaration = declaration_of(code, term)
    for assignment in code.all(t.ASSIGN) if declaration.kind == t.DECLARE else ():
        if assignment.head.name == term.name and declaration_of(code, assignment.head) is declaration:
            given = declaration_of(code, assignment.item(0))
            if given.kind == t.PARAMETER and given.marks:
                return given
    return declaration


def is_a(code: Code, term: Term, types: str, names: str) -> bool:
    """Whether its declared type fits the first pattern. Where the file declares none, a name must fit the second."""
    declaration = declaration_of(code, term)
    if declaration.typed:
        return re.search(rf"\b(?:{types})\b", declaration.typed) is not None
    made = declaration.item(0) or term
    spelled = [term.name, made.name, made.receiver.name]
    return any(re.fullmatch(types, name) or re.search(names, name, re.IGNORECASE) for name in spelled)


def class_named(code: Code, term: Term) -> int:
    """The node for the class that a type, or a call of a constructor, names."""
    index = code.node(term.head if term.kind == t.CALL else term)
    node = code.file.nodes[index]
    return node.named if type(node) is f.InstanceOf else index


def methods_of(defined: Term) -> list[Term]:
    return [member for member in defined.items if member.kind == t.FUNCTION]
