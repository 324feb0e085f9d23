"""The readers of HTTP requests."""

from graphkeep.frameworks import CSHARP, GO, JVM, PHP, PYTHON, RUBY, SCRIPT, Entry
from graphkeep.frameworks.table.routes import CALLED_VERB

_VERB = "(?:get|post|put|patch|delete|head|options|request)"
_AFTER_METHOD = r"""\(\s*(?:["'][A-Z]+["'],\s*)?"""
_SCRIPT_PATH = r"""(?:["'`](?:/[a-z]|api/)|`\$\{[\w.]+\}/|\w{0,20}(?:[rR]outes|[pP]aths|[uU]rls|ndpoints)\.)"""
_ON_A_CLIENT = rf"(?:\(\w*\))?\s*\.\$?{_VERB}[(<]"
_SENDING_ENDS = ("[gG]et", "[pP]ost", "[pP]ut", "[pP]atch", "del", "elete", "equest", "[aA]pi")
_PASSES_A_PATH = r"\((?=(?:url|path|endpoint)[,)])(?:" + "|".join(rf"(?<={end}\()" for end in _SENDING_ENDS) + ")"
_SENDS_IN_SCRIPT = (
    _AFTER_METHOD + _SCRIPT_PATH,
    r"""\? ["'`]/[a-z]""",
    _PASSES_A_PATH,
    rf"ttp(?:Client)?{_ON_A_CLIENT}",
    rf"equests?{_ON_A_CLIENT}",
    r"""url: ["'`][/$]""",
    r"fetch(?<![a-np-zA-Z]fetch)\(",
    "use(?:Lazy)?Fetch",
    r"\.ajax\(",
    r"\.inject\(\s*[{)]",
    r"""from ["'](?:ky|got|ofetch|openapi-fetch)["']""",
)
_SENDS_IN_BROWSER = (r"\$\.(?:get|post|ajax)", r"jQuery\.", "XMLHttp", r"EventSource\(", "ebSocket[(<]", "sendBeacon")
_SENDS_IN_PYTHON = (
    rf"lient\w{{0,20}}(?:\(\w*\))?\.(?:{_VERB}|open|generic|stream|param_serialize|w\w+_connect)\(",
    rf"requests\.{_VERB}\(",
    r"import (?:httpx|aiohttp)",
    r"Client\((?:app|transport|\))",
    r"test_client\(",
    rf"""\._?{_VERB}{_AFTER_METHOD}f?["']/\w""",
)
_SENDS_IN_GO = (
    "NewRequest",
    r"http\.(?:Get|Post|Head)",
    "go-resty/",
    r'\((?:ctx|t), (?:[\w."]+, )?(?:fmt\.Sprintf\()?"/\w',
    r'\.(?:[gG]et|[pP]ost|[pP]ut|[pP]atch|[dD]elete)\((?:fmt\.Sprintf\()?"/',
)
_TEST_VERBS = ("get", "post", "put", "patch", "delete", "visit")

ROWS = (
    Entry("clients.fetch_and_axios", SCRIPT, (r"fetch(?<!\wfetch)[(<]", "axios", CALLED_VERB, r"HttpClient\b")),
    Entry("clients.fetch_and_axios", SCRIPT, _SENDS_IN_SCRIPT, reads_tests=True),
    Entry("clients.browser", SCRIPT, _SENDS_IN_BROWSER),
    Entry("clients.browser", SCRIPT, (r"age\.goto\(", r"cy\.visit\("), reads_tests=True),
    Entry("clients.query_hooks", SCRIPT, ("useSWR", "httpResource", r"endpoints(?::|\()")),
    Entry("clients.openapi_generator", (*SCRIPT, *GO), ("localVarPath",)),
    Entry("clients.python", PYTHON, _SENDS_IN_PYTHON, reads_tests=True),
    Entry("clients.go", GO, _SENDS_IN_GO, reads_tests=True),
    Entry(
        "clients.laravel",
        PHP,
        (
            r"this->(?:get|post|put|patch|delete|call|json)(?:Json)?\(",
            *(name + r"""\((?:route\(|url\(|["']/)""" for name in (*_TEST_VERBS, "Json")),
            r"lient->\w*[rR]equest\(",
            r"this->(?:actingAs|as[A-Z])",
        ),
        reads_tests=True,
    ),
    Entry(
        "clients.rails",
        RUBY,
        tuple(name + r"""[ (](?:["':]|\w+_(?:path|url)\b|path|url)""" for name in _TEST_VERBS),
        reads_tests=True,
    ),
    Entry(
        "clients.interfaces",
        JVM,
        ("FeignClient", r"feign\.", r"web\.service\.annotation", "RegisterRestClient", r"retrofit2\.http"),
        reads_tests=True,
    ),
    Entry("clients.interfaces", CSHARP, (r"""\[(?:Get|Post|Put|Patch|Delete)\(["$]""",), reads_tests=True),
    Entry(
        "clients.jvm",
        JVM,
        (
            "ockMvc",
            "estTemplate",
            "restassured",
            r"\.uri\b",
            r"For(?:Object|Entity)\b",
            r"io\.ktor\.(?:client|server\.testing)",
        ),
        reads_tests=True,
    ),
    Entry(
        "clients.dotnet",
        CSHARP,
        (
            "HttpClient",
            r"CreateClient\(",
            "HttpRequestMessage",
            r"JsonAsync\b",
            r"lient(?:\(\))?\.(?:Get|Post|Put|Patch|Delete)\w*Async",
        ),
        reads_tests=True,
    ),
)
