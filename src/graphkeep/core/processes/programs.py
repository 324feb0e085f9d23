"""Finding a program to run. The current folder is an untrusted repository, and is never searched."""

import os


def find_program(name: str, search_path: str | None = None) -> str | None:
    """Before Python 3.12, `which` on Windows tries the current folder first, and adds no ending to a full path."""
    # It loads the libraries of archives, and most hooks look for no program.
    import shutil

    folders = os.get_exec_path() if search_path is None else search_path.split(os.pathsep)
    places = [name] if os.path.dirname(name) else [os.path.join(f, name) for f in folders if os.path.isabs(f)]
    endings = [""]
    if os.name == "nt":
        runnable = os.environ.get("PATHEXT", ".exe").lower().split(";")
        endings = [""] if os.path.splitext(name)[1].lower() in runnable else runnable
    return next((place + ending for place in places for ending in endings if shutil.which(place + ending)), None)
