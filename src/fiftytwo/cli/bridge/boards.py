"""`fiftytwo bridge boards`, `verify` and `number`."""

import datetime
import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Annotated

from fiftytwo import bridge
from fiftytwo.bridge import Board, Deal, tournament
from fiftytwo.bridge.arranging import name_boards
from fiftytwo.bridge.formats import Paper, read_boards
from fiftytwo.bridge.numbering import deal_from_number, deal_number
from fiftytwo.cli import console
from fiftytwo.cli.bridge.board_input import Files
from fiftytwo.cli.bridge.board_output import (
    Analyse,
    BoardOutput,
    Event,
    FormatOption,
    LayoutOption,
    Outputs,
    PaperOption,
    Seats,
)
from fiftytwo.cli.options import Force, Threads, argument, option
from fiftytwo.errors import FiftyTwoError

_FAIR = "Provably fair boards"
_VALUE_HELP = "The public value, once it is known: numbers, such as 41234.56 or '7 23 41'."


def boards(
    count: Annotated[int | None, argument("N", "How many boards.", min=1)] = None,
    outputs: Outputs = None,
    format: FormatOption = None,
    force: Force = False,
    event: Event = None,
    first: Annotated[int | None, option("--first N", "Number the boards from N.", min=1)] = None,
    analyse: Analyse = False,
    threads: Threads = None,
    layout: LayoutOption = None,
    paper: PaperOption = Paper.A4,
    seats: Seats = None,
    commit: Annotated[
        bool,
        option(
            "--commit", "Deal nothing yet: make a secret key, and a commitment to publish.", _FAIR
        ),
    ] = False,
    key: Annotated[
        str | None, option("--key FILE", "The key file to make, or to deal from.", _FAIR)
    ] = None,
    sets: Annotated[
        list[str] | None,
        option(
            "--set NAME",
            "With --commit, each set and its boards, as in 'Round 1:1-16'. "
            "Afterwards, the name of the set to deal.",
            _FAIR,
        ),
    ] = None,
    source: Annotated[
        str | None,
        option(
            "--source TEXT",
            "With --commit, where a value that nobody can foresee will be published.",
            _FAIR,
        ),
    ] = None,
    date: Annotated[
        str | None, option("--date YYYY-MM-DD", "With --commit, the day of that value.", _FAIR)
    ] = None,
    value: Annotated[str | None, option("--value NUMBERS", _VALUE_HELP, _FAIR)] = None,
) -> None:
    """Deal tournament boards from secure randomness, with every deal equally likely.

    Example: fiftytwo bridge boards 32 --event "Monday pairs" -o monday.dup -o monday.pdf

    To prove that nobody chose the deals, commit first, and deal once the public value is known:

    \b
    fiftytwo bridge boards --commit --key cup.key --set "Final:1-32" \\
        --source "Saturday's six main Lotto numbers" --date 2031-03-15
    fiftytwo bridge boards --key cup.key --value "4 8 15 16 23 42" -o final.dup
    """
    if not analyse:
        _refuse("goes only with --analyse", {"--threads": threads})
    if commit:
        unused = {"-o": outputs, "--format": format, "--value": value, "--analyse": analyse or None}
        _refuse("does not go with --commit, which deals nothing", unused)
        if count is None:
            _refuse("needs a number of boards", {"--first": first})
        numbers = None if count is None else range(first or 1, (first or 1) + count)
        _commit(key, sets or [], numbers, source, date, event)
        return
    _refuse("goes only with --commit", {"--source": source, "--date": date})
    output = BoardOutput(
        outputs, format, force=force, event=event, layout=layout, paper=paper, seats=seats
    )
    dealt: Iterable[Board]
    if key is not None:
        if Path(key).resolve() in (Path(path).resolve() for path in output.paths):
            raise FiftyTwoError(f"{key} is the key, so the boards cannot go there")
        dealt = list(_committed_boards(tournament.read_key(key), value, sets, count, first))
        count = len(dealt)
    else:
        _refuse("needs --key", {"--set": sets, "--value": value})
        if count is None:
            raise FiftyTwoError("say how many boards to deal, as in: fiftytwo bridge boards 32")
        dealt = tournament.random_boards(count, first or 1)
    # Ctrl-C leaves no file, since part of a set is of no use to a tournament.
    with console.ProgressBar("boards", count, shown=not output.on_screen) as progress:
        output.write(
            bridge.analyse_boards(dealt, threads=threads) if analyse else dealt, progress=progress
        )
    output.report()


def _refuse(reason: str, options: Mapping[str, object]) -> None:
    for name, given in options.items():
        if given is not None:
            raise FiftyTwoError(f"{name} {reason}")


def _commit(
    path: str | None,
    sets: list[str],
    numbers: range | None,
    source: str | None,
    date: str | None,
    event: str | None,
) -> None:
    if not (path and (sets or numbers) and source and date):
        needs = {
            "--key FILE, where the secret goes": path,
            "--set 'NAME:1-32', for each set of boards": sets or numbers,
            "--source TEXT, where a future public value will appear": source,
            "--date YYYY-MM-DD, the day of that value": date,
        }
        lacking = "".join(f"\n  {option}" for option, given in needs.items() if not given)
        raise FiftyTwoError(f"--commit also needs{lacking}")
    terms = tournament.Terms.of(sets, source, date, event or "", numbers)
    published = tournament.write_key(tournament.Key.create(terms), path)
    print(published.read_text(encoding="utf-8"), end="")
    console.note(f"Keep {path} secret until the last board is played, and keep a copy.")
    console.note(f"Publish {published}, shown above, before the value of {terms.date} is known.")
    if terms.date == datetime.date.today():
        console.warn("that is today, and a value that is already known proves nothing")


def _committed_boards(
    key: tournament.Key,
    value: str | None,
    names: list[str] | None,
    count: int | None,
    first: int | None,
) -> Iterator[Board]:
    terms = key.terms
    if value is None:
        raise FiftyTwoError(f"give the public value with --value: {terms.source}, {terms.date}")
    if names and len(names) > 1:
        raise FiftyTwoError("deal one set at a time")
    chosen = terms.set_named(names[0] if names else None)
    if count not in (None, len(chosen.numbers)) or first not in (None, chosen.first):
        raise FiftyTwoError(f"{chosen.name} was committed as {name_boards(chosen.numbers)}")
    dealt = key.boards(value, chosen.name)
    if terms.date > datetime.date.today():
        console.warn(f"the value is not due until {terms.date}, so this can only be a rehearsal")
    return dealt


def verify(
    files: Files,
    key: Annotated[str, option("--key FILE", "The key, as revealed afterwards.")],
    commitment: Annotated[
        str, option("--commitment FILE", "The commitment published beforehand, or its 64 digits.")
    ],
    value: Annotated[str, option("--value NUMBERS", _VALUE_HELP)],
    set_name: Annotated[
        str | None, option("--set NAME", "The set that was played, if there are several.")
    ] = None,
    partial: Annotated[
        bool, option("--partial", "Let a file hold only some of the set's boards.")
    ] = False,
) -> None:
    """Check that boards are the ones that an event committed to.

    \b
    Example: fiftytwo bridge verify final.pbn --key cup.key \\
        --commitment cup.commitment --value "4 8 15 16 23 42"
    """
    revealed = tournament.read_key(key)
    digits = re.fullmatch("[0-9a-f]{64}", commitment.strip().lower())
    published = digits[0] if digits else tournament.read_commitment(commitment)
    terms = revealed.terms
    chosen = terms.set_named(set_name)
    lines = []
    for file in files:
        played = read_boards(file, warn=console.warn)
        try:
            numbers = tournament.verify(
                played, revealed, published, value, chosen.name, partial=partial
            )
        except tournament.VerificationError as error:
            raise FiftyTwoError(f"{file} is NOT verified: {error}") from None
        lines.append(f"{file} is verified: {name_boards(numbers)} of {chosen.name}, as committed.")
    print(*lines, sep="\n")
    print("Two things are for you to check:")
    print(f"  {terms.source}, {terms.date}, was {tournament.standard_value(value)} (in any order).")
    print(f"  Commitment {revealed.commitment.digest} was published before that.")


def number(
    words: Annotated[
        list[str], argument("DEAL or NUMBER", "A deal in PBN's form, or a deal's number.")
    ],
) -> None:
    """Turn a deal into its 96-bit number, or a number into its deal.

    Example: fiftytwo bridge number 31415926535897932384626433832
    """
    text = " ".join(words).strip()
    if re.fullmatch(r"[0-9][0-9,_]{0,99}", text):
        print(deal_from_number(int(re.sub("[,_]", "", text))))
    else:
        print(deal_number(Deal.parse(text)))
