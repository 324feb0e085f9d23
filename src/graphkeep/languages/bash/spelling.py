"""The rules for names in Bash."""

from graphkeep.languages.spelling import Spelling

SPELLING = Spelling(
    "case coproc do done elif else esac fi for function if in select then time until while",
    word=r"[^\W\d][\w:.-]*",
    shares_variables=True,
    fixed="command_not_found_handle|setup|teardown",
)
