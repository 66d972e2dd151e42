"""An auction as a condition: each call means its own rule, and none of the rules before it."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import reduce
from operator import and_

from fiftytwo.bridge.bidding.grid import EVERY_CELL, HCP, SUIT_LENGTHS, picture, region
from fiftytwo.bridge.bidding.meaning import Meaning
from fiftytwo.bridge.bidding.situation import Basis, Situation
from fiftytwo.bridge.bidding.spelling import Speller
from fiftytwo.bridge.bidding.typed import Auction
from fiftytwo.bridge.conditions.simplify import fold, negation, within
from fiftytwo.bridge.conditions.tree import FALSE, TRUE, Kind, Node, clauses
from fiftytwo.bridge.script.model import Script
from fiftytwo.bridge.seats import Seat, Vulnerability

Step = tuple[Situation, int]  # a call, and where it was made


@dataclass(frozen=True)
class Assumptions:
    """What an auction says of the hands. `text` is a script, which begins with the `summary`."""

    auction: Auction
    meanings: tuple[Meaning, ...]
    summary: str
    text: str

    @property
    def script(self) -> Script:
        """Its deals are those that the system bids so. It has their dealer and vulnerability."""
        return Script.parse(self.text, name="the auction")

    @property
    def doubts(self) -> list[str]:
        """A line for each call that the system would not have made."""
        return [f"{m.seat}'s {m.call.name}: {m.doubt}" for m in self.meanings if m.doubt]


def assume(
    auction: Auction,
    steps: Sequence[Step],
    meanings: Sequence[Meaning],
    vulnerable: Vulnerability,
    known: Collection[Seat],
    title: str,
    names: Mapping[Node, str],
) -> Assumptions:
    sides = {Vulnerability.NONE: "nobody", Vulnerability.ALL: "everybody"}
    summary = [
        f"{auction or 'No calls'}, in {' '.join(title.split())}.",
        f"{auction.dealer} deals, with {sides.get(vulnerable, vulnerable.upper())} vulnerable.",
    ]
    lines, parts = [f"dealer {auction.dealer.name.lower()}", f"vulnerable {vulnerable.lower()}"], []
    for turn, role in enumerate(_roles(auction)):
        if (seat := auction.dealer.clockwise(turn)) in known or not steps[turn:]:
            continue
        own = meanings[turn::4]
        summary.append(f"{seat} ({', '.join(each.call.name for each in own)}): {own[-1].shows}.")
        summary += [f"  {each.call.name}: {each.doubt}." for each in own if each.doubt]
        speller = Speller(seat, names)
        spelt = "\n  and ".join(map(speller.clause, _condition(steps[turn::4]))) or "1"
        lines += ["", *(f"{name} = {text}" for name, text in speller.definitions.items())]
        lines.append(f"{role} = {spelt}")
        parts.append(role)
    heading = "\n".join(f"# {line}" for line in summary)
    text = "\n".join([heading, *lines, "", f"condition {' and '.join(parts) or 1}"])
    return Assumptions(auction, tuple(meanings), "\n".join(summary), text)


def _roles(auction: Auction) -> list[str]:
    """The script's variable for each seat, from the dealer on."""
    acts = [turn % 4 for turn, call in enumerate(auction.calls) if call.name != "Pass"]
    seats = [auction.dealer.clockwise(turn).name.lower() for turn in range(4)]
    roles = [f"{seat}_{'calls' if at in acts else 'passes'}" for at, seat in enumerate(seats)]
    if acts:
        roles[acts[0]], roles[acts[0] ^ 2] = "opener", "responder"
    return roles


def _demands(situation: Situation, call: int) -> Iterator[tuple[bool, Node]]:
    """What a call asks of the hand, and whether each part is only the denial of another call."""
    basis, options, _ = situation.read(call)
    state = situation.state
    if basis in (Basis.STRETCHED, Basis.NATURAL):
        yield False, options[0].tree(state)
    elif basis is Basis.SYSTEM:
        ways, denied = [], list[Node]()
        for option in situation.options[: situation.options.index(options[-1]) + 1]:
            if option in options:
                ways.append(fold(Kind.AND, option.tree(state), *denied))
            elif option.call != call and ways:
                denied.append(negation(option.tree(state)))
            elif option.call != call:
                yield True, negation(option.tree(state))
        yield False, fold(Kind.OR, *ways)


def _condition(steps: Sequence[Step]) -> list[Node]:
    """The ranges that one seat's calls allow, and then whatever those leave unsaid."""
    last, call = steps[-1]
    limits = picture(last.read(call).cells).limits()
    ranges = [within(value, *limits[value][::2]) for value in [HCP, *reversed(SUIT_LENGTHS)]]
    box = _possible(ranges)
    demands = sorted((each for step in steps for each in _demands(*step)), key=lambda d: d[0])
    kept = clauses(_pruned(fold(Kind.AND, *(tree for _, tree in demands)), box))
    for clause in kept[:]:
        if not _possible([each for each in kept if each is not clause]) & box & ~region(clause)[1]:
            kept.remove(clause)
    for clause in ranges[:0:-1]:
        others = [each for each in ranges if each is not clause]
        if clause is TRUE or not _possible(others) & ~region(clause)[1]:
            ranges = others
    return [each for each in ranges if each is not TRUE] + kept


def _possible(parts: Sequence[Node]) -> int:
    return reduce(and_, (region(part)[0] for part in parts), EVERY_CELL)


def _pruned(tree: Node, cells: int) -> Node:
    """A tree that agrees with this one on the hands of these cells."""
    may, must = region(tree)
    if not cells & may:
        return FALSE
    if not cells & ~must:
        return TRUE
    if tree.kind is Kind.WITHIN and tree.operands[0].kind in (Kind.AND, Kind.OR):
        return negation(_pruned(tree.operands[0], cells))
    if tree.kind not in (Kind.AND, Kind.OR):
        return tree
    parts = []
    for operand in tree.operands:
        parts.append(_pruned(operand, cells))
        cells &= region(operand)[0] if tree.kind is Kind.AND else ~region(operand)[1]
        if not cells:
            break
    return fold(tree.kind, *parts)
