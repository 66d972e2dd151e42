"""Which rules apply at a point of an auction, and what each then asks of the hand."""

import re
from collections.abc import Iterator, Sequence
from functools import cache

from fiftytwo.bridge.auction import Call
from fiftytwo.bridge.bidding.calls import NAMES, PASS, REDOUBLE, suit_of
from fiftytwo.bridge.bidding.compiler import Compiler, Condition
from fiftytwo.bridge.bidding.patterns import LETTERS, Suits, with_others
from fiftytwo.bridge.bidding.players import ALERT, NO_MARKS, State
from fiftytwo.bridge.bidding.reading import UNEXPECTED, Book, Rule, Section
from fiftytwo.bridge.bidding.values import tree_of
from fiftytwo.bridge.conditions.diagnostics import ScriptError
from fiftytwo.bridge.conditions.tree import TRUE, Node

_Binding = tuple[tuple[str, int], ...]
_FIELD = re.compile(r"\{(\w+)\}")
_NOTHING_FITS = "Nothing more to say"


class Option:
    """A rule with its suits settled, and so one call. The pass that is left has no rule."""

    __slots__ = (
        "_told",
        "alerted",
        "applies",
        "call",
        "condition",
        "holds",
        "marks",
        "rule",
        "suits",
    )

    def __init__(
        self, call: int, rule: Rule | None, condition: Condition | None, suits: Suits
    ) -> None:
        self.call, self.rule, self.condition, self.suits = call, rule, condition, suits
        self.applies = condition.applies if condition else None
        self.holds = condition.holds if condition else None
        self.marks = rule.marks if rule else NO_MARKS
        self.alerted = ALERT in self.marks
        self._told: Call | None = None

    def tree(self, state: State) -> Node:
        """What it asks of the hand at this point."""
        return tree_of(self.condition.tree(state, None, self.suits)) if self.condition else TRUE

    @property
    def told(self) -> Call:
        """The call, with its alert and explanation."""
        if self._told is None:
            text = self.rule.explanation if self.rule else _NOTHING_FITS
            text = _FIELD.sub(lambda field: suit_of(self.suits[field[1]]).name.lower(), text)
            self._told = Call(NAMES[self.call], self.alerted, text[:1].upper() + text[1:])
        return self._told


_LAST_RESORT = Option(PASS, None, None, {})


@cache
def _suits(binding: _Binding) -> Suits:
    return with_others(dict(binding))


class Rulebook:
    """Each condition is compiled when it is first needed, so that a short command stays short."""

    def __init__(self, book: Book) -> None:
        self.book = book
        marks = {mark for section in book.sections for rule in section.rules for mark in rule.marks}
        self.compiler = Compiler(book.definitions, marks | {ALERT})
        self._natural = [each for each in book.sections if each.key == UNEXPECTED]
        self._shortlists: dict[tuple[object, ...], Sequence[Section]] = {}
        self.offers = cache(self._find_offers)
        self._condition = cache(self._compile_rule)
        self._guard = cache(self._compile_guard)

    def compile_all(self) -> None:
        """So that any error is raised now."""
        for name in self.book.definitions:
            self.compiler.defined(name)
        for section in self.book.sections:
            self._guard(section)
            for rule in section.rules:
                self._condition(section, rule).tree  # noqa: B018

    def asks_auction(self, section: Section, rule: Rule) -> bool:
        return self._condition(section, rule).asks_auction

    def sections(self, state: State) -> Iterator[tuple[Section, _Binding]]:
        auction = state.written[0]
        for section in self._shortlist(state):
            binding: _Binding | None = ()
            for pattern in section.auctions or ():
                if (binding := pattern.match(auction)) is not None:
                    break
            if binding is not None:
                guard = self._guard(section)
                if not (guard and guard.applies) or guard.applies(state, None, _suits(binding)):
                    yield section, binding

    def options(self, state: State) -> list[Option]:
        """In the order in which they are tried. The last takes any hand."""
        options: list[Option] = []
        alerts: dict[int, object] = {}  # where each call was first offered, if alerted or forbidden
        lowest = state.lowest_calls
        for section, binding in self.sections(state):
            for option in self.offers(section, binding, state.bid, lowest):
                if option.applies is None or option.applies(state, None, option.suits):
                    # Partner cannot see the hand, so an alerted call has that meaning alone.
                    owner = section if option.alerted else None
                    if alerts.setdefault(option.call, owner) is owner:
                        options.append(option)
                        if option.holds is None:
                            return options
                elif option.rule and option.rule.forbids:
                    alerts.setdefault(option.call, option.rule)
        return [*options, _LAST_RESORT]

    def natural(self, state: State) -> list[Option]:
        """What calls mean that the system would not make."""
        return [
            option
            for section in self._natural
            for option in self.offers(section, (), state.bid, state.lowest_calls)
            if option.applies is None or option.applies(state, None, option.suits)
        ]

    def _shortlist(self, state: State) -> Sequence[Section]:
        """Most headings are ruled out by how often our side has called, or by a mark."""
        me, lho, partner, rho = state.players
        key = (turns := state.written[0].count("w")), me.marks, lho.marks, partner.marks, rho.marks
        if key not in self._shortlists:
            self._shortlists[key] = [
                section
                for section in self.book.sections
                if section not in self._natural
                and (not section.auctions or any(p.takes(turns) for p in section.auctions))
                and (not (guard := self._guard(section)) or guard.marks_allow(state, None, {}))
            ]
        return self._shortlists[key]

    def _find_offers(
        self, section: Section, binding: _Binding, last_bid: int, lowest: tuple[int, ...]
    ) -> list[Option]:
        """A section's options that the laws allow."""
        return [
            Option(call, rule, condition, suits)
            for rule in section.rules
            for condition in [self._condition(section, rule)]
            for suits in rule.call.bindings(_suits(binding))
            for call in rule.call.calls(suits, last_bid)
            if call in lowest or max(last_bid, REDOUBLE) < call < 40
        ]

    def _compile_guard(self, section: Section) -> Condition | None:
        if section.guard is None:
            return None
        if (guard := self.compiler.condition(section.guard, section.letters)).holds:
            message = "a heading can ask only about the auction, and this asks about the hand"
            raise ScriptError(message, section.guard)
        return guard

    def _compile_rule(self, section: Section, rule: Rule) -> Condition:
        letters, own = section.letters, rule.call.strain
        if own in LETTERS:
            letters |= set(with_others({own: 0}))
        for letter in [own] * own.isalpha() + _FIELD.findall(rule.explanation):
            if letter not in letters:
                raise ScriptError(f"this rule has no suit '{letter}'", rule.place)
        return self.compiler.condition(rule.condition, letters)
