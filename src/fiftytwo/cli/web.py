"""`fiftytwo web`."""

import webbrowser
from contextlib import suppress
from threading import Thread
from typing import Annotated

import fiftytwo.web
from fiftytwo.cli.console import note
from fiftytwo.cli.options import option


def web(
    port: Annotated[
        int, option("--port N", "If it is in use, another is taken.", min=0, max=65535)
    ] = 5252,
    no_browser: Annotated[bool, option("--no-browser", "Only print the address.")] = False,
) -> None:
    """Open the app in your browser. It runs on this computer, and needs no network.

    Example: fiftytwo web
    """

    def ready(address: str) -> None:
        if port and not address.endswith(f":{port}"):
            note(f"Port {port} is not free, so another is used.")
        print(address, flush=True)
        note("fiftytwo is running at that address. Keep this window open; Ctrl-C ends it.")
        if not no_browser:  # some browsers do not return until they are closed
            Thread(target=webbrowser.open, args=[address], daemon=True).start()

    with suppress(KeyboardInterrupt):
        fiftytwo.web.serve(port, ready)
