"""From a tap, a key or a drop to the frame that shows the move, in Chromium with the coach on."""

import tempfile
from collections import defaultdict
from collections.abc import Iterator

from playwright.sync_api import Page, expect, sync_playwright

from benchmarks.bench_web import act_figures, processor_time, serving
from benchmarks.measure import Figure, peer
from fiftytwo import freecell

_DEAL = 1
_MILLISECONDS = 100
# A message that is posted while a frame is being made arrives once that frame has been painted.
_TIME_THE_NEXT_MOVE = """() => {
    let asked = 0;
    for (const kind of ["pointerup", "keydown"]) {
        addEventListener(kind, (event) => { asked = event.timeStamp; }, true);
    }
    window.shown = new Promise((resolve) => {
        const watcher = new MutationObserver((changes) => {
            if (changes.every((each) => each.oldValue === each.target.dataset.in)) return;
            watcher.disconnect();
            const { port1, port2 } = new MessageChannel();
            port1.onmessage = () => resolve(performance.now() - asked);
            requestAnimationFrame(() => port2.postMessage(0));
        });
        const watched = { subtree: true, attributeFilter: ["data-in"], attributeOldValue: true };
        watcher.observe(document.body, watched);
    });
}"""
_AT_REST = """() => !document.getAnimations().length
    && new Promise((rest) => setTimeout(() => rest(!document.getAnimations().length), 150))"""


def run() -> Iterator[Figure]:
    times: dict[str, list[list[float]]] = defaultdict(list)
    with (
        tempfile.TemporaryDirectory() as home,
        serving(home) as (address, _),
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(
            executable_path=peer("chromium"), args=["--disable-gpu"]
        )
        page = browser.new_page(viewport={"width": 1366, "height": 768})
        page.goto(f"{address}/freecell?deal={_DEAL}")
        for way, taken in _play(page, _DEAL):
            times[way].append(taken)
    for way, taken in times.items():
        yield from act_figures({f"FreeCell: {way} to frame": _MILLISECONDS}, taken)


def _play(page: Page, number: int) -> Iterator[tuple[str, list[float]]]:
    """Tap each card of a win, take that back by key, and then drag it where the solver says."""
    count = page.locator("#count")
    for played, turn in enumerate(freecell.Coach().demonstrate(freecell.deal(number)).turns[:-5]):
        move = turn.move
        for way in ("tap", "key", "drop"):
            page.wait_for_selector(".piece")
            expect(count).to_have_text(str(played + (way == "key")), timeout=60_000)
            while not page.evaluate(_AT_REST):
                page.wait_for_timeout(50)
            page.evaluate(_TIME_THE_NEXT_MOVE)
            if way != "key":
                _point(page, f"[data-card='{move.card}']")
                page.mouse.down()
                if way == "drop":
                    target = move.card.suit if move.target == freecell.HOME else move.target
                    _point(page, f"[data-place='{target}']")
            used = processor_time()
            if way == "key":
                page.keyboard.press("u")
            else:
                page.mouse.up()
            yield way, [page.evaluate("shown"), processor_time() - used]


def _point(page: Page, selector: str) -> None:
    box = page.locator(selector).bounding_box()
    page.mouse.move(box["x"] + 12, box["y"] + 8, steps=2)
