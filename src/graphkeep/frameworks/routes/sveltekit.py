"""SvelteKit, whose routes are the folders under `src/routes`."""

from graphkeep.core.ids import symbol_id
from graphkeep.core.urls import ANY, METHODS
from graphkeep.frameworks.routing.model import Handler
from graphkeep.frameworks.routing.reader import SERVER, Reader, reads


@reads("sveltekit", "brackets")
def read(r: Reader) -> None:
    file = r.code.file.path
    path, _, name = f"/{file}".partition("/src/routes/")[2].rpartition("/")
    if name.endswith(".svelte"):
        r.endpoint(SERVER, ["GET"], path, Handler((), symbol_id(file)), 1, is_page=True)
    elif name.startswith("+server."):
        r.exported_endpoints(SERVER, path, {method: method for method in METHODS} | {"fallback": ANY})
    else:
        r.exported_endpoints(SERVER, path, {"actions": "POST"})
