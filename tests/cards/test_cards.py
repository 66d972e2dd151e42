import ctypes
import platform
import random
from collections import Counter
from itertools import permutations, product

import pytest
from scipy.stats import chisquare

from fiftytwo import FiftyTwoError, NotationError
from fiftytwo.cards import Card, Deck, GlibcRandom, Rank, Shuffle, Suit, deal_to_players, shuffled

DOCUMENT_SEEDS = [1234567890, 987654321, 135792468, 2468013579, 2486248624]


@pytest.mark.parametrize("text", ["TH", "10h", "H10", "ht", "♥10", "10♥\ufe0f", " T♡ "])
def test_spellings_of_one_card(text):
    assert Card.parse(text) == Card(Rank.TEN, Suit.HEARTS)


@pytest.mark.parametrize("text", ["", "1H", "11H", "T", "THH", "7X", "H"])
def test_what_is_not_a_card(text):
    with pytest.raises(NotationError, match="is not a card"):
        Card.parse(text)


def test_cards_and_decks_print_and_parse_back():
    deck = Deck().shuffled(GlibcRandom(5))
    assert eval(repr(deck)) == Deck.parse(str(deck)) == deck != Deck()
    assert all(eval(repr(card)) == card for card in deck)
    assert tuple(sorted(deck)) == Deck().cards


def test_a_deck_names_what_is_wrong():
    with pytest.raises(NotationError, match="3C more than once"):
        Deck.parse(str(Deck()).replace("2C", "3C"))
    with pytest.raises(NotationError, match="lacks 2C"):
        Deck.parse(str(Deck())[3:])


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="needs the GNU C library")
def test_the_generator_is_the_c_librarys():
    libc = ctypes.CDLL("libc.so.6")
    edges = [0, 1, 2**31 - 1, 2**31, 2**31 + 1, 2**32 - 1]
    for seed in [*edges, *DOCUMENT_SEEDS, *random.Random(1).sample(range(2**32), 200)]:
        libc.srandom(ctypes.c_uint(seed))
        ours = GlibcRandom(seed)
        assert [ours.random() for _ in range(100)] == [libc.random() for _ in range(100)], seed


@pytest.mark.parametrize("seed", [-1, 2**32])
def test_a_seed_has_32_bits(seed):
    with pytest.raises(FiftyTwoError, match="from 0 to 4294967295"):
        GlibcRandom(seed)


class Scripted:
    def __init__(self, draws):
        self.draws = iter(draws)

    def randrange(self, stop):
        return next(self.draws)


def test_every_path_of_the_fair_shuffle_gives_another_order():
    paths = product(range(4), range(3), range(2), range(1))
    orders = [tuple(shuffled("abcd", Scripted(path))) for path in paths]
    assert sorted(orders) == sorted(permutations("abcd"))


def test_the_naive_shuffle_is_biased():
    paths = product(range(3), repeat=3)
    orders = Counter(tuple(shuffled("abc", Scripted(path), Shuffle.NAIVE)) for path in paths)
    assert sorted(orders.values()) == [4, 4, 4, 5, 5, 5]


def test_a_card_lands_anywhere_alike():
    generator = GlibcRandom(3)
    places = Counter(shuffled(range(52), generator).index(1) for _ in range(3000))
    assert chisquare([places[place] for place in range(52)]).pvalue > 0.001


def test_cards_go_round_the_table_one_at_a_time():
    assert [" ".join(map(str, hand)) for hand in Deck().deal(3, 2)] == ["2C 5C", "3C 6C", "4C 7C"]
    assert [len(cards) for _, cards in deal_to_players(list("abcde"), 1)] == [10] * 5


@pytest.mark.parametrize(("players", "cards"), [(0, None), (53, None), (4, 14), (4, 0)])
def test_a_deal_must_fit_the_deck(players, cards):
    with pytest.raises(FiftyTwoError):
        Deck().deal(players, cards)
