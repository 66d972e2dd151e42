"""`fiftytwo bridge leads`, `card`, `compare` and `auctions`: which choice does best."""

import json
import re
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Annotated

from fiftytwo import Progress, bridge
from fiftytwo.bridge import (
    DEFAULT_BUDGET,
    Comparison,
    Contract,
    Hand,
    Measure,
    Seat,
    View,
    Vulnerability,
    auction_contract,
    auction_names,
    auction_script,
    compare_contracts,
    rank_cards,
    rank_leads,
    reports,
)
from fiftytwo.cards import parse_cards
from fiftytwo.cli.bridge import board_output as out
from fiftytwo.cli.bridge.analyse import read_contract
from fiftytwo.cli.bridge.script_input import (
    Example,
    Hands,
    Parameters,
    ScriptFile,
    Where,
    load_script,
)
from fiftytwo.cli.bridge.solve import After, BoardNumber, Played, one_board
from fiftytwo.cli.bridge.system_input import SAVE_ASSUMED, SystemOption, Vulnerable, load_system
from fiftytwo.cli.console import ProgressBar, can_print, note, warn
from fiftytwo.cli.ending import Ending
from fiftytwo.cli.options import Force, Json, Seed, Threads, argument, option, refuse_together
from fiftytwo.errors import FiftyTwoError, UnfinishedError, counted, quoted

Auction = Annotated[
    str | None,
    option(
        "--auction CALLS",
        "Assume what this auction shows: all four seats' calls, as in '1S 2H 4S AP', "
        "or one side's, as in 1NT-3NT.",
        autocompletion=lambda: list(auction_names()),
    ),
]
Deals = Annotated[
    int | None, option("-n N", "How many deals.", usual="500; 5,000 with --until-clear")
]
UntilClear = Annotated[
    bool, option("--until-clear", "Stop as soon as one choice is clearly best, or at -n.")
]
By = Annotated[Measure, option("--by MEASURE", f"Rank by {', '.join(Measure)}.")]
Budget = Annotated[
    int, option("--budget N", "Give up after this many tries in a row with no match.")
]
FinalContract = Annotated[
    str | None, option("--contract BID", "Such as 3NT or 4SX-W.", usual="the auction's")
]
Declarer = Annotated[str | None, option("--declarer SEAT", "Who declares.", usual="south")]
Dealer = Annotated[
    str | None, option("--dealer SEAT", "Who calls first in --auction, which settles who declares.")
]
Quick = Annotated[
    bool, option("--quick", "Ask only whether the contract makes, which is many times sooner.")
]
Sample = Annotated[
    list[str] | None,
    option(
        "--output -o FILE",
        "Write the deals, with what each choice gave, in the format of the extension. "
        "May be repeated.",
    ),
]
Differing = Annotated[
    bool,
    option("--differing", "Write only the deals on which the choice mattered, as --by has it."),
]


def leads(
    path: ScriptFile = None,
    hands: Annotated[
        list[str] | None,
        option(
            "--hand HAND",
            "The hand on lead. Repeat it as SEAT=CARDS for cards known to be elsewhere.",
        ),
    ] = None,
    contract: FinalContract = None,
    declarer: Declarer = None,
    auction: Auction = None,
    dealer: Dealer = None,
    system: SystemOption = None,
    where: Where = None,
    example: Example = None,
    parameters: Parameters = None,
    vulnerable: Vulnerable = None,
    n: Deals = None,
    by: By = Measure.CHANCE,
    quick: Quick = False,
    until_clear: UntilClear = False,
    seed: Seed = None,
    threads: Threads = None,
    budget: Budget = DEFAULT_BUDGET,
    as_json: Json = False,
    outputs: Sample = None,
    differing: Differing = False,
    force: Force = False,
) -> None:
    """Rank the opening leads from a hand, double dummy, over deals that fit the bidding.

    Example: fiftytwo bridge leads --hand QT84.J73.K9652.4 --auction 1NT-3NT

    \b
    fiftytwo bridge leads --hand QT84.J73.K9652.4 --contract 4H --declarer south \\
        --where "hearts(south) >= 6 and hcp(ns) >= 24"
    """
    output = _output(outputs, differing, force)
    final = _final_contract(contract, auction, declarer, dealer)
    leader = final.declarer.clockwise()
    script = load_script(path, example, where, parameters).with_hands(hands or [], leader)
    if len(held := script.predealt(leader)) != 13:
        raise FiftyTwoError(
            f"{leader} leads against {final}, so give {leader}'s 13 cards with --hand"
            + f", not {len(held)}" * bool(held)
        )
    if not (auction or script.has_condition or sum(map(len, map(script.predealt, Seat))) > 13):
        warn("the other hands are random; say what the bidding showed with --auction or --where")
    ask = partial(rank_leads, Hand.of(held), final, script, n, auction=auction, by=by, quick=quick)
    ask = partial(ask, system=system, vulnerable=vulnerable, threads=threads, budget=budget)
    _run(ask, until_clear, seed, as_json, output, differing)


def card(
    path: ScriptFile = None,
    hands: Annotated[
        list[str] | None,
        option(
            "--hand HAND",
            "The hand of the player who chooses, who is declarer at dummy's turn. "
            "Repeat it as SEAT=CARDS for cards known to be elsewhere.",
        ),
    ] = None,
    dummy: Annotated[str | None, option("--dummy HAND", "Dummy's hand.")] = None,
    played: Played = None,
    contract: FinalContract = None,
    declarer: Declarer = None,
    source: Annotated[
        str | None, option("--from FILE", "Take the contract, hands and play from a board.")
    ] = None,
    board: BoardNumber = None,
    after: After = None,
    auction: Auction = None,
    dealer: Dealer = None,
    system: SystemOption = None,
    where: Where = None,
    example: Example = None,
    parameters: Parameters = None,
    vulnerable: Vulnerable = None,
    n: Deals = None,
    by: By = Measure.CHANCE,
    quick: Quick = False,
    until_clear: UntilClear = False,
    seed: Seed = None,
    threads: Threads = None,
    budget: Budget = DEFAULT_BUDGET,
    as_json: Json = False,
    outputs: Sample = None,
    differing: Differing = False,
    force: Force = False,
) -> None:
    """Rank the cards at any turn, with hands hidden, over deals that fit the play so far.

    \b
    Example: fiftytwo bridge card --auction 1NT-3NT --hand J95.KT62.Q84.K73 \\
        --dummy K72.Q94.AJ73.Q92 --played "4S 2S"

    fiftytwo bridge card --from monday.pbn --board 7 --after 13
    """
    output = _output(outputs, differing, force)
    own = [hand for hand in hands or [] if "=" not in hand]
    if source:
        if own or dummy or played or contract or declarer:
            raise FiftyTwoError("--from gives the contract, the hands and the play")
        view = View.of(one_board(source, board), after=after or 0)
    elif board is not None or after is not None:
        raise FiftyTwoError("--board and --after go only with --from")
    elif len(own) != 1:
        raise FiftyTwoError("give the hand of the player who chooses with --hand, or use --from")
    else:
        final = _final_contract(contract, auction, declarer, dealer)
        view = View.parse(final, own[0], dummy, tuple(parse_cards(played or "")))
    others = [hand for hand in hands or [] if "=" in hand]
    script = (load_script(path, example, where, parameters) & view.script).with_hands(others)
    ask = partial(rank_cards, view, script, n, auction=auction, by=by, quick=quick)
    ask = partial(ask, system=system, vulnerable=vulnerable, threads=threads, budget=budget)
    _run(ask, until_clear, seed, as_json, output, differing)


def compare(
    words: Annotated[
        list[str],
        argument(
            "CONTRACT... [SCRIPT]",
            "Two or more contracts or strategies, such as 3NT-S 5HX-E "
            "'hcp(south) > 15 ? 3NT : 2NT', and perhaps a Dealer script.",
        ),
    ],
    hands: Hands = None,
    auction: Auction = None,
    system: SystemOption = None,
    opener: Annotated[
        str | None,
        option(
            "--opener SEAT",
            "Who opens --auction.",
            usual="the declarer in its strain, or else the first declarer",
        ),
    ] = None,
    where: Where = None,
    example: Example = None,
    parameters: Parameters = None,
    vulnerable: Vulnerable = None,
    n: Deals = None,
    by: By = Measure.IMPS,
    until_clear: UntilClear = False,
    seed: Seed = None,
    threads: Threads = None,
    budget: Budget = DEFAULT_BUDGET,
    as_json: Json = False,
    outputs: Sample = None,
    differing: Differing = False,
    force: Force = False,
) -> None:
    """Play contracts double dummy on the same deals, and say which scores best.

    Scores are for the side that declares the first contract.

    \b
    Example: fiftytwo bridge compare 3NT-S 4S-N --hand north=KJ853.A7.Q92.J64 \\
        --where "balanced(south) and hcp(south) >= 15 and hcp(south) <= 17"

    \b
    fiftytwo bridge compare 1NT "hcp(south) >= 16 ? 3NT : 2NT" --hand north=K85.A97.J942.T64 \\
        --where "balanced(south) and hcp(south) >= 15 and hcp(south) <= 17"
    """
    output = _output(outputs, differing, force)
    plain = [word for word in words if "?" not in word]
    paths = [word for word in plain if word == "-" or Path(word).is_file() or "." in word]
    if len(paths) > 1:
        raise FiftyTwoError(f"give one script at most, not {' and '.join(map(quoted, paths))}")
    contracts = [word for word in words if word not in paths]
    script = load_script(paths[0] if paths else None, example, where, parameters).with_hands(
        hands or []
    )
    if opener and not auction:
        raise FiftyTwoError("--opener goes only with --auction")
    if len(contracts) > 1 and not (
        auction or script.has_condition or any(map(script.predealt, Seat))
    ):
        warn("the hands are random; describe them with --hand, --auction or --where")
    ask = partial(
        compare_contracts,
        contracts,
        script,
        n,
        auction=auction,
        opener=Seat.parse(opener) if opener else None,
        by=by,
    )
    ask = partial(ask, system=system, vulnerable=vulnerable, threads=threads, budget=budget)
    _run(ask, until_clear, seed, as_json, output, differing)


def auctions(
    auction: Annotated[str | None, argument("[CALLS]", "Print this auction's script.")] = None,
    opener: Annotated[
        str | None, option("--opener SEAT", "Who opens.", usual="south, for one side's calls")
    ] = None,
    dealer: Annotated[
        str | None, option("--dealer SEAT", "Who calls first; the script is then as for dealing.")
    ] = None,
    system: SystemOption = None,
    vulnerable: Vulnerable = None,
) -> None:
    """Print what any auction shows, as a script to edit, or list those with short definitions.

    Example: fiftytwo bridge auctions "1S 2H X P 3C" --dealer north > mine.dlr
    """
    refuse_together({"--opener": opener, "--dealer": dealer})
    sides = Vulnerability.parse(vulnerable or "none")
    if auction and dealer:
        calls = bridge.Auction.parse(auction, Seat.parse(dealer))
        print(load_system(system).assume(calls, sides).text)
    elif auction:
        seat = Seat.parse(opener) if opener else None
        print(auction_script(auction, seat, system=system, vulnerable=sides))
    else:
        print(*(f"{name:<15}{summary}" for name, summary in auction_names().items()), sep="\n")


def _final_contract(
    contract: str | None, auction: str | None, declarer: str | None, dealer: str | None
) -> Contract:
    if dealer and not auction:
        raise FiftyTwoError("--dealer goes only with --auction")
    reached = auction_contract(auction, Seat.parse(dealer) if dealer else None) if auction else None
    if not (text := contract or (reached and reached.name)):
        raise FiftyTwoError("give the contract with --contract, or the bidding with --auction")
    final = read_contract(text, declarer, reached.declarer if reached else Seat.SOUTH)
    if reached and dealer and reached.declarer is not final.declarer:
        raise FiftyTwoError(f"if {Seat.parse(dealer)} deals, then {reached.declarer} declares")
    if reached and reached.name.rstrip("X") != final.name.rstrip("X"):
        warn(f"the auction ends in {reached.name}, but the contract is {final.name}")
    return final


def _output(outputs: list[str] | None, differing: bool, force: bool) -> out.BoardOutput | None:
    if differing and not outputs:
        raise FiftyTwoError("--differing goes only with -o")
    if "-" in (outputs or ()):
        raise FiftyTwoError("the ranking fills standard output, so name a file for the deals")
    return out.BoardOutput(outputs, force=force) if outputs else None


def _show_assumed(script: str, as_json: bool) -> None:
    """A system's script is long, so only the summary at its head is shown."""
    summary, by_system, _ = script.partition("\ndealer ")
    if as_json:
        for doubt in re.findall(r"^#   (.*)\.$", summary, re.MULTILINE):
            warn(doubt)
    elif by_system:
        print(f"{summary}\n# {SAVE_ASSUMED}\n", flush=True)
    else:
        advice = "# To change these, save them in a file and give it in place of --auction."
        print(f"{script}\n{advice}\n", flush=True)


def _run(
    ask: Callable[..., Comparison],
    until_clear: bool,
    seed: int | None,
    as_json: bool,
    output: out.BoardOutput | None,
    differing: bool,
) -> None:
    bar = ProgressBar("deals")

    def progress(at: Progress) -> None:
        if not at.done and at.so_far:  # what is assumed should be seen before a long wait
            begun = at.so_far()
            if begun.assumed:
                _show_assumed(begun.assumed, as_json)
            if seed is None:
                note(f"Seed {begun.seed}")
        bar(at)

    with Ending() as end:
        with end.held(), bar:
            found = ask(until_clear=until_clear, seed=seed, progress=progress, stop=end.stop)
        if end.unfinished and not (found := end.unfinished.so_far):
            raise end.unfinished
        if end.stop.is_set():
            note(f"Interrupted after {counted(found.deals, 'deal')}.")
        if found.deals and as_json:
            print(json.dumps(found.to_json()))
        elif found.deals:
            print(reports.comparison_text(found, symbols=can_print("♠")))
        if output and (boards := list(found.boards(differing=differing))):
            output.write(boards)
            output.report()
        elif output and found.deals:
            note("The choice mattered on no deal, so none was written.")
    if until_clear and not found.clear:
        raise UnfinishedError(f"still not clear after {found.deals:,} deals; -n allows more")
