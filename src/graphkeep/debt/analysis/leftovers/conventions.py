"""Whether the code has what a framework would derive a template's name from."""

import re
from collections import defaultdict
from functools import cache, cached_property

from graphkeep.debt.analysis.leftovers.spelling import Spelling, pascal_case, squashed
from graphkeep.frameworks.views.places import (
    COMPONENT_FOLDERS,
    ROUTED_FOLDER,
    ROUTING_LIBRARIES,
    Derived,
    Template,
    template_at,
)
from graphkeep.languages.scan.words import digest_of

GENERIC_VIEW = re.compile(r"_(?:list|detail|form|confirm_delete|archive\w*|filter)")


class Conventions:
    def __init__(self, spelling: Spelling) -> None:
        self._spelling, self._project = spelling, spelling.project
        self._near = cache(lambda folder: [path for path in spelling.files if f"/{folder}" in path])

    def may_render(self, template: Template) -> bool:
        if template.top == ROUTED_FOLDER and any(map(self._spelling.is_spelled, ROUTING_LIBRARIES)):
            return True
        checks = {
            Derived.ACTION_OR_RECORD: self._of_action_or_record,
            Derived.COMPONENT_CLASS: self._of_component_class,
            Derived.ANNOTATED_ACTION: self._of_annotated_action,
            Derived.ACTION_OR_PAGE: self._of_action_or_page,
            Derived.MODEL: self._of_model,
        }
        return template.engine.derived_from is not None and checks[template.engine.derived_from](template)

    @cached_property
    def _sources(self) -> list[str]:
        return [path for path in self._project.files if not template_at(path)]

    @cached_property
    def _words(self) -> frozenset[int]:
        return frozenset[int]().union(*map(self._spelling.words, self._sources))

    @cached_property
    def _by_stem(self) -> dict[str, list[str]]:
        found = defaultdict(list)
        for path in self._sources:
            found[squashed(path.rpartition("/")[2].partition(".")[0])].append(path)
        return found

    @cached_property
    def _classes(self) -> dict[str, str]:
        scans = self._project.scans
        names = (item.name.rpartition(".")[2] for path in self._sources for item in scans[path].declarations)
        return {name.lower(): name for name in names if name[:1].isupper()}

    @cached_property
    def _class_based_views(self) -> list[str]:
        def has_one(path: str) -> bool:
            bases = (base for item in self._project.scans[path].declarations for base in item.bases)
            has_subclass = any(base.endswith(("View", "ViewSet")) for base in bases)
            return has_subclass or self._spelling.has_word("as_view", [path])

        return list(filter(has_one, self._sources))

    def _quotes(self, name: str, paths: list[str]) -> bool:
        return any(string.rpartition("/")[2] == name for path in paths for string in self._spelling.names(path))

    def _of_model(self, template: Template) -> bool:
        """Django's generic views join a model's name to an ending, which a view may set. Wagtail takes a page's."""
        if template.stem.endswith(("_page", "_page_landing")):
            return squashed(template.stem.removesuffix("_landing")) in self._classes
        model, views = template.stem.partition("_")[0], self._class_based_views
        ending = template.stem.removeprefix(model)
        if not (ending and self._spelling.has_word(self._classes.get(model, model.title()), views)):
            return False
        return GENERIC_VIEW.fullmatch(ending) is not None or self._quotes(ending, views)

    def _of_action_or_record(self, template: Template) -> bool:
        """Rails renders an action's view, a record's partial, and the partial that a symbol nearby names."""
        name, folder = template.stem.removeprefix("_"), template.path.split("/")[-2]
        near = [path for path in self._near("" if folder == "application" else folder) if path != template.path]
        if name == template.stem:
            return digest_of(name) in self._words or self._spelling.has_word(name, near)
        # The folder of a record's partial is the plural of its name.
        if folder.startswith(name[:-2]) and len(folder) <= len(name) + len("ies"):
            return True
        return self._spelling.has_word(name, near) and not self._quotes(name, near)

    def _of_component_class(self, template: Template) -> bool:
        """Livewire's and Symfony's components render the view of their own name."""
        stems = squashed(template.stem), squashed(template.stem + "Component")
        return template.top in COMPONENT_FOLDERS and not self._by_stem.keys().isdisjoint(stems)

    def _of_annotated_action(self, template: Template) -> bool:
        """Symfony's `#[Template]`."""
        controllers = self._by_stem.get(squashed(template.path.split("/")[-2] + "Controller"), [])
        return self._spelling.has_word("Template", controllers) or self._of_component_class(template)

    def _of_action_or_page(self, template: Template) -> bool:
        """ASP.NET renders an action's view, and serves each file with `@page`."""
        if template.stem.startswith("_"):
            return False
        return digest_of(pascal_case(template.stem)) in self._words or self._spelling.has_word("page", [template.path])
