"""The language's words. The classic ones are reserved, and the added ones never are."""

import re

from fiftytwo.bridge import points
from fiftytwo.bridge.seats import Seat
from fiftytwo.cards import Suit

SEATS = {seat.name.lower(): (seat,) for seat in Seat}
SIDES = {"ns": (Seat.NORTH, Seat.SOUTH), "ew": (Seat.EAST, Seat.WEST)}
SUITS = {suit.name.lower(): suit for suit in Suit}

# What each rank is worth, from the ace down, in the counts that are also named pt0 to pt9.
ALTERNATE_SCALES = {
    "tens": (0, 0, 0, 0, 1),
    "jacks": (0, 0, 0, 1),
    "queens": (0, 0, 1),
    "kings": (0, 1),
    "aces": (1,),
    "top2": (1, 1),
    "top3": (1, 1, 1),
    "top4": (1, 1, 1, 1),
    "top5": (1, 1, 1, 1, 1),
    "c13": (6, 4, 2, 1),
}
COUNTS = {count.name: count for count in points.OUR_COUNTS}

_PLURALS = [*SUITS, *list(ALTERNATE_SCALES)[:5], "losers", "controls", "tricks", "imps", "stoppers"]
SYNONYMS = {
    **{plural[:-1]: plural for plural in _PLURALS},
    **{f"pt{number}": name for number, name in enumerate(ALTERNATE_SCALES)},
    "hcps": "hcp",
    "notrumps": "notrump",
    "NS": "ns",
    "EW": "ew",
}


def _tokens(**words: str) -> dict[str, str]:
    return {word: token for token, listed in words.items() for word in listed.split()}


_OWN_TOKENS = (
    "generate produce condition action dealer vulnerable predeal pointcount altcount "
    "print printes average frequency shape any and or not"
)
# Each word's token in the grammar.
CLASSIC = {
    **{word: word.upper() for word in _OWN_TOKENS.split()},
    **dict.fromkeys(SEATS, "SEAT"),
    **dict.fromkeys([*SUITS, *ALTERNATE_SCALES], "FUNCTION"),
    **_tokens(
        FUNCTION="hcp controls losers hascard cccc quality score imps rnd tricks",
        WORD="notrump none ns ew all nv vul",
        LAYOUT="printall printew printpbn evalcontract",
        LINE_LAYOUT="printoneline printcompact",
    ),
}
VERSION_2 = _tokens(
    FUNCTION="dds ltc",
    LISTING="printrpt csvrpt printside export",
    WORD="deal",
    **{word.upper(): word for word in ("title", "seed", "opener", "trix", "bktfreq")},
)
ADDED = VERSION_2 | _tokens(
    FUNCTION="points balanced stoppers par",
    WORD="distribution shortness total protected both",
    LAYOUT="printns",
)
FREED = {"all", "none", "ns", "ew"}  # classic words that Version 2 allows as names
REFUSED = {
    "opc": "it needs Version 2's outside program for the Optimal Point Count",
    "usereval": "its numbers mean whatever Version 2's outside server makes of them",
    "parcontract": "a par contract is not a number; a board that is analysed shows it",
}

CARD = re.compile(r"[2-9TJQKA][CDHS]")
HOLDING = re.compile(r"[CDHS]A?K?Q?J?T?9?8?7?6?5?4?3?2?")
CONTRACT = re.compile(r"x([1-7])([CDHSN])")
ANY_CONTRACT = re.compile(r"[xz]([1-7])(NT|[CDHSN])(x{0,2})", re.IGNORECASE)
PATTERN = re.compile(r"[0-9x]{4}")


def classic_word(spelling: str) -> str | None:
    """The reserved word that this is a spelling of, if any."""
    word = SYNONYMS.get(spelling, spelling)
    return word if word in CLASSIC else None
