"""Conditions to Python functions of the auction `s`, the hand `h` and the suits `v`.

Bidding is too slow by walking trees, so each condition becomes two expressions. The plain one
tests a hand. The symbolic one is given no hand, and gives a tree with all that the auction settles
folded in. None of a user's text gets into them but checked names and numbers.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cached_property
from typing import Any

from fiftytwo.bridge.bidding import values
from fiftytwo.bridge.bidding.calls import suit_of
from fiftytwo.bridge.bidding.expressions import Code, Translator, conjunction
from fiftytwo.bridge.bidding.players import Remembered
from fiftytwo.bridge.bidding.reading import Definition
from fiftytwo.bridge.conditions.diagnostics import Place, ScriptError
from fiftytwo.bridge.conditions.tree import Node

Function = Callable[..., Any]


class Condition:
    """`applies` is the clauses that ask only about the auction, and `holds` the others."""

    def __init__(self, code: Code, build: Callable[[str], Function]) -> None:
        self._build = build
        clauses = code.clauses or [code]
        of_auction = [each for each in clauses if not each.of_hand and each.plain != "1"]
        of_hand = [each for each in clauses if each.of_hand]
        self._rest = conjunction(of_hand)
        self.applies = build(conjunction(of_auction).plain) if of_auction else None
        self.holds = build(self._rest.plain) if of_hand else None
        self.asks_auction = code.of_auction
        self._of_marks = [each for each in of_auction if not each.beyond_marks]

    @cached_property
    def tree(self) -> Function:
        return self._build(self._rest.symbolic)

    @cached_property
    def marks_allow(self) -> Function:
        """The part of `applies` that the marks of the last four calls settle."""
        return self._build(conjunction(self._of_marks).plain)


class Compiler:
    """Compiles under a system's definitions, each when it is first used."""

    def __init__(self, definitions: Mapping[str, Definition], marks: Collection[str]) -> None:
        self._definitions, self._marks = definitions, marks
        self._compiled: dict[str, Code | None] = {}
        self._trees = Remembered()  # of the definitions that ask only about the hand
        self._space: dict[str, Any] = {**vars(values), "trees": self._trees}

    @property
    def names(self) -> dict[Node, str]:
        """What the system calls the trees that it has given so far."""
        return {
            tree: "_".join([function.__name__[2:], *(suit_of(x % 4).name.lower() for x in suits)])
            for (function, *suits), tree in self._trees.items()
            if isinstance(tree, Node)
        }

    def condition(self, place: Place, letters: Collection[str]) -> Condition:
        def build(code: str) -> Function:
            self._run(f"def made(s, h, v): return {code}", place)
            made: Function = self._space["made"]
            return made

        return Condition(self._translate(place, {x: f"v['{x}']" for x in letters}), build)

    def defined(self, name: str) -> Code:
        """Its texts are calls, with `{}` for the suits."""
        place, letters, body = self._definitions[name]
        if name not in self._compiled:
            self._compiled[name] = None
            code = self._translate(body, {letter: letter for letter in letters})
            listed = "".join(f", {letter}" for letter in letters)
            text = f"def s_{name}(s{listed}): return {code.symbolic}\n"
            if code.of_hand:
                text += f"def h_{name}(s, h{listed}): return {code.plain}"
            self._run(text, body)
            symbolic = f"{'s' if code.of_auction else 'trees'}[s_{name}{{}},]"
            plain = f"h_{name}(s, h{{}})" if code.of_hand else symbolic
            self._compiled[name] = code._replace(plain=plain, symbolic=symbolic, clauses=())
        if (compiled := self._compiled[name]) is None:
            raise ScriptError(f"'{name}' is defined in terms of itself", place)
        return compiled

    def _translate(self, place: Place, suits: Mapping[str, str]) -> Code:
        arities = {name: len(each.suits) for name, each in self._definitions.items()}
        translator = Translator(suits, arities, self._marks, self.defined, self._constant)
        try:
            return translator.translate(place)
        except RecursionError:
            raise ScriptError("this is nested too deeply", place) from None

    def _constant(self, value: Node | Sequence[Node]) -> str:
        self._space[name := f"k{len(self._space)}"] = value
        return name

    def _run(self, text: str, place: Place) -> None:
        try:
            exec(text, self._space)
        except (SyntaxError, RecursionError, MemoryError):
            raise ScriptError("this is nested too deeply", place) from None
