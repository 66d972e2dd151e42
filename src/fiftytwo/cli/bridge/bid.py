"""`fiftytwo bridge bid`, `explain`, `systems` and `lesson`."""

import json
from contextlib import suppress
from itertools import groupby
from textwrap import fill
from typing import Annotated

from fiftytwo.bridge import (
    Auction,
    Hand,
    Lesson,
    Seat,
    Vulnerability,
    bid_boards,
    lessons,
    reports,
    system_names,
    system_text,
)
from fiftytwo.bridge.formats import Format, Layout, NoBoardsError, Paper
from fiftytwo.cli.bridge import board_output as out, turning
from fiftytwo.cli.bridge.board_input import InputFormat, Pick, SkipBad, Strict, Unique, read_files
from fiftytwo.cli.bridge.system_input import Dealer, SystemOption, Vulnerable, load_system
from fiftytwo.cli.console import ProgressBar, note
from fiftytwo.cli.ending import Ending
from fiftytwo.cli.options import Force, Json, Seed, argument, new_seed, option
from fiftytwo.errors import FiftyTwoError, counted

_ONE_HAND = "One hand"


def bid(
    files: Annotated[
        list[str] | None, argument("[FILE]", "Files of boards, or - for standard input.")
    ] = None,
    system: SystemOption = None,
    again: Annotated[
        bool, option("--again", "Bid afresh, dropping any auction, contract, play and result.")
    ] = False,
    hand: Annotated[
        str | None, option("--hand HAND", "Say what it calls, and why.", _ONE_HAND)
    ] = None,
    auction: Annotated[
        str | None, option("--auction CALLS", "The calls so far.", _ONE_HAND)
    ] = None,
    dealer: Dealer = None,
    vulnerable: Vulnerable = None,
    as_json: Json = False,
    outputs: out.Outputs = None,
    format: out.FormatOption = None,
    force: Force = False,
    event: out.Event = None,
    skip_bad: SkipBad = False,
    strict: Strict = False,
    input_format: InputFormat = None,
    pick: Pick = None,
    unique: Unique = False,
    layout: out.LayoutOption = None,
    paper: out.PaperOption = Paper.A4,
    seats: out.Seats = None,
) -> None:
    """Give boards their auctions, contracts and opening leads, or say what one hand calls.

    An auction is carried on while the hand whose turn it is is known.

    \b
    Example: fiftytwo bridge bid monday.pbn -o monday.pdf

    fiftytwo bridge bid --hand KQ765.T843.7.983 --auction "1NT P"
    """
    if not files and hand is None and auction:
        return explain(auction, system, dealer, vulnerable, as_json=as_json)
    if bool(files) == (hand is not None):
        raise FiftyTwoError("give files of boards, or else one hand with --hand")
    bidder = load_system(system)
    if hand is not None:
        if outputs or format:
            raise FiftyTwoError("--hand gives one call, and no boards to write")
        calls, sides = _read(auction or "", dealer), Vulnerability.parse(vulnerable or "none")
        found = bidder.advise(Hand.parse(hand), calls, sides)
        return print(json.dumps(found.to_json()) if as_json else reports.advice_text(found))
    if auction or dealer or vulnerable:
        raise FiftyTwoError("a board has its own auction, dealer and vulnerability")
    output = out.BoardOutput(
        outputs,
        format,
        default=Format.JSON if as_json else Format.PBN,
        force=force,
        event=event,
        layout=layout or Layout.LESSON,
        paper=paper,
        seats=seats,
    )
    boards = read_files(
        files or [], skip_bad=skip_bad, strict=strict, format=input_format, pick=pick, unique=unique
    )
    boards = bid_boards(
        boards,
        bidder,
        start=Auction() if again else None,
        warn=lambda said: note(f"warning: {said}; --again bids them afresh"),
    )
    with ProgressBar("boards", shown=not output.to_stdout) as progress:
        output.write(boards, progress=progress)
    return output.report()


def explain(
    auction: Annotated[str, argument("CALLS", "Such as '1S 2H X P', or one side's, as 1NT-2C.")],
    system: SystemOption = None,
    dealer: Dealer = None,
    vulnerable: Vulnerable = None,
    choices: Annotated[
        bool, option("--next", "List what each call by the next player would show.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Say what each call of an auction showed.

    Example: fiftytwo bridge explain "1D 1S X P 2H"
    """
    bidder, calls = load_system(system), _read(auction, dealer)
    sides = Vulnerability.parse(vulnerable or "none")
    if not (calls.calls or choices):
        raise FiftyTwoError("there are no calls to explain; --next lists the openings")
    found = (bidder.choices if choices else bidder.explain)(calls, sides)
    if as_json:
        print(json.dumps({"calls": [meaning.to_json() for meaning in found]}))
    else:
        print(reports.meanings_text(found))


def systems(
    name: Annotated[
        str | None,
        argument("[NAME]", "Print this system.", autocompletion=lambda: list(system_names())),
    ] = None,
) -> None:
    """List the bidding systems that come with the package, or print one to edit.

    Example: fiftytwo bridge systems two-over-one > mine.sys
    """
    listed = () if name else (f"{each:<15}{title}\n" for each, title in system_names().items())
    print(system_text(name) if name else "".join(listed), end="")


def lesson(
    name: Annotated[
        str | None,
        argument("[NAME]", "The topic.", autocompletion=lambda: [each.name for each in lessons()]),
    ] = None,
    n: Annotated[int, option("-n N", "How many boards.", min=1)] = 16,
    about: Annotated[
        bool, option("--about", "Show its teaching and its cases, and deal nothing.")
    ] = False,
    mix: Annotated[
        list[str] | None, option("--mix CASE=W,...", "Deal only these cases, in these shares.")
    ] = None,
    vulnerable: Vulnerable = None,
    seed: Seed = None,
    outputs: out.Outputs = None,
    format: out.FormatOption = None,
    force: Force = False,
    event: out.Event = None,
    layout: out.LayoutOption = None,
    paper: out.PaperOption = Paper.A4,
    seats: out.Seats = None,
    heading: out.Heading = None,
    club: out.Club = None,
    date: out.Date = None,
    rotate: turning.Rotate = None,
    turn_to: turning.TurnTo = None,
    declarer: turning.Declarer = None,
    fit: turning.Fit = False,
) -> None:
    """Deal a lesson's boards, with their auctions and teaching, or list the lessons.

    Example: fiftytwo bridge lesson stayman -n 8 -o stayman.pdf -o stayman.lin
    """
    if name is None:
        for group, members in groupby(lessons(), lambda each: each.group):
            print(group, *(f"{each.name:<24}{each.title}" for each in members), sep="\n  ")
        return
    topic = Lesson.named(name)
    if about:
        cases = (f"{case.name:<22}{' or '.join(case.auctions)}" for case in topic.cases)
        print(f"{topic.title}\n\n{fill(topic.text, 88)}\n", *cases, sep="\n  ")
        return
    output = out.BoardOutput(
        outputs,
        format,
        force=force,
        event=topic.title if event is None else event,
        layout=layout or Layout.LESSON,
        paper=paper,
        seats=seats,
        heading=heading,
        club=club,
        date=date,
    )
    turn = turning.Turning(rotate, turn_to, declarer, fit)
    sides = Vulnerability.parse(vulnerable or "none")
    shares, chosen = ",".join(mix) if mix else None, new_seed() if seed is None else seed
    bar = ProgressBar("boards", shown=not output.on_screen)
    with Ending() as end:
        boards = topic.boards(
            n, cases=shares, vulnerable=sides, seed=chosen, progress=bar, stop=end.stop
        )
        if seed is None:
            note(f"Seed {chosen}")
        with end.held(), bar, suppress(NoBoardsError):
            turned = turn(
                boards, system=load_system(None), source={"lesson": topic, "seed": chosen}
            )
            output.write(turned, partial=True, stop=end.stop)
        output.report()
        if end.stop.is_set():
            note(f"Interrupted after {counted(output.count, 'board')}.")


def _read(calls: str, dealer: str | None) -> Auction:
    return Auction.parse(calls, Seat.parse(dealer) if dealer else None)
