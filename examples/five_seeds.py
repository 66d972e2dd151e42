"""A bridge game for each of the five seeds that the point-counting assignment requires.

Each is what `fiftytwo deal bridge North East South West --seed SEED` prints.
"""

from fiftytwo.bridge import Hand, points
from fiftytwo.cards import deal_to_players

for seed in (1234567890, 987654321, 135792468, 2468013579, 2486248624):
    print(f"Seed {seed}")
    for name, cards in deal_to_players(["North", "East", "South", "West"], seed):
        print(f"{name}:", *cards, f"({points.protected(Hand.of(cards))} points)")
