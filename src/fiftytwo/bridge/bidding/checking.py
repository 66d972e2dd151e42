"""Finding the rules of a system that no hand can ever use."""

from collections.abc import Iterator, Sequence
from itertools import product

from fiftytwo.bridge.bidding.calls import LOWEST_BID, PASS
from fiftytwo.bridge.bidding.grid import Held, region
from fiftytwo.bridge.bidding.patterns import AuctionPattern, CallPattern, Suits
from fiftytwo.bridge.bidding.players import ME, State
from fiftytwo.bridge.bidding.reading import UNEXPECTED, Rule, Section
from fiftytwo.bridge.bidding.rulebook import Option, Rulebook
from fiftytwo.bridge.bidding.situation import Situation
from fiftytwo.bridge.conditions.diagnostics import Remark
from fiftytwo.bridge.conditions.tree import Node, clauses
from fiftytwo.bridge.dealing.library import deals

_DEALS = 500  # which find auctions for the headings that do not spell theirs out
_TRIES = 20  # of those, for each heading
_ILLEGAL, _EMPTY, _DENIED, _SHADOWED, _MADE = range(5)  # how near a rule has come to being used
_REASONS = {
    _ILLEGAL: "it is not legal in this auction",
    _EMPTY: "no hand meets its condition",
    _DENIED: "the same player's earlier calls rule out every hand that meets its condition",
    _SHADOWED: "every hand that meets its condition is taken by an earlier rule",
}


def unreachable(rulebook: Rulebook, roots: Sequence[Situation]) -> tuple[Remark, ...]:
    """Where a heading has too many auctions to try, only faults that hold in all are given."""
    book, remarks = rulebook.book, []
    met: dict[Section, list[Situation]] = {}
    for situation in _sample(roots):
        for section, _ in rulebook.sections(situation.state):
            met.setdefault(section, []).append(situation)
    for section in book.sections:
        rules = [rule for rule in section.rules if rule.place.source is book.source]
        rules = [rule for rule in rules if not rule.forbids]
        if not rules or section.key == UNEXPECTED:
            continue
        listed = _spelt_out(section, roots)
        if listed == []:
            remarks.append(Remark("this auction is against the laws", section.heading))
            continue
        nearest = dict.fromkeys(rules, _ILLEGAL)
        for situation in listed or met.get(section, [])[:_TRIES]:
            _try(rulebook, section, situation, nearest, in_context=bool(listed))
            if all(each == _MADE for each in nearest.values()):
                break
        for rule, fate in nearest.items():
            certain = listed or (fate > _ILLEGAL and not rulebook.asks_auction(section, rule))
            if fate != _MADE and certain:
                remarks.append(Remark(f"this call can never be made: {_REASONS[fate]}", rule.place))
    return tuple(sorted(remarks, key=lambda remark: remark.line))


def _sample(roots: Sequence[Situation]) -> Iterator[Situation]:
    for number, deal in enumerate(deals(n=_DEALS, seed=1)):
        at, hands = roots[number % len(roots)], [Held(hand) for hand in deal]
        while not at.is_over:
            yield at
            at = at.after(at.choose(hands[len(at.state.calls) % 4]).call)


def _spelt_out(section: Section, roots: Sequence[Situation]) -> list[Situation] | None:
    """Every situation that a heading names, or None if it has a wildcard."""
    patterns = section.auctions or ()
    calls = [item for pattern in patterns for _, item in pattern.items]
    if not patterns or any(isinstance(call, str) or call.level == "*" for call in calls):
        return None
    found = []
    for pattern in patterns:
        for auction, root, passes in product(_auctions(pattern), roots, range(4)):
            for call in [PASS] * passes + auction:
                state = root.state
                if root.is_over or not (call in state.lowest_calls or call > max(state.bid, 4)):
                    break
                root = root.after(call)
            else:
                found += [root] * (not root.is_over)
    return found


def _bindings(pattern: AuctionPattern) -> list[Suits]:
    bindings: list[Suits] = [{}]
    for _, call in pattern.items:
        if isinstance(call, CallPattern):
            bindings = [more for suits in bindings for more in call.bindings(suits)]
    return bindings


def _auctions(pattern: AuctionPattern) -> Iterator[list[int]]:
    items = [(ours, call) for ours, call in pattern.items if isinstance(call, CallPattern)]
    for suits in _bindings(pattern):
        calls, last = [], None
        for ours, call in items:
            calls += [PASS] * (ours == last) + [call.calls(suits, 0)[0]]
            last = ours
        if not calls or calls[0] >= LOWEST_BID:
            yield calls + [PASS] * bool(last)


def _try(
    rulebook: Rulebook, section: Section, at: Situation, nearest: dict[Rule, int], in_context: bool
) -> None:
    """Without the context, only the section's own rules on the hand alone count as earlier."""
    state = at.state
    bindings = [suits for each, suits in rulebook.sections(state) if each is section]
    if not in_context:
        patterns = section.auctions or ()
        bindings += [tuple(suits.items()) for each in patterns for suits in _bindings(each)]
    for binding in bindings:
        offers = rulebook.offers(section, binding, state.bid * in_context, state.lowest_calls)
        live = [
            each for each in offers if not each.applies or each.applies(state, None, each.suits)
        ]
        for option in offers:
            if option.rule and nearest.get(option.rule, _MADE) != _MADE:
                earlier = _earlier(option, at.options if in_context else live, in_context)
                fate = _fate(option, state, earlier, in_context) if option in live else _EMPTY
                nearest[option.rule] = max(nearest[option.rule], fate)


def _fate(option: Option, state: State, earlier: list[Option] | None, in_context: bool) -> int:
    tree = option.tree(state)
    if not (cells := region(tree)[0]):
        return _EMPTY
    if in_context and not (cells := cells & state.players[ME].shown.cells):
        return _DENIED
    if earlier is None or _is_taken(tree, cells, [each.tree(state) for each in earlier]):
        return _SHADOWED
    return _MADE


def _earlier(option: Option, options: Sequence[Option], in_context: bool) -> list[Option] | None:
    """None if the option is never come to."""
    for at, each in enumerate(options):
        if (each.rule, each.call) == (option.rule, option.call):
            return [
                other
                for other in options[:at]
                if in_context
                or (
                    other.condition
                    and not other.condition.asks_auction
                    and other.call in (PASS, option.call)
                )
            ]
    return None


def _is_taken(tree: Node, cells: int, earlier: Sequence[Node]) -> bool:
    """A clause on honours is taken to hold only where the rule has the very same clause."""
    own = set(clauses(tree))
    for other in earlier:
        taken = cells
        for clause in clauses(other):
            taken &= -1 if clause in own else region(clause)[1]
        cells ^= taken
    return not cells
