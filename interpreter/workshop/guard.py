"""Lets in only the user who started the workshop: by its token, at its own address, from its own page."""

from collections.abc import Callable
from secrets import compare_digest, token_urlsafe

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

HOST = "127.0.0.1"
REFUSAL = "This workshop is private. Open the address that 'rulewright workshop' printed."
BROWSER_HAS_LEFT = "No response returned."  # what Starlette raises if a page is reloaded while it loads


class Guard:
    """Every path begins with the token. A cookie would not do: browsers send one to every port of a host."""

    def __init__(self, app: ASGIApp, port: int) -> None:
        self.app = app
        self.token = token_urlsafe(24)
        self.host = f"{HOST}:{port}".removesuffix(":80")
        self.on_visit: Callable[[], object] = bool

    @property
    def address(self) -> str:
        return f"http://{self.host}/{self.token}/"

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                self.add_headers(MutableHeaders(scope=message))
            await send(message)

        if scope["type"] == "lifespan":
            await self.app(scope, receive, send)
        elif self.admits(HTTPConnection(scope)):
            on_visit, self.on_visit = self.on_visit, bool
            on_visit()
            try:
                await self.app({**scope, "root_path": f"/{self.token}"}, receive, send_with_headers)
            except RuntimeError as error:
                if str(error) != BROWSER_HAS_LEFT:
                    raise
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close"})  # before the handshake, this is a 403
        else:
            await PlainTextResponse(REFUSAL, 403)(scope, receive, send)

    def admits(self, request: HTTPConnection) -> bool:
        origins = request.headers.getlist("origin")
        if request.headers.getlist("host") != [self.host] or origins not in ([], [f"http://{self.host}"]):
            return False
        token = request.scope["path"].removeprefix("/").partition("/")[0]
        return compare_digest(token.encode(errors="replace"), self.token.encode())

    def add_headers(self, headers: MutableHeaders) -> None:
        headers["Content-Security-Policy"] = (
            f"default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob: ws://{self.host}; frame-ancestors 'none'"
        )
        headers["Referrer-Policy"] = "same-origin"
