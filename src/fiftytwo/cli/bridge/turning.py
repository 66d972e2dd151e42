"""The options with which commands turn boards round."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Annotated, Any

from fiftytwo import bridge
from fiftytwo.bridge import Board, Seat, arranging
from fiftytwo.cli import console
from fiftytwo.cli.options import option, refuse_together

ARRANGING = "Arranging"

Renumber = Annotated[
    bool,
    option(
        "--renumber",
        "Number the boards from 1. Dealer and vulnerability stay as they are.",
        ARRANGING,
    ),
]
First = Annotated[int | None, option("--first N", "Number the boards from N.", ARRANGING, min=1)]
Rotate = Annotated[
    int | None, option("--rotate N", "Move every hand N seats clockwise.", ARRANGING, min=-3, max=3)
]
TurnTo = Annotated[
    str | None, option("--turn-to SEAT", "Turn each board until SEAT deals.", ARRANGING)
]
Declarer = Annotated[
    str | None,
    option(
        "--declarer SEAT",
        "Turn each board until SEAT declares. Several, such as NESW, take turns.",
        ARRANGING,
    ),
]
Fit = Annotated[
    bool,
    option(
        "--fit",
        "Turn each board to its number's dealer, and give it its number's vulnerability, as a "
        "dealing machine needs. With --declarer NESW, boards change places so that both hold.",
        ARRANGING,
    ),
]


class Turning:
    """Make it before any work, since it refuses options that clash."""

    def __init__(
        self,
        rotate: int | None,
        dealer: str | None,
        declarer: str | None,
        fit: bool,
        dealer_flag: str = "--turn-to",
    ) -> None:
        ways = {"--rotate": rotate, dealer_flag: dealer}
        refuse_together(ways | {"--declarer": declarer})
        refuse_together(ways | {"--fit": fit})
        self._rotate, self._declarer, self._fit = rotate or 0, declarer, fit
        self._dealer = None if dealer is None else Seat.parse(dealer)
        self.asked = bool(rotate or fit) or dealer is not None or declarer is not None
        list(self([]))

    def __call__(
        self,
        boards: Iterable[Board],
        *,
        with_par: bool = False,
        system: "bridge.System | None" = None,
        source: dict[str, Any] | None = None,
    ) -> Iterable[Board]:
        """`with_par` works out again the par that a new vulnerability has cost a board.

        With the `system` that bid the boards, their auctions follow that vulnerability too. For
        boards that are being dealt, `source` has the arguments with which to deal one again.
        """
        if not self.asked:
            return boards  # which may come in bulk

        def redeal(board: Board) -> Board:
            bare = replace(board, auction=(), contract=None, play=())
            how = {"bid": True, "system": system, "warn": lambda _: None, **(source or {})}
            return bridge.editing.redealt(bare, **how)

        turned = arranging.turned(
            boards,
            self._rotate,
            dealer=self._dealer,
            declarer=self._declarer,
            fit=self._fit,
            rebid=None if system is None else lambda board: system.bid(board, bridge.Auction()),
            redeal=redeal if source else None,
            warn=console.warn,
        )
        return map(_with_par, turned) if with_par else turned


def _with_par(board: Board) -> Board:
    if board.par or not board.tricks:
        return board
    return replace(board, par=bridge.par(board.tricks, board.dealer, board.vulnerability))
