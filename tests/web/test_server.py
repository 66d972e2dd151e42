"""The command, the guard, the limits and long work."""

import json
import socket
import subprocess
from contextlib import ExitStack
from queue import Queue

import httpx
import pytest
from playwright.sync_api import expect

from fiftytwo import Progress
from fiftytwo.web import limits
from fiftytwo.web.routing import Area
from tests.support import FIFTYTWO
from tests.terminal import INTERRUPTIBLE, press_ctrl_c

RUN = """async () => {
    const { WorkStatus } = await import("/static/shared/status.js");
    const status = document.querySelector("main").appendChild(new WorkStatus());
    status.run("/trial/wait", {}, { label: "Waiting" }).then((last) => status.append(last?.said));
}"""


@pytest.fixture
def ended(server):
    """Adds work that runs until it is stopped, and then says so in this queue."""
    area, ended = Area("/trial"), Queue()

    @area.work("/wait")
    def wait(asked, work):
        work.progress(Progress(3, 10), lambda: {"so": "far"})
        ended.put(work.stop.wait(60))
        return {"said": "what there was"}

    server.app.routes.extend(area.routes)
    yield ended
    server.app.routes.remove(*area.routes)


def test_the_command_takes_another_port_and_ends_quietly():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        command = [FIFTYTWO, "web", "--no-browser", "--port", str(port)]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        with subprocess.Popen(command, text=True, **pipes, **INTERRUPTIBLE) as process:
            try:
                address = process.stdout.readline().strip()
                assert address.startswith("http://127.0.0.1:") and address[17:] != str(port)
                assert "Make boards" in httpx.get(address, trust_env=False, timeout=60).text
            finally:
                press_ctrl_c(process)
            said = process.stderr.read()
    assert process.returncode == 0
    assert f"Port {port} is not free" in said and "Traceback" not in said


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "other.example"},
        {"Host": "127.0.0.1:1"},
        {"Origin": "http://other.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "image"},
        {"Sec-Fetch-Site": "same-site", "Sec-Fetch-Dest": "iframe"},
    ],
)
def test_a_request_from_elsewhere_is_refused(client, headers):
    assert client.get("/", headers=headers).status_code == 403
    assert client.post("/stop", json={"work": "x"}, headers=headers).status_code == 403


def test_a_link_from_elsewhere_opens_a_page_but_posts_nothing(client):
    headers = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}
    assert client.get("/", headers=headers).status_code == 200
    assert client.post("/stop", headers=headers).status_code == 403


@pytest.mark.parametrize(
    ("path", "status"),
    [("/", 200), ("/static/shared/dom.js", 200), ("/nowhere", 404), ("/static/%2e%2e/app.py", 404)],
)
def test_every_answer_has_the_policy(client, path, status):
    response = client.get(path)
    policy = response.headers["content-security-policy"]
    assert response.status_code == status
    assert "default-src 'none'" in policy and "unsafe" not in policy


def test_what_is_too_large_or_malformed_is_refused_in_words(client):
    assert "at most 20 MB" in client.refusal("/stop", bytes(limits.UPLOAD_BYTES + 1))
    assert "at most 100,000 characters" in client.refusal("/stop", work="x" * 100_001)
    assert client.refusal("/stop", work=[]) == "The work must be text."
    assert "not a JSON object" in client.post("/stop", json=[1]).text


def test_work_gives_what_it_has_when_stopped_and_ends_with_its_page(page, ended):
    page.goto("/")
    page.evaluate(RUN)
    expect(page.locator(".waiting")).to_contain_text("Waiting: 3 of 10")
    page.get_by_role("button", name="Stop").click()
    expect(page.get_by_text("what there was")).to_be_visible()
    assert ended.get(timeout=30)
    for leave in (lambda: page.goto("/sets"), page.close):
        page.evaluate(RUN)
        expect(page.locator(".waiting")).to_contain_text("3 of 10")
        leave()
        assert ended.get(timeout=30)


def test_work_is_limited_in_number_and_leaves_pages_free(client, ended):
    with ExitStack() as stack:
        streams = [
            stack.enter_context(client.stream("POST", "/trial/wait")).iter_lines()
            for _ in range(limits.WORK_AT_ONCE)
        ]
        assert all("work" in json.loads(next(lines)) for lines in streams)
        assert "stop one in another tab" in client.refusal("/trial/wait")
        assert client.get("/").status_code == 200
    assert all(ended.get(timeout=30) for _ in streams)


def test_work_is_limited_in_time(client, ended, monkeypatch):
    monkeypatch.setattr(limits, "WORK_SECONDS", 0.05)
    *_, partial, last = client.lines("/trial/wait")
    assert partial == {"partial": {"so": "far"}}
    assert last["stopped"] and "stops at the limit" in last["warnings"][0]
