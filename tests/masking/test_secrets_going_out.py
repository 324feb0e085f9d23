"""No answer, export or stored file has a secret that was not asked for by name."""

import gzip
import json
import re
from base64 import b64decode

import pytest
from front_ends import tool_calls

from graphkeep.masking import MASK, MASK_NOTE

PROMPT = "why does charge time out on the default database? check CONN_MAX_AGE and the stripe key"
FILES = {
    "settings.py": 'DATABASES = {"default": {"PASSWORD": "hunter-one", "CONN_MAX_AGE": 60}}\n',
    "secrets.py": 'STRIPE = "hunter-two"\n',
    "billing.py": f'''
        from secrets import STRIPE
        from flask import Flask

        app = Flask(__name__)
        BOT_TOKEN = "hunter3bot"
        LONG = {{"a": "{"a " * 137}", "password": "hunter-cut-short"}}


        def charge(amount, api_key="hunter-four"):
            """Stripe's password: hunter5"""
            return amount


        @app.route("/hook/" + BOT_TOKEN)
        def hook():
            return charge(1, api_key="hunter-six")
    ''',
    "package.json": '{"dependencies": {"a": "git+https://me:hunter7@git.example/a"}}',
}


@pytest.fixture
def leaky(repo):
    return repo.write(FILES)


def prompt(repo, text=PROMPT):
    return repo.hook("prompt", prompt=text)


def test_a_prompt_gets_masked_code_and_is_told_so_once(leaky):
    leaky.run("build")
    context = prompt(leaky)
    assert f'"PASSWORD": "{MASK}", "CONN_MAX_AGE": 60' in context
    assert "hunter" not in context
    assert context.count(MASK_NOTE) == 1
    assert "hunter" not in leaky.run("status", "--last").stdout


def test_a_named_symbol_has_its_true_text_and_grep_finds_but_does_not_show(leaky):
    assert 'api_key="hunter-four"' in leaky.run("show", "charge").stdout
    found = leaky.run("grep", "hunter-f")
    assert f'def charge(amount, api_key="{MASK}"):' in found.stdout
    assert MASK_NOTE in found.stderr


@pytest.mark.slow
@pytest.mark.parametrize(
    ("words", "shown"),
    [
        (["ask", PROMPT], MASK),
        (["ask", "--format", "json", PROMPT], MASK),
        (["callers", "charge"], MASK),
        (["show", "billing.py"], MASK),
        (["routes"], f"/hook/{MASK}"),
        (["map", "--format", "json"], "charge"),
        (["export"], MASK),
        (["export", "--format", "graphml"], "charge"),
    ],
)
def test_no_answer_has_a_secret(leaky, words, shown):
    done = leaky.run(*words)
    assert shown in done.stdout
    assert "hunt" not in done.stdout
    assert done.stderr.count(MASK_NOTE) == (MASK in done.stdout)


@pytest.mark.slow
def test_the_page_cypher_cards_and_the_store_have_no_secret(leaky):
    page = leaky.run("export", "--format", "html", "--source").stdout
    recorded = json.loads(re.search(r'id="recorded">(.*?)</script>', page)[1])
    answers = b"".join(gzip.decompress(b64decode(packed)) for packed in recorded.values()).decode()
    signatures = leaky.run("cypher", "MATCH (s:Symbol) RETURN s.signature").stdout
    leaky.run("export", "--format", "cards")
    for text in (answers, signatures, leaky.read(".graphkeep/cards/billing.py.md")):
        assert MASK in text
        assert "hunt" not in text
    prompt(leaky)
    stored = [file for file in (leaky.root / ".graphkeep").rglob("*") if file.is_file() and "state.db" not in file.name]
    assert [file.name for file in stored if b"hunter" in file.read_bytes()] == []


@pytest.mark.slow
def test_an_edit_is_told_with_a_masked_signature_and_made_on_the_true_text(leaky):
    leaky.run("build")
    prompt(leaky, "hello")
    leaky.replace("billing.py", "def charge(amount,", "def charge(amount, currency,")
    notice = leaky.hook("post-tool", tool_name="Edit")
    assert f'currency, api_key="{MASK}")' in notice
    assert MASK_NOTE in notice
    leaky.run("rename", "charge", "bill", "--write")
    assert 'return bill(1, api_key="hunter-six")' in leaky.read("billing.py")


@pytest.mark.slow
def test_over_mcp_only_the_named_symbol_is_true(leaky):
    explored, named = tool_calls(leaky, ("explore", {"question": PROMPT}), ("symbol", {"name": "charge"}))
    assert MASK in explored
    assert "hunter" not in explored
    assert "hunter-four" in named
    assert f'charge(1, api_key="{MASK}")' in named


@pytest.mark.slow
def test_a_password_in_the_address_of_an_import_is_masked_for_cypher_and_in_the_store(repo):
    address = "https://me:hunter8@cdn.example/a.js"
    repo.write({"app.ts": f'import a from "{address}";', "index.html": f'<script>import("{address}")</script>'})
    assert repo.json("cypher", "MATCH (l:Library) RETURN l.id")["rows"] == [[f"ext:{address.replace('hunter8', MASK)}"]]
    stored = [file.name for file in (repo.root / ".graphkeep").glob("*.db*") if b"hunter" in file.read_bytes()]
    assert stored == []


@pytest.mark.slow
def test_the_note_fits_the_budget(leaky):
    body = "".join(f'    step_{n} = charge_database({n}, password="hunter{n}")\n' for n in range(40))
    leaky.write({f"job_{n}.py": f"def charge_database_{n}():\n{body}" for n in range(30)})
    leaky.write({".graphkeep.yml": "hooks: {budget: 1500}"}).run("build")
    context = prompt(leaky, "how does charge_database_0 run each step?")
    assert MASK_NOTE in context
    assert len(context) <= 1500


@pytest.mark.slow
def test_deep_masks_shell_files_and_marks_a_line_that_it_cuts(repo, model):
    script = f"login() {{\n  echo hunter | docker login --password-stdin\n  echo {'word ' * 100}\n}}\n"
    repo.write({"deploy.sh": script}).run(*model.flags())
    sent = json.dumps([request["body"] for request in model.requests], ensure_ascii=False)
    assert f"echo {MASK} | docker login" in sent
    assert re.search(r"word \w*…", sent)


@pytest.mark.slow
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_an_agent_reads_no_secret_from_the_diff_of_an_edit(repo, line_end):
    lines = ['PASSWORD = "hunter1"', 'def connect(token="hunter2go"): ...', 'connect(password="hunter3")', ""]
    (repo.root / "db.py").write_bytes(line_end.join(lines).encode())
    agent = {"CLAUDECODE": "1"}
    for form in ("text", "json"):
        done = repo.run("rename", "connect", "dial", "--format", form, env=agent)
        assert ("+dial(password=" in done.stdout, "hunter" in done.stdout, MASK_NOTE in done.stderr) == (
            True,
            False,
            True,
        )
    replaced = repo.out("replace", "connect", stdin='def connect(token="hunter4go"): ...', env=agent)
    assert re.findall(r"hunter\w+", replaced) == ["hunter2go", "hunter4go"]
    assert MASK not in repo.out("rename", "connect", "dial")
    repo.run("rename", "connect", "dial", "--write", env=agent)
    assert (repo.root / "db.py").read_bytes() == line_end.join(lines).replace("connect", "dial").encode()


def test_a_note_is_kept_and_sent_masked(leaky):
    kept = leaky.run(
        "note", "charge", "Round last. On staging the password is hunter8, at https://me:hunter9@pay.example"
    )
    assert MASK in kept.stderr
    context = prompt(leaky, "how does `charge` round the amount?")
    assert f"Round last. On staging the password is {MASK}" in context
    assert "hunter" not in context
