"""Templates that nothing renders, includes or extends. One whose name any live text could mean is alive."""

from collections import defaultdict
from functools import cached_property
from itertools import filterfalse

from graphkeep.core.ids import SymbolId, path_of
from graphkeep.core.reach import reached_from
from graphkeep.debt.analysis.leftovers.conventions import Conventions
from graphkeep.debt.analysis.leftovers.lookup import Lookup, is_pattern
from graphkeep.debt.analysis.leftovers.spelling import Spelling, is_apart, squashed
from graphkeep.frameworks.views.places import COMPONENT_FOLDERS, HOSTS, OWN_FOLDERS, Template, is_implied, template_at
from graphkeep.languages.names import Family
from graphkeep.languages.naming import naming_of


class Templates:
    def __init__(self, spelling: Spelling) -> None:
        self._spelling, self._project = spelling, spelling.project
        found = filter(None, map(template_at, spelling.files))
        self._all = {template.path: template for template in found if spelling.is_part_of_product(template.path)}

    @cached_property
    def unnamed(self) -> set[str]:
        """Also those in a place where too little is known to report them."""
        if not self._all:
            return set()
        conventions = Conventions(self._spelling)
        suspects = [t for t in self._all.values() if t.path not in self._renderers and not is_implied(t)]
        lookup = Lookup(suspects, self._drops_suffix, self._spelling.is_spelled)

        def named_by(path: str) -> list[str]:
            names = list(filter(lookup.meant_by, self._spelling.names(path)))
            # A test or a manual that goes over all templates makes none of them a page.
            if any(map(is_pattern, names)) and (path in self._project.tests or is_apart(path)):
                names = list(filterfalse(is_pattern, names))
            return [*(found for name in names for found in lookup.meant_by(name)), *self._included.get(path, ())]

        paths = {template.path for template in suspects}
        paths -= reached_from(set(self._spelling.files) - paths, named_by) if paths else set()
        # One that extends its own name replaces a library's.
        derived = [
            path
            for path in paths
            if conventions.may_render(self._all[path])
            or any(path in lookup.named_in_full(name) for name in self._spelling.names(path))
        ]
        return paths - reached_from(derived, named_by)

    def orphans(self) -> list[str]:
        return sorted(path for path in self.unnamed if self._is_in_known_place(self._all[path]))

    @cached_property
    def _users(self) -> dict[str, set[str]]:
        """The sources with an edge to each template."""
        return {path: set(map(path_of, self._project.graph.users_of(SymbolId(path)))) for path in self._all}

    @cached_property
    def _included(self) -> dict[str, list[str]]:
        found = defaultdict(list)
        for path, users in self._users.items():
            for user in users:
                found[user].append(path)
        return found

    @cached_property
    def _renderers(self) -> dict[str, set[str]]:
        """The code that has an edge to a template, or its name in full."""
        lookup, found = Lookup(self._all.values()), defaultdict(set)
        suffixes = tuple({"." + path.rpartition(".")[2] for path in self._all})
        for source in self._project.production - self._all.keys():
            in_full = (name for name in self._spelling.names(source) if name.endswith(suffixes))
            for path in (*self._included.get(source, ()), *(p for name in in_full for p in lookup.named_in_full(name))):
                found[path].add(source)
        return found

    @cached_property
    def _families_by_root(self) -> dict[str, set[Family]]:
        """The languages that are seen to render from each."""
        found: dict[str, set[Family]] = defaultdict(set)
        for path, renderers in self._renderers.items():
            found[self._all[path].root].update(map(self._project.family.__getitem__, renderers))
        return found

    @cached_property
    def _added_suffixes(self) -> set[tuple[Family, str]]:
        """A suffix that stands alone in a string may be what a wrapper of the renderer adds to a name."""
        project, suffixes = self._project, {template.suffix for template in self._all.values()}
        spelled = ((path, suffixes.intersection(self._spelling.names(path))) for path in project.production)
        return {(project.family[path], suffix) for path, found in spelled for suffix in found}

    def _drops_suffix(self, template: Template) -> bool:
        if template.engine.drops_suffix or template.top in COMPONENT_FOLDERS:
            return True
        families = self._families_by_root.get(template.root, ())
        if any((family, template.suffix) in self._added_suffixes for family in families):
            return True
        # One with a format in its name, as `edit.html.twig`, is named in full in any language.
        return template.suffix.count(".") == 1 and any(naming_of(family).quotes_bare_paths for family in families)

    def _is_in_known_place(self, template: Template) -> bool:
        """Code is seen to render from its root, and its folder is the project's and not one that a library looks in."""
        if not (template.engine.is_self_evident or template.root in self._families_by_root):
            return False
        if template.root.startswith(self._hosted):
            return False
        top = template.top
        if not top or top.lower() in OWN_FOLDERS or squashed(top) in self._parts_of_code:
            return True
        return (template.root, top) in self._folders_in_use and top not in self._libraries

    @cached_property
    def _hosted(self) -> tuple[str, ...]:
        return tuple(path[: path.rfind("/") + 1] for path in self._project.paths if path.rpartition("/")[2] in HOSTS)

    @cached_property
    def _parts_of_code(self) -> set[str]:
        """The folders of the code, and what its controllers are for."""
        steps = {step for path in self._project.production - self._all.keys() for step in path.split("/")}
        files = {squashed(step.partition(".")[0]) for step in steps if "." in step}
        controlled = {name.removesuffix("controller") for name in files if name.endswith(("controller", "mailer"))}
        return controlled | {squashed(step) for step in steps if "." not in step}

    @cached_property
    def _folders_in_use(self) -> set[tuple[str, str]]:
        """Those with a template that something names."""
        named = (t for path, t in self._all.items() if path not in self.unnamed and not is_implied(t))
        return {(template.root, template.top) for template in named}

    @cached_property
    def _libraries(self) -> set[str]:
        return {item.target.partition(".")[0] for usage in self._project.usage.values() for item in usage.outside}
