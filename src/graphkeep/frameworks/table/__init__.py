"""The table of frameworks, in the order in which their readers run. It loads none of them."""

from graphkeep.frameworks import Entry
from graphkeep.frameworks.table import (
    bridges,
    clients,
    links,
    routes,
    rpc,
    runners,
    views,
    wiring_php_ruby,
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
    *wiring_php_ruby.ROWS,
    *runners.ROWS,
    *rpc.ROWS,
)
