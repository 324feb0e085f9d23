"""PHP's files, Blade's templates, and Drupal's tables of routes."""

from graphkeep.languages.entry import Entry, Installed, Lexical
from graphkeep.languages.names import Family, LanguageName

ENTRIES = (
    Entry(
        LanguageName.PHP,
        Family.PHP,
        ("php", "phtml", "module", "routing.yml"),
        highlighting="php",
        projects=((r"composer\.json", ""),),
        installed=Installed(marks=("vendor/autoload.php",)),
        sign_suffixes=("ctp", "inc", "install", "php5", "phps", "smarty", "stub", "theme", "volt"),
        frame_named_below="#",
        test_blocks="it test",
        test_files=r"Test\.php$|(?:^|/)Tests/.*\.php$",
        holds_messages=True,
        lexical=Lexical(
            hash_comments="php",
            slash_comments_too="php",
            dollar_holes="php phtml module",
            bound_attributes="php",
            settings="php",
            interpreters=(("php", "php"),),
        ),
    ),
    Entry(
        LanguageName.BLADE,
        Family.PHP,
        ("blade.php",),
        highlighting="php",
        grammars="php",
        is_template=True,
        lexical=Lexical(pages="blade.php"),
    ),
)
