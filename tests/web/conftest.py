"""The app on a real server: `client` talks to it plainly, and `page` is Chromium."""

from threading import Thread

import httpx
import pytest

from fiftytwo.web.server import Server
from tests.web.support import SIZES, Client


@pytest.fixture(scope="session")
def server():
    """It finds the saved sets and games by FIFTYTWO_HOME, so each test starts with none."""
    server = Server(0)
    thread = Thread(target=server.run, daemon=True)
    thread.start()
    yield server
    server.should_exit = True
    thread.join()


@pytest.fixture
def client(server):
    with Client(base_url=server.address, trust_env=False, timeout=httpx.Timeout(120)) as client:
        yield client


@pytest.fixture
def faults():
    """What has gone wrong in the browser. A test that expects something takes it out."""
    found = []
    yield found
    assert found == []


@pytest.fixture
def tabs(browser, server, faults):
    """One user's browser, where any error, dialog or request to elsewhere fails the test."""
    context = browser.new_context(
        base_url=server.address, viewport=SIZES["laptop"], reduced_motion="reduce"
    )
    ours = (server.address, f"blob:{server.address}")
    context.on("console", lambda said: said.type == "error" and faults.append(said.text))
    context.on("weberror", lambda raised: faults.append(raised.error))
    context.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.accept()))
    context.on("request", lambda sent: sent.url.startswith(ours) or faults.append(sent.url))
    yield context
    context.close()


@pytest.fixture
def page(tabs):
    return tabs.new_page()
