from playwright.sync_api import expect

from browser.pages import arrow, opened


def test_findings_by_rule_with_copies_side_by_side(browser, site):
    with opened(browser, f"{site.url}#tab=findings") as page:
        page.get_by_role("button", name="duplicate-code").click()
        expect(page.locator(".finding-list a")).to_have_count(1)
        sides = page.locator(".side")
        expect(sides.locator(".hljs-title").filter(has_text="tally")).to_be_visible()
        expect(sides.locator(".marked").filter(has_text="for order in orders")).to_be_visible()
        expect(sides.locator(".code-line:not(.marked)").filter(has_text="skipped = 0")).to_have_count(2)
        assert sides.first.bounding_box()["y"] == sides.last.bounding_box()["y"]
        page.get_by_role("switch", name="Added in this agent session").click()
        expect(page.get_by_text("No agent session yet")).to_be_visible()
        page.get_by_role("link", name="History").click()
        expect(page.get_by_text("No agent sessions yet")).to_be_visible()


def test_the_cypher_console_gives_a_table_a_graph_and_errors(browser, site):
    def run(query):
        page.get_by_label("Cypher query").fill(query)
        page.keyboard.press("Control+Enter")

    with opened(browser, f"{site.url}#tab=cypher", allowed="422") as page:
        run("MATCH (used:Symbol {name: 'vat_rate'})<-[link:CALLS]-(user) RETURN used, link, user")
        expect(page.get_by_role("cell")).to_have_text(["shop/tax.py::vat_rate", "CALLS", "shop/cart.py::Cart.total"])
        page.get_by_role("button", name="Graph", exact=True).click()
        expect(arrow(page, "shop/cart.py::Cart.total", "shop/tax.py::vat_rate")).to_have_count(1)
        run("MATCH (n:Nothing) RETURN n")
        expect(page.get_by_role("alert")).to_contain_text("Nothing")
