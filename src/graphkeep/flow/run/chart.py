"""The flow and its run for someone who only looks on. Unlike `flow status`, looking never moves the run."""

import zlib
from pathlib import Path

from graphkeep.core.config.loading import flow_file
from graphkeep.core.structs import to_plain
from graphkeep.flow.definition.drawing import graph_data
from graphkeep.flow.run.glance import step_name, stored_run
from graphkeep.flow.run.position import position
from graphkeep.flow.run.transaction import Place, flow_transaction


def chart(place: Place) -> dict[str, object]:
    """As JSON. An open run keeps its flow, even if the file is gone."""
    if flow_file(place.root) is None and not step_name(place.root):
        return {"flow": None, "run": None}
    with flow_transaction(place) as transaction:
        return {"flow": graph_data(transaction.flow), "run": to_plain(position(transaction).run)}


def chart_mark(root: Path) -> int:
    """Differs once the run or the flow's file does."""
    file = flow_file(root)
    return zlib.crc32(repr((file and file.stat().st_mtime_ns, stored_run(root))).encode())
