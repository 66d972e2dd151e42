import datetime
import hashlib
import hmac
import json
import re
from collections import Counter
from dataclasses import replace
from math import factorial, prod

import pytest
from hypothesis import given, strategies as st

from fiftytwo import FiftyTwoError
from fiftytwo.bridge import Seat
from fiftytwo.bridge.formats import read_boards, write_boards
from fiftytwo.bridge.formats.machines.records import CARDS
from fiftytwo.bridge.numbering import DEAL_COUNT, deal_from_number, deal_number
from fiftytwo.bridge.tournament import (
    BoardSet,
    Key,
    Terms,
    VerificationError,
    random_boards,
    read_commitment,
    read_key,
    verify,
    write_key,
)
from fiftytwo.bridge.tournament.scheme import standard_value
from tests.support import ROOT, is_private

SETS = (BoardSet("Round 1", 1, 16), BoardSet("Round 2", 17, 32))
TERMS = Terms(SETS, "Lotto, six main numbers", datetime.date(2031, 3, 15), "Coupe d'été")
KEY = Key(TERMS, bytes(range(32)))
VALUE = "4 8 15 16 23 42"
BOARDS = list(KEY.boards(VALUE, "Round 1"))
NUMBERS = st.integers(0, DEAL_COUNT - 1)


def owners(deal):
    return [next(seat for seat in Seat if card in deal[seat]) for card in CARDS]


def place_in_dictionary(letters):
    """Count the arrangements that come earlier, from factorials alone."""
    earlier = 0
    for place, letter in enumerate(letters):
        for smaller in {each for each in letters[place:] if each < letter}:
            rest = Counter(letters[place:]) - Counter([smaller])
            earlier += factorial(rest.total()) // prod(map(factorial, rest.values()))
    return earlier


@given(NUMBERS)
def test_a_deals_number_is_its_place_in_the_dictionary(number):
    deal = deal_from_number(number)
    assert deal_number(deal) == place_in_dictionary(owners(deal)) == number


def test_the_ends_of_the_numbering():
    assert DEAL_COUNT == 53_644_737_765_488_792_839_237_440_000 < 2**96
    assert owners(deal_from_number(0)) == owners(deal_from_number(DEAL_COUNT - 1))[::-1]
    for number in (-1, DEAL_COUNT):
        with pytest.raises(FiftyTwoError, match="numbered from 0"):
            deal_from_number(number)


def test_each_random_board_is_one_secure_draw_from_all_deals(monkeypatch):
    asked = []
    monkeypatch.setattr("secrets.randbelow", lambda limit: asked.append(limit) or len(asked))
    boards = list(random_boards(3, first=17))
    assert asked == [DEAL_COUNT] * 3
    assert [(b.number, deal_number(b.deal)) for b in boards] == [(17, 1), (18, 2), (19, 3)]


def test_the_manual_is_enough_to_deal_the_same_boards():
    def message(*fields):
        fields = [str(field).encode() for field in ("fiftytwo fair boards", 1, *fields)]
        return b"".join(str(len(field)).encode() + b":" + field + b"," for field in fields)

    terms = ["Coupe d'été", "Lotto, six main numbers", "2031-03-15", "Round 1", 1, 16]
    committed = message("commitment", KEY.secret.hex(), *terms, "Round 2", 17, 32)
    digest = hashlib.sha256(committed).hexdigest()
    assert KEY.commitment.digest == digest
    manual = (ROOT / "docs/fair-boards.md").read_text(encoding="utf-8")
    assert digest in manual
    assert committed.decode() in manual

    drawn = {}
    for board in BOARDS:
        for attempt in range(100):
            text = message("board", digest, VALUE, "Round 1", board.number, attempt)
            number = int(hmac.new(KEY.secret, text, hashlib.sha256).hexdigest()[:24], 16)
            if number < DEAL_COUNT:
                break
        assert place_in_dictionary(owners(board.deal)) == number
        drawn[str(board.number)] = (str(attempt), str(number), str(board.deal))
    vector = re.findall(r"^\| (\d+) \| (\d+) \| (\d+) \| `(.*)` \|$", manual, re.MULTILINE)
    assert any(row[1] != "0" for row in vector)
    assert [drawn[row[0]] for row in vector] == [row[1:] for row in vector]


def test_a_value_has_one_spelling():
    assert {standard_value(text) for text in ("7 41.5", "41.50, 07", " 7.0\t041.5 ")} == {"7 41.5"}
    assert standard_value("00" + "AB" * 16) == "ab" * 16
    assert standard_value("0 100") == "0 100"


@pytest.mark.parametrize("text", ["", "41,234.5", "DJIA 41234", "7-23", "4e5", "٤٢", "1."])
def test_a_value_that_leaves_a_choice_of_spelling_is_refused(text):
    with pytest.raises(FiftyTwoError, match="cannot be part of the public value"):
        standard_value(text)


def test_honest_boards_are_verified():
    assert verify(BOARDS * 2, KEY, KEY.commitment, "42 23 16 15 8 4", "Round 1") == [*range(1, 17)]
    assert verify(BOARDS[:2], KEY, KEY.commitment.digest, VALUE, "Round 1", partial=True) == [1, 2]


@pytest.mark.parametrize(
    ("boards", "cause"),
    [
        (BOARDS[:-2], "boards 15-16 missing"),
        ([*BOARDS, replace(BOARDS[0], number=17)], "board 17 not committed"),
        ([*BOARDS, replace(BOARDS[0], deal=BOARDS[1].deal)], "board 1 with other cards"),
        ([replace(BOARDS[0], dealer=Seat.EAST), *BOARDS[1:]], "board 1 with another dealer"),
        (list(KEY.boards("4 8 15 16 23 43", "Round 1")), "are the value and the set right"),
    ],
)
def test_other_boards_are_refused(boards, cause):
    with pytest.raises(VerificationError, match=cause):
        verify(boards, KEY, KEY.commitment, VALUE, "Round 1")


@pytest.mark.parametrize(
    "other",
    [
        Key(TERMS, bytes(32)),
        replace(KEY, terms=replace(TERMS, source="Lotto, bonus ball")),
        replace(KEY, terms=replace(TERMS, date=datetime.date(2031, 3, 22))),
        replace(KEY, terms=replace(TERMS, event="Another")),
        replace(KEY, terms=replace(TERMS, sets=(BoardSet("Round 1", 1, 17), SETS[1]))),
        replace(KEY, terms=replace(TERMS, sets=(*SETS, BoardSet("Spare", 1, 16)))),
    ],
)
def test_the_commitment_covers_the_key_and_every_term(other):
    forged = replace(other.commitment, digest=KEY.commitment.digest)
    for published in (KEY.commitment, KEY.commitment.digest, forged):
        with pytest.raises(VerificationError):
            verify(other.boards(VALUE, "Round 1"), other, published, VALUE, "Round 1")


def test_published_terms_must_be_the_ones_in_the_digest():
    shown = replace(KEY.commitment, terms=replace(TERMS, source="Something better"))
    with pytest.raises(VerificationError, match="differ in their source"):
        verify(BOARDS, KEY, shown, VALUE, "Round 1")


def test_terms_that_leave_a_choice_are_refused():
    with pytest.raises(FiftyTwoError, match="'Round 3' was not committed"):
        KEY.boards(VALUE, "Round 3")
    with pytest.raises(FiftyTwoError, match="two sets are named"):
        replace(TERMS, sets=(*SETS, BoardSet("round 1", 1, 16)))
    with pytest.raises(FiftyTwoError, match="invisible characters"):
        BoardSet("Round\u200b 1", 1, 16)
    with pytest.raises(FiftyTwoError, match="has passed"):
        Key.create(replace(TERMS, date=datetime.date(2020, 1, 1)))


def test_the_key_is_private_and_the_commitment_does_not_hold_it(tmp_path):
    published = write_key(KEY, tmp_path / "cup.key")
    assert is_private(tmp_path / "cup.key")
    assert KEY.secret.hex() not in published.read_text() + repr(KEY)
    assert (read_key(tmp_path / "cup.key"), read_commitment(published)) == (KEY, KEY.commitment)
    with pytest.raises(FiftyTwoError, match="cannot vouch for itself"):
        read_commitment(tmp_path / "cup.key")
    with pytest.raises(FiftyTwoError, match="already exists"):
        write_key(Key.create(TERMS), tmp_path / "cup.key")


def test_the_manuals_key_file_is_read(tmp_path):
    manual = (ROOT / "docs/fair-boards.md").read_text(encoding="utf-8")
    (tmp_path / "key").write_text(re.search(r"(?s)```json\n(.*?)```", manual)[1], encoding="utf-8")
    assert read_key(tmp_path / "key") == KEY


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda text: text.replace("Lotto", "Bingo"), "has been altered"),
        (lambda text: text.replace('"version": 1', '"version": 2'), "only version 1"),
        (lambda text: text.replace('"event"', '"source": "x", "event"'), "a field twice"),
        (lambda text: text.replace('"event"', '"note": "x", "event"'), "just these"),
        (lambda text: text.replace('"first": 1,', '"first": "1",'), "just these"),
        (lambda text: text.replace("1e1f", ""), "64 hexadecimal digits"),
        (lambda text: text[:-9], "not JSON"),
        (lambda text: json.dumps([text]), "does not name the scheme"),
    ],
)
def test_a_damaged_key_file_is_refused(tmp_path, damage, cause):
    path = tmp_path / "cup.key"
    write_key(KEY, path)
    path.write_text(damage(path.read_text(encoding="utf-8")), encoding="utf-8")
    with pytest.raises(FiftyTwoError, match=cause):
        read_key(path)


@pytest.mark.parametrize("name", ["a.dup", "a.bri", "a.dge"])
def test_a_machines_file_of_a_later_set_is_verified_but_wrong_numbers_are_not(tmp_path, name):
    key = Key.create(Terms(["Round 2:18-21"], "Lotto", "2999-01-01"))
    write_boards(key.boards("7"), tmp_path / name, warn=len)
    boards = list(read_boards(tmp_path / name))
    assert verify(boards, key, key.commitment, "7") == [18, 19, 20, 21]
    write_boards(boards, tmp_path / "a.pbn")
    with pytest.raises(VerificationError, match="boards 1-4 not committed"):
        verify(read_boards(tmp_path / "a.pbn"), key, key.commitment, "7")
