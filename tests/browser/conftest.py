import shutil

import pytest
from conftest import Repo
from playwright.sync_api import expect, sync_playwright
from served import served

from browser.pages import PROJECT

expect.set_options(timeout=60_000)


@pytest.fixture(scope="session")
def browser():
    program = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    assert program, "These tests need Chromium on PATH."
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=["--enable-unsafe-swiftshader"])


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    base = tmp_path_factory.mktemp("page").resolve()
    repo = Repo(base / "my <b>shop", base / "home").write(PROJECT)
    repo.git("init", "--quiet")
    repo.commit()
    with served(repo) as running:
        yield running
