"""Random positions, and a plain minimax that shares nothing with the solver."""

from functools import cache

from fiftytwo.bridge.solver.state import NOTRUMP, State


def random_state(random, tricks, played=0, lopsided=None):
    """Lopsided hands, whose owners each favour some suits, find more faults than random ones."""
    lopsided = random.random() < 0.5 if lopsided is None else lopsided
    liking = [[random.random() ** 2 + 0.02 if lopsided else 1 for _ in range(4)] for _ in range(4)]
    # Short endings in fewer suits have more finesses, ducks and blockages.
    suits = random.sample(range(4), random.randint((4 * tricks + 12) // 13, 4))
    hands = [0] * 4
    for card in random.sample([c for c in range(52) if c // 13 in suits], 4 * tricks):
        odds = [liking[at][card // 13] * (tricks - hands[at].bit_count()) for at in range(4)]
        hands[random.choices(range(4), odds)[0]] |= 1 << card
    state = State(tuple(hands), random.choice([0, 1, 2, 3, NOTRUMP, NOTRUMP]), random.randrange(4))
    for _ in range(played):
        state = after(state, random.choice(legal(state)))
    return state


@cache
def cards_of(hand):
    return [card for card in range(52) if hand >> card & 1]


def turn(state):
    return (state.leader + len(state.table)) % 4


def legal(state):
    held = cards_of(state.hands[turn(state)])
    return [card for card in held if state.table and card // 13 == state.table[0] // 13] or held


def after(state, card):
    hands, trumps, leader, table = state
    if len(table := (*table, card)) < 4:
        return State(hands, trumps, leader, table)
    best = max(table, key=lambda each: (each // 13 == trumps, each // 13 == table[0] // 13, each))
    gone = sum(1 << each for each in table)
    return State(tuple(hand & ~gone for hand in hands), trumps, (leader + table.index(best)) % 4)


def minimax(state):
    """The tricks that each legal card gives its side, by trying every card at every turn."""

    @cache
    def north_south(state):
        if not state.hands[0]:
            return 0
        return (min if turn(state) % 2 else max)(with_card(state, card) for card in legal(state))

    def with_card(state, card):
        later = after(state, card)
        return north_south(later) + (not later.table and later.leader % 2 == 0)

    found = {card: with_card(state, card) for card in legal(state)}
    return {card: state.tricks - n if turn(state) % 2 else n for card, n in found.items()}
