"""Electron's messages between the main process and a page."""

from graphkeep.frameworks.wiring.rules import Listens, Sends, argument
from graphkeep.frameworks.wiring.script import event, on

IN_PAGE, IN_MAIN = (event(on("ipcRenderer$")),), (event(on("ipcMain$")),)

RULES = (
    Sends("Electron IPC", "send sendSync postMessage", "ipc main", IN_PAGE),
    Listens("on once", "ipc main", IN_MAIN, argument(1)),
    Sends("Electron IPC", "invoke", "ipc handler", IN_PAGE),
    Listens("handle handleOnce", "ipc handler", IN_MAIN, argument(1)),
    Sends("Electron IPC", "send postMessage", "ipc page", (event(on(r"webContents$|\.sender$")),)),
    Sends("Electron IPC", "reply", "ipc page", (event(on("^(?:event|evt|e)$")),)),
    Listens("on once", "ipc page", IN_PAGE, argument(1)),
)
