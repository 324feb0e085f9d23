"""An installed Neo4j as a child process. Only its libraries are used: never its settings, plugins or data."""

import hashlib
import os
import shutil
import subprocess
from pathlib import Path

from graphkeep.core.errors import GraphkeepError
from graphkeep.core.processes.programs import find_program
from graphkeep.neo4j.providers.launch import Launch
from graphkeep.neo4j.settings import DEFAULT_USER, variable

NAME = "local"
ENTRY_POINT = "org.neo4j.server.CommunityEntryPoint"
# In the archive, in Homebrew, and in the Linux packages.
LIBRARY_FOLDERS = ("lib", "libexec/lib", "share/neo4j/lib")
HASH_ROUNDS = 1024


def find_installation() -> tuple[str, str] | None:
    """This provider's name, and the folder of Neo4j's libraries."""
    home, program = variable("NEO4J_HOME"), find_program("neo4j")
    homes = [Path(home)] if home else [Path(program).resolve().parent.parent] if program else []
    folders = (top.absolute() / name for top in homes for name in LIBRARY_FOLDERS)
    found = next((folder for folder in folders if any(folder.glob("neo4j-kernel-*.jar"))), None)
    if found is None and home:
        raise GraphkeepError(f"NEO4J_HOME is {home}, which has no Neo4j in lib/. Correct it, or unset it.")
    if found is None:
        return None
    _java()
    return NAME, str(found)


def _java() -> str:
    home = variable("JAVA_HOME")
    if program := (home and find_program(os.path.abspath(f"{home}/bin/java"))) or find_program("java"):
        return program
    raise GraphkeepError("Neo4j needs Java 17 or later, and none is in JAVA_HOME or on PATH.")


def start(launch: Launch, password: str, log: int) -> subprocess.Popen[bytes]:
    """Java is run directly, since Neo4j's script would put a second process between the watchdog and the server."""
    data = Path(launch.kept or launch.folder, "data")
    # The database of users is made anew, so each start has a password of its own.
    for part in ("databases", "transactions"):
        shutil.rmtree(data / part / "system", ignore_errors=True)
    (data / "dbms").mkdir(parents=True, exist_ok=True)
    (data / "dbms/auth.ini").write_text(f"{DEFAULT_USER}:{_hashed(password)}:\n")
    settings = launch.settings() | {
        "server.directories.data": data.as_posix(),
        "server.bolt.listen_address": f"127.0.0.1:{launch.port}",
        # Only later versions have this broadcast, and the others must overlook the setting.
        "server.fleet_discovery.enabled": "false",
        "server.config.strict_validation.enabled": "false",
    }
    (launch.place / "neo4j.conf").write_text("".join(f"{key}={value}\n" for key, value in settings.items()), "utf-8")
    # A short life is over before the optimising compiler pays.
    java = [
        _java(),
        f"-Xmx{launch.heap}",
        "-Xms128m",
        "-XX:+UseSerialGC",
        "-XX:TieredStopAtLevel=1",
        "-XX:-UsePerfData",
    ]
    places = [f"--home-dir={launch.folder}", f"--config-dir={launch.folder}", "--console-mode"]
    command = [*java, "-Dfile.encoding=UTF-8", "-cp", os.path.join(launch.program, "*"), ENTRY_POINT, *places]
    return subprocess.Popen(command, cwd=launch.folder, stdin=subprocess.DEVNULL, stdout=log, stderr=log)


def _hashed(password: str) -> str:
    """What `neo4j-admin dbms set-initial-password` writes. That command takes the password as an argument."""
    salt = os.urandom(32)
    digest = salt + password.encode()
    for _ in range(HASH_ROUNDS):
        digest = hashlib.sha256(digest).digest()
    return f"SHA-256,{digest.hex()},{salt.hex()},{HASH_ROUNDS}"
