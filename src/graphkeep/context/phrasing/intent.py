"""What a prompt's wording asks for beyond a search: a relation between named symbols, or an edit of a named file."""

import re
from typing import NamedTuple

from graphkeep.context.phrasing.subject import MAX_OTHER_WORDS, PADDING
from graphkeep.context.phrasing.terms import terms_in
from graphkeep.core.words import KEYWORDS, STOP_WORDS
from graphkeep.query.search.question import ParsedQuestion
from graphkeep.query.search.terms import Form, Term
from graphkeep.query.search.vocabulary import translated

CALLERS, CALLEES, HEIRS, IMPACT, WAY = "callers", "callees", "heirs", "impact", "way"

# In a longer text, such words are incidental.
MAX_RELATION_CHARS = 400
SHORT_REQUEST_CHARS = 500
MAX_FRAMES_IN_REQUEST = 2

CHANGING = r"(?:chang|modif|edit|renam|remov|delet|touch|refactor|mov|drop|alter|updat|rewrit)\w*"
# A bare "which" starts a clause, as in "write a helper which calls X".
WHO = r"(?:(?:who|what)(?:['’]s)?|(?:what|which)(?: other)? (?:\w+s|code|class|file|function|method|module|test|type))"
USED = "(?:call|use|using|invoke|reference|import|construct|instantiate|render)"

# By kind and by signs, the forms of a question, in which {A} and {B} stand for names.
# Compiling a form is slow, so it is tried only on a text that has one of its signs.
FORMS = {
    (WAY, "reach|get to|lead to|end up|call|trigger|flow to|flow into"): (
        r"(?:^|how |[,.] )(?:does|can|would) {A} (?:ever |eventually )?"
        r"(?:reach|get to|lead to|end up (?:in|at|calling)|call|trigger|flow (?:in)?to) {B}"
    ),
    (WAY, "path from|chain from|way from|flow from|get from|call from|calls from| between "): (
        r"(?:path|chain|way|flow|get|calls?) (?:from|between) {A} (?:to|and) {B}"
    ),
    (IMPACT, "break|affect|impact|happen|safe"): (
        r"(?:(?:breaks?|affect\w*|impact\w*|happens?|safe) (?:(?:if|when) (?:i|we|you)|by(?: a)?|of|to)"
        rf"|(?:i|we) safely) {CHANGING} (?:to )?"
        rf"(?:the \w+(?: \w+)? of )?{{A}}|(?:breaks?|affected|impacted) (?:if|when) {{B}} (?:is |gets )?{CHANGING}"
    ),
    (IMPACT, "impact|radius|depend|tests "): (
        rf"(?:impact of|blast radius of|{WHO} depends? on|dependents of|{WHO} tests (?:cover|reach|exercise)) {{A}}"
    ),
    (CALLEES, "call|invoke|depend"): rf"{WHO} does {{A}} (?:call|invoke|depend on)|callees (?:of|for) {{B}}",
    (HEIRS, "implement|extend|inherit|subclass|subtype|overrid|derive"): (
        rf"(?:{WHO} (?:implements?|extends?|inherits? from|subclass(?:es)?|overrides?|derives? from)"
        r"|(?:implementations|implement[eo]rs|subclasses|subtypes|overrides) of) {A}"
    ),
    (CALLERS, "call|use|usi|usage|invoke|referenc|import|construct|instantiat|render"): (
        rf"(?:(?:{WHO}|where do we|everything that|places that|(?:does|is) any\w+)"
        rf"(?: else| still| is)? {USED}(?:s|ing)?"
        r"|(?:callers|call ?sites|usages|uses|(?:all|are|find|list|show)(?: the)? users) (?:of|for)"
        r"|(?:references?|calls|every call) to) {A}"
        r"|(?:^is|(?:every)?where(?: else)?(?: is| are| does|['’]s)?) {B} (?:is |are )?(?:gets? |being |still |ever )?"
        rf"{USED}e?d\b(?! (?:for|to|as|with|before|after|when)\b)"
    ),
    (IMPACT, "영향|깨지|깨져|影响|影響|壊れ"): (
        r"(?:修改|改动|更改|删除|改了?) ?{A}"
        r"|{B} ?[을를を]? ?(?:바꾸|변경|수정|삭제|変更|変え|修正|削除|の影響|的影响|的影響|의 영향)"
    ),
    (CALLEES, "호출|调用|呼"): (
        r"{A} ?(?:[은는이가] ?(?:(?:어떤|무슨|뭘|무엇).{0,8}호출|호출하는)"
        r"|调用了?(?:哪些|什么)|[がは](?:何を呼|呼び出す|呼んで))"
    ),
    (HEIRS, "구현|상속|实现|實作|继承|繼承|実装|継承|子类|子類"): (
        r"(?:谁|誰|哪些).{0,3}(?:实现|實作|继承|繼承)[了自]? ?{A}"
        r"|{B} ?(?:[을를] ?(?:구현|상속)[하한받][는 은]|を(?:実装|継承)し(?:てい|た)|的子类|的子類|的实现类)"
    ),
    (CALLERS, "호출|사용|부르|调用|使|呼"): (
        r"(?:谁|誰|哪些|哪里|哪裡).{0,4}(?:调用|呼叫|使用)了? ?{A}"
        r"|{B} ?(?:[을를]? ?(?:호출하|사용하|부르)는(?! ?(?:방?법|데|이유))|의? ?(?:사용|호출)처"
        r"|[은는이가을를]? ?(?:어디|누가).{0,4}(?:호출|사용)"
        r"|を(?:(?:呼んで|呼び出して|使って)いる|呼び出す)(?:のは|[箇場関所メ]|ところ)|の呼び出し元|はどこ(?:から|で)[呼使]"
        r"|(?:在哪|被谁|被誰|被哪).{0,3}(?:调用|呼叫|使用)|的调用[者方])"
    ),
}
# These need no name beside them, as in "I want to add a parameter to X. What would break?"
CLAUSE_GOES_ON = r"(?= ?[?.,!]|$| (?:if|when|by|after|once|should|in|and|elsewhere|downstream)\b)"
SOME_WORDS = r"(?: [^\s?]+){1,8}?"
LOOSE_FORMS = {
    (IMPACT, "break|affected|impacted"): (
        r"\b(?:what|which|who|anything|(?:will|[wc]ould) something)(?:['’]s)?(?: [\w'’]+){0,4}? "
        rf"(?:breaks?|affected|impacted){CLAUSE_GOES_ON}"
    ),
    (IMPACT, "break|affect|impact"): (
        rf"\b(?:will|would|could|does|can|might){SOME_WORDS} (?:break|affect|impact) (?:anything|something|any |other)"
        rf"|\b(?:what|which \w+)(?: else)? (?:[wc]ould|will|does|might){SOME_WORDS} (?:break|affect|impact) ?(?:\?|$)"
    ),
    (IMPACT, "depend|rely|relies"): (
        r"\b(?:what|which|who|anything)(?: \w+)? (?:depends?|rel(?:y|ies)) on\b|\b(?:its|their|all) dependents\b"
    ),
    (IMPACT, "what else|need to|needs to|have to|has to|needs chang|needs updat"): (
        r"\b(?:what(?: else)?|which(?: other)? \w+s)(?: (?:do|will|would) (?:i|we))?(?: will| would)? "
        r"(?:needs?|ha(?:s|ve)) (?:to (?:be )?)?(?:chang|updat|touch)\w* (?:if|when|after|once)\b"
        r"|\bwhat else(?: \w+){1,5}? (?:chang|updat|touch)\w* ?\?"
    ),
    (IMPACT, "safe to|how safe|radius|the impact|fallout|consequence|ripple|knock-on"): (
        r"\b(?:is it|how) safe (?:is it )?to\b|\bblast radius\b"
        r"|\bthe (?:impact|fallout|consequences|ripple effects?|knock-on effects?) (?:of \w+ing|if|be)\b"
    ),
    (CALLERS, "caller|call site|callsite|calls it|calls th|uses it|uses th|is it |that call|which call"): (
        r"\b(?:all|every|its|their)(?: of)?(?: the| its)? (?:callers?|call ?sites?)\b|['’]s (?:callers|call ?sites)\b"
        r"|\b(?:who|what)(?: else)? (?:calls|uses) (?:it|this|that|them)\b(?! \w)|\bwhere is it (?:called|used)\b"
        r"|\b(?:functions|methods|places|files|everything) (?:that|which) calls?\b(?= \S*[_.A-Z(`])"
    ),
}
MAX_LOOSE_CHARS = 700
MAX_LOOSE_NAMES = 4
# In a question for what breaks, these words start something else.
ASKS_FOR_MORE = r"(?i)\b(?:why|how (?!safe)|explain|show me|then|also|fix|implement|go ahead|do it|write)\b"
KINDS = "function|method|class|interface|type|struct|trait|component|file|module|constructor|constant|variable"
NAME = (
    rf"(?P<{{0}}_article>the |an? )?(?:(?P<{{0}}_before>{KINDS}) )?"
    r"[`'\"@]?(?P<{0}>(?a:[\w$][\w$./:#-]*+(?<![.:])|[\w$][\w$./:#-]*(?=[.:](?:\s|$))))(?:\(\))?[`'\"]?"
    rf"(?: (?P<{{0}}_after>{KINDS})\b)?"
)
ENDS_CLAUSE = r"\s*(?:$|[?.,;!]|(?:and|to|so|in|from|now|here|anywhere|directly)\b|[^\x00-\x7f])"
WRITTEN_AS_CODE = re.compile(r"[_./$:A-Z]")

EDIT_VERBS = (
    "add|adjust|change|clean|convert|correct|delete|drop|edit|extend|extract|fix|implement|inline|insert|modify|"
    "make(?! sure| sense)|move|patch|refactor|remove|rename|replace|rewrite|set|simplify|split|swap|tidy|"
    "tweak|update|wrap|allow|handle|improve|increase|optimi[sz]e|prevent|raise|reduce|support|switch"
)
LEAD_IN = (
    r"(?:please|now|also|then|just|ok|next|and|can you|could you|let's|i (?:want|need)(?: you)? to"
    r"|we (?:should|need to)|(?:in )?[^\s.]*\.\w\S*)[,:]?"
)
# Few prompts name a file, so these are compiled on first use.
IMPERATIVE = (
    rf"(?i)(?:{LEAD_IN}\s+){{0,4}}(?:{EDIT_VERBS})\b"
    # After the file, any word that starts no statement or question is the verb.
    r"|in [^\s.]*\.\w+[`:,]+ (?!(?:an?|i|we|it|th[eia]\w*|are|do|can|wh\w+|how|line)\b)"
    r"(?![a-z]+s\b|explain|describe|look|check|read|tell|show|find|list)[a-z]+ "
    r"|.*(?:(?:수정|추가|변경|삭제)\s?해|고쳐|바꿔|(?:修正|変更|追加|削除)して|直して)"
    r"|.{0,60}(?:修改|添加|删除|刪除|重构|修复|改成)"
)
SENTENCE_END = r"[.!?。](?:\s|$)|\n"
AS_EXAMPLE = r"(?i)\b(?:like|as|similar|same|see|based|following|using|from|pattern|example)\b"
ASKS_TO_READ = r"(?i)^(?:please )?(?:explain|describe|summari[sz]e|what|how|why|where)\b|哪|为什么|為什麼|如何|怎么"
MAX_EDITED_FILES = 3
MAX_PATHS = 20


class Relation(NamedTuple):
    kind: str
    names: list[str]
    is_sure: bool  # the names are written as code, or said to be
    is_whole: bool  # the text asks for nothing else


def relations_in(text: str) -> list[Relation]:
    """Each way to read the text as a question about named symbols. The names may turn out to be plain words."""
    text = " ".join(text.split())
    found = []
    for kind, form in _forms_for(text, FORMS, MAX_RELATION_CHARS):
        pattern = form.replace("{A}", NAME.format("a")).replace("{B}", NAME.format("b"))
        if match := re.search(rf"(?<![a-z\d_.])(?:{pattern})", text, re.IGNORECASE):
            named = [_name(match, group) for group in "ab" if match.groupdict().get(group)]
            if all(name for name, _ in named):
                more, rest = ([], text[match.end() :]) if kind == WAY else _listed_names(text[match.end() :])
                is_whole = _says_little(f"{text[: match.start()]} {rest}") or _only_tells_change(kind, text)
                names = [*(name for name, _ in named), *more]
                found.append(Relation(kind, names, all(sure for _, sure in named), is_whole))
    return found + _loose_relations(text)


def _forms_for(text: str, forms: dict[tuple[str, str], str], most_chars: int) -> list[tuple[str, str]]:
    lowered = text.lower() if len(text) <= most_chars else ""
    return [(kind, form) for (kind, signs), form in forms.items() if any(sign in lowered for sign in signs.split("|"))]


def _listed_names(text: str) -> tuple[list[str], str]:
    """Those that go on a list, as in "and `b`", and the text after them."""
    names = []
    while match := re.match(r"(?:,? (?:and|or)|,) `?([\w$.:]*\w)(?:\(\))?`?(?=$|[?.,;]| (?:and|or|to)\b)", text):
        if not WRITTEN_AS_CODE.search(match[1]):
            break
        names.append(match[1])
        text = text[match.end() :]
    return names, text


def _loose_relations(text: str) -> list[Relation]:
    """One for each name that may be meant. The name after the question goes before those of the sentences above."""
    found = []
    for kind, form in _forms_for(text, LOOSE_FORMS, MAX_LOOSE_CHARS):
        terms = [term for term in terms_in(text) if term.form is Form.NAME or _is_plain_name(term)]
        if terms and (match := re.search(form, text, re.IGNORECASE)):
            terms.sort(key=lambda term: (_is_added(text, term.typed), text.rfind(term.typed) < match.start()))
            is_whole = _only_tells_change(kind, text) or _says_little(
                f"{text[: match.start()]} {text[match.end() :]}".replace(terms[0].typed, " ")
            )
            found += [Relation(kind, [term.text], True, is_whole) for term in terms[:MAX_LOOSE_NAMES]]
    return found


def _is_plain_name(term: Term) -> bool:
    return term.form is Form.WORD and (term.is_marked or term.is_subject)


def _is_added(text: str, typed: str) -> bool:
    """As `user_id` is in "add user_id to pay" and in "make pay take a user_id"."""
    before = text.partition(typed)[0].lower().split()[-3:]
    return any(word.startswith(("add", "take", "accept", "requir", "return")) for word in before) and not (
        {"of", "to", "for", "in", "on", "from"} & set(before[-1:])
    )


def _only_tells_change(kind: str, text: str) -> bool:
    """Whether its other words say what the change is, and ask for nothing."""
    if kind != IMPACT or not text.isascii() or text.count("?") > 1 or re.search(ASKS_FOR_MORE, text):
        return False
    orders = [request for request in _requests(text) if not request.lower().startswith(("i ", "we "))]
    return not orders and not re.search(r"(?i)\band (?:what|where|which|who)\b", text)


def _says_little(text: str) -> bool:
    words = {*re.findall(r"(?a:\w+)", text), *translated(text)}
    others = [word for word in words if word.lower() not in PADDING]
    return len(others) <= MAX_OTHER_WORDS and not any(WRITTEN_AS_CODE.search(word, 1) for word in others)


def _name(match: re.Match[str], group: str) -> tuple[str, bool]:
    """No name for plain words such as "the cache", which are a topic to search for."""
    name, text, (start, end) = match[group], match.string, match.span(group)
    is_marked = text[start - 1 : start] == "`" or text.startswith("()", end)
    if is_marked or match[f"{group}_before"] or match[f"{group}_after"] or WRITTEN_AS_CODE.search(name):
        return name.replace("#", "."), True
    runs_on = end == match.end() and not re.match(ENDS_CLAUSE, text[end:])
    return "" if runs_on or match[f"{group}_article"] or name in STOP_WORDS | KEYWORDS else name, False


def files_to_edit(question: ParsedQuestion, paths: list[str]) -> list[str]:
    """Those of its paths that it asks to change, but not those that are given as an example."""
    if not paths or len(question.frames) > MAX_FRAMES_IN_REQUEST:
        return []
    clauses = _requesting_clauses(question.text)
    return [
        path
        for path in paths[:MAX_PATHS]
        if any(path in clause and not re.search(AS_EXAMPLE, clause.partition(path)[0]) for clause in clauses)
    ][:MAX_EDITED_FILES]


def says_what_to_change(question: ParsedQuestion) -> bool:
    """Beyond the file and a verb, as "tidy up cart.py" does not."""
    text = question.text
    for path in question.paths + question.other_paths:
        text = text.replace(path, " ")
    words = {*re.findall(r"[a-z]{2,}", text.lower()), *translated(text)} - PADDING
    return any(not re.fullmatch(f"{EDIT_VERBS}|cleanup|chore|feat|bit|little", word) for word in words)


def _requesting_clauses(text: str) -> list[str]:
    """In a short request, any sentence may name the file."""
    requests = _requests(text)
    naming = _sentences(text) if requests and len(text) <= SHORT_REQUEST_CHARS else requests
    return [clause for sentence in naming for clause in sentence.replace(";", ",").split(",")]


def _requests(text: str) -> list[str]:
    return [sentence for sentence in _sentences(text) if re.match(IMPERATIVE, sentence)]


def _sentences(text: str) -> list[str]:
    """Without those that ask to read."""
    sentences = [part.strip(" -*\t") for part in re.split(SENTENCE_END, text.replace("\\", "/"))]
    return [sentence for sentence in sentences if not re.search(ASKS_TO_READ, sentence)]
