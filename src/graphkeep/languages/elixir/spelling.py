"""The rules for names in Elixir."""

from graphkeep.languages.spelling import CAPITAL, WORD, Spelling

SPELLING = Spelling(
    "after and catch do else end false fn in nil not or rescue true when",
    word=WORD + "[?!]?",
    fixed=r"__\w+__|main|child_spec|start_link",
    marks=(CAPITAL,),
)
