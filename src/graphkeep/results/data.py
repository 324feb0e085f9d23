"""Any result as JSON."""

import json
from typing import Any

from graphkeep.results.record import CommandResult, Record


def as_json(result: object) -> str:
    """As `--format json` prints it."""
    return json.dumps(as_data(result))


def as_data(value: object) -> Any:
    """With a dict for each record and named tuple, and a list for any other sequence."""
    if isinstance(value, Record):
        given = vars(value)
        # A field that Python has as a keyword ends in an underscore.
        fields = {name.removesuffix("_"): given[name] for name in value._json_fields if name in given}
        if isinstance(value, CommandResult) and value.stale:
            fields["stale"] = value.stale
        value = fields
    elif hasattr(value, "_asdict"):
        fields = value._asdict()
        # Where a finding's words come from only decides who may read it.
        fields.pop("quoted_from", None)
        value = fields
    if isinstance(value, dict):
        return {key: item if isinstance(item, (str, int)) else as_data(item) for key, item in value.items()}
    return [as_data(item) for item in value] if isinstance(value, (list, tuple)) else value
