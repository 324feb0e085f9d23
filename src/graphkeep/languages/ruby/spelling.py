"""The rules for names in Ruby."""

from graphkeep.languages.spelling import BY_TEST_RUNNER, CAPITAL, WORD, Shorthand, Spelling

SPELLING = Spelling(
    """BEGIN END alias and begin break case class def defined? do else elsif end ensure false for if in module next
    nil not or redo rescue retry return self super then true undef unless until when while yield""",
    word=WORD + "[?!]?",
    fixed="initialize|method_missing|respond_to_missing\\?|included|extended|inherited|prepended|each|call",
    marks=(CAPITAL, ("test_", BY_TEST_RUNNER)),
    shorthands=(Shorthand(r".* pair\.alone hash_key_symbol", "{old}: {new}", trail="(:)"),),
)
