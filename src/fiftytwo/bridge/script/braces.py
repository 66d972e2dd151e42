"""François Dellacherie's notation for shapes, as in `shape{north, 5M(332) + 4+s4+hxx:d>c}`."""

import re
from collections.abc import Callable, Iterator
from itertools import permutations, product

import numpy as np
from numpy.typing import NDArray

from fiftytwo.bridge.conditions import functions
from fiftytwo.bridge.conditions.simplify import apply
from fiftytwo.bridge.conditions.tables import SHAPE_LENGTHS
from fiftytwo.bridge.conditions.tree import Kind, Node, node, walk
from fiftytwo.bridge.seats import Seat
from fiftytwo.errors import FiftyTwoError, Warn, quoted

Shapes = NDArray[np.bool_]  # a flag for each of the 560

# What a term's condition may ask about.
LENGTHS = {letter: node(Kind.INPUT, data=letter) for letter in "shdcMm"}

_LENGTH = r"[0-9][-+]?|[xX]|\[(?:[0-9](?:-[0-9])?)+\]"
_PATTERN = re.compile(rf"((?:(?:{_LENGTH})[shdcMm]?)*)(?:\(((?:{_LENGTH})+)\))?")


def read_braces(text: str, read_condition: Callable[[str], Node], warn: Warn) -> Node:
    """The test that the text between the braces stands for."""
    seat, _, terms = " ".join(text.split()).partition(",")
    if re.search("[!*/]", terms):
        warn("Version 2 drops '!', '*' and '/' between braces; here they count")
    chosen = np.zeros(len(SHAPE_LENGTHS), bool)
    parts = ["+", *re.split(r" ([-+]) (?![shdcMm])", terms.strip())]
    for sign, term in zip(parts[::2], parts[1::2], strict=True):
        pattern, _, condition = term.partition(":")
        tests = [read_condition(condition.replace(",", " and "))] if condition else []
        shapes = np.zeros_like(chosen)
        for major, minor in product((0, 1), (2, 3)):
            suits = dict(zip(LENGTHS, (0, 1, 2, 3, major, minor), strict=True))
            passes = np.all([_passing(test, suits) for test in tests], axis=0)
            for fits in _fitting(pattern.replace(" ", ""), suits):
                shapes |= fits & passes
        if not shapes.any():
            warn(f"no hand of 13 cards has the shape {quoted(term)}")
        chosen[shapes] = sign == "+"
    return functions.shape_among(Seat.parse(seat), terms.strip(), tuple(chosen.tolist()))


def _fitting(pattern: str, suits: dict[str, int]) -> Iterator[Shapes]:
    """The shapes that fit, for each order of the lengths in brackets."""
    found = _PATTERN.fullmatch(pattern)
    fixed = re.findall(f"({_LENGTH})([shdcMm]?)", found[1]) if found else []
    loose = re.findall(_LENGTH, found[2] or "") if found else []
    if len(fixed) + len(loose) != 4:
        raise FiftyTwoError(
            f"{quoted(pattern)} is not four lengths, such as 5M(332) or 4+s[2-4]xx; brackets take "
            "the place of 'any', and a + or - that joins shapes needs a blank on both sides"
        )
    named = [(length, suits[letter]) for length, letter in fixed if letter]
    others = sorted({0, 1, 2, 3} - {suit for _, suit in named})
    if len(named) + len(others) != 4:
        raise FiftyTwoError(f"{quoted(pattern)} can name one suit twice")
    unnamed = [length for length, letter in fixed if not letter]
    for order in set(permutations(loose)):
        lengths = [*named, *zip([*unnamed, *order], others, strict=True)]
        yield np.all([_allowed(each)[SHAPE_LENGTHS[:, suit]] for each, suit in lengths], axis=0)


def _allowed(length: str) -> NDArray[np.bool_]:
    """A flag for each number of cards. As in Version 2, `5+` stops at nine."""
    allowed = np.full(14, length in "xX")
    spans = {"+": f"{length[0]}-9", "-": f"0-{length[0]}"}.get(length[-1], length)
    for low, high in re.findall("([0-9])(?:-([0-9]))?", spans):
        allowed[int(low) : int(high or low) + 1] = True
    return allowed


def _passing(test: Node, suits: dict[str, int]) -> Shapes:
    values = {LENGTHS[letter]: SHAPE_LENGTHS[:, suit] for letter, suit in suits.items()}
    for tree in walk([test]):
        if tree.kind is Kind.NUMBER:
            values[tree] = np.full(len(SHAPE_LENGTHS), tree.data)
        elif tree.operands and not tree.is_random:
            values[tree] = apply(tree.kind, [values[each] for each in tree.operands], tree.data)
        elif tree not in values:
            raise FiftyTwoError("a shape's condition can ask only about s, h, d, c, M and m")
    return np.asarray(values[test] != 0)
