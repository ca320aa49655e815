from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright
from support import copy_skirmish
from workshop_driver import CHROMIUM, PATIENCE, Tab, serving


@pytest.fixture(scope="module")
def browser():
    if not CHROMIUM:
        pytest.skip("needs Chromium on PATH")
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def workshop(browser):
    """Opens a tab, on a new server unless it is given one. No page may ask another host, run a stranger's script, or log an error."""
    trouble = []
    with ExitStack() as stack:

        def open_tab(rules="", server=None, width=1280):
            server = server or stack.enter_context(serving(rules))
            own = ("", urlsplit(server.address).netloc)
            page = stack.enter_context(browser.new_page(viewport={"width": width, "height": 760}))
            page.set_default_timeout(PATIENCE * 1000)
            page.on("request", lambda asked: urlsplit(asked.url).netloc in own or trouble.append(asked.url))
            page.on("console", lambda said: is_trouble(said) and trouble.append(said.text))
            page.on("pageerror", lambda error: trouble.append(error))
            page.on("dialog", lambda dialog: (trouble.append(dialog.message), dialog.dismiss()))
            page.goto(server.address)
            tab = Tab(page)
            tab.server = server
            return tab

        yield open_tab
    assert trouble == []


@pytest.fixture
def own(workshop):
    copy_skirmish()
    return workshop("skirmish.yaml")


def is_trouble(said):
    """A page that has lost its server, because the test stopped it, says so."""
    return said.type == "error" and not any(
        sign in said.text for sign in ("WebSocket connection", "ERR_CONNECTION")
    )
