"""Driving the full-screen game with Textual's pilot."""

import asyncio
from contextlib import asynccontextmanager
from functools import wraps

from fiftytwo.cards import Card
from fiftytwo.freecell import Session
from fiftytwo.ui.screen.app import FreeCellApp
from fiftytwo.ui.screen.canvas import Spot
from fiftytwo.ui.screen.look import Look


def piloted(test):
    @wraps(test)
    def run(*arguments, **fixtures):
        asyncio.run(test(*arguments, **fixtures))

    return run


class Player:
    def __init__(self, pilot):
        self.pilot, self.app, self.press = pilot, pilot.app, pilot.press

    @property
    def game(self):
        return self.app.play.session.game

    @property
    def text(self):
        """What the terminal would show."""
        return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())

    async def until(self, condition):
        async with asyncio.timeout(60):
            while not condition():
                await self.pilot.pause(0.05)

    async def sees(self, words):
        await self.until(lambda: words in self.text)

    def point(self, name):
        """A point in a card, a place or a key's button."""
        canvas = self.app.table.canvas
        for region, meaning in reversed(canvas.zones):
            if isinstance(meaning, Spot):
                card = meaning.card
                meaning = card if isinstance(name, Card) else meaning.place
            if meaning == name or (isinstance(meaning, str) and f"[{meaning}]" == name):
                return region.x + min(2, region.width - 1), region.y
        raise AssertionError(f"{name} is not on the screen:\n{canvas}")

    async def click(self, name, times=1, button=1):
        await self.pilot.click(offset=self.point(name), times=times, button=button)


@asynccontextmanager
async def playing(game=None, size=(80, 24), look=Look(), *, offer=False, **options):  # noqa: B008
    session = Session(game or 617, new=True)
    session.finishes_itself = True
    if offer:
        session.offer = session.saves.load(session.saves.records()[-1].id)
    app = FreeCellApp(session, look, **options)
    app.animation_level = "none"
    try:
        async with app.run_test(size=size) as pilot:
            await pilot.pause()
            yield Player(pilot)
    finally:
        session.close()
