"""Run the linker for a first build or for a refresh, and store what the files told each other."""

from collections.abc import Iterator

from graphkeep.core.model import Links
from graphkeep.index.link_shares import link_in_shares, share_count
from graphkeep.index.project import StoredProject, answer_rows
from graphkeep.link.linker import Linker
from graphkeep.store.writer import Writer
from graphkeep.workspace.workspace import Workspace

# When this part of the files is linked, the indexes are made. At the very end, every other core would be idle.
INDEXED_AT = 0.85


def link_all(workspace: Workspace, writer: Writer, paths: list[str]) -> Iterator[Links]:
    writer.share_facts()
    if (count := share_count(len(paths))) > 1:
        linked = 0
        for links, answers in link_in_shares(workspace.store, count):
            yield from links
            writer.save_answers(answers)
            linked += len(links)
            if linked >= INDEXED_AT * len(paths):
                writer.make_indexes()
    else:
        linker = Linker(StoredProject(writer.facts_reader()))
        yield from map(linker.link, paths)
        writer.save_answers(list(answer_rows(linker)))


def relink(writer: Writer, paths: list[str], groups: set[str], layout_changed: bool) -> Iterator[Links]:
    linker = Linker(StoredProject(writer.facts_reader()))
    yield from linker.relink(paths, groups, layout_changed=layout_changed)
    writer.save_answers(list(answer_rows(linker)), linker.redone)
