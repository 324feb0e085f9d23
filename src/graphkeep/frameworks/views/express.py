"""The scripts that render a view by its name, as Express, Koa, Fastify and Nest do, and that give it helpers."""

from graphkeep.documents.templates import names
from graphkeep.frameworks.routing import terms as t
from graphkeep.frameworks.trace import TracedFile
from graphkeep.frameworks.views.rendering import Views

REGISTERING = {"registerHelper": names.HELPER, "addFilter": names.FILTER, "addGlobal": names.GLOBAL}


def read(file: TracedFile) -> None:
    views = file.shared(Views)
    for call in views.code.calls("render", "renderFile", "renderView", "view", "Render"):
        if call.receiver or call.decorated:
            given = views.results(call.decorated) if call.decorated else [call.item(1)]
            source = file.symbol_around(call.decorated.node) if call.decorated else None
            views.render(call.item(0), views.context(*given), names.ROOTED, names.TAIL, source=source)
    for call in views.code.calls(*REGISTERING):
        first = views.code.literal(call.item(0))
        for name, value in ({first.name: call.item(1)} if first.kind == t.TEXT else first.named).items():
            views.share(REGISTERING[call.name], name, value)
