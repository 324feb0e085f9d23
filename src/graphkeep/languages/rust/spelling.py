"""The rules for names in Rust."""

from graphkeep.languages.spelling import Shorthand, Spelling

IN_PATTERN = r".* shorthand_field_identifier"
MODES = ("ref mut", "ref", "mut")

SPELLING = Spelling(
    """_ Self abstract as async await become box break const continue crate do dyn else enum extern false final fn
    for gen if impl in let loop macro match mod move mut override priv pub ref return self static struct super trait
    true try type typeof unsafe unsized use virtual where while yield""",
    marks_overrides=True,
    shorthands=(
        Shorthand(r".* shorthand_field_initializer\..*", "{old}: {new}"),
        *[
            Shorthand(IN_PATTERN, "{new}: " + mode + " {old}", lead=rf"\b({mode.replace(' ', ' +')} +)")
            for mode in MODES
        ],
        Shorthand(IN_PATTERN, "{new}: {old}"),
    ),
)
