"""The calls that run an Active Record model's callbacks and validations."""

from graphkeep.frameworks.wiring.rules import Hooks

CALLBACK = "Active Record callback"

_CREATES = "create create! find_or_create_by find_or_create_by! create_or_find_by create_or_find_by!"
# `create_validation` and `create_commit` are for a callback with `on: :create`.
_CREATED = "validation create_validation save create commit create_commit save_commit"
_UPDATED = "validation update_validation save update commit update_commit save_commit"
# `update_all`, `update_column` and `delete` run none.
_SENT_BY = {
    "save save!": f"{_CREATED} {_UPDATED}",
    "update update!": _UPDATED,
    _CREATES: _CREATED,
    "valid? invalid? validate!": "validation create_validation update_validation",
    "destroy destroy! destroy_all destroy_by": "destroy commit destroy_commit",
    "touch": "touch",
}

RULES = (
    *[
        Hooks(CALLBACK, "ActiveRecordBase", when=when, sends=sends, channel=CALLBACK, is_inherited=True)
        for when, sends in _SENT_BY.items()
    ],
    *[
        Hooks(
            CALLBACK,
            "ActiveRecordRelation",
            when=when,
            sends=sends,
            through="<pointee>",
            channel=CALLBACK,
            is_inherited=True,
        )
        for when, sends in _SENT_BY.items()
    ],
)
