"""The methods that the standard library's classes, and a few common libraries', run on their heirs."""

from graphkeep.frameworks.wiring.rules import Hooks

RULES = (
    Hooks("thread", r"threading\.Thread|multiprocessing\.Process", "run", when="start"),
    Hooks("json", r"(json|encoder)\.\w*JSONEncoder", "default|encode"),
    Hooks("HTMLParser", r"parser\.HTMLParser", r"handle_\w+|unknown_decl", when="feed close"),
    Hooks("ast", r"ast\.Node(Visitor|Transformer)", r"visit_\w+", when="visit"),
    Hooks("logging", r"(logging|handlers)\.\w*(Handler|Formatter|Filter|Adapter)", r"emit|format\w*|filter|process"),
    Hooks("cmd", r"cmd\.Cmd", r"(do|help|complete)_\w+|default|emptyline|(pre|post)(cmd|loop)", when="cmdloop onecmd"),
    Hooks("socketserver", r"(server|socketserver)\.\w*RequestHandler", r"do_[A-Z]+|handle|setup|finish|log_message"),
    Hooks("asyncio", r"asyncio\.\w*Protocol", "connection_(made|lost)|(data|datagram|eof|error)_received"),
    Hooks("argparse", r"argparse\.Action", "__call__"),
    Hooks("WTForms", r"(flask_wtf|wtforms|form)\.(Flask)?Form", r"validate", when="validate_on_submit"),
    Hooks("WTForms", r"(flask_wtf|wtforms|form)\.(Flask)?Form", r"validate_(?!on_submit)\w+", when="validate"),
    Hooks("Flask view", r"views\.(Method)?View|flask_rest\w+\.Resource", "dispatch_request"),
    Hooks("Starlette middleware", r"\w+\.BaseHTTPMiddleware", "dispatch"),
    Hooks("Pydantic", r"\w+\.Base(Model|Settings)|SQLModel", "model_post_init"),
    Hooks("marshmallow", r"fields\.[A-Z]\w+", "_serialize|_deserialize"),
)
