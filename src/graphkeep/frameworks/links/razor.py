"""The actions and pages that a Razor view names, by a tag helper or a method of `Url` or `Html`."""

import re
from collections.abc import Iterator

from graphkeep.core.urls import by_name
from graphkeep.frameworks.links.attributes import Link
from graphkeep.frameworks.links.markup import Markup, Target
from graphkeep.frameworks.routing.aspnet_names import action_name, page_name
from graphkeep.frameworks.routing.texts import Parts

_HELPER = re.compile(
    r"""(?:Url\.Action\(|Html\.(?:BeginForm\(|ActionLink\([^,()]*+,\s*))"(\w+)"(?:,\s*"(\w+)")?|Url\.Page\("([\w./]+)"\)"""
)


def tag_helper(path: str, markup: Markup, target: Target) -> Iterator[Link]:
    element = target.element
    if target.attribute is not None or not path.endswith(".cshtml"):
        return
    action, controller, page, handler, route = (
        markup.value(element, f"asp-{name}") for name in ("action", "controller", "page", "page-handler", "route")
    )
    area = markup.value(element, "asp-area") if "asp-area" in element.attributes else None
    if action:
        route = action_name(path, action, controller, area)
    elif page or handler or (element.name == "form" and "method" in element.attributes and not route):
        route = page_name(path, page, handler, area)
    if route:
        yield Link(element.start, target.method, (by_name(route),))


def built_urls(path: str, code: str) -> list[Parts]:
    return [
        (by_name(page_name(path, page) if page else action_name(path, action, controller)),)
        for action, controller, page in _HELPER.findall(code)
    ]
