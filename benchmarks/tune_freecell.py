"""Tune one set of the solver's weights, and rewrite src/fiftytwo/freecell/solver/weights.py.

    python -m benchmarks.tune_freecell short|roomy|cramped [--rounds N] [--seed N]

Only deals above 1,000,000 are used, so the benchmarks and the known results stay unseen.
"""

import argparse
from pathlib import Path

import numpy as np

from fiftytwo.freecell import FREECELL
from fiftytwo.freecell.solver import _search, weights
from fiftytwo.freecell.solver.kernel import encode_layout, heuristic

SHORT = heuristic(weights.SHORT)
ROOMY, CRAMPED = ((heuristic(at), weights.PACING[at]) for at in (weights.ROOMY, weights.CRAMPED))

FIRST_DEAL = 1_000_001  # the start of the deals on which results are compared
PRACTICE_DEALS = (2_000_000, 2**31 - 10_000)  # those that are learnt from
ROOMS, PACES = 20, len(ROOMY[1])  # as in kernel/freecell/heuristic.hpp and search.hpp
RIVALS = 15
POINTS_PER_LOG_ODDS = 200


def never(_expanded):
    return False


def whole(values):
    return tuple(round(float(value)) for value in values)


def play(quick, short, first, count, cells, *, budget=300_000, effort=0):
    """The lengths and the numbers of positions for some deals. `quick` ends with its pacing."""
    quick = whole(quick)
    settings = _search.Settings(quick[:-PACES], quick[-PACES:], whole(short), budget, effort, 0, 1)
    answers = _search.solve_deals(
        first, first + count - 1, encode_layout(FREECELL, cells), False, settings, never
    )
    return np.array([answer[1:3] for answer in answers]).T


def tune_short(rounds, rng):
    """Learn which of the positions that a beam keeps will turn out to be on its winning line.

    It starts from a plain guess. Each round adds games played with the latest weights and fits
    them all, since a beam says nothing about the kinds of position that it never keeps.
    """
    guess = np.zeros(len(SHORT))
    for name, weight in {"left": 20, "stuck": 200, "blocking_in_runs": 30}.items():
        guess[_search.FEATURES.index(name)] = weight
    guess[-ROOMS:] = [-100 * cells - 150 * columns for columns in range(4) for cells in range(5)]
    training_rows, trials = [], []
    for turn in range(rounds):
        width = min(50 * (turn + 1), 300)
        for deal in rng.integers(*PRACTICE_DEALS, 400):
            rows = _search.training_rows(
                int(deal), encode_layout(FREECELL, 4), whole(guess), width, RIVALS, never
            )
            training_rows.append(np.frombuffer(rows, np.int8).reshape(-1, 1 + RIVALS, len(guess)))
        guess = POINTS_PER_LOG_ODDS * fit_choices(np.concatenate(training_rows))
        lengths, _ = play(np.concatenate(ROOMY), guess, FIRST_DEAL, 200, 4, effort=10_000)
        print(f"round {turn + 1}: mean length {lengths.mean():.2f}", flush=True)
        trials.append((lengths.mean(), whole(guess)))
    return min(trials)[1]


def fit_choices(groups):
    """Weights under which each group's first row scores lowest: softmax, by Newton's method."""
    groups = (groups - groups[:, :1]).astype(np.float32)
    fitted = np.zeros(groups.shape[2])
    ridge = 2 * np.eye(len(fitted))
    for _ in range(7):
        scores = groups @ fitted.astype(np.float32)
        chances = np.exp(scores.min(axis=1, keepdims=True) - scores)
        chances /= chances.sum(axis=1, keepdims=True)
        means = np.einsum("gr,grf->gf", chances, groups)
        spread = (groups * np.sqrt(chances)[..., None]).reshape(-1, len(fitted))
        curvature = spread.T @ spread - means.T @ means + ridge
        fitted += np.linalg.solve(curvature, means.sum(axis=0) - ridge @ fitted)
    return fitted


def tune_quick(start, cell_counts, deals, rounds, rng):
    """Lower the positions a deal, by trying opposite nudges to the weights on the same deals."""
    values = np.concatenate(start).astype(float)
    nudge = np.full(len(values), 25.0)
    nudge[-ROOMS - PACES :] = 50

    def cost(trial, first, cells):
        # The budget and the power keep one hard deal from drowning out the rest.
        _, positions = play(trial, SHORT, first, deals, cells, budget=10_000)
        return (positions**0.7).mean()

    def report(when):
        for cells in cell_counts:
            _, positions = play(values, SHORT, FIRST_DEAL, 200 * deals, cells)
            print(
                f"{when}: {positions.mean():,.0f} positions a deal with {cells} cells", flush=True
            )

    report("before")
    for step in np.linspace(0.15, 0.03, rounds):
        ways = rng.standard_normal((40, len(values)))
        firsts = map(int, rng.integers(*PRACTICE_DEALS, len(ways)))
        cells = int(rng.choice(cell_counts))
        slopes = np.array(
            [
                cost(values + nudge * way, first, cells) - cost(values - nudge * way, first, cells)
                for way, first in zip(ways, firsts, strict=True)
            ]
        )
        values -= step * nudge * (slopes @ ways) / np.linalg.norm(slopes)
    report("after")
    return whole(values[:-PACES]), whole(values[-PACES:])


def write_weights(short, roomy, cramped):
    sets = (short, roomy[0], cramped[0])
    features = zip(_search.FEATURES, zip(*sets, strict=True), strict=False)
    rows = "".join(f'    "{name}": {values},\n' for name, values in features)
    rooms = "".join(
        f"    ({', '.join(map(str, each[-ROOMS:-10]))},\n     {', '.join(map(str, each[-10:]))}),\n"
        for each in sets
    )
    Path(weights.__file__).write_text(
        f'''"""The weights of the heuristic; written by benchmarks/tune_freecell.py.

kernel/freecell/heuristic.hpp defines each feature. No weight can turn a win into a loss.
"""

# The three sets: for short wins, for any win with four cells or more, and for any with fewer.
SHORT, ROOMY, CRAMPED = range(3)

# fmt: off
FEATURES = {{
{rows}}}

# For 0 to 4 free cells with no empty column, and then with one, two and three.
ROOMS = (
{rooms})

# What each later stage of moves waits, and then the weight of crowding.
PACING = {{ROOMY: {roomy[1]}, CRAMPED: {cramped[1]}}}
'''
    )


def main():
    parser = argparse.ArgumentParser(description="Tune the FreeCell solver's weights.")
    parser.add_argument("which", choices=["short", "roomy", "cramped"])
    parser.add_argument("--rounds", type=int, help="default: 7 for short, else 150")
    parser.add_argument("--seed", type=int, default=1)
    asked = parser.parse_args()
    rng = np.random.default_rng(asked.seed)
    short, roomy, cramped = SHORT, ROOMY, CRAMPED
    if asked.which == "short":
        short = tune_short(asked.rounds or 7, rng)
    elif asked.which == "roomy":
        roomy = tune_quick(roomy, [4], 40, asked.rounds or 150, rng)
    else:
        cramped = tune_quick(cramped, [2, 3], 5, asked.rounds or 150, rng)
    write_weights(short, roomy, cramped)


if __name__ == "__main__":
    main()
