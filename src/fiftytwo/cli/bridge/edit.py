"""`fiftytwo bridge edit`: change some boards of a set, and their order."""

import re
from collections import defaultdict
from pathlib import Path
from typing import Annotated, Any

from fiftytwo.bridge import DEFAULT_BUDGET, Board, Seat, arranging, editing
from fiftytwo.bridge.formats import Format, Paper
from fiftytwo.cli import console
from fiftytwo.cli.bridge import board_output as out, script_input as scripts, turning
from fiftytwo.cli.bridge.board_input import Files, InputFormat, SkipBad, Strict, read_files
from fiftytwo.cli.bridge.system_input import SystemOption, load_system
from fiftytwo.cli.options import Force, Seed, new_seed, option, refuse_together
from fiftytwo.errors import FiftyTwoError, Warn

_CHANGING, _DEALING = "Changing boards", "Dealing again"


def _change(usage: str, help: str) -> Any:
    return option(usage, help, _CHANGING)


def edit(
    files: Files,
    chosen: Annotated[
        list[str] | None,
        _change("--board LIST", "The boards to change, such as 3 or 1-4,7, or all."),
    ] = None,
    swap: Annotated[
        list[str] | None, _change("--swap CARDS", "Swap two cards, as in SA,HK. May be repeated.")
    ] = None,
    dealer: Annotated[
        str | None, _change("--dealer SEAT", "The dealer. The hands do not move.")
    ] = None,
    vulnerable: Annotated[str | None, _change("--vulnerable SIDES", "none, ns, ew or all.")] = None,
    auction: Annotated[
        str | None,
        _change(
            "--auction CALLS",
            "Every call from the dealer's on, with any reason in braces: '1NT P 2C {Stayman} P'. "
            "With --redeal or --fill, how the new hands begin to bid, as in 'bridge deal'.",
        ),
    ] = None,
    bid: Annotated[
        bool, _change("--bid", "Bid it afresh, or on from --auction, and choose a lead.")
    ] = False,
    system: SystemOption = None,
    contract: Annotated[
        str | None, _change("--contract C", "A contract without its auction, such as 4S-S.")
    ] = None,
    lead: Annotated[str | None, _change("--lead CARD", "The opening lead.")] = None,
    play: Annotated[str | None, _change("--play CARDS", "The play, from the lead on.")] = None,
    text: Annotated[str | None, _change("--text TEXT", "The commentary.")] = None,
    title: Annotated[str | None, _change("--title TEXT", "What pages call its case.")] = None,
    redeal: Annotated[
        bool, option("--redeal", "Deal again, under the condition and the board's case.", _DEALING)
    ] = False,
    keep: Annotated[
        list[str] | None,
        option("--keep SEATS", "With --redeal, the hands that stay: south, or NS.", _DEALING),
    ] = None,
    case: Annotated[
        str | None, option("--case NAME", "With --redeal, another case than its own.", _DEALING)
    ] = None,
    lesson: Annotated[
        str | None,
        option("--lesson NAME", "With --redeal, its topic.", _DEALING, usual="the board's own"),
    ] = None,
    fill: Annotated[
        bool, option("--fill", "Deal the hands that are missing, under the condition.", _DEALING)
    ] = False,
    path: Annotated[
        str | None, option("--script FILE", "The Dealer script that has the condition.", _DEALING)
    ] = None,
    example: scripts.Example = None,
    where: scripts.Where = None,
    hands: scripts.Hands = None,
    parameters: scripts.Parameters = None,
    seed: Seed = None,
    budget: Annotated[
        int, option("--budget N", "Give up on a board after this many tries.", _DEALING)
    ] = DEFAULT_BUDGET,
    drop: Annotated[
        list[str] | None, option("--drop LIST", "Leave out these boards.", turning.ARRANGING)
    ] = None,
    order: Annotated[
        str | None,
        option("--order LIST", "These boards first, in this order: 3,1,5-8.", turning.ARRANGING),
    ] = None,
    renumber: turning.Renumber = False,
    first: turning.First = None,
    rotate: turning.Rotate = None,
    turn_to: turning.TurnTo = None,
    declarer: turning.Declarer = None,
    fit: turning.Fit = False,
    outputs: out.Outputs = None,
    format: out.FormatOption = None,
    force: Force = False,
    event: out.Event = None,
    skip_bad: SkipBad = False,
    strict: Strict = False,
    input_format: InputFormat = None,
    layout: out.LayoutOption = None,
    paper: out.PaperOption = Paper.A4,
) -> None:
    """Change boards, deal one again, fill in missing hands, or put a set in order.

    Lists name boards by the numbers that they have in the file. The whole set is written.

    Example: fiftytwo bridge edit week1.pbn --board 3 --redeal --keep south --example stayman
    """
    refuse_together({"--lead": lead, "--play": play})
    refuse_together({"--redeal": redeal, "--fill": fill})
    _need("--redeal", redeal, {"--keep": keep, "--case": case, "--lesson": lesson})
    _need("--bid, --redeal or --fill", bid or redeal or fill, {"--system": system})
    refuse_together({"--bid": bid, "--contract": contract})
    condition = {"--script": path, "--example": example, "--where": where, "--hand": hands}
    _need("--redeal or --fill", redeal or fill, condition | {"--param": parameters, "--seed": seed})
    turn = turning.Turning(rotate, turn_to, declarer, fit)
    changes: dict[str, Any] = {
        "swap": swap and " ".join(swap),
        "auction": None if redeal or fill else auction,
        "contract": contract,
        "lead": lead,
        "play": play,
        "text": text,
        "title": title,
    }
    # These would ruin a whole set if its board were forgotten.
    particular = redeal or bid or any(value is not None for value in changes.values())
    changes |= {"dealer": dealer, "vulnerability": vulnerable}
    changing = particular or fill or dealer is not None or vulnerable is not None
    if not changing and (chosen or not (drop or order or renumber or first or turn.asked)):
        raise FiftyTwoError("say what to change, such as --swap, --auction, --redeal or --order")
    output = out.BoardOutput(
        outputs, format, default=Format.PBN, force=force, event=event, layout=layout, paper=paper
    )
    script = scripts.load_script(path, example, where, parameters).with_hands(hands or [])
    if seed is None and (redeal or fill):
        console.note(f"Seed {(seed := new_seed())}")
    notes, bidder = _Notes(), load_system(system)
    # Dealing bids the board too, unless its cards or its dealer are changed afterwards.
    is_dealt_last = not (swap or dealer or vulnerable) and (redeal or (fill and auction))
    changes |= {"bid": bid and not is_dealt_last, "system": bidder}

    def change(board: Board) -> Board:
        how: dict[str, Any] = {"seed": seed, "budget": budget, "warn": notes.of(board)}
        how |= {"auction": auction, "system": bidder}
        if redeal:
            how |= {"lesson": lesson, "bid": bid}
            seats, folder = Seat.several(",".join(keep or ())), Path(path or "").parent
            board = editing.redealt(board, script, keep=seats, case=case, folder=folder, **how)
        elif fill:
            board = editing.filled(board, script, **how)
        return editing.edited(board, **changes, warn=how["warn"])

    boards = list(read_files(files, skip_bad=skip_bad, strict=strict, format=input_format))
    if particular and not chosen and len({board.number for board in boards}) > 1:
        raise FiftyTwoError("say which boards to change, as in --board 3 or --board all")
    if chosen and chosen != ["all"]:
        boards = list(arranging.changed(boards, ",".join(chosen), change))
    elif changing:
        boards = list(map(change, boards))
    boards = list(arranging.dropped(boards, ",".join(drop))) if drop else boards
    boards = boards if order is None else arranging.reordered(boards, order)
    boards = list(arranging.renumbered(boards, first or 1)) if renumber or first else boards
    if not boards:
        raise FiftyTwoError("every board is dropped, so there is nothing to write")
    notes.show()
    output.write(turn(boards, with_par=True, system=bidder if bid else None))
    output.report()


def _need(name: str, is_given: bool, options: dict[str, object]) -> None:
    if not is_given and (strays := [flag for flag in options if options[flag] is not None]):
        raise FiftyTwoError(f"{strays[0]} goes only with {name}")


class _Notes:
    """Says each warning once, for all the boards that it concerns."""

    def __init__(self) -> None:
        self._boards: dict[str, list[int]] = defaultdict(list)

    def of(self, board: Board) -> Warn:
        start = f"board {board.number}: "
        return lambda message: self._boards[message.removeprefix(start)].append(board.number)

    def show(self) -> None:
        for message, numbers in self._boards.items():
            is_stale = re.match(r"(removed .*|kept) the auction", message)
            hint = "; --bid bids it again" if is_stale else ""
            console.warn(f"{arranging.name_boards(numbers)}: {message}{hint}")
