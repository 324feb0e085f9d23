from playwright.sync_api import expect
from rendered_app import RENDERED
from served import served

from browser.pages import card, opened, search, section


def test_going_from_a_field_to_the_template_and_the_key_that_use_it(browser, repo):
    with served(repo.write(RENDERED)) as site, opened(browser, site.url) as page:
        title = page.locator(".panel h2")
        search(page, "Invoice")
        section(page, "Fields").get_by_role("button", name="net_amount").click()
        expect(title).to_have_text("Invoice.net_amount")
        expect(section(page, "Writes")).to_contain_text("invoice_pageviews.py:7")
        expect(section(page, "Possible uses")).to_contain_text("rowexport.py:5")
        section(page, "Reads").get_by_role("button", name="invoice.html").click()
        expect(page.locator(".panel-head")).to_contain_text("template · templates/invoice.html")
        expect(section(page, "Rendered by")).to_contain_text("invoice_page")
        expect(card(page, "templates/invoice.html")).to_be_visible()

        search(page, "net_amount")
        expect(section(page, "Lines that spell it")).to_contain_text("sort_by: net_amount")
        section(page, "Lines that spell it").get_by_role("button", name="report.sort_by").click()
        expect(page.locator(".panel-head")).to_contain_text("key · config/report.yml:2")
        card(page, "config/report.yml::report").click()
        expect(page.locator(".code .hljs-attr")).to_have_text(["report:", "sort_by:", "api_token:"])
        expect(page.locator(".code")).to_contain_text("api_token: MASKED")
        expect(section(page, "Parts").get_by_role("button")).to_have_count(2)
