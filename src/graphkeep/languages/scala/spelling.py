"""The rules for names in Scala."""

from graphkeep.languages.spelling import Spelling

SPELLING = Spelling(
    """abstract case catch class def do else enum export extends false final finally for given if implicit import
    lazy match new null object override package private protected return sealed super then this throw trait true try
    type val var while with yield""",
    fixed="main|apply|unapply|unapplySeq|update|this",
)
