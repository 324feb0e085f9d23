"""The flow and its run for someone who only looks on. Unlike `flow status`, looking never moves the run."""

import zlib
from pathlib import Path
from typing import Any

from graphkeep.config import flow_file
from graphkeep.flow.desk import Place, open_desk
from graphkeep.flow.drawing import graph_data
from graphkeep.flow.glance import last_run
from graphkeep.flow.position import position
from graphkeep.flow.records import OPEN


def chart(place: Place) -> dict[str, Any]:
    """An open run keeps its flow, even if the file is gone."""
    if flow_file(place.root) is None and last_run(place.root).get("status") != OPEN:
        return {"flow": None, "run": None}
    with open_desk(place) as desk:
        return {"flow": graph_data(desk.flow), "run": position(desk)["run"]}


def chart_mark(root: Path) -> int:
    """Differs once the run or the flow's file does."""
    file = flow_file(root)
    return zlib.crc32(repr((file and file.stat().st_mtime_ns, last_run(root))).encode())
