"""The names that the handlers of Lua pass over."""

from graphkeep.languages.unread import Readers, visit

UNREAD: Readers = {r"(?:dot|method)_index_expression\.table identifier": visit}
