"""`flow init`: the flow's file, and the wiring that enforces it."""

import os
from argparse import Namespace
from pathlib import Path

from graphkeep.agents.install.flow_setup import plan_flow_wiring
from graphkeep.agents.install.pieces import HOOKS
from graphkeep.agents.install.site import Site
from graphkeep.agents.install.wiring import wiring_of
from graphkeep.agents.table import AGENTS
from graphkeep.cli.console import print_text, root_of
from graphkeep.cli.setup import change_lines
from graphkeep.core.config.loading import user_folder
from graphkeep.core.errors import ConfigError, GraphkeepError
from graphkeep.core.files import write_atomically
from graphkeep.core.own_files import FLOW_NAME
from graphkeep.flow.definition.parts import survey
from graphkeep.flow.definition.templates import template_text
from graphkeep.flow.definition.templates.summary import survey_lines
from graphkeep.flow.run.transaction import load_flow
from graphkeep.flow.work.trust import is_trusted
from graphkeep.worktree.root import is_in_project

DEFAULT_TEMPLATE = "lifecycle"


def init_flow(options: Namespace) -> None:
    has_project = not options.user or options.root is not None or is_in_project(Path.cwd())
    root = root_of(options) if has_project else None
    file = (user_folder() if options.user or root is None else root) / FLOW_NAME
    template, found = options.template or DEFAULT_TEMPLATE, survey(None if options.user else root)
    text = template_text(template, found.parts).encode()
    if not os.path.lexists(file):
        file.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(file, text)
        print_text(f"Wrote {file}. Check that its commands are your project's.")
        print_text("\n".join(survey_lines(found, template)))
    elif options.template and file.read_bytes() != text:
        raise GraphkeepError(f"{file} is there already, and was kept. Delete it first, or name no template to wire it.")
    if root is not None and not is_trusted(root, load_flow(root)):
        last_step = "Next, run `graphkeep trust`: until then the flow's commands do not run."
    elif options.user:
        last_step = "In each repository, its commands run after `graphkeep trust`."
    else:
        last_step = "The flow is on."
    wire_flow(root, is_personal=options.user, adds_agents=True)
    print_text(last_step)


def _committed(sites: list[Site]) -> list[str]:
    """Writes what is planned, and gives a line for each file that has changed."""
    changing = [site for site in sites if any(edit.changes for edit in site.edits)]
    for site in changing:
        site.commit(record_first=True)
    lines = (line for site in changing for line in change_lines(site, dry_run=False))
    return [line for line in lines if not line.startswith("Unchanged")]


def wire_flow(root: Path | None, *, is_personal: bool, adds_agents: bool) -> None:
    project, user = Site(root) if root else None, Site(root or Path.cwd(), is_global=True)
    results = list(plan_flow_wiring(project, user, is_personal=is_personal, adds_agents=adds_agents))
    said = _committed([site for site in (project, user) if site])
    for agent, wired in results if said else ():
        steps = [*wired.notes, wiring_of(agent).steps[HOOKS]] if HOOKS in wired.features else wired.notes
        said += [f"{AGENTS[agent].title}: {step}" for step in steps]
    for line in dict.fromkeys(said):
        print_text(line)
    if errors := [f"{AGENTS[agent].title} was not wired. {wired.error}" for agent, wired in results if wired.error]:
        raise ConfigError("\n".join([*dict.fromkeys(errors), "Mend that, and run `graphkeep flow init` again."]))
