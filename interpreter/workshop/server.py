"""Starting the workshop's server, and its addresses."""

import gc
import os
import socket
import sys
import tempfile
import webbrowser
from collections.abc import Callable
from contextlib import ExitStack, suppress
from html import escape
from pathlib import Path
from threading import Thread

import uvicorn
from fastapi import FastAPI
from nicegui import core, ui

from .. import limits
from ..errors import InputError
from .guard import HOST, Guard
from .page import Page
from .shared import OpenRulesets
from .start import start_page

ICON = Path(__file__).with_name("icon.svg").read_text(encoding="utf-8")


def serve(rules: str | None, port: int, announce: Callable[[str], None], *, opens_browser: bool) -> None:
    """Until Ctrl-C."""
    open_rulesets = OpenRulesets(Path.cwd())
    first = open_rulesets.open(rules) if rules else None

    @ui.page("/")
    def home() -> None:
        if first is None:
            start_page(open_rulesets)
        else:
            Page(open_rulesets, first)

    @ui.page("/start")
    def start() -> None:
        start_page(open_rulesets)

    @ui.page("/rules/{number}")
    def opened(number: int) -> None:
        if 0 <= number < len(open_rulesets.all):
            Page(open_rulesets, number)
        else:
            start_page(open_rulesets)

    app = FastAPI(openapi_url=None)
    ui.run_with(
        app,
        title="Rulewright",
        favicon=ICON,
        dark=None,
        tailwind=False,
        show_welcome_message=False,
        reconnect_timeout=30,
    )
    ui.add_css(Path(__file__).with_name("workshop.css"), shared=True)
    ui.add_head_html(
        f"<script>{Path(__file__).with_name('blocks.js').read_text('utf-8')}</script>", shared=True
    )
    core.sio.eio.max_http_buffer_size = limits.FILE_BYTES  # a paste is one message
    sys.setswitchinterval(0.001)  # fights are played in a thread, and the page must not wait for them
    gc.freeze()  # or each search for garbage goes through all that has been imported
    with _listening(port) as listener, ExitStack() as opener:
        guard = Guard(app, listener.getsockname()[1])
        announce(guard.address)
        if opens_browser:
            _open_browser(guard.address, opener)
            guard.on_visit = opener.close
        config = uvicorn.Config(
            guard, log_level="error", ws="wsproto", proxy_headers=False, timeout_graceful_shutdown=1
        )
        try:
            uvicorn.Server(config).run([listener])
        finally:
            open_rulesets.close()


def _listening(port: int) -> socket.socket:
    try:
        return socket.create_server((HOST, port))
    except OSError as error:
        raise InputError(
            f"Port {port} can't be used ({os.strerror(error.errno or 0)}). Name another, or leave out --port."
        ) from None


def _open_browser(address: str, cleanup: ExitStack) -> None:
    """By way of a private file, since other users of this machine can see a program's arguments.

    A browser in a snap reads neither the temporary folder nor a hidden one, so it is in the home folder for a moment.
    """
    with suppress(OSError):  # the address has been printed
        folder = cleanup.enter_context(tempfile.TemporaryDirectory(prefix="rulewright-", dir=Path.home()))
        page = Path(folder, "open.html")
        page.write_text(f'<meta http-equiv="refresh" content="0; url={escape(address)}">', encoding="utf-8")
        Thread(target=webbrowser.open, args=(page.as_uri(),), daemon=True).start()
