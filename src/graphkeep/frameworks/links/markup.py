"""The attributes of HTML that hold a URL, each with the method that a browser would use on it."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from graphkeep.core.urls import METHODS
from graphkeep.languages.fragments import blanked

# What an engine's tags are filled with, so that no quote or bracket in them is taken for markup.
_OPENER, _FILLER = b"\1", b"\2"
FILLED = re.compile(_OPENER + _FILLER + b"*+")
# A longer value is data, such as an image.
MAX_URL_BYTES = 2000

_COMMENT = re.compile(rb"<!--.*?(?:-->|\Z)", re.DOTALL)
_TAG = re.compile(rb"""<(?P<name>/form|[A-Za-z][\w:.-]*+)(?P<attributes>(?>[^<>"']++|"[^"<]*+"|'[^'<]*+')*+)""")
_ATTRIBUTE = re.compile(rb"""(?<![\w:.@-])([\w:.@-]++)\s*=\s*(?:"([^"]*+)"|'([^']*+)'|([^\s"']++))""")
_PREFIX = re.compile(r"^(?:data-)?(?P<binding>th[:-]|v-bind:|x-bind:|:)?")
_OVERRIDE = re.compile(rb"""(?:@method|method_field)\s*\(\s*["'](\w+)["']""")
_MAY_LINK = re.compile(rb"href|action|src|url|hx-|asp-|_method|form")

_HTMX = {f"hx-{method.lower()}": method for method in METHODS}
_FETCHING_SRC = ("iframe", "img", "script", "turbo-frame", "include-fragment", "embed", "audio", "video", "source")


class Attribute(NamedTuple):
    start: int
    end: int
    is_bound: bool  # the whole value is an expression


class Element(NamedTuple):
    name: str
    start: int
    attributes: dict[str, Attribute]


class Target(NamedTuple):
    element: Element
    attribute: Attribute | None  # a form may have none, or name its target in some other way
    method: str  # empty if it is not known
    own_method: str = ""  # a form's, where a field overrides it


class Markup:
    def __init__(self, source: bytes, tags: re.Pattern[bytes], comments: re.Pattern[bytes]) -> None:
        """`tags` and `comments` are the engine's. Each place stays where it is in the source."""
        self.source = _COMMENT.sub(_spaces, comments.sub(_spaces, source))
        self.text = tags.sub(lambda tag: _OPENER + _FILLER * (len(tag[0]) - 1), self.source)

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(end.end() for end in re.finditer(b"\n", self.source))]

    def line_at(self, offset: int) -> int:
        return bisect_right(self._line_starts, offset)

    def value(self, element: Element, name: str) -> str:
        """Of an attribute. Any tags in it stay filled."""
        start, end, is_bound = element.attributes.get(name, (0, 0, False))
        return (_OPENER if is_bound else self.text[start:end]).decode(errors="replace").strip()

    def targets(self) -> Iterator[Target]:
        elements = [self._element(tag) for tag in _TAG.finditer(self.text) if _MAY_LINK.search(tag[0].lower())]
        in_form = ""
        for index, element in enumerate(elements):
            attributes = element.attributes
            if element.name in ("form", "form:form"):
                own = self._method(element, "method") if "method" in attributes else _default_method(element)
                override = self._override(element, elements, index) if own == "POST" else None
                in_form = own if override is None else override
                yield Target(element, attributes.get("action"), in_form, "" if override is None else own)
            elif element.name == "/form":
                in_form = ""
            elif element.name in ("button", "input"):
                method = self._method(element, "formmethod") if "formmethod" in attributes else in_form
                yield Target(element, attributes.get("formaction"), method)
            elif element.name in _FETCHING_SRC:
                yield Target(element, attributes.get("src"), "GET")
            elif element.name != "base":
                given = next((name for name in ("turbo-method", "method") if name in attributes), "")
                yield Target(element, attributes.get("href"), self._method(element, given) if given else "GET")
            yield from (Target(element, attributes[name], _HTMX[name]) for name in attributes if name in _HTMX)
            yield from (Target(element, attributes[name], "") for name in attributes if name.endswith("url"))

    def _element(self, tag: re.Match[bytes]) -> Element:
        attributes: dict[str, Attribute] = {}
        for found in _ATTRIBUTE.finditer(self.text, *tag.span("attributes")):
            spelled = found[1].decode().lower()
            name, is_bound = _PREFIX.sub("", spelled), any(_PREFIX.findall(spelled))
            # Thymeleaf's `th:href` replaces the `href` beside it.
            if (is_bound or name not in attributes) and len(found[0]) < MAX_URL_BYTES:
                attributes[name] = Attribute(*found.span(found.lastindex or 0), is_bound)
        return Element(tag["name"].decode().lower(), tag.start(), attributes)

    def _method(self, element: Element, name: str) -> str:
        start, end, _ = element.attributes.get(name, (0, 0, False))
        method = self.text[start:end].decode(errors="replace").strip("' ").upper()
        return method if method in METHODS else ""

    def _override(self, form: Element, elements: list[Element], index: int) -> str | None:
        """The method that a form's hidden field asks for."""
        end = len(self.source)
        for position in range(index + 1, len(elements)):
            inner = elements[position]
            if inner.name in ("form", "/form"):
                end = inner.start
                break
            if self.value(inner, "name") == "_method":
                return self._method(inner, "value")
        spoofed = _OVERRIDE.search(self.source, form.start, end)
        return spoofed[1].decode().upper() if spoofed else None


def _default_method(form: Element) -> str:
    """The tags of Spring and ASP.NET make a form that posts."""
    return "POST" if form.name != "form" or any(name.startswith("asp-") for name in form.attributes) else "GET"


def _spaces(match: re.Match[bytes]) -> bytes:
    return blanked(match[0])
