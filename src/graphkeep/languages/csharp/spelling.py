"""The rules for names in C#."""

from graphkeep.languages.spelling import OBJECTS, Spelling

SPELLING = Spelling(
    f"""{OBJECTS} abstract as base bool byte char checked const decimal delegate double enum event explicit extern
    fixed float foreach goto implicit in int interface internal is lock long namespace object operator out override
    params private protected public readonly ref sbyte sealed short sizeof stackalloc static string struct typeof
    uint ulong unchecked unsafe ushort using virtual void volatile""",
    fixed="Main|GetEnumerator|GetAwaiter|Deconstruct",
)
