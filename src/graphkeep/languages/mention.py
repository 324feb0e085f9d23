"""A place where a file spells a name, with what its language made of the name there."""

from msgspec import Struct

CODE, STRING, COMMENT = "code", "string", "comment"
NO_SCOPE = -1


class Mention(Struct):
    name: str
    line: int
    column: int  # in bytes of UTF-8, as in an edge
    place: str = CODE
    nodes: list[int] = []  # what it names, in the file's facts
    declares: str = ""  # a qualified name
    announces: str = ""  # the name of a prototype, after that of its type
    scope: int = NO_SCOPE  # the one that binds it: namesakes with one scope are one variable
    binds: bool = False
    is_local: bool = False  # a variable that is no symbol, whatever it holds
    member_of: str = ""  # the key of the definition that it gives a member
    is_path: bool = False  # a part of where an import leads, or another word that names no symbol
    is_label: bool = False  # of an argument or a field
    is_doc_type: bool = False
    in_markup: bool = False  # of a component, outside its scripts
    syntax: str = ""  # as in `pair.key identifier`: the type of its node's parent, the field, and its node's type

    @property
    def is_unread(self) -> bool:
        return not (self.nodes or self.declares or self.binds or self.member_of or self.scope != NO_SCOPE)
