"""The table of frameworks, in the order in which their readers run. It loads none of them."""

from graphkeep.frameworks import Entry, rows_dynamic, rows_rpc
from graphkeep.frameworks.table import (
    bridges,
    clients,
    links,
    routes,
    runners,
    views,
    wiring_python,
    wiring_script,
    wiring_typed,
)

TABLE: tuple[Entry, ...] = (
    *routes.ROWS,
    *clients.ROWS,
    # After the clients, so that a URL which is requested is no link as well.
    *links.ROWS,
    *views.ROWS,
    *bridges.ROWS,
    *wiring_python.ROWS,
    *wiring_script.ROWS,
    *wiring_typed.ROWS,
    *runners.ROWS,
    *rows_rpc.ROWS,
    *rows_dynamic.ROWS,
)
