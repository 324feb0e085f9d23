"""Whether the code has what a framework would derive a template's name from."""

import re
from functools import cached_property

from graphkeep.debt.analysis.leftovers.spelling import Spelling, pascal_case, squashed
from graphkeep.frameworks.views.places import Derived, Template, template_at

GENERIC_VIEW = re.compile(r"([a-z\d]+)_(?:list|detail|form|confirm_delete|archive\w*|filter|\w+_form)")


class Conventions:
    def __init__(self, spelling: Spelling) -> None:
        self._spelling, self._project = spelling, spelling.project
        self._sources = [path for path in self._project.files if not template_at(path)]

    def may_render(self, template: Template) -> bool:
        checks = {
            Derived.ACTION_OR_RECORD: self._of_action_or_record,
            Derived.COMPONENT_CLASS: self._of_component_class,
            Derived.ANNOTATED_ACTION: self._of_annotated_action,
            Derived.ACTION_OR_PAGE: self._of_action_or_page,
            Derived.MODEL: self._of_model,
        }
        return template.engine.derived_from is not None and checks[template.engine.derived_from](template)

    @cached_property
    def _classes(self) -> dict[str, str]:
        scans = self._project.scans
        names = (item.name.rpartition(".")[2] for path in self._sources for item in scans[path].declarations)
        return {name.lower(): name for name in names if name[:1].isupper()}

    @cached_property
    def _class_based_views(self) -> list[str]:
        def has_one(path: str) -> bool:
            bases = (base for item in self._project.scans[path].declarations for base in item.bases)
            return any(base.endswith(("View", "ViewSet")) for base in bases) or self._spells("as_view", path)

        return list(filter(has_one, self._sources))

    def _spells(self, word: str, *paths: str) -> bool:
        return self._spelling.has_word(word, paths or self._sources)

    def _of_model(self, template: Template) -> bool:
        """Django's generic views, and Wagtail's pages."""
        if template.stem.endswith(("_page", "_page_landing")):
            return squashed(template.stem.removesuffix("_landing")) in self._classes
        if not (generic := GENERIC_VIEW.fullmatch(template.stem)) or not self._class_based_views:
            return False
        return self._spells(self._classes.get(generic[1], generic[1].title()), *self._class_based_views)

    def _of_action_or_record(self, template: Template) -> bool:
        """Rails renders an action's view, a record's partial, and the partial that a symbol nearby names."""
        name, folder = template.stem.removeprefix("_"), template.path.split("/")[-2]
        if name == template.stem:
            return self._spells(name) or self._spells(name, *self._near(folder))
        # The folder of a record's partial is the plural of its name.
        if folder.startswith(name[:-2]) and len(folder) <= len(name) + 3:
            return True
        near = [path for path in self._near("" if folder == "application" else folder) if path != template.path]
        return bool(near) and self._spells(name, *near) and name not in self._quoted(near)

    def _near(self, folder: str) -> list[str]:
        return [path for path in self._spelling.files if f"/{folder}" in path]

    def _quoted(self, paths: list[str]) -> set[str]:
        return {name.rpartition("/")[2] for path in paths for name in self._spelling.names(path)}

    def _of_component_class(self, template: Template) -> bool:
        """Livewire and Symfony's components render the view of their own name."""
        is_component = template.top in ("livewire", "components")
        return is_component and squashed(template.stem) in self._file_stems

    @cached_property
    def _file_stems(self) -> set[str]:
        return {squashed(path.rpartition("/")[2].partition(".")[0]) for path in self._sources}

    def _of_annotated_action(self, template: Template) -> bool:
        """Symfony's `#[Template]`."""
        controllers = [path for path in self._sources if squashed(f"{template.top}Controller") in squashed(path)]
        is_annotated = bool(template.top and controllers) and self._spells("Template", *controllers)
        return is_annotated or self._of_component_class(template)

    def _of_action_or_page(self, template: Template) -> bool:
        """ASP.NET renders an action's view, and serves each file with `@page`."""
        if not template.stem.startswith("_") and self._spells(pascal_case(template.stem)):
            return True
        return self._spells("page", template.path) and not template.stem.startswith("_")
