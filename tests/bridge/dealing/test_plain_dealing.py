import hashlib
from collections import Counter
from itertools import combinations, islice
from math import comb, prod

import numpy as np
import pytest

from fiftytwo import FiftyTwoError
from fiftytwo.bridge import Batch, Script, Seat, deal_batches, deals, north, points
from fiftytwo.bridge.conditions.tables import SHAPES
from fiftytwo.bridge.dealing.proposals import CHUNK_TRIES
from fiftytwo.cards import Card, Suit
from tests.bridge.dealing.support import UNLIKELY, dealt, fits

HANDS = comb(52, 13)


@pytest.fixture(scope="module")
def million():
    return dealt(n=1_000_000, seed=2026)


def test_every_deal_has_each_card_once_and_thirteen_a_hand(million):
    assert (million.holdings.sum(axis=1) == 0x1FFF).all()
    assert (np.bitwise_or.reduce(million.holdings, axis=1) == 0x1FFF).all()
    assert (np.bitwise_count(million.holdings).sum(axis=2) == 13).all()


@pytest.mark.parametrize("seat", Seat)
def test_shapes_have_their_exact_odds(million, seat):
    lengths = np.bitwise_count(million.holdings[:, seat]).astype(int)
    seen = np.bincount(lengths @ [14**3, 14**2, 14, 1], minlength=14**4)
    observed = seen[np.array(SHAPES) @ [14**3, 14**2, 14, 1]]
    assert fits(observed, [prod(comb(13, n) for n in shape) / HANDS for shape in SHAPES]) > UNLIKELY


@pytest.mark.parametrize("seat", ["north", "east", "south", "west"])
def test_points_have_their_exact_odds(million, seat):
    exact = np.zeros(38)
    for aces, kings, queens, jacks in np.ndindex(5, 5, 5, 5):
        if (honours := aces + kings + queens + jacks) <= 13:
            ways = prod(comb(4, n) for n in (aces, kings, queens, jacks)) * comb(36, 13 - honours)
            exact[4 * aces + 3 * kings + 2 * queens + jacks] += ways / HANDS
    assert fits(np.bincount(million.evaluate(f"hcp({seat})"), minlength=38), exact) > UNLIKELY


def test_pairs_of_cards_lie_as_they_should(million):
    holdings = million.holdings[:200_000]
    owners = [
        sum(seat * (holdings[:, seat, suit] >> rank & 1) for seat in range(1, 4)).astype(np.uint8)
        for suit in range(4)
        for rank in range(13)
    ]
    exact = [(13 - (first == second)) / 51 / 4 for first in range(4) for second in range(4)]
    pairs = (np.bincount(4 * a + b, minlength=16) for a, b in combinations(owners, 2))
    assert min(fits(counts, exact) for counts in pairs) > UNLIKELY / 100


def test_neighbouring_deals_are_independent(million):
    aces = million.evaluate("aces(north)")
    for gap in (1, 2, 32, 256, CHUNK_TRIES):
        assert abs(np.corrcoef(aces[gap:], aces[:-gap])[0, 1]) < 0.005


@pytest.mark.parametrize("condition", [None, "hcp(north) > 24 or spades(east) > 8", "rnd(50) < 1"])
def test_threads_and_instruction_sets_give_the_same_deals(condition, monkeypatch):
    n = 600_000 if condition is None else 30_000
    one, two = (dealt(condition, n, threads=threads).holdings for threads in (1, 2))
    monkeypatch.setenv("FIFTYTWO_PORTABLE", "1")
    assert np.array_equal(one, two)
    assert np.array_equal(one, dealt(condition, n, threads=3).holdings)


def model_of_the_stream(seed, chunk):
    """The first 256 deals of a chunk, as docs/architecture.md defines them, from NumPy's SFC64."""
    generators = [np.random.SFC64() for _ in range(8)]
    for number, generator in enumerate(generators):
        state = np.array([seed, chunk, number, 1], np.uint64)
        generator.state = {**generator.state, "state": {"state": state}}
        generator.random_raw(32)
    draws = {n: [] for n in range(1, 53)}
    for m, n in zip(range(1, 27), range(52, 26, -1), strict=True):
        while len(draws[m]) < 256:
            words = np.array([each.random_raw() for each in generators], np.uint64).view(np.uint16)
            bits = words.reshape(2, 16).T.ravel().astype(int)
            if (bits * m * n % 65536 >= 65536 % (m * n)).all():
                draws[m] += list(bits * m >> 16)
                draws[n] += list(bits * m % 65536 * n >> 16)
    holdings = np.zeros((256, 4, 4), int)
    for lane in range(256):
        places = [seat for seat in range(4) for _ in range(13)]
        for card in range(52):
            seat = places.pop(draws[len(places)][lane])
            holdings[lane, seat, card // 13] |= 1 << 12 - card % 13
    return holdings


def test_the_stream_is_the_documented_one(million):
    for chunk in (0, 2):
        assert np.array_equal(
            million.holdings[chunk * CHUNK_TRIES :][:256], model_of_the_stream(2026, chunk)
        )


def test_unconditioned_deals_are_fixed_for_ever(million):
    assert (
        str(next(deals(seed=1)))
        == "N:K9.K82.QJ4.KQJ74 Q84.AT4.K85.A632 AJT62.Q753.76.95 753.J96.AT932.T8"
    )
    digest = hashlib.sha256(np.ascontiguousarray(million.holdings).tobytes()).hexdigest()
    assert digest[:16] == "6c3cb4eddd9fc262"


def test_python_and_the_kernel_agree_on_the_bits(million):
    batch = million[:50]
    listed = list(batch)
    assert batch.to_pbn() == list(map(str, listed))
    assert np.array_equal(Batch(listed).holdings, batch.holdings)
    assert batch[7] == listed[7]
    assert batch.holdings[7, Seat.EAST, Suit.CLUBS] == listed[7].east[Suit.CLUBS].bits
    assert batch.evaluate(north.hcp).tolist() == [points.hcp(deal.north) for deal in listed]


def test_a_predeal_is_kept_and_the_rest_is_fair():
    script = Script().predeal("north", "AKQJT98.A.A.A").predeal(Seat.WEST, "2H 3H")
    batch = dealt(script, 100_000)
    assert (batch.evaluate("aces(north) + hascard(west, 2H) + hascard(west, 3H)") == 6).all()
    seats = Counter(next(s for s in Seat if Card.parse("KD") in deal[s]) for deal in batch[:20_000])
    assert fits([seats[seat] for seat in Seat], np.array([3, 13, 13, 11]) / 40) > UNLIKELY


def test_a_whole_deal_can_be_predealt(million):
    script = Script()
    for seat in Seat:
        script = script.predeal(seat, million[0][seat])
    assert list(deals(script, 3)) == [million[0]] * 3


def test_an_endless_stream_and_bad_arguments():
    assert len(list(islice(deals(seed=1), 5))) == 5
    for options in ({"n": 0}, {"seed": -1}, {"seed": 2**64}, {"threads": 0}):
        with pytest.raises(FiftyTwoError):
            deal_batches(**options)
