"""Miniature games, and a search of every move that shares nothing with the solver."""

import os
from collections import deque
from itertools import product

from fiftytwo.freecell import Variant, deal

KINDS = ["freecell", "bakers", "eight-off", "seahaven", "forecell"]
TIMES = int(os.environ.get("FIFTYTWO_THOROUGH", "1"))  # so many times as many deals


def miniature(kind, number, ranks=4, columns=3):
    """A deal of a few ranks, with so little room that some are lost."""
    game = Variant.parse(kind)
    cells = 1 + game.kings_only
    dealt = (0,) * bool(game.dealt_cells)
    small = Variant(kind, columns, cells, dealt, game.by_suit, game.kings_only, ranks)
    return deal(number, variant=small)


def single_cards(position, moves):
    """Whether each move takes one card."""
    for move in moves:
        if any(move.card in pile[:-1] for pile in position.columns):
            return False
        position = position.play(move)
    return True


def fewest_moves(start, whole_runs=True):
    """The length of the shortest win, or None: breadth first, with no auto-play and no pruning."""
    game, room = start.variant, len(start.cells)

    def plain(cards):
        return tuple((card.rank.ace_low, int(card.suit)) for card in cards if card)

    def fits(card, pile):
        if not pile:
            return card[0] == 13 or not game.kings_only
        rank, suit = pile[-1]
        matches = suit == card[1] if game.by_suit else (suit in (1, 2)) != (card[1] in (1, 2))
        return rank == card[0] + 1 and matches

    def lifts(piles, cells):
        for card in cells:
            yield (card,), piles, cells - {card}
        for i, size in product(range(len(piles)), range(1, 14 if whole_runs else 2)):
            run = piles[i][-size:]
            if len(run) == size and all(fits(run[j], run[:j]) for j in range(1, size)):
                yield run, (*piles[:i], piles[i][:-size], *piles[i + 1 :]), cells

    def following(before, held):
        left = held.union(*before)
        for run, piles, cells in lifts(before, held):
            if len(run) == 1 and (run[0][0] - 1, run[0][1]) not in left:
                yield piles, cells
            if len(run) == 1 and len(cells) < room:
                yield piles, cells | {run[0]}
            for i, pile in enumerate(piles):
                spare = 0 if game.kings_only else max(before.count(()) - (not pile), 0)
                if fits(run[0], pile) and len(run) <= (room - len(held) + 1) * 2**spare:
                    yield (*piles[:i], pile + run, *piles[i + 1 :]), cells

    first = tuple(map(plain, start.columns)), frozenset(plain(start.cells))
    moves, waiting = {first: 0}, deque([first])
    while waiting:
        now = waiting.popleft()
        if not now[1] and not any(now[0]):
            return moves[now]
        for piles, cells in following(*now):
            if (after := (tuple(sorted(piles)), cells)) not in moves:
                moves[after] = moves[now] + 1
                waiting.append(after)
    return None
