"""Ruby's files."""

from graphkeep.languages.entry import Entry, Installed, Lexical
from graphkeep.languages.names import Family, LanguageName

ENTRIES = (
    Entry(
        LanguageName.RUBY,
        Family.RUBY,
        ("rb", "rake", "gemspec", "ru"),
        highlighting="ruby",
        projects=((r"Gemfile|.+\.gemspec", ""),),
        installed=Installed(("vendor/bundle",), in_traces=r"/gems|/[lL]ib/ruby/[\d.]+"),
        test_files=r"_spec\.rb$|(?:^|/)features/(?:step_definitions|support)/.*\.rb$",
        lexical=Lexical(
            other_code="erb gemfile rakefile vagrantfile fastfile podfile",
            hash_comments="rb rake gemspec ru gemfile rakefile",
            hash_holes="rb rake gemspec ru",
            settings="rb",
            pages="erb",
            interpreters=(("ruby", "rb"),),
        ),
    ),
)
