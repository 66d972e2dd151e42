"""One small piece of each kind of work that a job or a cluster can do."""

from fiftytwo import bridge, freecell
from fiftytwo.bridge import Script
from tests.jobs.support import EASY

RARE = "hcp(north) >= 27 and spades(north) >= 5"  # a few in each chunk, until the plan takes over
SOLVED = Script.parse(EASY + "condition tricks(north, spades) >= 11 and rnd(3)")
CASES = {"weak": ("hcp(south) < 4", 2), "rare": ("hcp(south) > 23", 1)}
BOARDS = list(bridge.deal_boards(n=700, seed=1))
EASY_BOARDS = list(bridge.deal_boards(EASY, 12, seed=1))

WORK = {
    "sweep": lambda **more: freecell.sweep(11500, 12400, **more),
    "moves": lambda **more: freecell.sweep(1, 160, cells=3, moves=True, **more),
    "rare": lambda **more: bridge.deal_boards(RARE, 400, seed=1, **more),
    "generate": lambda **more: bridge.deal_boards(
        Script.parse(f"generate 5000000 condition {RARE}"), seed=1, **more
    ),
    "solved": lambda **more: bridge.deal_boards(SOLVED, 12, seed=1, **more),
    "analysed": lambda **more: bridge.deal_boards(EASY, 12, seed=1, analyse=True, **more),
    "mix": lambda **more: bridge.mix_boards(CASES, 3300, seed=1, **more),
    "solved mix": lambda **more: bridge.mix_boards(
        {"a": (SOLVED, 1), "b": (EASY, 2)}, 9, seed=1, **more
    ),
    "filter": lambda **more: bridge.filter_boards(BOARDS, "hcp(north) > rnd(20)", seed=1, **more),
    "solved filter": lambda **more: bridge.filter_boards(
        EASY_BOARDS, "rnd(4) and tricks(north, spades) >= 11", seed=1, **more
    ),
    "analyse": lambda **more: bridge.analyse_boards(EASY_BOARDS, **more),
}
