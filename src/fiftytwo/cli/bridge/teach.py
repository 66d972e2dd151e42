"""`fiftytwo bridge sheet` and `fiftytwo bridge quiz`: questions for pupils."""

from typing import Annotated, Any

from fiftytwo.bridge import Seat, teaching
from fiftytwo.bridge.formats import Paper, Style
from fiftytwo.bridge.teaching import Role, Topic
from fiftytwo.cli import console
from fiftytwo.cli.bridge.board_input import Files, InputFormat, Pick, SkipBad, Strict, read_files
from fiftytwo.cli.bridge.board_output import Club, Date, Heading, PaperOption
from fiftytwo.cli.bridge.system_input import SystemOption
from fiftytwo.cli.options import Force, argument, option, refuse_together
from fiftytwo.errors import FiftyTwoError, counted, listed

Pupils = Annotated[
    list[str] | None,
    option("--seat SEAT", "The pupil's seat, or several, such as NS.", usual="south"),
]
Roles = Annotated[
    list[Role] | None,
    option(
        "--role ROLE",
        f"In place of a seat, whoever is {', '.join(Role)}. May be repeated.",
        case_sensitive=False,
    ),
]


def sheet(
    topic: Annotated[Topic, argument("TOPIC", ", ".join(Topic) + ".", case_sensitive=False)],
    files: Files,
    outputs: Annotated[
        list[str], option("--output -o FILE", "The pupils' sheet: .pdf or .html. May be repeated.")
    ],
    keys: Annotated[
        list[str] | None,
        option("--key FILE", "The answers. May be repeated.", usual="NAME-key beside each sheet"),
    ] = None,
    seats: Pupils = None,
    roles: Roles = None,
    system: SystemOption = None,
    methods: Annotated[
        list[str] | None,
        option(
            "--method COUNT",
            "For counting: hcp, shortness, total, protected, distribution, controls or losers. "
            "May be repeated.",
            usual="hcp",
        ),
    ] = None,
    turn: Annotated[
        str | None,
        option(
            "--turn N",
            "For bidding: the seat's Nth call, all its calls, or its last that is not a pass.",
            usual="last",
        ),
    ] = None,
    pick: Pick = None,
    force: Force = False,
    paper: PaperOption = Paper.A4,
    heading: Heading = None,
    club: Club = None,
    date: Date = None,
    skip_bad: SkipBad = False,
    strict: Strict = False,
    input_format: InputFormat = None,
) -> None:
    """Set questions on counting, bidding, leads or play, with a separate key.

    Example: fiftytwo bridge sheet counting week1.pbn --method protected -o counting.pdf
    """
    for flag, value, topics in (
        ("--method", methods, [Topic.COUNTING]),
        ("--turn", turn, [Topic.BIDDING]),
        ("--role", roles, [Topic.BIDDING]),
        ("--system", system, [Topic.BIDDING, Topic.LEADS, Topic.PLAY]),
        ("--seat", seats, [Topic.COUNTING, Topic.BIDDING]),
    ):
        if value is not None and topic not in topics:
            raise FiftyTwoError(f"{flag} goes only with {listed(topics)}, not {topic}")
    boards = read_files(files, skip_bad=skip_bad, strict=strict, format=input_format, pick=pick)
    style = Style(paper=paper, heading=heading or "", club=club or "", date=date or "")
    with console.ProgressBar("boards") as progress:
        how: dict[str, Any] = {"warn": console.warn, "progress": progress}
        how |= {"system": system} if system else {}
        if topic is Topic.COUNTING:
            counts: Any = ",".join(methods or ["hcp"]).split(",")
            questions = teaching.counting_questions(boards, counts, seats=_seats(seats), **how)
        elif topic is Topic.BIDDING:
            which = "last" if turn is None else turn
            questions = teaching.bidding_questions(
                boards, **_pupils(seats, roles), turn=which, **how
            )
        elif topic is Topic.LEADS:
            questions = teaching.lead_questions(boards, **how)
        else:
            questions = teaching.play_questions(boards, **how)
        written = teaching.write_sheets(
            questions, *outputs, keys=keys, style=style, force=force, warn=console.warn
        )
    console.note(
        f"Wrote the questions to {', '.join(outputs)} and the key to {', '.join(map(str, written))}"
    )


def quiz(
    files: Files,
    output: Annotated[str, option("--output -o FILE", "The page to write, which ends in .html.")],
    seats: Pupils = None,
    roles: Roles = None,
    system: SystemOption = None,
    pick: Pick = None,
    force: Force = False,
    heading: Heading = None,
    club: Club = None,
    date: Date = None,
    skip_bad: SkipBad = False,
    strict: Strict = False,
    input_format: InputFormat = None,
) -> None:
    """Make one web page on which pupils choose each call, and step through the play.

    It needs no network.

    Example: fiftytwo bridge quiz week1.pbn --seat NS -o week1.html
    """
    with console.ProgressBar("boards") as progress:
        count = teaching.write_lesson(
            read_files(files, skip_bad=skip_bad, strict=strict, format=input_format, pick=pick),
            output,
            **_pupils(seats, roles),
            system=system,
            style=Style(heading=heading or "", club=club or "", date=date or ""),
            force=force,
            warn=console.warn,
            progress=progress,
        )
    console.note(f"Wrote {counted(count, 'board')} to {output}")


def _pupils(seats: list[str] | None, roles: list[Role] | None) -> dict[str, Any]:
    refuse_together({"--seat": seats, "--role": roles})
    return {"seats": _seats(seats), "roles": roles or ()}


def _seats(seats: list[str] | None) -> tuple[Seat, ...]:
    return Seat.several(",".join(seats or ["south"]))
