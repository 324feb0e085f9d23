"""Relink the changed files, then every file that had been given an answer which no longer holds."""

from collections.abc import Iterable, Iterator
from typing import Protocol

from graphkeep.core.model import Links
from graphkeep.link import nodes
from graphkeep.link.edges.sites import file_links
from graphkeep.link.engine.questions import Answers, Inquiry
from graphkeep.link.engine.units import ENTANGLED, GROUP_MARK, LAYOUT, Project, Unit, World
from graphkeep.link.usage.linking import file_usage


class LinkedProject(Project, Protocol):
    def answers_given_by(self, owner: str) -> Iterable[tuple[str, Answers]]:
        """Who asked this unit what, as of the last link."""


class Linker:
    def __init__(self, project: LinkedProject) -> None:
        self._project = project
        self._world = World(project, nodes.EVALUATORS)
        self.redone: set[str] = set()

    def unit(self, path: str) -> Unit:
        return self._world.unit(path)

    def link(self, path: str) -> Links:
        """For a first build, in which no file has been told anything yet."""
        unit = self._world.unit(path)
        links = _links_of(unit)
        self._world.release(unit)
        return links

    def relink(self, paths: Iterable[str], groups: Iterable[str], *, layout_changed: bool) -> Iterator[Links]:
        changed = [*sorted(paths), *sorted(GROUP_MARK + group for group in groups)]
        if layout_changed:
            changed.append(LAYOUT)
        self.redone.update(changed)
        # The list grows while it is walked. Every answer is computed from current facts, so once is enough.
        for name in changed:
            unit = self._world.unit(name)
            for asker, answers in self._project.answers_given_by(name):
                if asker not in self.redone and not self._still_hold(name, answers):
                    self.redone.add(asker)
                    changed.append(asker)
            if not name.startswith(LAYOUT):
                yield _links_of(unit)
            self._world.release(unit)

    def _still_hold(self, owner: str, answers: Answers) -> bool:
        return ENTANGLED not in answers.values() and answers == self._world.digests(owner, answers)

    def answers_received(self) -> Iterator[tuple[str, str, Answers]]:
        """Asker, owner and answers for this run. They replace a redone unit's old ones and add to any other's."""
        world = self._world
        # A question that a cycle interrupted has no answer yet, and finding it may raise further questions.
        finished: set[tuple[str, Inquiry]] = set()
        while unfinished := world.entangled - finished:
            for owner, question in sorted(unfinished):
                world.digests(owner, [question])
            finished |= unfinished
        for asker, by_owner in world.asked.items():
            for owner, questions in by_owner.items():
                yield asker, owner, world.digests(owner, questions)


def _links_of(unit: Unit) -> Links:
    links = file_links(unit)
    return links._replace(usage=file_usage(unit, links))
