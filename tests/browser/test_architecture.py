import re

from playwright.sync_api import expect

from browser.pages import MARKUP, TAG, arrow, card, choose, opened, search, section


def test_drilling_from_a_package_to_a_method_and_back(browser, site):
    with opened(browser, site.url) as page:
        expect(page.locator(".card-name")).to_have_count(3)
        expect(card(page, "shop/")).to_contain_text("core")
        page.get_by_role("switch", name="Tests").click()
        expect(arrow(page, "tests/", "shop/")).to_have_count(1)
        page.go_back()
        expect(card(page, "tests/")).to_have_count(0)
        for key in ("shop/", "shop/cart.py", "shop/cart.py::Cart"):
            card(page, key).dblclick()
        card(page, "shop/cart.py::Cart.total").click()
        page.reload()
        expect(page.locator(".code .hljs-keyword")).to_have_text(["def", "return"])
        expect(section(page, "Callers")).to_contain_text("payshop/checkout.py:5inferred")
        expect(section(page, "Possible callers")).to_contain_text("preview")
        expect(section(page, "Callees")).to_contain_text("vat_rateshop/tax.pyexact")
        link = page.get_by_role("link", name="Open in VS Code").get_attribute("href")
        assert re.fullmatch(r"vscode://file/\w.*/my%20%3Cb%3Eshop/shop/cart\.py:10", link)
        page.go_back()
        page.go_back()
        expect(card(page, "shop/cart.py::Cart")).to_be_visible()


def test_cycles_and_violations_are_marked(browser, site):
    with opened(browser, site.url) as page:
        expect(arrow(page, "api/", "reports/")).to_have_class("arrow violation")
        cycle = arrow(page, "shop/", "reports/").or_(arrow(page, "reports/", "shop/"))
        expect(cycle).to_have_class("arrow cycle")
        expect(arrow(page, "api/", "shop/")).to_have_class("arrow plain")


def test_searching_and_moving_with_the_keyboard_alone(browser, site):
    with opened(browser, site.url) as page:
        title = page.locator(".panel h2")
        search(page, "which share of a price goes to the state?")
        expect(title).to_have_text("vat_rate")
        search(page, "orde")
        expect(section(page, "Routes")).to_contain_text("POST/orders")
        for crumb in ("views.py", "api", "my <b>shop"):
            page.keyboard.press("Escape")
            expect(title).to_have_text(crumb)
        card(page, "api/").wait_for()
        page.keyboard.press("ArrowDown")
        expect(card(page, "api/").locator(".card-main")).to_be_focused()
        page.keyboard.press("Enter")
        expect(card(page, "api/views.py")).to_be_visible()
        search(page, "zzzz")
        expect(page.get_by_role("dialog")).to_contain_text("Nothing matches")


def test_an_impact_and_a_path_light_up(browser, site):
    with opened(browser, site.url) as page:
        search(page, "Cart.total")
        page.get_by_role("button", name="Impact").click()
        expect(card(page, "api/")).to_contain_class("reached")
        expect(card(page, "reports/")).to_contain_class("dim")
        expect(section(page, "Tests to run")).to_contain_text("test_total")
        search(page, "pay")
        page.get_by_role("button", name="Path to").click()
        choose(page, "vat_rate")
        expect(section(page, "Path").locator(".row-name")).to_have_text(["pay", "Cart.total", "vat_rate"])
        expect(arrow(page, "shop/cart.py", "shop/tax.py")).to_have_class("arrow lit")


def test_3d_is_loaded_on_demand_and_shows_the_same_parts(browser, site):
    loaded = "performance.getEntriesByType('resource').some((entry) => entry.name.endsWith('space.js'))"
    with opened(browser, site.url, color_scheme="dark") as page:
        page.locator(".arrow.violation").wait_for(state="attached")
        assert not page.evaluate(loaded)
        page.get_by_role("button", name="3D").click()
        expect(page.locator(".space .card-name")).to_have_text(["api", "reports", "shop"])
        assert page.evaluate(loaded)
        # The ball stands just above its label.
        label = card(page, "shop/").bounding_box()
        ball = {"x": label["x"] + label["width"] / 2 - 2, "y": label["y"] - 16, "width": 4, "height": 4}
        assert page.screenshot(clip=ball) != page.screenshot(clip=ball | {"x": 4})
        page.mouse.move(30, 300)
        page.mouse.down()
        page.mouse.move(200, 300)
        page.mouse.up()
        assert card(page, "shop/").bounding_box() != label
        card(page, "shop/").dblclick()
        expect(page.locator('.space .card[data-id="shop/tax.py"]')).to_be_visible()


def test_markup_in_a_name_or_in_source_stays_text(browser, site):
    with opened(browser, site.url) as page:
        expect(page).to_have_title("my <b>shop · graphkeep")
        search(page, "<img")
        expect(card(page, f"api/{TAG}").locator(".card-name")).to_have_text(TAG)
        expect(page.locator(".code")).to_contain_text(MARKUP)
        page.get_by_role("button", name="3D").click()
        expect(page.locator(".space")).to_contain_text(TAG)
        expect(page.locator("#page :is(img, script, b)")).to_have_count(0)


def test_a_view_of_what_is_gone_says_so_and_leads_on(browser, site):
    with opened(browser, f"{site.url}#in=gone/", allowed="404") as page:
        expect(page.get_by_role("alert")).to_contain_text("No folder 'gone/'")
        page.get_by_role("link", name="Go to the top").click()
        expect(card(page, "shop/")).to_be_visible()
