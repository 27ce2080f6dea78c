import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.needs import missing

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
LOOPBACK_ONLY = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"


@pytest.fixture
def browser(monkeypatch):
    names = [os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome"]
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        missing("Chromium is not on PATH; install it or set CHROMIUM")
    # Playwright keeps an event loop in this thread, which Django takes for async code.
    monkeypatch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=[*QUIET, LOOPBACK_ONLY])
        yield browser
        browser.close()


@pytest.fixture
def page(browser):
    return browser.new_page()
