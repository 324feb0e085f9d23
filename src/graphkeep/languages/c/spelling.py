"""The rules for names in C, C++ and Objective-C."""

from graphkeep.languages.spelling import OBJECTS, Spelling

SPELLING = Spelling(
    f"""{OBJECTS} and auto bool char const constexpr delete double enum explicit extern float friend goto inline int
    long mutable namespace not nullptr operator or private protected public register restrict short signed sizeof
    static struct template typedef typename union unsigned using virtual void volatile xor""",
    fixed="main|dealloc|initialize",
    accessors=("_{name}", "set{Name}"),
)
