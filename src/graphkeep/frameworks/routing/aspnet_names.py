"""One spelling for ASP.NET's actions and pages, whatever their case. What is left out comes from the file's place."""

import posixpath
import re

_OWN_CONTROLLER = re.compile(r"/Views/(\w+)/[^/]+$|/(\w+)Controller\.cs$")
_OWN_PAGE = re.compile(r"/Pages(/.+)\.cshtml(?:\.cs)?$")


def area_of(path: str) -> str:
    return next(iter(re.findall(r"/Areas/(\w+)/", f"/{path}")), "")


def action_name(path: str, action: str, controller: str = "", area: str | None = None) -> str:
    controller = controller or "".join(next(iter(_OWN_CONTROLLER.findall(f"/{path}")), ()))
    return f"{area_of(path) if area is None else area}/{controller}#{action.removesuffix('Async')}".lower()


def own_page(path: str) -> str:
    """Such as `/Account/Login`. Empty for a file that is no page's."""
    return next(iter(_OWN_PAGE.findall(f"/{path}")), "")


def page_name(path: str, page: str = "", handler: str = "", area: str | None = None) -> str:
    own = own_page(path)
    whole = posixpath.normpath(posixpath.join(posixpath.dirname(own), page)) if page else own
    return f"{area_of(path) if area is None else area}{whole}#page {handler}".lower() if whole else ""
