"""Listening on this computer alone."""

import socket
import sys
from collections.abc import Callable
from contextlib import suppress

import uvicorn

from fiftytwo.errors import FiftyTwoError
from fiftytwo.web.app import create_app

_HOST = "127.0.0.1"
_PORTS_TRIED = 20
_SWITCH_SECONDS = 0.0005
_LONGEST_REQUEST_HEAD = 1 << 20  # a page's address may hold a whole board or script


class Server(uvicorn.Server):
    """The app on `port`, or the next that is free. It takes connections as soon as it is made."""

    def __init__(self, port: int) -> None:
        self._listener = _listen(port)
        self.port: int = self._listener.getsockname()[1]
        self.address = f"http://{_HOST}:{self.port}"
        self.app = create_app(self.port)
        config = uvicorn.Config(
            self.app,
            loop="asyncio",
            http="h11",
            ws="none",
            lifespan="off",
            log_config=None,
            access_log=False,
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=3,
            h11_max_incomplete_event_size=_LONGEST_REQUEST_HEAD,
        )
        super().__init__(config)

    def run(self, sockets: list[socket.socket] | None = None) -> None:
        with self._listener:
            super().run([self._listener])

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        for work in self.app.state.running.values():
            work.stop.set()
        await super().shutdown(sockets)


def serve(port: int, ready: Callable[[str], object]) -> None:
    """Tell `ready` the app's address, and serve it until a signal comes."""
    # A request waits for the GIL dozens of times, for 5 ms each if another tab's work holds it.
    sys.setswitchinterval(_SWITCH_SECONDS)
    server = Server(port)
    ready(server.address)
    server.run()


def _listen(port: int) -> socket.socket:
    # The same few ports are tried each time, so that bookmarks keep working.
    for each in [*range(port, min(port + _PORTS_TRIED, 1 << 16)), 0]:
        with suppress(OSError):
            listener = socket.create_server((_HOST, each))
            # Connections inherit this. Without it, each short answer waits 40 ms for an ACK.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return listener
    raise FiftyTwoError(f"this computer will not let fiftytwo listen on any port of {_HOST}")
