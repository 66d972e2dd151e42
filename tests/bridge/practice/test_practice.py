import random
from dataclasses import replace

import pytest

from fiftytwo import Stop
from fiftytwo.bridge import (
    Auction,
    Board,
    Call,
    Deal,
    Hand,
    IllegalCardError,
    Lesson,
    PartialDeal,
    Position,
    Seat,
    next_to_play,
    score,
)
from fiftytwo.bridge.practice import Practice
from fiftytwo.cards import Card
from fiftytwo.errors import FiftyTwoError, UnfinishedError

DEAL = Deal.parse("N:K72.Q94.AJ73.Q92 J95.KT62.Q84.K73 AQ4.AJ3.K65.AJ84 T863.875.T92.T65")
BOARD = Board(3, DEAL)


def bid(calls, played="", board=BOARD):
    return Practice(board, Auction.parse(calls).calls, tuple(map(Card.parse, played.split())))


def with_hidden_cards_swapped(table, chance):
    """The same table for the player in turn, on a deal that differs only in what is not seen."""
    contract, hands = table.auction.contract, [list(hand) for hand in table.board.deal]
    seen = {table.turn}
    if table.played:
        dummy = contract.declarer.partner
        seen = {dummy, contract.declarer if table.turn is dummy else table.turn}
    hidden = [seat for seat in Seat if seat not in seen]
    for _ in range(200):
        one, other = chance.sample(hidden, 2)
        a, b = chance.choice(hands[one]), chance.choice(hands[other])
        swapped = [[{a: b, b: a}.get(card, card) for card in hand] for hand in hands]
        try:
            table = replace(table, board=Board(1, Deal(*map(Hand.of, swapped)), *conditions(table)))
            hands = swapped
        except IllegalCardError:
            continue
    return table


def conditions(table):
    return table.board.dealer, table.board.vulnerability


def test_no_call_or_card_depends_on_cards_that_its_player_cannot_see():
    table = Practice.of_lesson(Lesson.named("takeout-doubles"), seed=2)
    chance, differed = random.Random(1), 0
    while len(table.played) < 9:
        move, other = table.suggestion(), with_hidden_cards_swapped(table, chance)
        differed += other.board.deal != table.board.deal
        assert other.suggestion() == move
        table = table.after(move)
    assert differed == len(table.calls) + 9


def test_the_computer_bids_a_lesson_as_the_lesson_intends():
    for number in (1, 2):
        table = Practice.of_lesson(Lesson.named("transfers"), number, seed=5)
        while not table.auction.is_over:
            table = table.after(table.suggestion())
        assert [call.name for call in table.calls] == [call.name for call in table.board.auction]
        assert table.board.dealer is (Seat.SOUTH, Seat.NORTH)[number - 1]


def test_a_lesson_in_defence_is_bid_already_and_its_calls_stay():
    table = Practice.of_lesson(Lesson.named("third-hand-high"), 2, seed=1)
    assert (str(table.auction.contract), table.turn) == ("3NT-W", Seat.NORTH)
    assert table.suggestion() == table.board.play[0]
    assert table.undo() == table
    assert table.review().calls == ()


def test_the_play_goes_on_when_the_cards_show_that_the_pupil_misbid():
    # No hand for 2C is left for South once West has seen these two.
    deal = Deal.parse("N:AKQ2.AK4.AJ7.Q92 9875.T632.864.73 643.875.532.8654 JT.QJ9.KQT9.AKJT")
    table = bid("2C P 2D P 3NT P P P", "AC 2C 3C 4C", Board(3, deal))
    assert table.suggestion() in table.position.legal_cards


def test_dummy_is_seen_only_after_the_lead_and_the_pupil_plays_for_north():
    assert bid("1NT P 3NT P P P").seen == (Seat.SOUTH,)
    north = bid("1C P 3NT P P P", "2H")
    assert north.seen == (Seat.SOUTH, Seat.NORTH)
    assert north.after(Card.parse("3H")).after(Card.parse("5H")).is_pupils_turn
    defending = bid("P 1S P P P", "2S")
    assert (defending.seen, defending.is_pupils_turn) == ((Seat.SOUTH, Seat.EAST), False)
    assert not bid("P 1S P P P").is_pupils_turn


def test_undo_goes_back_to_the_pupils_last_choice():
    table = bid("1NT P 3NT P P P", "3S 2S JS")
    assert table.undo() == bid("1NT P 3NT P P P", "3S")
    assert table.undo().undo() == bid("1NT P 3NT P")


@pytest.mark.parametrize(
    ("calls", "move", "words"),
    [
        ("1NT P", Call("1C"), "1C"),
        ("1NT P", Card.parse("2S"), "until there is a contract"),
        ("1NT P P P", Card.parse("AS"), "West does not hold"),
        ("1NT P P P", Call("2C"), "2C"),
    ],
)
def test_an_illegal_move_is_refused(calls, move, words):
    with pytest.raises(FiftyTwoError, match=words):
        bid(calls).after(move)


def test_the_review_has_the_systems_calls_and_counts_unplayed_cards_as_best():
    table = bid("1NT P 3NT P P P", "3S")
    found = table.review()
    first, last = found.calls
    assert (first.agrees, first.advice.name, last.agrees) == (False, "1C", True)
    tricks = Position.of(table.record, after=1).tricks()
    assert (found.board.result, found.score) == (tricks, score("3NT-S", tricks))
    assert found.model.auction[0].name == "1C"


def test_the_review_accounts_for_every_trick():
    table, chance = bid("1NT P 3NT P P P"), random.Random(3)
    while table.turn is not None:
        table = table.after(chance.choice(table.position.legal_cards))
    found = table.review()
    swing = sum(each.cost * (1 if each.seat % 2 else -1) for each in found.mistakes)
    assert found.board.result == table.position.tricks_won(Seat.SOUTH)
    assert found.board.result == found.board.tricks["S", "NT"] + swing
    assert table.seen == tuple(Seat)


def test_a_board_that_is_passed_out_is_over():
    table = bid("P P P P")
    assert (table.turn, table.review().score) == (None, 0)
    with pytest.raises(FiftyTwoError, match="over"):
        table.suggestion()


def test_a_stopped_player_gives_no_card():
    (stop := Stop()).set()
    with pytest.raises(UnfinishedError):
        bid("1NT P 3NT P P P", "3S").suggestion(stop=stop)


def test_a_hidden_hand_may_play_any_unseen_card_but_of_a_suit_that_it_lacks():
    deal = PartialDeal((DEAL.north, None, DEAL.south, None))

    def following(played):
        return next_to_play(Board(1, deal, contract="3NT-S", play=played))

    assert following("3S") == (Seat.NORTH, tuple(map(Card.parse, ["KS", "7S", "2S"])))
    turn, cards = following("3S 2S")
    assert (turn, set(cards)) == (Seat.EAST, {*DEAL.east, *DEAL.west} - {Card.parse("3S")})
    turn, cards = following("3S KS 2H 4S 2C")
    assert (turn, {card.suit.letter for card in cards}) == (Seat.EAST, set("HDC"))
