"""`rename` and `replace`."""

import io
import json
import os
import re
from pathlib import Path

import pytest
from case_files import read_case
from conftest import Repo
from server_stand_in import stand_in

from graphkeep import languages
from graphkeep.cli import run
from graphkeep.edit.texts import Saved, Splice
from graphkeep.languages.spelling import spelling_of
from graphkeep.masking import MASK

slow = pytest.mark.slow
MARK = re.compile(r"«(.*?)(?:\|(.*?))?»")
MOVED = {"java/shop/Till.java": "java/shop/Register.java", "php/Mailer.php": "php/Sender.php"}


@pytest.fixture
def edit(repo, monkeypatch, capsysbinary):
    """Runs a command in this process, which saves most of its time."""
    for name in list(os.environ):
        monkeypatch.delenv(name)
    for name, value in repo.env.items():
        monkeypatch.setenv(name, value)
    monkeypatch.chdir(repo.root)

    def command(*arguments, stdin=b"", status=0):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        before, found = repo.snapshot(), run(list(arguments))
        out, err = (stream.decode(errors="surrogateescape") for stream in capsysbinary.readouterr())
        assert found == status, out + err
        if status or "--write" not in arguments:
            assert {path: content for path, content in repo.snapshot().items() if path in before} == before
        return err if status else out

    return command


def test_every_language_has_its_spelling():
    assert all(spelling_of(f"any.{entry.suffixes[0]}").reserved for entry in languages.TABLE)


def test_a_language_that_states_no_spelling_is_not_renamed(repo, edit, monkeypatch):
    repo.write({"cart.lua": "function total() end"})
    monkeypatch.setattr(languages, "optional_module", lambda family, name: None)
    assert "does not know the rules for names in Lua" in edit("rename", "total", "gross", status=2)


@slow
def test_a_rename_in_each_language_changes_the_symbol_and_none_of_its_namesakes(repo, edit):
    requests, marked = read_case(Path(__file__).with_name("renames.txt"))
    assert {languages.entry_for(path) for path in marked} >= set(languages.TABLE)
    repo.write({path: MARK.sub(r"\1", content.decode()) for path, content in marked.items()})
    new_names = {}
    diffs = []
    for symbol, new in map(str.split, requests):
        new_names[re.split("[:.]", symbol)[-1]] = new
        diffs.append(edit("rename", symbol, new))
    (repo.home / "all.diff").write_text("".join(diffs))
    repo.git("apply", str(repo.home / "all.diff"))
    expected = {path: MARK.sub(lambda m: m[2] or new_names[m[1]], text.decode()) for path, text in marked.items()}
    assert {path: repo.read(MOVED.get(path, path)) for path in marked} == expected


@slow
@pytest.mark.parametrize("case", ["field_renames.txt", "member_renames.txt"])
def test_a_member_is_renamed_in_the_keywords_keys_strings_and_templates_that_name_it(repo, edit, case):
    requests, marked = read_case(Path(__file__).with_name(case))
    repo.write({path: MARK.sub(r"\1", content.decode()) for path, content in marked.items()})
    for symbol, new in map(str.split, requests):
        edit("rename", symbol, new, "--write", *(["--leave-rest"] if symbol.endswith("murmur") else []))
    new_names = {re.split("[:.]", symbol)[-1]: new for symbol, new in map(str.split, requests)}
    expected = {path: MARK.sub(lambda m: m[2] or new_names[m[1]], text.decode()) for path, text in marked.items()}
    assert {path: repo.read(path) for path in marked} == expected


@slow
def test_a_rename_lists_all_that_it_leaves_and_takes_in_what_the_user_picks(shop, edit):
    shop.write({"README.md": "Call `total`.\n", "shop/hook.py": "getattr(x, 'total')  # the total\nx = load()\n"})
    assert edit("rename", "Cart.total", "grand_total").endswith(
        "total becomes grand_total at 3 places.\n"
        "Left alone, and may be the symbol (1):\n"
        '! shop/checkout.py:9:19  return basket.total("FR")\n'
        "In strings (1):\n"
        "! shop/hook.py:1:13  getattr(x, 'total')  # the total\n"
        "In other files (1):\n"
        "  README.md:1:7  Call `total`.\n"
        "In comments (1):\n"
        "  shop/hook.py:1:28  getattr(x, 'total')  # the total\n"
        "--write needs a decision on 2 places marked !, which may break the program:\n"
        "  --also PATH:LINE     rename that one\n"
        "  --possible           rename all the code that may be the symbol\n"
        "  --leave PATH[:LINE]  leave the old name there\n"
        "  --leave-rest         leave all that is not decided, and write the diff as it is\n"
        "Nothing is written yet: --write changes 3 files.\n"
    )
    also = ("--possible", "--also", "shop/hook.py:1:13", "--format", "json")
    answer = json.loads(edit("rename", "Cart.total", "grand_total", "--write", *also))
    assert [left["kind"] for left in answer["left"]] == ["text", "comment"]
    assert shop.read("shop/checkout.py").count(".grand_total(") == 2
    assert shop.read("shop/hook.py") == "getattr(x, 'grand_total')  # the total\nx = load()\n"


@slow
def test_a_rename_is_not_written_until_each_risky_place_is_decided(shop, edit):
    either = "from shop.cart import Cart\ndef due(x):\n    return (x or Cart([])).total('FR')\n"
    shop.write(
        {"shop/either.py": either, "page.html": b"<p>\r\n\xc3\xa9 {{ cart.total }}</p>", "README.md": "`Cart.total()`"}
    )
    write = ("rename", "Cart.total", "gross", "--write")

    def undecided(*choices):
        return re.findall(r"^! (\S+?):", edit(*write, *choices, status=2), re.MULTILINE)

    assert undecided() == ["shop/checkout.py", "shop/either.py", "page.html"]
    assert undecided("--possible") == ["page.html"]
    assert undecided("--leave", "shop", "--leave", "page.html:1") == ["shop/either.py", "page.html"]
    assert "is left at page.html:1" in edit(*write, "--also", "page.html:1", status=2)
    edit(*write, "--leave", "shop/checkout.py:9", "--also", "shop/either.py:3", "--also", "page.html:2")
    assert shop.read("page.html") == "<p>\r\né {{ cart.gross }}</p>"
    assert ("basket.total(" in shop.read("shop/checkout.py"), ".gross(" in shop.read("shop/either.py")) == (True, True)
    assert "Wrote 4 files" in edit("rename", "Cart.gross", "net", "--write", "--leave-rest")


@slow
def test_code_that_git_ignores_needs_a_decision_and_is_not_quoted(shop, edit):
    use = "from shop.tax import vat_rate  # private\n"
    shop.write({".gitignore": "local.py\nbuild/\n", "shop/local.py": use, "build/lib/old.py": use})
    refusal = edit("rename", "vat_rate", "rate", "--write", status=2)
    assert (re.findall(r"^! (\S+?):", refusal, re.MULTILINE), "private" in refusal) == (["shop/local.py"], False)
    edit("rename", "vat_rate", "rate", "--write", "--also", "shop/local.py:1")
    assert shop.read("shop/local.py") == use.replace("vat_rate", "rate")


RISKY = {
    "uses.py": [
        "lambda x: getattr(x, 'net_sum')",
        "patch('lib.net_sum')",
        "eval('net_sum(1)')",
        "name = 'net_' + kind",
        "kind = 'net_sum' if x else y",
    ],
    "examples.py": ['"""\n>>> net_sum()\n"""'],
    "out/of_scope.py": ["net_sum"],
    "run.sh": ["python -c 'from lib import net_sum'"],
    "pyproject.toml": ['tool = "lib:net_sum"'],
    "jobs.yml": ["handler: net_sum"],
    "beans.xml": ["<method>net_sum</method>", '<bean init="net_sum"/>'],
    "page.html": ["{% if net_sum %}", "<%= net_sum %>", "{{ x | net_sum }}"],
    "mail.txt": ["{{ net_sum }}"],
}
HARMLESS = {
    "words.py": ["print('the net_sum is high')", "row = {'net_sum': 1}", "# see lib.net_sum()", "_('net_sum')"],
    "own.js": ["function net_sum() {}", "net_sum()"],
    "words.rb": ["# net_sum"],
    "README.md": ["`lib.net_sum()`"],
    "notes.txt": ["lib.net_sum()"],
    "data.json": ['{"net_sum": 1}'],
    "plain.html": ['<p class="net_sum">net_sum</p> {{ a }} net_sum'],
    "env/lib/other.py": ["net_sum()"],
}


def test_only_a_place_that_may_run_holds_up_a_rename(repo, edit):
    repo.write({path: "\n".join(lines) for path, lines in (RISKY | HARMLESS).items()})
    repo.write({"lib.py": "def net_sum(): ...", ".graphkeep.yml": "exclude: [out]", "env/pyvenv.cfg": ""})
    answer = json.loads(edit("rename", "lib.py::net_sum", "gross", "--format", "json"))
    blocking = [left["path"] for left in answer["left"] if left["blocks"]]
    assert sorted(blocking) == sorted(path for path, lines in RISKY.items() for _ in lines)
    assert ({left["path"] for left in answer["left"]}, answer["undecided"]) == ({*RISKY, *HARMLESS}, len(blocking))


@slow
def test_a_rename_in_a_sparse_checkout_heeds_the_files_outside_it_and_fetches_none(repo, edit, monkeypatch):
    repo.write({"core/tax.py": "def rate(): ...\ndef spare(): ...", "app/deep/pay.py": "from core.tax import rate"})
    repo.write({"docs/a.md": "`core.tax.spare()`", "art/logo.png": b"\0"}).commit()
    repo.git("config", "uploadpack.allowFilter", "true")
    repo.git("clone", "--quiet", "--sparse", "--filter=blob:none", repo.root.as_uri(), "../partial")
    repo.git("sparse-checkout", "set", "core")
    refusal = edit("rename", "rate", "vat", "--write", status=2)
    assert "! app/deep/pay.py:1:22  from core.tax import rate" in refusal
    assert "git sparse-checkout add" in refusal
    assert "Wrote 1 file" in edit("rename", "spare", "extra", "--write")
    assert "Wrote 1 file" in edit("rename", "rate", "vat", "--write", "--leave", "app")

    monkeypatch.chdir(partial := repo.root.with_name("partial"))
    repo.root = partial
    repo.git("sparse-checkout", "set", "core")
    objects = repo.git("count-objects", "-v")
    assert re.findall(r"^! (\S+)", edit("rename", "spare", "extra", "--write", status=2), re.MULTILINE) == ["app"]
    assert repo.git("count-objects", "-v") == objects
    repo.git("sparse-checkout", "add", "app")
    assert "Wrote 2 files" in edit("rename", "rate", "vat", "--write")


@slow
def test_a_submodule_that_is_not_set_up_holds_up_a_rename_of_what_it_can_use(repo, edit):
    plugin = Repo(repo.home / "plugin", repo.home).write({"use.py": "from tax import rate"})
    plugin.git("init", "--quiet")
    plugin.commit()
    repo.write({"tax.py": "def rate():\n    def inner(): ...\n    inner()"}).git("submodule", "add", str(plugin.root))
    repo.commit()
    repo.git("submodule", "deinit", "plugin")
    assert "! plugin  (a submodule: `git submodule update" in edit("rename", "rate", "vat", "--write", status=2)
    assert "Wrote 1 file" in edit("rename", "inner", "nested", "--write")
    repo.git("submodule", "update", "--init")
    assert "Wrote 2 files" in edit("rename", "rate", "vat", "--write")


@slow
def test_a_rename_quotes_no_secret_and_replace_writes_no_mask_back(repo, edit):
    source = "def sign():\n    password = 'hunter2-one'\n"
    repo.write(
        {"a.py": source, "b.py": "password = 'hunter2-two'  # for sign\n", "secrets.yaml": "sign: hunter2-three"}
    )
    diff, _, listing = edit("rename", "sign", "seal").partition("\n\n")
    assert ("hunter2-one" in diff, "hunter2" in listing) == (True, False)
    assert f"b.py:1:33  password = '{MASK}'" in listing
    assert "  secrets.yaml:1:1\n" in listing
    written_back = source.replace("hunter2-one", MASK).encode()
    assert "`graphkeep show a.py::sign`" in edit("replace", "sign", "--write", stdin=written_back, status=2)
    repo.write({"a.py": written_back})
    assert "Wrote 1 file" in edit("replace", "sign", "--write", stdin=written_back + b"    return 1\n")


@slow
def test_what_may_stand_in_for_a_member_is_listed(repo, edit):
    source = """
        import lib
        class Job:
            def run(self): ...
        class Other:
            def run(self): ...
        class Made(make_base()):
            def run(self): ...
        Other().run()
        Made().run()
        lib.Mock().run()
        match lib.job:
            case Job(run=None): exec("pass\\nrun()")
    """
    left = json.loads(repo.write({"a.py": source}) and edit("rename", "Job.run", "go", "--format", "json"))["left"]
    assert [(row["kind"], row["line"]) for row in left] == [*(("possible", n) for n in (7, 9, 10)), ("string", 12)]


@slow
def test_what_a_language_server_has_settled_is_renamed(repo, edit):
    repo.write({"cart.py": "class Cart:\n    def total(self): ...\n", "till.py": "def pay(b):\n    b.total()\n"})
    stand_in(repo, {"total": ["cart.py|def "]})
    repo.run("build", "--lsp")
    edit("rename", "Cart.total", "gross", "--write")
    assert repo.read("till.py") == "def pay(b):\n    b.gross()\n"


def test_a_rename_keeps_every_other_byte_and_the_mode(repo, edit):
    files = {
        "bom.py": b"\xef\xbb\xbfdef old(): ...\r\nold()\nold()\r\nold()",
        "latin.py": b"# coding: latin-1\nfrom bom import old\nx = '\xe9\xe9', old()\n",
        "sjis.py": "# coding: cp932\nfrom bom import old\nx = '表ソ', old()\n".encode("cp932"),
        "unsaid.py": b"from bom import old\rx = '\xe9\xf1 \x95', old()\r",
    }
    repo.write(files)
    (repo.root / "bom.py").chmod(0o751)
    edit("rename", "old", "fresh", "--write")
    assert {path: (repo.root / path).read_bytes() for path in files} == {
        path: content.replace(b"old", b"fresh") for path, content in files.items()
    }
    assert (repo.root / "bom.py").stat().st_mode & 0o777 == 0o751


OBSTACLES = {
    "a.py": """
        import pytest
        from lib import View, taken

        def save(): ...
        def load(local): return save()
        def twin(): ...

        @pytest.fixture
        def client(): ...

        class Page(View):
            def get(self): ...

        class Table(dict):
            def keys(self): ...

        class Base:
            def go(self): ...
            def twin(self): ...
            def test_it(self): ...

        class Heir(Base):
            def __init__(self):
                self.field = 1

        class Sized:
            def copy(self): ...

        (Sized() if taken else []).copy
    """,
    "b.py": "from a import save\nprint(len([]))\n",
    "go.mod": "module app\n",
    "lib/lib.go": "package lib\nfunc Open() {}\n",
    "lib/more.go": 'package lib\nimport "os"\nfunc Shut() { os.Exit(1) }\nfunc quiet() {}\n',
    "main.go": 'package main\nimport "app/lib"\nfunc main() { lib.Open() }\n',
    "Job.java": "class Job implements Runnable { @Override public void run() {} }\n",
    "env.sh": "REGION=eu\n",
    "Task.java": "// taken\n",
}


@slow
def test_a_rename_that_would_change_the_program_is_refused(repo, edit):
    repo.write(OBSTACLES)
    for symbol, new, reason in [
        ("save", "class", "reserved word"),
        ("save", "a.b", "is no name in Python"),
        ("a.py", "c", "has no name"),
        ("twin", "one", "2 declarations fit"),
        ("save", "load", "collides with the `load` at a.py:5"),
        ("save", "taken", "collides with the `taken` at a.py:2"),
        ("save", "len", "collides with the `len` at b.py:2"),
        ("save", "local", "At a.py:5, `local` would mean something else"),
        ("Base.go", "field", "collides with the `field` at a.py:24"),
        ("Sized.copy", "clone", "At a.py:29, `copy` also names something that cannot be renamed"),
        ("Base.test_it", "check_it", "whether it runs as a test"),
        ("client", "browser", "handed to parameters of its name"),
        ("Page.get", "fetch", "add --assume-own"),
        ("Table.keys", "names", "inherits `keys` from dict"),
        ("Open", "open", "main.go:3 needs it"),
        ("Open", "Shut", "collides with the `Shut` at lib/more.go:3"),
        ("quiet", "os", "collides with the `os` at lib/more.go:2"),
        ("REGION", "AREA", "from the environment"),
        ("Job.run", "work", "overrides a member from outside"),
        ("Job", "Task", "Task.java, which exists"),
    ]:
        assert reason in edit("rename", symbol, new, "--write", status=2), (symbol, new)


CART = """class Cart:
    # Cached.
    @cache
    def total(self):
        return 1

    def size(self): ...
"""


def test_replace_moves_the_source_to_its_place_and_keeps_what_stands_above_it(repo, edit):
    repo.write({"cart.py": CART.replace("\n", "\r\n").encode()})
    source = 'def total(self):\n    """One.\n    Two."""\n    return """a\n b"""\n'
    edit("replace", "Cart.total", "--write", stdin=b"\xef\xbb\xbf" + source.encode())
    body = '"""One.\n        Two."""\n        return """a\n b"""'
    assert repo.read("cart.py") == CART.replace("return 1", body).replace("\n", "\r\n")


@slow
def test_replace_takes_a_preamble_an_overload_and_a_part_of_a_line(repo, edit):
    java = "class A { int f() { return 1; }\n  int f(int n) { return n; } }\n"
    repo.write({"cart.py": CART, "A.java": java})
    edit("replace", "Cart.total", "--write", stdin=b"@property\ndef total(self):\n    return 1\n")
    assert repo.read("cart.py") == CART.replace("@cache", "@property")
    assert "2 declarations fit" in edit("replace", "A.f", stdin=b"int f() {}", status=2)
    edit("replace", "A.java:2", "--write", stdin=b"int f(int n) { return -n; }")
    assert repo.read("A.java") == java.replace("return n", "return -n")
    for source, reason in [
        (b"def total(self):\nreturn 1", "would not parse at line"),
        (b"def sum(self): ...", "does not declare Cart.total"),
        (b"def total(self): ...\ndef size(self): ...", "declares Cart.size, which collides"),
        (b"4\tdef total(self): ...", "has line numbers"),
        (b"\xff\xfe", "not UTF-8"),
        (b" \n", "is empty"),
        (b"```python\ndef total(self): ...\n```", "Markdown fence"),
    ]:
        assert reason in edit("replace", "Cart.total", "--write", stdin=source, status=2)


OVERLOADS = "function f(a: 1): void\nfunction f(a: 2): void\n"


@slow
@pytest.mark.parametrize(
    ("path", "saved", "source"),
    [
        ("a.py", "class A:\n    # «Old|New».\n    @cache\n    def f(self): «1|2»\n", "# New.\ndef f(self): 2"),
        ("a.py", "«|def g(): 0\n\n»@cache\ndef f(): «1|2»\n", "def g(): 0\n\ndef f(): 2"),
        ("a.py", "f = «1  # one|2  # two»\n", "f = 2  # two"),
        ("a.py", "class A:\n\tdef f():\n\t\t«1|if 1:\n\t\t\t2»\n", "def f():\n  if 1:\n    2"),
        ("a.ts", "class A {\n  @Get() f() { «1|2» }\n}\n", "f() { 2 }"),
        ("a.ts", "«|/** New. */\n»" + OVERLOADS + "function f(a) { «1|2» }", "/** New. */\nfunction f(a) { 2 }"),
        ("A.java", "class A {\n  /** é */\n  «@Old|@New» int f() {}\n}", "@New int f() {}"),
        ("a.rs", "/// «Old|New».\n#[test]\npub(crate) fn f() {}\n", "/// New.\npub(crate) fn f() {}"),
    ],
)
def test_replace_keeps_each_part_that_the_source_lacks(repo, edit, path, saved, source):
    before, after = (re.sub("«(.*?)\\|(.*?)»", side, saved, flags=re.DOTALL) for side in (r"\1", r"\2"))
    repo.write({path: before.encode("latin-1")})
    edit("replace", "f", "--write", stdin=source.encode())
    assert (repo.root / path).read_bytes() == after.encode("latin-1")


def test_a_splice_keeps_all_the_bytes_that_were_read_as_one_mark():
    assert Saved("a.py", b"# \xe9\x95old").spliced([Splice(3, 6, "new")]) == b"# \xe9\x95new"


@slow
def test_a_rename_tells_of_a_key_that_stays_and_of_a_mangled_name(repo, edit):
    repo.write({"a.js": "function calc() {}\nmodule.exports = { calc }\n"})
    repo.write({"a.py": "class A:\n    def __key(self): ...\nA()._A__key()\n"})
    assert "`calc` stays as a key at a.js:2" in edit("rename", "calc", "compute")
    assert "built from the other (1):\n! a.py:3:5" in edit("rename", "A.__key", "__code")


@slow
def test_a_small_standard_base_needs_no_assurance(repo, edit):
    repo.write({"a.py": "from typing import NamedTuple\nclass P(NamedTuple):\n    def area(self): ...\n"})
    repo.write({"a.ts": "export class E extends Error { explain() {} }\n"})
    assert "+    def size(self)" in edit("rename", "area", "size")
    assert "inherits `stack` from Error" in edit("rename", "explain", "stack", status=2)


@slow
def test_an_agent_changes_no_file_that_its_settings_deny(shop, edit, monkeypatch):
    monkeypatch.setenv("CLAUDECODE", "1")
    shop.write({".claude/settings.json": json.dumps({"permissions": {"deny": ["Edit(shop/cart.py)"]}})})
    assert "edit shop/cart.py freely" in edit("rename", "vat_rate", "vat", "--write", status=2)
    shop.replace(".claude/settings.json", "Edit", "Read")
    refusal = edit("rename", "vat_rate", "vat", status=2)
    assert "settings deny" in refusal
    assert "cart" not in refusal


@slow
def test_a_flow_holds_an_agents_edit_by_symbol_until_the_plan_is_approved(team, monkeypatch):
    team.repo.write({"a.py": "def old(): ...\n", "b.py": "from a import old\n"})
    team.use("lifecycle")
    monkeypatch.setenv("CLAUDECODE", "1")
    assert "may not be edited until approve-change" in team.cli("rename", "old", "fresh", "--write")
    assert "`--write` is held" in team.bash("env -u CLAUDECODE graphkeep rename old fresh --wr").deny
    assert not team.bash("graphkeep rename; echo --write").deny
    assert team.repo.read("a.py") == "def old(): ...\n"
    team.to_implement("a.py")
    assert "Wrote 2 files" in team.cli("rename", "old", "fresh", "--write")


@slow
def test_a_rename_lists_the_spellings_that_frameworks_derive(repo, edit):
    repo.write(
        {
            "Owner.java": 'class Owner { int poolSize; String getName() { String name = ""; return name; } }\n',
            "application.yml": "name: shop\npool-size: 3\n",
            "README.md": "Set `pool-size`.\n",
            "templates/owner.html": '<p th:text="${owner.name}">\n<input name="name">\n',
        }
    )
    for symbol, place in (("poolSize", ("application.yml", 2)), ("getName", ("templates/owner.html", 1))):
        left = json.loads(edit("rename", symbol, "other", "--format", "json"))["left"]
        assert [(row["kind"], (row["path"], row["line"]), row["blocks"]) for row in left] == [("built", place, True)]
