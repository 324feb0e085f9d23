"""The rules for names in PHP."""

from graphkeep.languages.spelling import BY_TEST_RUNNER, OBJECTS, Spelling

SPELLING = Spelling(
    f"""{OBJECTS} abstract and array as bool callable clone const declare echo elseif empty eval exit extends final
    float fn foreach function global goto implements include instanceof insteadof int interface isset iterable list
    match mixed namespace never object or parent print private protected public readonly require self static string
    trait unset use var void xor yield""",
    members_may_be_reserved=True,
    fixed=r"__\w+",
    marks=(("test", BY_TEST_RUNNER),),
    names_files=True,
    ignores_case=True,
)
