"""The files of C, C++ and Objective-C."""

from graphkeep.languages.entry import Entry, Lexical
from graphkeep.languages.names import Family, LanguageName

GRAMMARS = "c cpp objc"
TEST_STEM = r"(?:(?:^|/)test[-_][^/]*|[-_](?:unit)?tests?)"
# Xcode names a folder of tests after its target.
IN_XCODE_TESTS = r"(?:^|/)\w+Tests/[^.]*"

ENTRIES = (
    Entry(
        LanguageName.C,
        Family.C,
        ("c", "h"),
        highlighting="c",
        other_builds=r"CMakeLists\.txt|meson\.build",
        projects=((r"CMakeLists\.txt", r"CMakeLists\.txt"), (r"meson\.build", r"meson\.build")),
        test_files=rf"{TEST_STEM}\.c$|{IN_XCODE_TESTS}\.h$",
        platform="native",
        grammars=GRAMMARS,
        lexical=Lexical(settings="h"),
    ),
    Entry(
        LanguageName.CPP,
        Family.C,
        ("cpp", "cc", "cxx", "hpp", "hh", "hxx", "inl", "ipp", "tpp"),
        highlighting="cpp",
        test_files=rf"{TEST_STEM}\.(?:cc|cpp|cxx)$|[a-z\dI]Tests?\.(?:cc|cpp)$",
        test_places=r"(?:^|/)unittests?/",
        platform="native",
        grammars="cpp",
        lexical=Lexical(other_code="ino"),
    ),
    Entry(
        LanguageName.OBJECTIVE_C,
        Family.C,
        ("m", "mm", "pch"),
        highlighting="objectivec",
        test_files=rf"(?:{IN_XCODE_TESTS}|[a-z\dI]Tests?)\.mm?$",
        platform="native",
        grammars=GRAMMARS,
    ),
)
