"""The browser app in Debian's Chromium: starting, moves, edits, a large set and busy tabs.

A time runs from the key or click to the frame after the one that draws its result, by the page's
own clock. Processor time is the server's and the browser's together, and depends far less on what
else the machine is doing. The boards are random, and are bid and played by the library.
"""

import os
import signal
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from dataclasses import replace
from functools import partial
from itertools import count
from pathlib import Path
from random import Random

import psutil
from playwright.sync_api import BrowserContext, Page, sync_playwright

from benchmarks.bench_results import club_night
from benchmarks.measure import FIFTYTWO, Figure, peer
from fiftytwo.bridge import Board, Position, bid_boards, deal_boards
from fiftytwo.bridge.sets import SetStore

_STUDIED, _CARDS, _LARGE, _EDITS = 8, 12, 1000, 15
# The solver leaves the GIL free, and dealing lessons is mostly Python.
_LONG_WORK = {
    "solving": ("/sets/{}", "Whole set", "Add the tables"),
    "dealing": ("/make?topics=stayman.1&n=5000", "Deal 5,000 boards"),
}

# `act()` is timed until each of the `tests` holds, and that has been drawn.
_TIMER = """
window.$ = (selector) => document.querySelector(selector);
window.frame = () => new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)));
const changed = () => new Promise((seen) => {
  const watcher = new MutationObserver(() => seen(watcher.disconnect()));
  watcher.observe(document.body, { subtree: true, childList: true });
});
window.timed = async (act, ...tests) => {
  const [started, times] = [performance.now(), []];
  act();
  for (const test of tests) {
    while (!test()) await changed();
    await frame();
    times.push(performance.now() - started);
  }
  return times;
};"""
_MOVE = """(card) => timed(
  () => $(`card-table button[data-card="${card}"]`).click(),
  () => !$(`card-table [data-card="${card}"]`),
  () => $(".worth"))"""
_LIFT = """() => timed(() => $("[data-seat=N] button").click(), () => true)"""
_SWAP = """() => {
  const theirs = $("[data-seat=W] button").dataset.card;
  return timed(
    () => $(`[data-card="${theirs}"]`).click(),
    () => $(`[data-seat=N] [data-card="${theirs}"]`),
    () => $("#saved").textContent.endsWith("saved"));
}"""
_SEEK = """async (place) => {
  $("#boards").scrollTo(0, ($("#boards").scrollHeight * place) / $("[role=option]").ariaSetSize);
  await timed(() => {}, () => $(`[aria-posinset="${place + 1}"]`));
}"""
_CHOOSE = """(place) => {
  const row = $(`[aria-posinset="${place + 1}"]`);
  const name = `Board ${row.firstChild.textContent}`;
  return timed(() => row.click(), () => $("#board-name").textContent === name);
}"""
_REORDER = """() => {
  const row = $("[aria-selected=true]"), next = row.nextElementSibling;
  return timed(() => $("#later").click(), () => row.previousElementSibling === next);
}"""
_PRACTISE = """() => {
  const card = $("card-table button");
  const hasGone = () => !$(`card-table [data-card="${card.dataset.card}"]`);
  return timed(() => card.click(), hasGone);
}"""
_PICK = """(card) => timed(
  () => $(`[data-entry=hand] [value="${card}"]`).click(),
  () => $(`card-table [data-card="${card}"]`))"""
_TRAVELLER = """(number) => timed(
  () => $(`[data-view=board-${number}]`).click(),
  () => $("#view h2").textContent === `Board ${number}`)"""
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
        store.create("Played", played[: 2 * _STUDIED])
        # A closed tab's tables are kept, so each busy tab has a large set of its own.
        for _ in range(1 + _STUDIED):
            store.create("Large", boards)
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
        yield from act_figures({"command to first page": 2000}, starts)
        with serving(home) as (address, server):
            yield from _study(page, address, studied[:_STUDIED], "")
            yield from _large_set(page, address)
            yield from _other_pages(page, address)
            for turn, (work, (path, *buttons)) in enumerate(_LONG_WORK.items()):
                others = studied[_STUDIED + turn :: 2]
                busy = partial(_busy, tabs, map((address + path).format, count(3)), buttons)
                yield from _study(page, address, others, f", another tab {work}", busy)
                yield Figure(f"{work}: closed tab to idle, s", _until_idle(server), at_most=1)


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


def _start(page: Page, home: str) -> list[float]:
    used, started = processor_time(), time.perf_counter()
    with serving(home) as (address, _):
        page.goto(address)
        page.evaluate("frame()")
        return [1000 * (time.perf_counter() - started), processor_time() - used]


def _study(
    page: Page,
    address: str,
    boards: list[tuple[int, Board]],
    how: str,
    meanwhile: Callable[[], AbstractContextManager[None]] = nullcontext,
) -> Iterator[Figure]:
    """The first tricks are the hardest. The table and the review are being solved meanwhile."""
    moves = []
    for key, board in boards:
        with meanwhile():
            page.goto(f"{address}/study?set=1&key={key}")
            page.wait_for_selector(".worth")
            moves += [_act(page, _MOVE, str(card)) for card in board.play[:_CARDS]]
    yield from act_figures({f"card played{how}": 100, f"tricks on the cards{how}": 300}, moves)


def _large_set(page: Page, address: str) -> Iterator[Figure]:
    name, used = f"{_LARGE:,} boards:", processor_time()
    page.goto(f"{address}/sets/2")
    opened = page.evaluate("frame().then(() => performance.now())")
    yield Figure(f"{name} first opened, ms", opened, f"processor {processor_time() - used:.0f}")
    chosen, swapped, moved = [], [], []
    for place in Random(1).sample(range(1, _LARGE - 1), _EDITS):
        page.evaluate(_SEEK, place)
        chosen.append(_act(page, _CHOOSE, place))
        page.wait_for_selector("#table td")
        page.evaluate(_LIFT)
        swapped.append(_act(page, _SWAP))
        page.wait_for_selector("#table td")
        moved.append(_act(page, _REORDER))
    yield from act_figures({f"{name} another chosen": 100}, chosen)
    yield from act_figures({f"{name} cards swapped": 100, f"{name} the swap saved": None}, swapped)
    yield from act_figures({f"{name} one moved and saved": 100}, moved)
    *times, used = _act(page, _SCROLL)
    frames = [[each, used / len(times)] for each in times]
    yield from act_figures({f"{name} a frame of scrolling": 20}, frames)


def _other_pages(page: Page, address: str) -> Iterator[Figure]:
    page.goto(f"{address}/practise/table?topic=drawing-trumps&seed=1")
    page.get_by_label("Play quickly").check()
    played = []
    for _ in range(_CARDS):
        page.wait_for_selector("card-table button")
        played.append(_act(page, _PRACTISE))
    yield from act_figures({"practice: card played": 100}, played)

    page.goto(f"{address}/ask?auction=1NT-3NT")
    page.wait_for_selector("pick-grid button")
    picks = [_act(page, _PICK, str(card)) for card in next(deal_boards(n=1, seed=1)).deal.west]
    yield from act_figures({"question: card picked": 100}, picks)

    page.goto(f"{address}/results")
    night = {"name": "night.csv", "mimeType": "text/csv", "buffer": club_night(12, 24, 4)}
    page.get_by_label("Choose files").set_input_files(night)
    page.wait_for_selector("#open-download[aria-disabled=false]")
    page.get_by_role("link", name="Boards").click()
    turned = [_act(page, _TRAVELLER, number) for number in range(2, 25)]
    yield from act_figures({"session: another traveller": 100}, turned)


def _act(page: Page, script: str, argument: object = None) -> list[float]:
    """The script's times, and then the processor time for all of it."""
    used = processor_time()
    return [*page.evaluate(script, argument), processor_time() - used]


def processor_time() -> float:
    """In milliseconds, of all that we have started but Playwright's own driver."""
    total = 0.0
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            if process.name() not in ("node", "MainThread"):
                total += sum(process.cpu_times()[:4])
    return 1000 * total


def act_figures(limits: dict[str, float | None], acts: list[list[float]]) -> Iterator[Figure]:
    *columns, used = zip(*acts, strict=True)
    figures = [
        time_figure(name, list(times), limit)
        for (name, limit), times in zip(limits.items(), columns, strict=True)
    ]
    yield from figures[:-1]
    last = figures[-1]
    yield replace(last, detail=f"{last.detail}; processor {statistics.median(used):.0f}")


@contextmanager
def _busy(tabs: BrowserContext, addresses: Iterator[str], buttons: list[str]) -> Iterator[None]:
    with tabs.new_page() as other:
        other.goto(next(addresses))
        for name in buttons:
            other.get_by_role("button", name=name).click()
        other.wait_for_selector(".waiting")
        tabs.pages[0].bring_to_front()
        yield
        if not other.locator(".waiting").count():
            raise SystemExit("the other tab's work ended too soon, so it needs more boards")
        tabs.pages[0].goto("about:blank")


def _until_idle(server: int) -> float:
    """Until the process uses no processor time for a fifth of a second."""
    used = psutil.Process(server).cpu_times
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
