"""Saying why a condition gave no deals."""

from fiftytwo.bridge import planning
from fiftytwo.bridge.conditions.double_dummy import cheap_and_dear, questions
from fiftytwo.bridge.conditions.effects import separate_draws
from fiftytwo.bridge.conditions.simplify import simplify
from fiftytwo.bridge.conditions.tree import Node, clauses
from fiftytwo.bridge.engine.bytecode import DealSupply
from fiftytwo.bridge.engine.compiler import pilot
from fiftytwo.bridge.script.body import Body
from fiftytwo.errors import FiftyTwoError

_MOST_CLAUSES = 200


class ImpossibleError(FiftyTwoError):
    """Counting proves that no deal meets the condition. The message names the clauses."""


def _simplified(written: list[Node]) -> list[Node]:
    return simplify(separate_draws(cheap_and_dear(clause)[0] for clause in written))


def impossible(script: Body) -> ImpossibleError:
    """The error for a script that is known to have no deals."""
    written = clauses(script.condition)
    given = clauses(script.predeal.condition)
    clash = planning.find_clash([clauses(tree) for tree in _simplified(given + written)])
    lines = [script.predeal.describe(at) for at in clash if at < len(given)]
    lines += [script.quote(written[at - len(given)]) for at in clash if at >= len(given)]
    opening = "no deal can meet " + ("all of these:" if len(lines) > 1 else "this:")
    return ImpossibleError("\n  ".join([opening, *lines[:20], *["..."] * (len(lines) > 20)]))


def hardest_clause(script: Body, source: DealSupply) -> str:
    """A sentence that names the clause which rejects the most of a source's deals."""
    written = clauses(script.condition)[:_MOST_CLAUSES]
    passed = pilot(_simplified(written), source, 1 << 16)
    if not passed.size:
        return ""
    if passed.all(axis=0).any() and questions(written):
        return "Some deals pass the other tests, so it is the double-dummy ones that reject them."
    rejected = 1 - passed.mean(axis=1)
    worst = int(rejected.argmax())
    return (
        f"The clause that rejects the most, {rejected[worst]:.1%} of a sample, is:\n"
        f"  {script.quote(written[worst])}"
    )
