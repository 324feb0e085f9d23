"""Part of the table of frameworks."""

from graphkeep.frameworks import GO, PYTHON, SCRIPT, Entry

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
_BUILDS_URL_IN_SCRIPT = (
    r"\}/[\w$`]",
    r"""=> ["'`]/\w""",
    r"""return ["'`]/\w""",
    r"Url\w{0,20}(?:\(|(?:: string)? =)",
    r"URL\w{0,20}(?:\(| =)",
    r"ndpoint\w{0,20}(?:\(| =)",
    r"""esource\w{0,20}(?:: string)? = ["'`]""",
)
_SENDS_IN_PYTHON = (
    rf"lient\w{{0,20}}(?:\(\w*\))?\.(?:{_VERB}|open|generic|stream|param_serialize|w\w+_connect)\(",
    rf"requests\.{_VERB}\(",
    r"import (?:httpx|aiohttp)",
    r"Client\((?:app|transport)",
    rf"""\._?{_VERB}{_AFTER_METHOD}f?["']/\w""",
)
_BUILDS_URL_IN_PYTHON = (r"""= ["']/(?:api|v\d)\b""", r"""return f?["'](?:/\w|\{[\w.]+\}/)""")
_SENDS_IN_GO = (
    "NewRequest",
    r"http\.(?:Get|Post|Head)",
    "go-resty/",
    r'\((?:ctx|t), (?:[\w."]+, )?(?:fmt\.Sprintf\()?"/\w',
    r'\.(?:[gG]et|[pP]ost|[pP]ut|[pP]atch|[dD]elete)\((?:fmt\.Sprintf\()?"/',
)

ROWS: tuple[Entry, ...] = (
    Entry("clients.fetch_and_axios", SCRIPT, _SENDS_IN_SCRIPT, reads_tests=True),
    Entry("clients.fetch_and_axios", SCRIPT, (r"HttpClient\b",)),
    Entry("clients.browser", SCRIPT, _SENDS_IN_BROWSER),
    Entry("clients.browser", SCRIPT, (r"age\.goto\(", r"cy\.visit\("), reads_tests=True),
    Entry("clients.query_hooks", SCRIPT, ("useSWR", "httpResource", r"endpoints(?::|\()")),
    Entry("clients.openapi_generator", (*SCRIPT, *GO), ("localVarPath",)),
    Entry("clients.python", PYTHON, _SENDS_IN_PYTHON, reads_tests=True),
    Entry("clients.go", GO, _SENDS_IN_GO, reads_tests=True),
    Entry("routes.constants", SCRIPT, _BUILDS_URL_IN_SCRIPT),
    Entry("routes.constants", PYTHON, _BUILDS_URL_IN_PYTHON, reads_tests=True),
)
