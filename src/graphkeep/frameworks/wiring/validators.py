"""A class of Pydantic, marshmallow, SQLAlchemy or factory_boy runs the methods that their decorators mark."""

from graphkeep.frameworks.wiring.rules import Runs, decorated

RULES = (
    Runs(
        "Pydantic",
        "validator root_validator field_validator model_validator field_serializer model_serializer",
        decorated,
        library=r"pydantic\..+",
    ),
    Runs(
        "marshmallow",
        "validates validates_schema pre_load post_load pre_dump post_dump",
        decorated,
        library=r"marshmallow\..+",
    ),
    Runs("SQLAlchemy", "validates reconstructor", decorated, library=r"sqlalchemy\..+"),
    Runs("factory_boy", "post_generation lazy_attribute sequence", decorated, library=r"factory\..+"),
)
