"""A view or page of ASP.NET: its model, the tags that name the model's members, and the views that it renders."""

import posixpath
import re

from graphkeep.core.kinds import SymbolKind
from graphkeep.languages import facts as f
from graphkeep.languages import places
from graphkeep.languages.csharp.razor import VIEW_COMPONENTS
from graphkeep.languages.csharp.razor.code import plain_code
from graphkeep.languages.csharp.razor.markup import Markup
from graphkeep.languages.csharp.razor.tree import Attribute, Child, Element, Expression, Statements
from graphkeep.languages.csharp.razor.view_names import area_of, share_view, view_at, view_named
from graphkeep.languages.facts import UNKNOWN, Definition
from graphkeep.languages.language import join, upwards
from graphkeep.languages.typed import declarations as typed
from graphkeep.languages.typed.declarations import Parameter

# What every view has, with the framework's type for it. A class of the project may well have such a name.
PROPERTIES = {
    "Url": "IUrlHelper",
    "User": "ClaimsPrincipal",
    "Context": "HttpContext",
    "Request": "HttpRequest",
    "ViewContext": "ViewContext",
    "ViewData": "ViewDataDictionary",
    "TempData": "ITempDataDictionary",
    "Component": "IViewComponentHelper",
    "Json": "IJsonHelper",
    "Layout": "string",
}
HELPER_FOR_MEMBER = re.compile(rb"\bHtml\.(\w+For)\(")
RENDERS = re.compile(
    rb'(?:\b(?:Render)?Partial(?:Async)?\(|\bLayout\s*=|\b(?P<component>Component)\.Invoke(?:Async)?\()\s*@?"(?P<name>[^"\n]*)"'
)
NAME_A_MEMBER = frozenset({"asp-for", "asp-validation-for"})
TAKE_CODE = frozenset({"asp-items", "asp-all-route-data"})
TAKE_CODE_IN = {"partial": ("model", "view-data"), "component": ("type",)}
STEP = re.compile(rb"\w+|\[[^\[\]]*\]")
# These are rendered inside another view, so `_ViewStart.cshtml` does not run for them.
PARTIAL_VIEW = re.compile(r"/_[^/]*$|/(?:Components|DisplayTemplates|EditorTemplates)/|Partial\.cshtml$")


class Views(Markup):
    BASE = "RazorPage"

    def start(self, owner: Definition, model: int) -> None:
        b, self._model = self.b, model
        share_view(b, b.defined(owner))
        for name, held in PROPERTIES.items():
            owner.members.setdefault(name, typed.container(b, held))
        owner.members.setdefault("Html", self._html_helper())
        b.bind("Model", model, variable=True)
        b.bind("ViewBag", UNKNOWN, variable=True)
        for folder in () if PARTIAL_VIEW.search("/" + b.path) else upwards(posixpath.dirname(b.path)):
            self.code.fragments.site(b, f.CALLS, view_at(b, join(folder, "_ViewStart")), 0)

    def _html_helper(self) -> int:
        """The lambda in `Html.LabelFor(m => m.Name)` is given the model."""
        b = self.b
        helper = b.anonymous(SymbolKind.CLASS)
        helper.bases.append(typed.container(b, "IHtmlHelper"))
        for name in dict.fromkeys(HELPER_FOR_MEMBER.findall(b.source)):
            item = b.member(self._model, f.ELEMENT) if name == b"DisplayNameFor" else UNKNOWN
            member = Parameter("expression", b.add(f.Signature((b.fallback(item, self._model),), UNKNOWN)))
            more = Parameter("", UNKNOWN, is_variadic=True)
            typed.generated(b, helper, name.decode(), [member, more], typed.container(b, "IHtmlContent"))
        return typed.own_type(b, helper)

    def walk(self, children: list[Child], expected: int = UNKNOWN) -> int:
        for child in children:
            if isinstance(child, Expression | Statements):
                for match in RENDERS.finditer(plain_code(self.b.source, child.code)):
                    render = self._view_component if match["component"] else self._view
                    render(match["name"].decode(), child.code.span.start + match.start("name"))
        return super().walk(children, expected)

    def element(self, element: Element) -> None:
        if element.name.startswith("vc:"):
            self._view_component(element.name.removeprefix("vc:").replace("-", ""), element.start)
        for name, attribute in element.attributes.items():
            if attribute.children or attribute.value is None:
                self.walk(attribute.children)
            elif name in TAKE_CODE or name in TAKE_CODE_IN.get(element.name, ()):
                self.code.value(attribute.value)
            else:
                self._text(element, attribute)
        self.walk(element.children)

    def _text(self, element: Element, attribute: Attribute) -> None:
        start, end = attribute.value or (0, 0)
        if (element.name, attribute.name) == ("partial", "name"):
            self._view(self.b.source[start:end].decode(), start)
        elif attribute.name in NAME_A_MEMBER or (element.name, attribute.name) == ("partial", "for"):
            self._member_of_model(start, end)

    def _member_of_model(self, start: int, end: int) -> None:
        b, owner = self.b, self._model
        for step in STEP.finditer(b.source, start, end):
            at = self.code.name(step.start(), step[0].decode())
            owner = b.member(owner, f.ITEM) if at is None else places.use(b, at, f.REFERENCES, f.VALUES, owner=owner)

    def _view(self, name: str, at: int) -> None:
        self.code.fragments.site(self.b, f.CALLS, view_named(self.b, name, area=area_of(self.b.path)), at)

    def _view_component(self, name: str, at: int) -> None:
        if name.isidentifier():
            self.code.fragments.site(self.b, f.CALLS, self.b.add(f.Named(VIEW_COMPONENTS, name.lower())), at)
