"""A small project on a page in headless Chromium. A test fails on any error that the page logs."""

from contextlib import contextmanager

from conftest import SHOP
from debt_helpers import SUMMARISE, copy_named

TAG = "<img src=x onerror=alert(1)>.py"
MARKUP = "</script><script>alert(2)</script><!-- <b>"
PROJECT = SHOP | {
    "api/views.py": """
        from flask import Flask

        from reports import refunds, sales
        from shop.checkout import pay, preview

        app = Flask(__name__)


        @app.post("/orders")
        def order():
            return pay([], "FR"), preview, sales.summarise([], 0), refunds.TALLY
    """,
    "reports/sales.py": "from shop.tax import vat_rate\n" + SUMMARISE,
    "reports/refunds.py": copy_named("tally"),
    "shop/audit.py": "from reports.sales import summarise\n\nTOKEN = 'hunter2'\n",
    f"api/{TAG}": f'def shout(text="{MARKUP}"):\n    return text\n',
    ".graphkeep.yml": """
        layers: {front: [api], core: [shop], books: [reports]}
        forbidden: [{from: front, to: books}]
        hooks: {deadline: 20}
    """,
}


@contextmanager
def opened(browser, url, allowed=None, **options):
    """`allowed` is a part of the errors that are expected."""
    with browser.new_context(viewport={"width": 1280, "height": 800}, **options) as context:
        page, problems = context.new_page(), []
        page.set_default_timeout(60_000)
        page.on("pageerror", lambda error: problems.append(str(error)))
        page.on("console", lambda message: message.type == "error" and problems.append(message.text))
        page.on("dialog", lambda dialog: (problems.append(f"alert {dialog.message}"), dialog.dismiss()))
        home = url.partition("#")[0]
        page.on("request", lambda sent: sent.url.startswith((home, "data:")) or problems.append(sent.url))
        page.goto(url)
        yield page
    assert [problem for problem in problems if not (allowed and allowed in problem)] == []


def card(page, key):
    return page.locator(f'.card[data-id="{key}"]')


def arrow(page, source, target):
    return page.locator(f'.arrow[data-from="{source}"][data-to="{target}"]')


def section(page, title):
    return page.get_by_role("region", name=title, exact=True)


def search(page, text):
    page.get_by_role("button", name="Search").wait_for()
    page.keyboard.press("/")
    choose(page, text)


def choose(page, text):
    page.get_by_role("dialog").get_by_role("combobox").fill(text)
    page.keyboard.press("Enter")
