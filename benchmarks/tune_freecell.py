"""Tune one set of the solver's weights, and rewrite src/fiftytwo/freecell/solver/weights.py.

    python -m benchmarks.tune_freecell SET [--rounds N] [--seed N]

SET is short, roomy, cramped, bakers, towers or forecell.
Only deals above 1,000,000 are used, so the benchmarks and the known results stay unseen.
"""

import argparse
from pathlib import Path

import numpy as np

from fiftytwo.freecell import FREECELL, Variant
from fiftytwo.freecell.solver import _search, weights
from fiftytwo.freecell.solver.kernel import encode_layout, heuristic

SHORT = heuristic(weights.SHORT)
QUICK = {at: (heuristic(at), pacing) for at, pacing in weights.PACING.items()}
ROOMY = QUICK[weights.ROOMY]

# Each set for any win: the games that it learns from, with their cells, and the deals in a trial.
LESSONS = {
    "roomy": ([("freecell", 4)], 40),
    "cramped": ([("freecell", 2), ("freecell", 3)], 5),
    "bakers": ([("bakers", 4)], 5),
    "towers": ([("seahaven", 4), ("eight-off", 8)], 10),
    "forecell": ([("forecell", 4)], 5),
}
NAMES = ["short", *LESSONS]

FIRST_DEAL = 1_000_001  # the start of the deals on which results are compared
PRACTICE_DEALS = (2_000_000, 2**31 - 10_000)  # those that are learnt from
ROOMS, PACES = 20, len(ROOMY[1])  # as in kernel/freecell/heuristic.hpp and search.hpp
RIVALS = 15
POINTS_PER_LOG_ODDS = 200


def never(_expanded):
    return False


def whole(values):
    return tuple(round(float(value)) for value in values)


def play(quick, short, first, count, game, *, budget=300_000, effort=0):
    """The lengths and the numbers of positions for some deals. `quick` ends with its pacing."""
    quick = whole(quick)
    settings = _search.Settings(
        quick[:-PACES], quick[-PACES:], whole(short), budget, effort, 0, 0, 1
    )
    layout = encode_layout(Variant.parse(game[0]), game[1])
    answers = _search.solve_deals(first, first + count - 1, layout, False, settings, never)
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
        lengths, _ = play(
            np.concatenate(ROOMY), guess, FIRST_DEAL, 200, ("freecell", 4), effort=10_000
        )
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


def tune_quick(start, games, deals, rounds, rng):
    """Lower the positions a deal, by trying opposite nudges to the weights on the same deals."""
    values = np.concatenate(start).astype(float)
    nudge = np.full(len(values), 25.0)
    nudge[-ROOMS - PACES :] = 50

    def cost(trial, first, game):
        # The budget and the power keep one hard deal from drowning out the rest.
        _, positions = play(trial, SHORT, first, deals, game, budget=10_000)
        return (positions**0.7).mean()

    def report(when):
        for game in games:
            _, positions = play(values, SHORT, FIRST_DEAL, 200 * deals, game)
            print(
                f"{when}: {positions.mean():,.0f} positions, {game[0]} with {game[1]} cells",
                flush=True,
            )

    report("before")
    for step in np.linspace(0.15, 0.03, rounds):
        ways = rng.standard_normal((40, len(values)))
        firsts = map(int, rng.integers(*PRACTICE_DEALS, len(ways)))
        game = games[rng.integers(len(games))]
        slopes = np.array(
            [
                cost(values + nudge * way, first, game) - cost(values - nudge * way, first, game)
                for way, first in zip(ways, firsts, strict=True)
            ]
        )
        values -= step * nudge * (slopes @ ways) / np.linalg.norm(slopes)
    report("after")
    return whole(values[:-PACES]), whole(values[-PACES:])


def write_weights(short, quick):
    sets = (short, *(each for each, _ in quick.values()))
    pacings = "".join(f"    {NAMES[at].upper()}: {pacing},\n" for at, (_, pacing) in quick.items())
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

# The first set is for short wins, and the others for any win: in FreeCell with four cells or more,
# with fewer, and in the other games. TOWERS serves those built by suit on kings.
{", ".join(NAMES).upper()} = range({len(NAMES)})

# fmt: off
FEATURES = {{
{rows}}}

# For 0 to 4 free cells with no empty column, and then with one, two and three.
ROOMS = (
{rooms})

# What each later stage of moves waits, and then the weight of crowding.
PACING = {{
{pacings}}}
'''
    )


def main():
    parser = argparse.ArgumentParser(description="Tune the FreeCell solver's weights.")
    parser.add_argument("which", choices=NAMES)
    parser.add_argument("--rounds", type=int, help="default: 7 for short, else 150")
    parser.add_argument("--seed", type=int, default=1)
    asked = parser.parse_args()
    rng = np.random.default_rng(asked.seed)
    short, quick = SHORT, dict(QUICK)
    if asked.which == "short":
        short = tune_short(asked.rounds or 7, rng)
    else:
        at = NAMES.index(asked.which)
        quick[at] = tune_quick(quick[at], *LESSONS[asked.which], asked.rounds or 150, rng)
    write_weights(short, quick)


if __name__ == "__main__":
    main()
