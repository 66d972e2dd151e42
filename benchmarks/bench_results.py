"""Ten times the boards, tables or deals should take about ten times as long.

These are processor times within one process, since starting up would hide a small session's work.
"""

import gc
import io
import random
import statistics
import time
from collections.abc import Callable, Iterator
from functools import partial

from benchmarks.measure import Figure
from fiftytwo.bridge import (
    Deal,
    Hand,
    Seat,
    check_randomness,
    deal_batches,
    deals,
    reports,
    score_session,
)
from fiftytwo.bridge.formats import read_results
from fiftytwo.bridge.points import hcp
from fiftytwo.cards import Card, Rank, Suit

_PACK = [Card(rank, suit) for suit in Suit for rank in Rank]


def _dealt(pack: list[Card]) -> Deal:
    return Deal(*(Hand.of(pack[seat::4]) for seat in range(4)))


def _riffled(pack: list[Card], chance: random.Random) -> list[Card]:
    """Gilbert, Shannon and Reeds' model."""
    sides = [chance.random() < 0.5 for _ in pack]
    halves = iter(pack[sum(sides) :]), iter(pack[: sum(sides)])
    return [next(halves[side]) for side in sides]


def kitchen_deals(count: int, riffles: int, seed: int) -> Iterator[Deal]:
    """Each pack is gathered in tricks, in which players follow suit if they can, and riffled."""
    chance = random.Random(seed)
    pack = chance.sample(_PACK, 52)
    for _ in range(count):
        hands, pack = [chance.sample(pack[seat::4], 13) for seat in range(4)], []
        while hands[0]:
            chance.shuffle(hands)
            led = hands[0][0].suit
            for hand in hands:
                pack.append(next((card for card in hand if card.suit is led), hand[0]))
                hand.remove(pack[-1])
        for _ in range(riffles):
            pack = _riffled(pack, chance)
        yield _dealt(pack)


def club_night(tables: int, boards: int, different: int) -> bytes:
    """A made-up Mitchell as CSV, where the stronger side plays its best fit or notrump.

    Only so many `different` deals are used, as some take the solver far longer than others.
    """
    chance, cards = random.Random(1), list(deals(n=different, seed=1))
    rows = ["board,ns,ew,contract,by,lead,tricks,deal"]
    for board in range(boards):
        deal = cards[board % different]
        points = hcp(deal.north) + hcp(deal.south)
        side = (Seat.NORTH, Seat.SOUTH) if points >= 20 else (Seat.EAST, Seat.WEST)
        fit = max(Suit, key=lambda suit: sum(len(deal[seat][suit]) for seat in side))
        for ns in range(tables):
            ew, declarer = (ns + board) % tables, chance.choice(side)
            level = min(7, (max(points, 40 - points) - 15) // 3 + chance.randint(0, 1))
            contract = f"{level}{chance.choice([fit.letter, 'NT'])}"
            lead = chance.choice(list(deal[declarer.clockwise()]))
            tricks = min(13, 6 + level + chance.randint(-2, 2))
            cells = board + 1, ns + 1, tables + ew + 1, contract, declarer.letter, lead, tricks
            rows.append(",".join(map(str, (*cells, deal))))
    return "\n".join(rows).encode()


def _report(data: bytes, scoring: str, format: str, analyse: bool) -> None:
    result = score_session(read_results(io.BytesIO(data)), scoring, analyse=analyse, threads=1)
    reports.write_session(result, io.BytesIO(), format=format)


def _growth(name: str, small: Callable[[], object], large: Callable[[], object]) -> Figure:
    """The small work is done ten times in turn with the large, so both meet the same noise."""

    def seconds(work: Callable[[], object], times: int) -> float:
        total = 0.0
        for _ in range(times):
            gc.collect()  # or one run would pay for another's garbage
            started = time.process_time()
            work()
            total += time.process_time() - started
        return total / times

    rounds = [(seconds(small, 10), seconds(large, 1)) for _ in range(2)]
    short, long = map(statistics.mean, zip(*rounds, strict=True))
    return Figure(name, long / short, f"{short:.2f} s, then {long:.2f} s", at_most=12)


def run() -> Iterator[Figure]:
    small, *larger = (club_night(*size, 4) for size in ((12, 24), (120, 24), (12, 240)))
    for scoring, format, analyse in (
        ("matchpoints", "text", False),
        ("cross-imps", "html", False),
        ("butler", "pdf", False),
        ("matchpoints", "json", True),
    ):
        work = partial(_report, scoring=scoring, format=format, analyse=analyse)
        work(club_night(2, 1, 1))  # loads what it needs
        for what, large in zip(("tables", "boards"), larger, strict=True):
            name = f"{scoring}{', solved' * analyse}, {format}: 10 times the {what}"
            yield _growth(name, partial(work, small), partial(work, large))
    cards = list(deals(n=100_000, seed=1))
    check_randomness(cards[:1])
    checks = (partial(check_randomness, cards[:n]) for n in (10_000, 100_000))
    yield _growth("wild: 10 times the deals", *checks)
    yield from _verdicts()


def _verdicts() -> Iterator[Figure]:
    for n in (32, 1000):
        sets = (deal_batches(n=n, seed=seed, threads=1) for seed in range(1000, 2000))
        failed = sum(not check_randomness(each).is_fair for each in sets)
        yield Figure(f"wild: fair sets of {n:,} that fail, %", failed / 10, "of 1,000 sets")
    for riffles in (1, 2, 3, 4):
        for n in (32, 320, 3200):
            sets = (kitchen_deals(n, riffles, seed) for seed in range(20))
            caught = sum(not check_randomness(each).is_fair for each in sets)
            yield Figure(f"wild: sets of {n:,} caught, {riffles} riffles", caught, "of 20 sets")
