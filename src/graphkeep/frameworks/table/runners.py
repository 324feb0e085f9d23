"""The readers of what test runners and command lines call."""

from graphkeep.frameworks import CSHARP, GO, JVM, PHP, PYTHON, Entry

_TEST_WITH_PARAMETERS = r"def test\w*\((?!(?:self)?\))"
_DECLARES_COMMANDS = (
    r"click(?:\.[cgG]| import)",
    r"Typer\(",
    r"@[\w.]{1,60}\.(?:command|group)\b",
    r"add_(?:command|typer)\(",
    r"Blueprint\(",
    r"AppGroup\(",
)
_WITH_WORDS = r"""\w{0,20}\(\s*(?:args=)?\[?f?["']"""
_RUNS_COMMANDS = (
    rf"invoke(?:[(,]|{_WITH_WORDS})",
    r"ctx\.forward\(",
    r"cli(?!ent|ck)" + _WITH_WORDS,
    r"run(?<![\w.]run)" + _WITH_WORDS,
)
_USES_ARGPARSE = (r"set_defaults\(", r"args\.(?:handler|command|cmd|callback)\(", r"\.func\((?:opt|arg|name|parsed)")

ROWS = (
    Entry("wiring.pytest", PYTHON, (_TEST_WITH_PARAMETERS, "pytest"), r"/conftest\.py$", reads_tests=True),
    Entry("wiring.suite_marks", JVM, (r"org\.(?:junit|testng)\.", r"kotlin\.test\."), reads_tests=True),
    Entry("wiring.suite_marks", CSHARP, (r"\[(?:Fact|Theory|Test|SetUp|Tear|OneTime)",), reads_tests=True),
    Entry("wiring.suite_marks", PHP, (r"@(?:test|before|after)", r"Framework\\Attributes"), reads_tests=True),
    Entry("wiring.click", PYTHON, _DECLARES_COMMANDS, reads_tests=True),
    Entry("wiring.click_runners", PYTHON, _RUNS_COMMANDS, reads_tests=True),
    Entry(
        "wiring.cobra",
        GO,
        (r"cobra\.Command\{", r"\.(?:AddCommand|SetArgs)\(", r"executeCommand\w*\("),
        reads_tests=True,
    ),
    Entry("wiring.argparse", PYTHON, _USES_ARGPARSE, reads_tests=True),
    Entry("wiring.django_commands", PYTHON, (r"call_command\(",), r"/management/commands/", reads_tests=True),
)
