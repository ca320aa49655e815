"""Who can reach a workshop, tried on one that the test starts."""

import socket
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

from support import spawn, write
from workshop_driver import comes_to_hold, serving

from interpreter.cli import workshop

SOCKET = "/_nicegui_ws/socket.io/?EIO=4&transport=websocket"
UPGRADE = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "cnVsZXdyaWdodCB0ZXN0cw==",
}


def ask(address, path, headers):
    connection = HTTPConnection(address.netloc, timeout=30)
    connection.request("GET", path, headers=headers)
    response = connection.getresponse()
    connection.close()
    return response


def test_only_the_token_at_its_own_address_from_its_own_page_gets_in():
    with serving("skirmish") as server:
        address = urlsplit(server.address)
        welcome = ask(address, address.path, {})
        assert (address.hostname, welcome.status, welcome.headers["Set-Cookie"]) == ("127.0.0.1", 200, None)
        token, ours = address.path.rstrip("/"), {"Origin": f"http://{address.netloc}"}
        strangers = [
            ("", ours),
            (token[:-1], ours),
            ("/%C3%A9", ours),
            (token, ours | {"Host": f"elsewhere.invalid:{address.port}"}),
            (token, {"Origin": "http://elsewhere.invalid"}),
            (token, {"Origin": "null"}),
        ]
        for path, more, status in [("/", {}, 200), ("/start", {}, 200), (SOCKET, UPGRADE, 101)]:
            assert ask(address, token + path, ours | more).status == status
            assert [ask(address, start + path, headers | more).status for start, headers in strangers] == [
                403
            ] * 6


def test_the_browser_is_opened_from_a_file_that_a_snap_can_read_and_that_then_goes(tmp_path, monkeypatch):
    (home := tmp_path / "home").mkdir()
    browser = write(
        "browser", f'#!/bin/sh\necho "$1" > {tmp_path}/opening; mv {tmp_path}/opening {tmp_path}/opened'
    )
    browser.chmod(0o755)
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.setenv("BROWSER", str(browser))
    with spawn("workshop skirmish") as server:
        try:
            address = urlsplit(server.stdout.readline().strip())
            comes_to_hold("opened", "file:")
            page = Path(urlsplit(Path("opened").read_text().strip()).path)
            assert (page.parent.parent, page.parent.name[0] == ".", page.parent.stat().st_mode & 0o077) == (
                home,
                False,
                0,
            )
            assert address.path in page.read_text()
            assert (ask(address, address.path, {}).status, list(home.glob("rulewright*"))) == (200, [])
        finally:
            server.kill()


def test_a_port_that_is_taken_is_told():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        server = spawn(f"workshop --no-browser --port {taken.getsockname()[1]}")
        assert "Name another, or leave out --port" in server.communicate(timeout=60)[1]


def test_without_the_extra_it_says_what_to_install(cli, monkeypatch):
    monkeypatch.setattr(workshop, "find_spec", lambda name: None)
    assert "pip install '.[workshop]'" in cli("workshop", status=1).err
