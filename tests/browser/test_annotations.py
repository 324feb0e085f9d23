"""Summaries and notes in the panel."""

from conftest import SHOP
from playwright.sync_api import expect
from served import served

from browser.pages import MARKUP, opened, search, section
from browser.test_sharing import all_text_of


def test_the_panel_follows_summaries_and_notes_as_text(browser, repo, model, tmp_path):
    model.replies["shop/tax.py"] = {"summary": MARKUP, "lines": ["def vat_rate(country):"]}
    repo.write(SHOP).run(*model.flags())
    with served(repo) as site, opened(browser, site.url) as page:
        expect(section(page, "Subsystems")).to_contain_text("About subsystem:shop.")
        search(page, "tax.py")
        expect(section(page, "Summary")).to_contain_text(f"model-written{MARKUP}def vat_rate")
        repo.run("note", "vat_rate", "Ask finance first.")
        expect(section(page, "Notes")).to_contain_text("Ask finance first.")
        repo.replace("shop/tax.py", "0.19", "0.21")
        expect(section(page, "Summary")).to_have_text(f"Summary stale{MARKUP}")
    file = tmp_path / "graph.html"
    repo.run("export", "--format", "html", "--out", str(file))
    assert [text for text in ("Ask finance", "About shop") if text in all_text_of(file)] == []
    repo.run("export", "--format", "html", "--source", "--out", str(file))
    with opened(browser, file.as_uri(), offline=True) as page:
        search(page, "vat_rate")
        expect(section(page, "Notes")).to_contain_text("Ask finance first.")
