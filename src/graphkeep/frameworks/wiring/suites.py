"""How each language's test runners tell a test, and what they run around it. Plain data, which loads no parser."""

from typing import NamedTuple

from graphkeep.languages.names import Family

SET_UP, FIXTURE = "test set-up", "pytest fixture"  # the carriers

# Where a file's facts keep what only its syntax shows. Only the last is a group that other files find.
MARKED_TESTS, MARKED_SET_UPS = "marked tests", "marked set-ups"
FIXTURES, PLUGINS = "pytest fixtures", "pytest plugins"
CONFTEST = "pytest conftest"


class Runner(NamedTuple):
    """The first two are patterns. The others are names, with spaces between them."""

    tests: str  # of functions and methods that are tests by their name alone
    suites: str  # of a class that has such tests, or of one of its ancestors
    methods: str  # they run around each test of their class
    functions: str = ""  # of the module or package, around each of its tests
    plain_functions: str = ""  # the same, but not for the tests in a class
    test_marks: str = ""  # annotations or attributes
    set_up_marks: str = ""
    marks_replace_names: bool = False  # in a file with a marked test, a name alone means nothing
    has_nested_suites: bool = False  # a marked set-up method also runs for the classes inside its own
    outer_suffix: str = ""  # of the namespace of tests that stand outside their package, and run with those inside
    constructs: bool = False  # its constructor is a class's set-up
    has_fixtures: bool = False


_JUNIT = Runner(
    r"test\w*",
    r".*TestCase",
    "setUp tearDown",
    test_marks="Test ParameterizedTest RepeatedTest TestFactory TestTemplate",
    set_up_marks="""BeforeEach AfterEach BeforeAll AfterAll Before After BeforeClass AfterClass BeforeMethod AfterMethod
    BeforeTest AfterTest""",
    marks_replace_names=True,
    has_nested_suites=True,
)

RUNNERS = {
    Family.PYTHON: Runner(
        r"test\w*",
        r"(?!.*PassesTest).*(?:Test|Case).*",
        """setUp tearDown asyncSetUp asyncTearDown setUpClass tearDownClass setUpTestData
        setup_method teardown_method setup_class teardown_class""",
        "setUpModule tearDownModule setup_module teardown_module",
        "setup_function teardown_function",
        has_fixtures=True,
    ),
    Family.GO: Runner(
        r"(?:Test|Benchmark|Fuzz|Example)(?![a-z]|Main$)\w*",
        r".*Suite",
        "SetupSuite TearDownSuite SetupTest TearDownTest BeforeTest AfterTest",
        "TestMain",
        outer_suffix=" test",
    ),
    Family.JAVA: _JUNIT,
    Family.KOTLIN: _JUNIT,
    Family.CSHARP: Runner(
        "",
        "",
        "Dispose InitializeAsync DisposeAsync",
        test_marks="Fact Theory Test TestCase TestCaseSource TestMethod DataTestMethod",
        set_up_marks="""SetUp TearDown OneTimeSetUp OneTimeTearDown
        TestInitialize TestCleanup ClassInitialize ClassCleanup""",
        constructs=True,
    ),
    Family.PHP: Runner(
        r"test\w*",
        r".*Test(?:Case)?",
        "setUp tearDown setUpBeforeClass tearDownAfterClass assertPreConditions assertPostConditions",
        test_marks="Test test",
        set_up_marks="Before After BeforeClass AfterClass before after beforeClass afterClass",
    ),
    Family.RUBY: Runner(
        r"test_\w*[?!]?", r".*Test.*", "setup teardown before_setup after_setup before_teardown after_teardown"
    ),
}
