"""Starts a workshop as a user does, and works its page as a user would."""

import shutil
import time
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect
from support import spawn

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
PASTE = """text => {
    const clipboardData = new DataTransfer();
    clipboardData.setData('text/plain', text);
    document.activeElement.dispatchEvent(new ClipboardEvent('paste', {clipboardData, bubbles: true, cancelable: true}));
}"""


@contextmanager
def serving(rules=""):
    """Gives the process, with its `address`."""
    with spawn(f"workshop {rules} --no-browser") as server:
        try:
            server.address = server.stdout.readline().strip()
            assert server.address, server.stderr.read()
            yield server
        finally:
            server.kill()
        assert "Traceback" not in (said := server.stderr.read()), said


class Tab:
    def __init__(self, page):
        self.page = page
        self.odds = page.get_by_label("Odds", exact=True)
        self.fight = page.get_by_label("The fight")
        self.main = page.locator(".middle, .start")
        self.state = page.locator("header").get_by_role("status")
        self.alert = self.main.get_by_role("alert").filter(visible=True)
        self.editor = page.locator(".cm-content")

    def cell(self, text):
        return self.page.get_by_role("gridcell", name=text, exact=True).first

    def put(self, old, new):
        self.cell(old).dblclick()
        self.page.keyboard.press("Control+a")
        self.page.keyboard.insert_text(new)
        self.page.keyboard.press("Enter")

    def paste(self, at, text):
        self.cell(at).click()
        self.page.evaluate(PASTE, text)

    def click(self, name):
        self.page.get_by_role("button", name=name, exact=True).first.click()

    def go(self, tab):
        self.page.get_by_role("tab", name=tab).click()

    def open(self, name, section=None):
        listed = self.page.locator(f".contents [data-section={section}]" if section else ".contents")
        listed.get_by_text(name, exact=True).first.click()

    def cell_at(self, row, column):
        """The grid draws only the columns that are in sight."""
        cell = self.page.locator(f'.ag-row[row-index="{row}"] [col-id=c{column}]')
        self.page.locator('.ag-row[row-index="0"] [col-id=c0]').click()
        for _ in range(column):
            self.page.keyboard.press("ArrowRight")
        return cell

    def pick(self, label, option):
        self.main.get_by_label(label, exact=True).filter(visible=True).last.click(force=True)
        self.page.get_by_role("option", name=option).first.click()

    def answer(self, text):
        self.page.get_by_role("dialog").get_by_role("textbox").fill(text)
        self.page.get_by_role("dialog").get_by_role("button", name="OK").click()

    @property
    def dialog(self):
        return self.page.get_by_role("dialog").last

    @property
    def form(self):
        """The topmost dialog, or else the open pane."""
        return self.dialog if self.page.get_by_role("dialog").count() else self.main

    def menu(self, button, item):
        self.click(button)
        self.page.locator(".q-menu").get_by_text(item, exact=True).click()

    def make(self, thing):
        self.menu("New", thing)
        self.dialog.wait_for()

    def fill(self, label, text):
        field = self.form.get_by_label(label, exact=True).filter(visible=True).last
        field.fill(text)
        field.blur()

    def choose(self, label, words):
        """From a menu, after typing the words if it is a long one."""
        field = self.form.get_by_label(label, exact=True).filter(visible=True).last
        field.click(force=True)
        if field.evaluate("one => one.tagName === 'INPUT' && !one.readOnly"):
            self.page.keyboard.press("Control+a")
            self.page.keyboard.insert_text(words)
        self.page.get_by_role("option", name=words, exact=True).first.click()

    def press(self, name):
        self.form.get_by_role("button", name=name, exact=True).filter(visible=True).first.click()

    def submit(self, verb="Add it"):
        """And waits for the dialog to close."""
        dialogs = self.page.get_by_role("dialog")
        others = dialogs.count() - 1
        self.press(verb)
        expect(dialogs).to_have_count(others)

    def type_at_the_end(self, text):
        self.editor.click()
        self.page.keyboard.press("Control+End")
        self.page.keyboard.insert_text(text)

    def upload(self, button, file, item=None):
        with self.page.expect_file_chooser() as chooser:
            self.menu(button, item) if item else self.click(button)
        chooser.value.set_files(file)

    def download(self, click):
        with self.page.expect_download() as download:
            click()
        return download.value.path()


PATIENCE = 30  # seconds


def comes_to_hold(file, text):
    deadline = time.monotonic() + PATIENCE
    while not (Path(file).exists() and text.encode() in Path(file).read_bytes()):
        assert time.monotonic() < deadline, f"{file} does not have {text[:200]!r}"
        time.sleep(0.02)


def row_of(place, label):
    return place.get_by_role("row", name=label).first
