from debt_helpers import APP, Agent, append, unused
from playwright.sync_api import expect
from served import served

from browser.pages import arrow, card, opened, section

FLOW = """
    version: 1
    nodes:
      draft: {step: Draft it., next: approve}
      approve: {human: "Is it right?", next: [end, {on: rejected, to: draft}]}
"""


def test_a_saved_file_shows_without_a_reload_and_moves_nothing(browser, shop):
    def places():
        return [card(page, f"shop/{name}.py").bounding_box() for name in ("cart", "checkout", "tax")]

    with served(shop) as site, opened(browser, f"{site.url}#at=shop/tax.py", allowed="Failed to load") as page:
        expect(page.locator(".code")).to_contain_text("0.19")
        before = places()
        page.evaluate("window.isFirstLoad = true")
        shop.write({"shop/rates.py": "GERMANY = 0.21\n"})
        shop.replace("shop/tax.py", "0.19", "GERMANY\n\n\nfrom shop.rates import GERMANY")
        expect(arrow(page, "shop/tax.py", "shop/rates.py")).to_have_count(1)
        expect(page.locator(".code")).to_contain_text("else GERMANY")
        expect(page.locator(".card:has(.card-changed) .card-name")).to_have_text(["tax.py", "rates.py"])
        assert places() == before

        (shop.root / "shop/rates.py").unlink()
        expect(card(page, "shop/rates.py")).to_have_count(0)
        assert places() == before

        shop.write({".graphkeep.yml": "layrs: {}"})
        expect(page.locator(".banner")).to_contain_text("layrs")
        shop.write({".graphkeep.yml": "layers: {money: [shop/tax.py]}"})
        expect(card(page, "shop/tax.py")).to_contain_text("money")
        site.process.terminate()
        expect(page.locator(".banner")).to_contain_text("watch has stopped")
        assert page.evaluate("window.isFirstLoad") and card(page, "shop/tax.py").is_visible()


def test_what_an_agent_adds_is_told_apart_and_charted(browser, repo):
    repo.write(APP)
    append(repo, "storage/disk.py", unused("old_debt"))
    repo.commit()
    with served(repo) as site, opened(browser, site.url) as page:
        expect(section(page, "Findings")).to_contain_text("old_debt")
        agent = Agent(repo).begin()
        append(repo, "reports/refunds.py", unused("new_debt"))
        agent.wrote("reports/refunds.py")
        page.get_by_role("link", name="Findings").click()
        names = page.locator(".finding-list .row-name")
        expect(names).to_have_text(["new_debt", "old_debt"])
        page.get_by_role("switch", name="Added in this agent session").click()
        expect(names).to_have_text(["new_debt"])
        page.get_by_role("link", name="History").click()
        expect(page.get_by_role("img", name="Findings by session: +1 in all")).to_be_visible()
        expect(page.get_by_role("img", name="Dependencies by session: 0 in all")).to_be_visible()


def test_the_flow_follows_its_run(browser, shop):
    shop.commit()
    with served(shop) as site, opened(browser, f"{site.url}#tab=flow") as page:
        expect(page.get_by_text("No flow yet")).to_be_visible()
        shop.write({"graphkeep-flow.yml": FLOW})
        expect(page.locator(".card-name")).to_have_text(["draft", "approve", "end"])
        expect(page.get_by_text("No run yet")).to_be_visible()
        current = page.locator("[aria-current=step] .card-name")
        shop.run("flow", "start", "add a <b>discount")
        expect(current).to_have_text("draft")
        expect(section(page, "Task")).to_contain_text("add a <b>discount")
        shop.run("flow", "next")
        expect(current).to_have_text("approve")
        expect(page.get_by_text("Waiting for you")).to_be_visible()
        expect(arrow(page, "approve", "draft")).to_have_class("arrow setback")
