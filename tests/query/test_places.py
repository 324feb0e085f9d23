"""The lines that a prompt's names, keys and messages get, and the dependents of what it asks about."""

import json
import random
import re

import pytest

from graphkeep.context.leads import edit, relation_answer
from graphkeep.context.prompt import context_for
from graphkeep.index.refresh import query
from graphkeep.render.by_file import FileList, Row
from graphkeep.workspace.workspace import open_workspace

pytestmark = pytest.mark.usefixtures("in_process")

LABELS = {"cart": {"empty": "Your basket is empty", "title": "Basket"}, "page": {"title": "Shop"}}
LABELS["page"] |= {"held": "The depot holds {count} parcels for {name}", "open": "The depot holds {count} keys"}
FILLER = "".join(f"def step_{number}(order):\n    return order\n\n\n" for number in range(30))
APP = {
    "shop/__init__.py": "",
    "shop/pricing.py": "DEBUG = False\n\n\nclass Coupon: ...\n\n\ndef net_price(gross):\n    return gross / 1.2\n\n\n"
    "def pause():\n    return DEBUG\n",
    "shop/views.py": "from shop.pricing import Coupon, net_price, pause\n\n\ndef show(request):\n"
    '    if not request.META["HTTP_X_SHOP_TOKEN"]:\n        raise ValueError("The token isn\'t known here")\n'
    "    pause()\n    return net_price(2), Coupon()\n\n\ndef net_price_of(order): ...\n",
    "shop/cli.py": 'def main(parser):\n    parser.add_argument("--dry-run")\n    return parser.parse_args().dry_run\n',
    "shop/other.py": "def plan(dry_run, item):\n    return dry_run, item.active\n",
    "shop/github.py": 'class GitHub:\n    """Posts to GitHub with OAuth2, also from iOS."""\n',
    "shop/shipping.py": f"{FILLER}def parcel_weight_limit():\n    return 31\n",
    "web/cart.js": 'export const note = (t) => t("cart.empty");\nexport const head = (t) => t("cart.title");\n'
    'export const other = (t) => t("page.title");\nexport const headers = { "X-Shop-Token": 1 };\n'
    'export const held = (t) => t("page.held");\n',
    "web/page.js": "const maxRows = 9;\nexport const over = (rows) => rows-maxRows;\n",
    "web/cart.html": '<p class="cart-row active">{{ x }}</p>\n<p class="cart-row-wide">{{ active }}</p>\n',
    "web/site.css": ".cart-row {\n  margin: 0;\n}\n.cart-row-wide {\n  margin: 1px;\n}\np.active {\n  top: 0;\n}\n",
    "locales/en.json": json.dumps(LABELS, indent=1),
    "locales/de.json": json.dumps({"cart": {"empty": "Dein Korb ist leer"}}, indent=1),
    "tests/test_pricing.py": "from shop.pricing import net_price\n\n\ndef test_net():\n    assert net_price(1)\n",
    "README.md": "Run it with --dry-run. `net_price` leaves out the tax.\nStyles are in site.css.\n",
}
NET_PRICE = "shop/pricing.py:7 shop/views.py:1,8 tests/test_pricing.py:1,5 README.md:1"
WHOLE_LISTS = {
    "net_price": NET_PRICE,
    "Rename net_price() to price_before_tax": NET_PRICE,
    "net_price 이름을 바꿔줘": NET_PRICE,
    "rename Coupon to Voucher": "shop/pricing.py:4 shop/views.py:1,8",
    "rename pause to suspend": "shop/pricing.py:11 shop/views.py:1,7",
    "Where is DEBUG set?": "shop/pricing.py:1,12",
    "remove the cart-row class": "web/site.css:1 web/cart.html:1",
    "remove .active": "web/site.css:7 web/cart.html:1",
    "drop the --dry-run flag": "shop/cli.py:2,3 README.md:1",
    "where is the X-Shop-Token header read?": "shop/views.py:5 web/cart.js:4",
    "Where does “the token isn’t known here” come from?": "shop/views.py:6",
    'where is "Your basket is empty" shown?': "locales/en.json:3 web/cart.js:1",
    'where is "Dein Korb ist leer" shown?': "locales/de.json:3 web/cart.js:1",
    'rename "Basket" to "Cart"': "locales/en.json:4 web/cart.js:2",
    "We no longer need net_price, get rid of it": NET_PRICE,
    "change net_price to price_before_tax": NET_PRICE,
    "rename site.css to main.css": "README.md:2",
    "remove maxRows": "web/page.js:1,2",
    "DEBUG": "shop/pricing.py:1,12",
    'where does "The depot holds 3 parcels for Ada" come from?': "locales/en.json:8 web/cart.js:5",
    "remove DEBUG and the --dry-run flag": "shop/pricing.py:1,12 shop/cli.py:2,3 README.md:1",
}


def answers(repo, prompts, budget=7700):
    def answer(graph):
        return {prompt: context_for(graph, prompt, budget, set()).text for prompt in prompts}

    return query(open_workspace(repo.root), answer)


def places_in(text):
    """Of the lists before the first blank line."""
    found, path = set(), ""
    for row in text.partition("\n\n")[0].split("\n"):
        if folder := re.fullmatch(r"  in (\S+)  (.*)", row):
            found |= places(" ".join(folder[1] + place for place in folder[2].split()))
        elif place := re.match(r" +(\S*):([\d,]+)", row):
            path = place[1] or path
            found |= places(f"{path}:{place[2]}")
    return found


def places(text):
    files = (place.split(":") for place in text.split())
    return {(path, int(line)) for path, lines in files for line in lines.split(",")}


def test_a_prompt_gets_the_places_of_what_it_spells(repo):
    passing, message = "Fix `shop.pricing.net_price` to round down", 'Users see "Your basket is empty" after paying'
    no_names = [
        "push it to GitHub",
        "remove GitHub",
        "does OAuth2 work on iOS?",
        "remove the Coupon button",
        "pause for a bit",
        "give the shop a dry-run of the prices",
    ]
    css = "give cart-row more air"
    said = answers(repo.write(APP), [*WHOLE_LISTS, passing, message, css, *no_names])
    assert {prompt: places_in(said[prompt]) for prompt in WHOLE_LISTS} == {
        prompt: places(wanted) for prompt, wanted in WHOLE_LISTS.items()
    }
    assert said["Rename net_price() to price_before_tax"].split("\n") == [
        "`net_price`, 6 lines in 4 files:",
        "  shop/pricing.py:7  def net_price(gross):",
        "  shop/views.py:1  from shop.pricing import Coupon, net_price, pause",
        "    :8  return net_price(2), Coupon()",
        "  tests/test_pricing.py:1  from shop.pricing import net_price",
        "    :5  assert net_price(1)",
        "  README.md:1  Run it with --dry-run. `net_price` leaves out the tax.",
    ]
    assert places_in(said[passing]) == places(NET_PRICE) and "return gross / 1.2" in said[passing]
    assert places_in(said[message]) == places("locales/en.json:3 web/cart.js:1") and "(key cart.empty)" in said[message]
    assert places_in(said[css]) == places("web/site.css:1 web/cart.html:1")
    assert not [prompt for prompt in no_names if re.match(r"`.*`.*, \d+ lines? in", said[prompt])]


def test_a_prompt_that_edits_a_file_gets_its_dependents_and_the_place(repo):
    short, long = "In shop/pricing.py, use a rate of 21%", "In shop/shipping.py, raise the weight limit for parcels"
    vague, like = "tidy up shop/shipping.py", "add a discount like the net price in shop/pricing.py"
    said = answers(repo.write(APP), [short, long, vague, like])
    assert 0 < said[short].index("show calls") < said[short].index("tests/test_pricing.py")
    assert "return gross / 1.2" in said[short] and "return 31" in said[long]
    assert said[vague] == "" and "direct dependent" not in said[like]


FOLDER = "accounting/statements/quarterly"
BRANCHES = 60
HUB = {"tax.py": 'def tax_for(amount, region="eu"):\n    return amount\n\n\ndef unused_rate(): ...\n'}
for number in range(BRANCHES):
    HUB[f"{FOLDER}/branch_{number}.py"] = (
        f"from tax import tax_for\n\n\ndef statement_{number}(amount):\n    return tax_for(amount)\n\n\n"
        f"def yearly_{number}():\n    return statement_{number}(1)\n"
    )
HUB["tests/test_year.py"] = (
    "from accounting.statements.quarterly.branch_0 import yearly_0\n\n\ndef test_year():\n    yearly_0()\n"
)
FOR_DEPENDENTS = [
    "What breaks if I change the signature of tax_for to require a region?",
    "I want to add a region_code parameter to tax_for. What would break?",
    "Which callers would break if tax_for returned a Decimal?",
    "Is it safe to make tax_for async?",
    "What else do I need to update if I change the return type of `tax_for`?",
    "what breaks if I change unused_rate and tax_for?",
    "what breaks if I change tax_for, and why is the default region the EU?",
    "who calls tax_for with a negative amount?",
    "Give tax_for a currency argument and update all its callers",
    "In tax.py, round the result",
]


def test_every_direct_dependent_comes_before_anything_else(repo):
    calls = {(f"{FOLDER}/branch_{number}.py", 5) for number in range(BRANCHES)}
    look_alikes = ["something breaks when I call tax_for with None", "why does tax_for break on negative amounts?"]
    repo.write(HUB)
    for budget in (7700, 2500):
        said = answers(repo, FOR_DEPENDENTS + look_alikes, budget)
        for prompt in FOR_DEPENDENTS:
            lists = said[prompt].replace("\n\ntax.py:1-2  function tax_for\n", "\n", 1)
            assert calls <= places_in(lists) and len(said[prompt]) <= budget, prompt
        assert "tests/test_year.py" in said[FOR_DEPENDENTS[0]] and "60 at distance 2" in said[FOR_DEPENDENTS[0]]
        assert not [prompt for prompt in look_alikes if "direct dependent" in said[prompt]]
    for prompt, text in answers(repo, [FOR_DEPENDENTS[0], "who calls tax_for?"], 700).items():
        more = int(re.search(r"… and (\d+) more", text)[1])
        assert 0 < more == BRANCHES - len(places_in(text) & calls), prompt
    # A name in passing gets a short list, unless it is all over the repository.
    in_passing = "Round the amount in tax_for to cents"
    assert answers(repo, [in_passing])[in_passing].startswith("tax.py:1")
    (repo.root / FOLDER / "branch_1.py").unlink()
    [text] = answers(repo, [in_passing]).values()
    listed = text.partition("\n\n")[0]
    assert listed.startswith("`tax_for`, 119 lines in 60 files:") and len(listed) <= 900 and "return amount" in text


GUESSED = {
    "mail.py": "class Outbox:\n    def post(self): ...\n\n\nclass Blog:\n    def post(self): ...\n",
    "job.py": "from mail import Outbox\n\n\ndef flush():\n    Outbox().post()\n\n\n"
    "def retry(box):\n    box.post()\n    flush()\n",
    "tests/test_mail.py": "from mail import Outbox\n\n\ndef test_page(client):\n    client.post()\n\n\n"
    "def test_post():\n    Outbox().post()\n",
}


def test_a_guess_is_never_listed_or_counted_as_a_sure_use(repo):
    prompts = ["rename Outbox.post to send", "fix the race in Outbox.post", "what breaks if I change Outbox.post?"]
    renaming, passing, breaking = answers(repo.write(GUESSED), prompts).values()
    assert renaming.split("\n") == [
        "`Outbox.post` and its uses, 3 lines in 3 files, and 2 possible lines:",
        "  mail.py:2  def post(self): ...",
        "  job.py:5  Outbox().post()",
        "    :9  box.post() (possible)",
        "  tests/test_mail.py:5  client.post() (possible)",
        "    :9  Outbox().post()",
    ]
    assert passing.startswith(renaming.partition("\n")[0])
    repo.write({"more.py": "def call(client):\n" + "    client.post()\n" * 3})
    [passing] = answers(repo, prompts[1:2]).values()
    assert passing.startswith("`Outbox.post` and its uses, at least 3 lines in 3 files:")
    assert places_in(passing) == places("mail.py:2 job.py:5 tests/test_mail.py:9")
    # `retry` also gets there surely, through `flush`.
    assert "2 direct dependents, 1 only possible:\n  job.py:5  flush\n    :9  retry may call it\n" in breaking
    assert "at distance 2" not in breaking


ROUTED = {
    "rates.py": "def get_rate(): ...\n",
    "views.py": "from flask import Flask\n\nfrom rates import get_rate\n\napp = Flask(__name__)\n"
    + "".join(f'\n\n@app.get("/{name}")\ndef show_{name}():\n    return get_rate()\n' for name in "abc"),
    "tests/test_views.py": 'from views import app\n\n\ndef test_c():\n    app.test_client().get("/c")\n',
    **{f"{name}.py": "def get_rate(): ...\n" for name in "abcde"},
}


def test_a_search_that_was_cut_gives_least_counts_and_no_all_clear(repo, monkeypatch):
    monkeypatch.setattr(relation_answer, "MAX_SITES", 1)
    monkeypatch.setattr(edit, "SITES_FOR_TESTS", 1)
    prompts = ["what breaks if I change get_rate?", "In rates.py, round the result", "what breaks if I change tax_for?"]
    breaking, editing, untested = answers(repo.write(ROUTED | HUB), prompts).values()
    assert breaking.startswith("rates.py:1  function get_rate\n3 direct dependents:")
    for text in (breaking, editing):
        assert "At least 3 routes reached:" in text and "Tests to run, at least 1 file:\n  tests/test_views.py" in text
    assert "No test was found before the search stopped." in untested and "No test is" not in untested


def test_a_list_fits_its_room_and_counts_what_it_leaves_out():
    chance = random.Random(1)
    for _ in range(150):
        lines = {(f"d{chance.randrange(4)}/f{chance.randrange(9)}.py", chance.randrange(1, 300)) for _ in range(80)}
        chosen = chance.sample(sorted(lines), chance.randint(1, len(lines)))
        rows = [Row(path, line, "x" * 50, "x" * 9, is_minor=index > 30) for index, (path, line) in enumerate(chosen)]
        room = chance.randint(60, 3000)
        text = "\n".join(FileList(rows, "more", worded=chance.choice((0, 2))).lines(room))
        more = re.search(r"… and (\d+) more lines? in (\d+) file", text)
        rest = set(chosen) - places_in(text)
        assert len(text) <= room and places_in(text) <= set(chosen)
        assert (tuple(map(int, more.groups())) if more else (0, 0)) == (len(rest), len({path for path, _ in rest}))
