"""Python runs a module at its first import, after the `__init__.py` of each package around it."""

from graphkeep.languages.load_order import LoadOrder
from graphkeep.languages.python.naming import is_package_file


def _is_package_around(importer: str, path: str) -> bool:
    return is_package_file(path) and importer.startswith(path[: path.rfind("/") + 1])


LOAD_ORDER = LoadOrder(
    is_started_before=_is_package_around,
    # Any other module may itself be loaded second, and then it is the late import that meets a half-loaded file.
    may_import_late=lambda importer, path: _is_package_around(path, importer),
)
