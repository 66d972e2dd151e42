"""`fiftytwo bridge leads`, `compare` and `auctions`: which choice does best over many deals."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated

import typer

from fiftytwo.bridge.analysis.auctions import AUCTIONS, auction_script, last_bid
from fiftytwo.bridge.analysis.dds import Solver
from fiftytwo.bridge.analysis.ranking import Measure
from fiftytwo.bridge.analysis.trials import Trial, which_contract, which_lead
from fiftytwo.bridge.conditions.tree import TRUE
from fiftytwo.bridge.contract import Contract, Strain
from fiftytwo.bridge.dealing.run import DEFAULT_BUDGET
from fiftytwo.bridge.hand import Hand
from fiftytwo.bridge.hand_notation import read_hand
from fiftytwo.bridge.script.model import Script
from fiftytwo.bridge.seats import Seat
from fiftytwo.cards import Card
from fiftytwo.cli.bridge_analyse import read_contract
from fiftytwo.cli.comparison_output import comparison_json, comparison_text
from fiftytwo.cli.console import Progress, note, warn
from fiftytwo.cli.interruption import Interruption
from fiftytwo.cli.options import Json, Seed, Threads
from fiftytwo.cli.script_input import Example, ScriptFile, Where, load_script
from fiftytwo.errors import FiftyTwoError, UnfinishedError, counted, quoted

Auction = Annotated[
    str | None,
    typer.Option(
        "--auction",
        metavar="BIDS",
        help="Assume what this auction shows, such as 1NT-3NT. `bridge auctions` lists them.",
        autocompletion=lambda: list(AUCTIONS),
    ),
]
Deals = Annotated[
    int | None,
    typer.Option(
        "-n", metavar="N", help="How many deals.", show_default="500; 5,000 with --until-clear"
    ),
]
UntilClear = Annotated[
    bool,
    typer.Option("--until-clear", help="Stop as soon as one choice is clearly best, or at -n."),
]
By = Annotated[
    Measure,
    typer.Option(
        "--by", metavar="MEASURE", case_sensitive=False, help=f"Rank by {', '.join(Measure)}."
    ),
]
Vulnerable = Annotated[
    str | None,
    typer.Option("--vulnerable", metavar="SIDES", help="none, ns, ew or all.", show_default="none"),
]
Budget = Annotated[
    int,
    typer.Option(
        "--budget", metavar="N", help="Give up after this many tries in a row with no match."
    ),
]


def leads(
    path: ScriptFile = None,
    hands: Annotated[
        list[str] | None,
        typer.Option(
            "--hand",
            metavar="HAND",
            help="The hand on lead. Repeat it as SEAT=CARDS for cards known to be elsewhere.",
        ),
    ] = None,
    contract: Annotated[
        str | None,
        typer.Option(metavar="BID", help="Such as 3NT or 4SX-W.", show_default="the auction's"),
    ] = None,
    declarer: Annotated[
        str | None, typer.Option(metavar="SEAT", help="Who declares.", show_default="south")
    ] = None,
    auction: Auction = None,
    where: Where = None,
    example: Example = None,
    vulnerable: Vulnerable = None,
    n: Deals = None,
    by: By = Measure.CHANCE,
    until_clear: UntilClear = False,
    seed: Seed = None,
    threads: Threads = None,
    budget: Budget = DEFAULT_BUDGET,
    as_json: Json = False,
) -> None:
    """Rank the opening leads from a hand, double dummy, over deals that fit the bidding.

    Example: fiftytwo bridge leads --hand QT84.J73.K9652.4 --auction 1NT-3NT

    \b
    fiftytwo bridge leads --hand QT84.J73.K9652.4 --contract 4H --declarer south \\
        --where "hearts(south) >= 6 and hcp(ns) >= 24"
    """
    final = _final_contract(contract, auction, declarer)
    leader = final.declarer.clockwise()
    script = _with_hands(load_script(path, example, where), hands, leader)
    held = _given_cards(script)[leader]
    if len(held) != 13:
        raise FiftyTwoError(
            f"{leader} leads against {final}, so give {leader}'s 13 cards with --hand"
            + f", not {len(held)}" * bool(held)
        )
    script, assumed = _with_auction(script, auction, final.declarer)
    if script._condition is TRUE and len(script._predeal.cards) == 13:
        warn("the other hands are random; say what the bidding showed with --auction or --where")
    trial = Trial(
        which_lead(Hand.of(held), final, script),
        n,
        vulnerable=vulnerable,
        by=by,
        until_clear=until_clear,
        seed=seed,
        threads=threads,
        budget=budget,
    )
    _run(trial, assumed, new_seed=seed is None, as_json=as_json)


def compare(
    words: Annotated[
        list[str],
        typer.Argument(
            metavar="CONTRACT... [SCRIPT]",
            help="Two or more contracts, such as 3NT-S 4S-N 5HX-E, and perhaps a Dealer script.",
            show_default=False,
        ),
    ],
    hands: Annotated[
        list[str] | None,
        typer.Option(
            "--hand", metavar="SEAT=CARDS", help="Some or all of a seat's cards. May be repeated."
        ),
    ] = None,
    auction: Auction = None,
    opener: Annotated[
        str | None,
        typer.Option(
            metavar="SEAT",
            help="Who opens --auction.",
            show_default="the declarer in its strain, or else the first declarer",
        ),
    ] = None,
    where: Where = None,
    example: Example = None,
    vulnerable: Vulnerable = None,
    n: Deals = None,
    by: By = Measure.IMPS,
    until_clear: UntilClear = False,
    seed: Seed = None,
    threads: Threads = None,
    budget: Budget = DEFAULT_BUDGET,
    as_json: Json = False,
) -> None:
    """Play contracts double dummy on the same deals, and say which scores best.

    Scores are for the side that declares the first contract.

    \b
    Example: fiftytwo bridge compare 3NT-S 4S-N --hand north=KJ853.A7.Q92.J64 \\
        --where "balanced(south) and hcp(south) >= 15 and hcp(south) <= 17"
    """
    paths = [word for word in words if word == "-" or Path(word).is_file() or "." in word]
    if len(paths) > 1:
        raise FiftyTwoError(f"give one script at most, not {' and '.join(map(quoted, paths))}")
    contracts = [Contract.parse(word) for word in words if word not in paths]
    script = _with_hands(load_script(paths[0] if paths else None, example, where), hands, None)
    if opener and not auction:
        raise FiftyTwoError("--opener goes only with --auction")
    script, assumed = _with_auction(script, auction, _opener(opener, auction, contracts))
    question = which_contract(contracts, script)
    if script._condition is TRUE and not script._predeal.cards:
        warn("the hands are random; describe them with --hand, --auction or --where")
    trial = Trial(
        question,
        n,
        vulnerable=vulnerable,
        by=by,
        until_clear=until_clear,
        seed=seed,
        threads=threads,
        budget=budget,
    )
    _run(trial, assumed, new_seed=seed is None, as_json=as_json)


def auctions(
    auction: Annotated[
        str | None, typer.Argument(metavar="[BIDS]", help="Print this auction's script.")
    ] = None,
    opener: Annotated[str, typer.Option(metavar="SEAT", help="Who opens and declares.")] = "south",
) -> None:
    """List the auctions that --auction knows, or print one as a script to edit.

    Example: fiftytwo bridge auctions 1NT-3NT > mine.dlr
    """
    if auction:
        print(auction_script(auction, Seat.parse(opener)))
    else:
        print(*(f"{name:<15}{each.summary}" for name, each in AUCTIONS.items()), sep="\n")


def _final_contract(contract: str | None, auction: str | None, declarer: str | None) -> Contract:
    reached = last_bid(auction) if auction else None
    if not (text := contract or reached):
        raise FiftyTwoError("give the contract with --contract, or the bidding with --auction")
    final = read_contract(text, declarer, Seat.SOUTH)
    if reached and reached != final.name.rstrip("X"):
        warn(f"the auction ends in {reached}, but the contract is {final.name}")
    return final


def _opener(named: str | None, auction: str | None, contracts: list[Contract]) -> Seat:
    if named:
        return Seat.parse(named)
    strain = Strain.parse(last_bid(auction)[1:]) if auction else None
    likeliest = sorted(contracts, key=lambda contract: contract.strain is not strain)
    return likeliest[0].declarer if likeliest else Seat.SOUTH


def _with_hands(script: Script, hands: list[str] | None, usual: Seat | None) -> Script:
    # An x takes a card that no hand has, so those with named cards go first.
    for text in sorted(hands or [], key=lambda text: text.lower().count("x")):
        name, _, cards = text.rpartition("=")
        seat = Seat.parse(name) if name else usual
        if seat is None:
            raise FiftyTwoError(f"say whose hand {quoted(text)} is, as in --hand south={text}")
        elsewhere = script._predeal.elsewhere(seat)
        script = script._and(Script().predeal(seat, read_hand(cards, elsewhere)))
    return script


def _given_cards(script: Script) -> Mapping[Seat, list[Card]]:
    return {seat: [card for at, card in script._predeal.cards if at is seat] for seat in Seat}


def _with_auction(script: Script, auction: str | None, opener: Seat) -> tuple[Script, str]:
    """The script with what the auction shows of the unknown hands, and that as text."""
    if auction is None:
        return script, ""
    known = [seat for seat, cards in _given_cards(script).items() if len(cards) == 13]
    text = auction_script(auction, opener, known=known)
    return script._and(Script.parse(text, name="--auction")), text


def _run(trial: Trial, assumed: str, *, new_seed: bool, as_json: bool) -> None:
    Solver().check()
    if assumed and not as_json:
        print(
            assumed,
            "# To change these, save them in a file and give it in place of --auction.",
            "",
            sep="\n",
            flush=True,
        )
    if new_seed:
        note(f"Seed {trial.seed}")
    with Interruption() as stop:
        with Progress("deals", trial.n) as progress:
            for solved in stop.watch(trial):
                progress.update(solved)
        if stop.interrupted:
            note(f"Interrupted after {counted(trial.solved, 'deal')}.")
        if not trial.solved:
            return
        found = trial.result()
        if as_json:
            more = {"until_clear": trial.until_clear, "assumed": assumed or None}
            print(json.dumps(comparison_json(found) | more))
        else:
            print(comparison_text(found))
        if trial.until_clear and not (found.clear or stop.cut_short):
            raise UnfinishedError(f"still not clear after {trial.n:,} deals; -n allows more")
