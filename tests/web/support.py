"""Checking how a page looks, and calling its routes."""

import json
import os
from pathlib import Path

import httpx
from playwright.sync_api import expect

from tests.support import ROOT, missing

DEAL = "N:AQT83.J87.53.T98 94.T543.KJT7.QJ4 K7652.Q9.Q94.653 J.AK62.A862.AK72"
NASTY = "</script><img src=x onerror=alert(1)> & co"
SIZES = {
    "laptop": {"width": 1366, "height": 800},
    "tablet": {"width": 820, "height": 1100},
    "phone": {"width": 375, "height": 740},
}
_AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
_SERIOUS = """async () =>
    (await axe.run({ iframes: false, resultTypes: ["violations"] })).violations
    .filter((each) => ["serious", "critical"].includes(each.impact))
    .flatMap((each) => each.nodes.map((node) => `${node.target}: ${node.failureSummary}`))"""

expect.set_options(timeout=30_000)


class Client(httpx.Client):
    def lines(self, path, content=None, **fields):
        """All that a call or long work answers. With `content`, that is an upload."""
        sent = {"json": fields} if content is None else {"content": content, "params": fields}
        response = self.post(path, **sent).raise_for_status()
        return [json.loads(line) for line in response.content.splitlines()]

    def result(self, path, content=None, **fields):
        last = self.lines(path, content, **fields)[-1]
        assert "error" not in last, last
        return last["result"]

    def refusal(self, path, content=None, **fields):
        return self.lines(path, content, **fields)[-1]["error"]["message"]


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def pick_card(page, card):
    """By its corner, as the next card covers its middle."""
    page.locator(f"card-table button[data-card='{card}']").click(position={"x": 8, "y": 20})


def check_looks(page, name):
    """The page fits each width, and axe-core finds nothing serious in light or in dark.

    If FIFTYTWO_SCREENSHOTS names a folder, a picture of each is left there to be looked at.
    """
    if not _AXE.exists():
        missing("axe-core is not installed: run `npm ci`")
    if not page.evaluate("'axe' in window"):
        page.evaluate(_AXE.read_text(encoding="utf-8"))
    folder = os.environ.get("FIFTYTWO_SCREENSHOTS")
    for size, viewport in SIZES.items():
        page.set_viewport_size(viewport)
        for scheme in ("light", "dark"):
            is_audited = (size, scheme) in (("laptop", "light"), ("phone", "dark"))
            if folder or is_audited:
                page.emulate_media(color_scheme=scheme)
            if folder:
                page.screenshot(path=Path(folder, f"{name}-{size}-{scheme}.png"), full_page=True)
            if is_audited:
                assert not (found := page.evaluate(_SERIOUS)), (size, scheme, found[:5])
        assert page.evaluate("document.documentElement.scrollWidth") <= viewport["width"], size
    page.set_viewport_size(SIZES["laptop"])
    page.emulate_media(color_scheme="light")
