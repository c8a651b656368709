"""Fixtures for the tests that run `teeter lab` in Chromium."""

from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.lab.page.browser_helpers import CONFIG, TIMEOUT_MS, answered, run_lab
from tests.tools import require_tool

FLAGS = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic"]
FLAGS += ["--disable-gpu-compositing"]  # or the controls too are drawn by the slow software GPU


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        chromium = playwright.chromium.executable_path
        if not Path(chromium).exists():
            chromium = require_tool("chromium")
        expect.set_options(timeout=TIMEOUT_MS)
        browser = playwright.chromium.launch(
            executable_path=chromium, args=FLAGS, timeout=TIMEOUT_MS
        )
        yield browser
        browser.close()


@pytest.fixture
def config_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    CONFIG.write_text("# Our tunings\n")


@pytest.fixture
def address(config_file):
    with run_lab() as lab_address:
        yield lab_address


@pytest.fixture
def tab(browser):
    tab, errors = browser.new_page(viewport={"width": 1366, "height": 640}), []
    tab.set_default_timeout(TIMEOUT_MS)
    tab.on("pageerror", lambda error: errors.append(error))
    yield tab
    tab.close()
    assert not errors


@pytest.fixture
def page(address, tab):
    """The page without its 3D view, which is slow to draw in software."""
    tab.route(f"{address}/index.html", lambda route: route.fulfill(body=""))
    tab.goto(address)
    answered(tab)
    return tab
