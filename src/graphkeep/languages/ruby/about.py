"""Ruby's files, and ERB templates."""

from graphkeep.languages.entry import Entry, Installed, Lexical
from graphkeep.languages.names import Family, LanguageName

ENTRIES = (
    Entry(
        LanguageName.RUBY,
        Family.RUBY,
        ("rb", "rake", "gemspec", "ru"),
        highlighting="ruby",
        names=tuple(
            """Rakefile Gemfile Guardfile Capfile Vagrantfile Fastfile Podfile Brewfile Berksfile Dangerfile Thorfile
            Appraisals""".split()
        ),
        projects=((r"Gemfile|.+\.gemspec", ""),),
        installed=Installed(("vendor/bundle",), in_traces=r"/gems|/[lL]ib/ruby/[\d.]+"),
        sign_suffixes=("axlsx", "cap", "csvbuilder", "eye", "god", "pill", "rjs", "ruby", "thor", "tt"),
        test_blocks="it specify example scenario test should",
        test_files=r"_spec\.rb$|(?:^|/)features/(?:step_definitions|support)/.*\.rb$",
        lexical=Lexical(
            other_code="gemfile rakefile vagrantfile fastfile podfile",
            hash_comments="rb rake gemspec ru gemfile rakefile",
            hash_holes="rb rake gemspec ru",
            settings="rb",
            interpreters=(("ruby", "rb"),),
        ),
    ),
    Entry(
        LanguageName.ERB,
        Family.RUBY,
        ("erb",),
        highlighting="xml",
        grammars="ruby",
        is_template=True,
        lexical=Lexical(pages="erb", wrappers="erb"),
    ),
)
