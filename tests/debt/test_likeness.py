"""What counts as a copy. Each sample is a function, and a second that is or is not a copy of it."""

import re
from textwrap import dedent

import pytest

import graphkeep

WORDS = """
    def a(text, limit):
        kept = []
        for word in text.lower().split():
            if len(word) > limit:
                kept.append(word.strip(".,"))
        return " ".join(sorted(kept))
"""
PORT = """
    export function a(address: string) {
      const at = address.lastIndexOf(":");
      if (at === -1) { return DEFAULT_PORT; }
      const digits = address.slice(at + 1).trim();
      return Math.min(parseInt(digits, 10), 65535);
    }
"""
BANNER = """
    export function a({ order }: Props) {
      const late = order.lines.filter((line) => isLate(line.due, Date.now()));
      if (!late.length) return null;
      return <Card tone="red"><Title>{format(late.length)}</Title><List rows={late.slice(0, 3)} /></Card>;
    }
"""
LOOKUP = """
    def a(db, key):
        rows = db.cursor().execute("SELECT name FROM users WHERE team = ?", [key]).fetchall()
        if not rows:
            raise LookupError(key)
        return sorted({row[0].strip().title() for row in rows})
"""
URL = """
    static class {0} {{
        public static Page Get(string id) {{
            if (id == null) throw new ArgumentNullException(nameof(id));
            return Send($"api/{1}/{{id}}", HttpMethod.Get);
        }}
    }}
"""
SHORT = "def a(name):\n    return re.sub(GAPS, '_', name.strip().casefold())[:40]\n"


def changed(source, *pairs):
    for old, new in zip(pairs[::2], pairs[1::2], strict=True):
        assert old in source
        source = source.replace(old, new)
    return source


# By suffix: the two functions, and whether they are wholly alike, nearly alike, or no copies.
WHOLLY, NEARLY, NOT = "wholly", "nearly", "not"
SAMPLES = {
    "short_renamed.py": (SHORT, changed(SHORT, "name", "title", "'", '"'), WHOLLY),
    "comment_and_layout.ts": (PORT, changed(PORT, "digits", "rest", ";\n", " // why\n", "(at + 1)", "(at+1,)"), WHOLLY),
    "renamed_markup.tsx": (BANNER, changed(BANNER, "late", "overdue", "(line)", "(x)", "line.due", "x.due"), WHOLLY),
    "renamed_hole.py": (
        changed(WORDS, 'word.strip(".,")', 'f"{word.title()}!"'),
        changed(WORDS, 'word.strip(".,")', 'f"{word.title()}!"', "word", "part"),
        WHOLLY,
    ),
    "other_number.ts": (PORT, changed(PORT, "65535", "1023"), NEARLY),
    "other_constant.py": (WORDS, changed(WORDS, "> limit", "> LONGEST"), NEARLY),
    "swapped_locals.py": (WORDS, changed(WORDS, "a(text, limit)", "a(limit, text)"), NEARLY),
    "other_indentation.py": (WORDS, changed(WORDS, "        return", "            return"), NEARLY),
    "guard.py": (WORDS, changed(WORDS, "kept = []", "if not text:\n            return ''\n        kept = []"), NEARLY),
    "comprehension.py": (
        WORDS,
        """
        def a(line: str, least: int) -> str:
            words = line.lower().split()
            return ' '.join(sorted([w.strip('.,') for w in words if len(w) > least]))
        """,
        NEARLY,
    ),
    "arrow.ts": (
        PORT,
        """
        export const a = (host: string): number => {
          const colon = host.lastIndexOf(':')
          return colon == -1 ? DEFAULT_PORT : Math.min(parseInt(host.slice(colon + 1).trim(), 10), 65535)
        }
        """,
        NEARLY,
    ),
    "pasted_body.ts": (
        PORT,
        """
        export function a(config: Config) {
          const host = resolve(config.name).toLowerCase();
          let port;
          const colon = config.address.lastIndexOf(":");
          if (colon === -1) port = DEFAULT_PORT;
          else port = Math.min(parseInt(config.address.slice(colon + 1).trim(), 10), 65535);
          const socket = connect({ host, port, timeout: config.seconds * 1000 });
          socket.on("error", report);
          return socket;
        }
        """,
        NEARLY,
    ),
    "other_path.cs": (URL.format("a", "apps"), URL.format("b", "stores"), NOT),
    "one_line.js": (
        "function a(n) { return n; } " + " ".join(PORT.split()).replace(" a(address: string", " c(address"),
        "",
        NOT,
    ),
    "other_format.py": (
        "def a(value):\n    return abs(value) & ((1 << 64) - 1)",
        'def a(value):\n    return f"{abs(value) & ((1 << 64) - 1):016x}"',
        NOT,
    ),
    "other_callee.ts": (PORT, changed(PORT, "lastIndexOf", "search"), NOT),
    "other_operator.ts": (PORT, changed(PORT, "at + 1", "at * 1"), NOT),
    "opposite.ts": (PORT, changed(PORT, "===", "!=="), NOT),
    "swapped_results.py": (
        changed(LOOKUP, "raise LookupError(key)", "return True", "return sorted", "return False or sorted"),
        changed(LOOKUP, "raise LookupError(key)", "return False", "return sorted", "return True or sorted"),
        NOT,
    ),
    "other_element.tsx": (BANNER, changed(BANNER, "<List", "<Chart"), NOT),
    "other_table.py": (LOOKUP, changed(LOOKUP, "users", "guests"), NOT),
    "narrower_query.py": (LOOKUP, changed(LOOKUP, "= ?", "= ? AND active"), NOT),
    "short_other_value.py": (SHORT, changed(SHORT, "'_'", "'-'"), NOT),
    "delegation.py": (
        *["def a(url, body, tries):\n    return client.send('post', url, body=body, tries=tries)"] * 2,
        NOT,
    ),
    "constructor.py": (
        *["class a:\n    def __init__(self, rows):\n        self.rows = sorted(set(rows or ()))[: max(LEAST, 3)]"] * 2,
        NOT,
    ),
    "framework_method.py": (
        *["class a(View):\n    def rows(self):\n        return super().rows().visible(self.user or GUEST).order('id')"]
        * 2,
        NOT,
    ),
}


def copies(repo):
    return [finding for finding in graphkeep.open(repo.root).check().findings if finding.rule == "duplicate-code"]


@pytest.mark.usefixtures("without_workers")
def test_a_copy_does_the_same_steps_and_is_wholly_alike_only_in_the_same_words(in_process):
    files = {}
    for path, (one, other, _) in SAMPLES.items():
        # Names of their own keep the samples from being copies of each other.
        own = rf"\g<0>_{path.partition('.')[0]}"
        source = dedent(one) + "\n\n" + re.sub(r"\b(def|function|const|class) a\b", r"\1 b", dedent(other)) + "\n"
        files[f"shop/{path}"] = re.sub(r"\b(lower|sorted|strip|len|slice|min|trim|parseInt|format)(?=\()", own, source)
    in_process.write(files)
    found = dict.fromkeys(SAMPLES, NOT)
    query = "MATCH (a:Symbol)-[c:COPY_OF]->(b:Symbol) RETURN a.path AS path, b.path AS other, c.percent AS percent"
    for path, other, percent in graphkeep.open(in_process.root).cypher(query).rows:
        assert path == other
        found[path.removeprefix("shop/")] = WHOLLY if percent == 100 else NEARLY
    assert found == {path: verdict for path, (_, _, verdict) in SAMPLES.items()}


@pytest.mark.usefixtures("without_workers")
@pytest.mark.parametrize(
    ("setting", "expected"),
    [("{}", {"short.py", "port.ts"}), ("{min_tokens: 50}", {"port.ts"}), ("{similarity: 1.0}", {"short.py"})],
)
def test_the_parameters_bound_what_is_reported(in_process, setting, expected):
    in_process.write(
        {
            ".graphkeep.yml": f"rules: {{duplicate-code: {setting}}}\n",
            "short.py": SHORT + changed(SHORT, "a(name", "b(name"),
            "port.ts": PORT + changed(PORT, " a(", " b(", "65535", "1023"),
        }
    )
    assert {finding.subject.partition("::")[0] for finding in copies(in_process)} == expected


@pytest.mark.usefixtures("without_workers")
def test_the_same_words_are_no_copy_where_they_call_different_functions_of_their_own_files(in_process):
    caller = (
        "def {}(source, floor):\n    return sorted(set(load(source.open(), floor) or fallback()), key=weight)[:9]\n"
    )
    in_process.write(
        {
            "words.py": dedent(WORDS).replace("def a", "def load") + caller.format("top_words"),
            "users.py": dedent(LOOKUP).replace("def a", "def load") + caller.format("top_users"),
        }
    )
    assert copies(in_process) == []
    in_process.write({"users.py": "from words import load\n" + caller.format("top_users")})
    assert len(copies(in_process)) == 1


@pytest.mark.usefixtures("without_workers")
def test_a_short_body_of_calls_that_is_pasted_into_another_file_is_a_warning(in_process):
    body = """
    day = calendar.parse(text, zone)
    start = day.midnight()
    end = start.plus(span)
    label = describe(start, end).lower() + suffix
"""
    helper = "def period(text, zone, span, suffix):" + body + "    return label\n"
    host = "def mail(text, zone, span, suffix, user):" + body + "    send(render(user.page, label), user.mail).wait()\n"
    in_process.write({"dates.py": helper, "mails.py": host})
    assert [(finding.subject, finding.severity) for finding in copies(in_process)] == [("mails.py::mail", "warn")]


@pytest.mark.usefixtures("without_workers")
@pytest.mark.parametrize(("more", "severity"), [("", "warn"), (", kind=kind.name", "info")], ids=["same", "narrower"])
def test_a_neighbour_that_asks_for_more_in_the_same_lines_is_no_paste(in_process, more, severity):
    body = """
        rows = store.open(user.team).find(owner=user.key{})
        if not rows:
            raise LookupError(user.key)
        names = sorted(row.title.strip() for row in rows)
    """
    helper = "def titles(store, user):" + body.format("") + "    return names\n"
    host = (
        "def listing(store, user, kind):" + body.format(more) + "    send(render(kind.page, names), user.mail).wait()\n"
    )
    in_process.write({"shelf.py": helper + host})
    assert [finding.severity for finding in copies(in_process)] == [severity]


READER = """
def {}(path):
    with open(path, encoding="utf-8") as file:
        return [parse(line.strip()) for line in file if line.strip()]
"""
WRITER = """
def {}(db, key):
    cursor = db.cursor()
    cursor.execute(STATEMENT, (key,))
    db.commit()
    return cursor.rowcount > 0
"""
PARSE = "def parse(line):\n    return float(line)\n"
INSERT = 'STATEMENT = "INSERT INTO users (name) VALUES (?)"\n'


@pytest.mark.usefixtures("without_workers")
@pytest.mark.parametrize(
    ("function", "one", "other"),
    [
        (READER, PARSE, changed(PARSE, "float", "int")),
        (READER, "from ast import parse\n", "from dateutil.parser import parse\n"),
        (READER, "from floats import parse\n", "from integers import parse\n"),
        (WRITER, INSERT, 'STATEMENT = "DELETE FROM orders WHERE id = ?"\n'),
    ],
    ids=["own", "library", "module", "query"],
)
def test_the_same_words_are_a_copy_only_where_their_names_mean_the_same(in_process, function, one, other):
    in_process.write({"floats.py": PARSE, "integers.py": changed(PARSE, "float", "int")})
    in_process.write({"one.py": one + function.format("a"), "other.py": other + function.format("b")})
    assert copies(in_process) == []
    in_process.write({"other.py": one + function.format("b")})
    assert ["100% alike" in finding.message for finding in copies(in_process)] == [True]


RESTYLED = {
    "py": (
        WORDS,
        "def a(line, least):\n"
        "    return ' '.join(sorted(w.strip('.,') for w in line.lower().split() if len(w) > least))",
        99,
    ),
    "kt": (
        'fun a(name: String) = name.trim().split(" ").filter { it.isNotEmpty() }.take(2).map { it.first() }',
        'fun a(all: String) {\n  return all.trim().split(" ").filter { w -> w.isNotEmpty() }.take(2)\n'
        "    .map { w -> w.first() }\n}",
        99,
    ),
    "php": (
        "<?php\nclass One {\n  public static function a($text) {\n"
        "    return trim(preg_replace('/[^a-z]+/', '-', strtolower($text)), '-');\n  }\n}",
        "<?php\nclass Other {\n  public function key($id) {\n    return $this->a($id);\n  }\n"
        "  private function a($name) {\n"
        "    return trim(preg_replace('/[^a-z]+/', '-', strtolower($name)), '-');\n  }\n}",
        100,
    ),
}


@pytest.mark.usefixtures("without_workers")
@pytest.mark.parametrize("suffix", RESTYLED)
def test_a_helper_in_another_style_is_to_be_replaced_by_a_call(in_process, suffix):
    one, other, percent = RESTYLED[suffix]
    in_process.write({f"one.{suffix}": dedent(one)}).commit()
    in_process.write({f"other.{suffix}": re.sub(r"\ba\(", "b(", dedent(other))})
    [new] = [f for f in graphkeep.open(in_process.root).check(since="HEAD").findings if f.rule == "duplicate-code"]
    assert (new.severity, new.advice.split()[0]) == ("warn", "Call")
    assert f"({percent}% alike)" in new.message
