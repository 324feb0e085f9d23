"""The rules for names in TypeScript and JavaScript."""

from graphkeep.languages.spelling import OBJECTS, Shorthand, Spelling

IN_TAG = r"<[\w.:-]+\s(?:[^<>{}]|\{(?:[^{}]|\{[^{}]*\})*\})*(?<=\s)"

SPELLING = Spelling(
    f"""{OBJECTS} arguments await const debugger delete enum eval export extends function implements import in
    instanceof interface let package private protected public static super typeof undefined var void with yield
    any bigint boolean never number object string symbol unknown""",
    word=r"#?(?!\d)[\w$]+",
    members_may_be_reserved=True,
    fixed="constructor|default|exports|toString|toJSON|valueOf|then",
    marks=(("#", "whether it is private"),),
    small_bases=dict.fromkeys(("Error", "RangeError", "SyntaxError", "TypeError"), "cause message name stack"),
    shorthands=(
        Shorthand(r".* shorthand_property_identifier", "{old}: {new}"),
        Shorthand(r".* shorthand_property_identifier_pattern", "{new}: {old}"),
        Shorthand(r"svelte markup .*", "{old}={{{new}}}", IN_TAG + r"(\{\s*)", r"(\s*\})"),
        Shorthand(r"svelte markup .*", "{old}={{{new}}}", r"\s(?:bind|class|style):", r"[\s/>]"),
        Shorthand(r"vue markup .*", '{old}="{new}"', IN_TAG + "(?:v-bind)?:", r"[\s/>]"),
    ),
)
