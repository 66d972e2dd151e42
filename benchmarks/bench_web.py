"""The browser app in Debian's Chromium: starting, moves, edits, a large set and busy tabs.

A time runs from the key or click to the frame after the one that draws its result, by the page's
own clock. The boards are random, and are bid and played by the library.
"""

import os
import signal
import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from random import Random

from playwright.sync_api import BrowserContext, Page, sync_playwright

from benchmarks.measure import FIFTYTWO, Figure, peer
from fiftytwo.bridge import Board, Position, bid_boards, deal_boards
from fiftytwo.bridge.sets import SetStore

_STUDIED, _CARDS, _LARGE, _EDITS = 8, 12, 1000, 15

# `act()` is timed until each of the `tests` holds, and that has been drawn.
_TIMER = """
window.$ = (selector) => document.querySelector(selector);
window.frame = () => new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)));
window.timed = async (act, ...tests) => {
  const [started, times] = [performance.now(), []];
  act();
  for (const test of tests) {
    do await frame(); while (!test());
    times.push(performance.now() - started);
  }
  return times;
};"""
_MOVE = """(card) => timed(
  () => $(`card-table button[data-card="${card}"]`).click(),
  () => !$(`card-table [data-card="${card}"]`),
  () => $(".worth"))"""
_SWAP = """() => {
  const [ours, theirs] = ["N", "W"].map((seat) => $(`[data-seat=${seat}] button`).dataset.card);
  $(`[data-card="${ours}"]`).click();
  return timed(
    () => $(`[data-card="${theirs}"]`).click(),
    () => $(`[data-seat=N] [data-card="${theirs}"]`),
    () => $("#saved").textContent.endsWith("saved"));
}"""
_CHOOSE = """(place) => {
  const row = $("#boards").children[place];
  const name = `Board ${row.firstChild.textContent}`;
  return timed(() => row.click(), () => $("#board-name").textContent === name);
}"""
_REORDER = """() => {
  const row = $("[aria-selected=true]"), next = row.nextElementSibling;
  return timed(() => $("#later").click(), () => row.previousElementSibling === next);
}"""
_SCROLL = """async () => {
  const times = [];
  for (let top = 0; top < 20000; top += 200) {
    times.push(...(await timed(() => $("#boards").scrollTo(0, top), () => true)));
  }
  return times;
}"""


def run() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as home, sync_playwright() as playwright:
        boards = list(bid_boards(deal_boards(n=_LARGE, seed=19)))
        played = [_played(board) for board in boards[: 3 * _STUDIED] if board.contract]
        store = SetStore(Path(home, "sets.sqlite"))
        for name, some in (("Played", played[: 2 * _STUDIED]), ("Large", boards), ("Busy", boards)):
            store.create(name, some)
        keys = [entry.key for entry in store.open(1).entries]
        studied = list(zip(keys, played, strict=False))
        browser = playwright.chromium.launch(
            executable_path=peer("chromium"), args=["--disable-gpu"]
        )
        tabs = browser.new_context(viewport={"width": 1366, "height": 768})
        tabs.set_default_timeout(120_000)
        tabs.add_init_script(_TIMER)
        page = tabs.new_page()
        starts = [_start(page, home) for _ in range(5)]
        yield Figure("command to first page, s", statistics.median(starts), at_most=2)
        with serving(home) as (address, server):
            yield from _study(page, address, studied[:_STUDIED], "")
            yield from _large_set(page, address)
            with _busy(tabs, address):
                yield from _study(page, address, studied[_STUDIED:], ", another tab solving")
            yield Figure("closed tab to idle server, s", _until_idle(server), at_most=1)


def _played(board: Board) -> Board:
    position, random = Position.of(board), Random(board.number)
    for _ in range(52):
        position = position.play(random.choice(position.legal_cards))
    return replace(board, play=position.played)


@contextmanager
def serving(home: str) -> Iterator[tuple[str, int]]:
    with subprocess.Popen(
        [FIFTYTWO, "web", "--no-browser", "--port", "0"],
        env={**os.environ, "FIFTYTWO_HOME": home},
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        text=True,
    ) as server:
        try:
            yield server.stdout.readline().strip(), server.pid
        finally:
            server.send_signal(signal.SIGINT)


def _start(page: Page, home: str) -> float:
    started = time.perf_counter()
    with serving(home) as (address, _):
        page.goto(address)
        page.evaluate("frame()")
        return time.perf_counter() - started


def _study(page: Page, address: str, boards: list[tuple[int, Board]], how: str) -> Iterator[Figure]:
    """The first tricks are the hardest. The table and the review are being solved meanwhile."""
    times = []
    for key, board in boards:
        page.goto(f"{address}/study?set=1&key={key}")
        page.wait_for_selector(".worth")
        times += [page.evaluate(_MOVE, str(card)) for card in board.play[:_CARDS]]
    yield time_figure(f"card played{how}", [shown for shown, _ in times], 100)
    yield time_figure(f"tricks on the cards{how}", [solved for _, solved in times], 300)


def _large_set(page: Page, address: str) -> Iterator[Figure]:
    page.goto(f"{address}/sets/2")
    opened = page.evaluate("frame().then(() => performance.now())")
    yield Figure(f"{_LARGE:,} boards: first opened, ms", opened)
    chosen, swapped, moved = [], [], []
    for place in Random(1).sample(range(1, _LARGE - 1), _EDITS):
        chosen += page.evaluate(_CHOOSE, place)
        page.wait_for_selector("#table td")
        swapped.append(page.evaluate(_SWAP))
        page.wait_for_selector("#table td")
        moved += page.evaluate(_REORDER)
    yield time_figure(f"{_LARGE:,} boards: another chosen", chosen, 100)
    yield time_figure(f"{_LARGE:,} boards: cards swapped", [shown for shown, _ in swapped], 100)
    yield time_figure(f"{_LARGE:,} boards: the swap saved", [saved for _, saved in swapped], None)
    yield time_figure(f"{_LARGE:,} boards: one moved and saved", moved, 100)
    yield time_figure(f"{_LARGE:,} boards: a frame of scrolling", page.evaluate(_SCROLL), 20)


@contextmanager
def _busy(tabs: BrowserContext, address: str) -> Iterator[None]:
    with tabs.new_page() as other:
        other.goto(f"{address}/sets/3")
        other.get_by_role("button", name="Whole set").click()
        other.get_by_role("button", name="Add the tables").click()
        other.wait_for_selector(".waiting")
        tabs.pages[0].bring_to_front()
        yield
        if not other.locator(".waiting").count():
            raise SystemExit("the other tab's work ended too soon, so it needs more boards")
        tabs.pages[0].goto("about:blank")


def _until_idle(server: int) -> float:
    """Until the process uses no processor time for a fifth of a second. Linux only."""

    def used() -> list[str]:
        return Path(f"/proc/{server}/stat").read_text().split()[13:15]

    started = changed = time.perf_counter()
    last = used()
    while time.perf_counter() - changed < 0.2:
        time.sleep(0.01)
        if (now := used()) != last:
            last, changed = now, time.perf_counter()
    return changed - started


def time_figure(name: str, times: list[float], limit: float | None) -> Figure:
    slow_end = statistics.quantiles(times, n=20, method="inclusive")[-1]
    detail = f"median of {len(times)}; 95th percentile {slow_end:.0f}"
    return Figure(f"{name}, ms", statistics.median(times), detail, at_most=limit)
