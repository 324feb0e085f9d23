"""Java's files."""

from graphkeep.languages.entry import Entry, Lexical, class_named
from graphkeep.languages.names import Family, LanguageName

ENTRIES = (
    Entry(
        LanguageName.JAVA,
        Family.JAVA,
        ("java",),
        highlighting="java",
        projects=((r"build\.gradle(\.kts)?", r"settings\.gradle(\.kts)?"), (r"pom\.xml", r"pom\.xml")),
        frames_name_packages=True,
        test_files=class_named(r"Tests?\.java"),
        test_places=r"(?:^|/)src/(?:\w+Test|it|testFixtures)/",
        sign_suffixes=("MF", "aidl", "aj", "clj", "jelly", "jrxml", "zul"),
        platform="jvm",
        lexical=Lexical(other_code="jsp"),
    ),
)
