"""The tags of a Blazor component: the children that it renders, their parameters, and events and bindings."""

import re

from graphkeep.languages import facts as f
from graphkeep.languages import places
from graphkeep.languages.csharp.razor import COMPONENT, MARKUP
from graphkeep.languages.csharp.razor.markup import Markup
from graphkeep.languages.csharp.razor.tree import Attribute, Element, Expression
from graphkeep.languages.csharp.types import names_in, type_of
from graphkeep.languages.facts import UNKNOWN, Definition
from graphkeep.languages.fragments import Span
from graphkeep.languages.syntax import first_part
from graphkeep.languages.typed.expressions import scope
from graphkeep.languages.typed.fields import assigned

BOUND = re.compile(r"@bind(?:-(?P<parameter>\w+))?(?P<option>:\w+)?|@ref")
TAKES_TEXT = re.compile(r"@formname|@bind.*:(?:event|format)")
TYPE_ARGUMENT = re.compile(r"T(?:[A-Z][a-z]\w*)?")
# A value is C# unless its parameter is a `string`. A library's types are not known, but the name mostly tells.
TEXT_PARAMETER = re.compile(
    r"(?:^Id|Class|Style|Label|Title|Text|Name|Placeholder|Href|Url|Uri|Src|Alt|Icon|Format|Header|Heading"
    r"|Caption|Description|Message|Tooltip|Width|Height|Roles|Policy|Target|Link|Path|Property|Field|Tag|Context"
    r"|Key|Token|Secret|Password|Credentials?|String)$"
)
# Text that happens to be valid C#, such as `sk-a1b2`, must not be stored as names.
LOOKS_LIKE_TEXT = re.compile(rb"\w-\w|\d[A-Za-z]|[A-Za-z_]\d{3}|^\w+(?:/\w*)+$")
STARTS_WITH_MEMBER = re.compile(rb"(\w+)\??\.\w")
LIBRARY = "Microsoft.AspNetCore.Components"  # stands for any component that is not the project's
ITEMS = ("Items", "Data", "DataSource")
PICK_FROM_ITEM = frozenset({"Property", "SortBy"})  # a column's lambda, which is given one of its grid's items


class Components(Markup):
    BASE = "ComponentBase"

    def start(self, owner: Definition, model: int) -> None:
        self._parent = self._context = UNKNOWN

    def element(self, element: Element) -> None:
        if not (element.name[:1].isupper() or "." in element.name):
            for attribute in element.attributes.values():
                self._attribute(attribute, UNKNOWN)
            self._children(element, UNKNOWN, self._context)
            return
        self._parameter(self._parent, element.name, element.start)
        component = self._render(element)
        values = {
            name: self._attribute(found, component, is_component=True) for name, found in element.attributes.items()
        }
        named = element.attributes.get("Context")
        items = next((values[name] for name in ITEMS if name in values), None)
        # A bare tag is a part of its parent, such as the template of a row.
        is_part = len(element.attributes) == (named is not None)
        context = self.b.member(items, f.ELEMENT) if items is not None else self._context if is_part else UNKNOWN
        name = self.b.source[slice(*named.value)].decode() if named and named.value else "context"
        is_declared = named is not None or items is not None or places.bound(self.b, name) is None
        with scope(self.b, [(name, context)] if is_declared else []):
            self._children(element, component, context)

    def _children(self, element: Element, parent: int, context: int) -> None:
        outer = self._parent, self._context
        self._parent, self._context = parent, context
        self.walk(element.children)
        self._parent, self._context = outer

    def _render(self, element: Element) -> int:
        """It calls the child's file, or its class if it is written in C# alone. Gives an instance."""
        b, given = self.b, []
        for name, attribute in element.attributes.items():
            if TYPE_ARGUMENT.fullmatch(name) and attribute.value and not attribute.children:
                declaration = self.code.declaration(attribute.value, b" x;")
                given.append(type_of(b, declaration and declaration.child_by_field_name("type")))
        declaration = self.code.declaration(Span(element.start, element.start + len(element.name.encode())), b" x;")
        named = None
        for word in names_in(declaration and declaration.child_by_field_name("type")):
            named = places.look_up(b, b.text(word), f.TYPES, owner=named)
        if named is None:
            return UNKNOWN
        # A library's tag may have the name of a class of the project that is no component.
        component, markup = (b.add(f.Either((b.member(named, name),))) for name in (COMPONENT, MARKUP))
        self.code.fragments.site(b, f.REFERENCES, component, element.start)
        self.code.fragments.site(b, f.CALLS, b.add(f.Fallback(markup, f.NOTHING)), element.start)
        return b.add(f.InstanceOf(b.fallback(component, b.add(f.Namespace(LIBRARY))), tuple(given)))

    def _parameter(self, component: int, name: str, start: int) -> int:
        at = self.code.name(start, name) if component != UNKNOWN else None
        return UNKNOWN if at is None else places.use(self.b, at, f.WRITES, f.VALUES, owner=component)

    def _attribute(self, attribute: Attribute, component: int, *, is_component: bool = False) -> int:
        name, value = attribute.name, attribute.value
        if bound := BOUND.fullmatch(name):
            if bound["parameter"]:
                self._parameter(component, bound["parameter"], attribute.start + bound.start("parameter"))
            if not bound["option"]:
                return self._assign(attribute)
        is_parameter = is_component and name[:1].isupper() and not TYPE_ARGUMENT.fullmatch(name)
        expected = self._parameter(component, name, attribute.start) if is_parameter and name != "Context" else UNKNOWN
        if name in PICK_FROM_ITEM and self._context != UNKNOWN:
            expected = self.b.fallback(expected, self.b.add(f.Signature((self._context,), UNKNOWN)))
        if attribute.children or value is None:
            return self.walk(attribute.children, expected)
        if name.startswith("@") and not TAKES_TEXT.fullmatch(name):
            return self.code.value(value)
        return self._bare_value(value, expected) if is_parameter and self._may_be_code(name, value) else UNKNOWN

    def _may_be_code(self, parameter: str, value: Span) -> bool:
        text = self.b.source[slice(*value)]
        if (first := STARTS_WITH_MEMBER.match(text)) and places.bound(self.b, first[1].decode()) is not None:
            return True
        return not (TEXT_PARAMETER.search(parameter) or LOOKS_LIKE_TEXT.search(text))

    def _bare_value(self, value: Span, expected: int) -> int:
        b = self.b
        expression = self.code.expression(value)
        if expression is not None and expression.type == "identifier":
            # A type is no value, so a word that names nothing else is text.
            return places.use(b, expression, f.REFERENCES, f.VALUES | f.FUNCTIONS)
        return b.visit_expecting(expression, expected)

    def _assign(self, attribute: Attribute) -> int:
        codes = [child.code for child in attribute.children if isinstance(child, Expression)]
        target = self.code.expression(codes[0] if codes else attribute.value) if attribute.value else None
        while target is not None and target.type == "parenthesized_expression":
            target = first_part(target)
        return assigned(self.b, target)
