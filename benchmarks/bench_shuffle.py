"""How far the naive shuffle is from fair, worked out exactly for single cards."""

from collections.abc import Iterator

import numpy as np

from benchmarks.measure import Figure


def run() -> Iterator[Figure]:
    chances = np.eye(52)  # of the card that starts at each place ending at each place
    for place in range(52):
        leaving = chances[:, place].copy()
        chances = chances * 51 / 52 + leaving[:, None] / 52
        chances[:, place] = 1 / 52
    yield Figure("likeliest place for a card, times fair", 52 * chances.max())
    yield Figure("least likely place for a card, times fair", 52 * chances.min())
    seats = chances.reshape(52, 13, 4).sum(axis=1)
    yield Figure("likeliest seat for a card, % (fair is 25)", 100 * seats.max())
    yield Figure("least likely seat for a card, %", 100 * seats.min())
