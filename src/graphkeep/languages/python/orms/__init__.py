"""What the descriptions of the ORMs cannot say: names in strings and keywords, and what only a spelling types."""

from collections.abc import Callable

from tree_sitter import Node

from graphkeep.languages.builder import Builder
from graphkeep.languages.python import models
from graphkeep.languages.python.orms import queries, relations

FOLLOW_UPS: dict[str, models.FollowUp] = models.FOLLOW_UPS | queries.FOLLOW_UPS | relations.FOLLOW_UPS

# By the attribute's name. Each is given what stands before the dot, its node, and the attribute's, and gives the value.
ATTRIBUTES: dict[str, Callable[[Builder, Node, int, int], int]] = {
    **dict.fromkeys(("objects", "_default_manager"), queries.manager),
    "query": queries.query_property,
    "user": relations.user_of_request,
}
