"""Saying why a condition gave no deals, or why it failed on one."""

from fiftytwo.bridge.conditions.double_dummy import cheap_and_dear, questions
from fiftytwo.bridge.conditions.effects import separate_draws
from fiftytwo.bridge.conditions.simplify import simplify
from fiftytwo.bridge.conditions.tree import Node, clauses
from fiftytwo.bridge.dealing.batch import Batch
from fiftytwo.bridge.dealing.compiler import Task, pilot
from fiftytwo.bridge.dealing.program import Harvest, KernelSource
from fiftytwo.bridge.script.diagnostics import Place, ScriptError
from fiftytwo.bridge.script.model import Script
from fiftytwo.errors import FiftyTwoError

_MOST_CLAUSES = 200


class ImpossibleError(FiftyTwoError):
    """Counting proves that no deal meets the condition. The message names the clauses."""


def _simplified(written: list[Node]) -> list[Node]:
    return simplify(separate_draws(cheap_and_dear(clause)[0] for clause in written))


def impossible(script: Script) -> ImpossibleError:
    """The error for a script that is known to have no deals."""
    from fiftytwo.bridge.planning.counting import find_clash

    written = clauses(script._condition)
    given = clauses(script._predeal.condition)
    clash = find_clash([clauses(tree) for tree in _simplified(given + written)])
    lines = [script._predeal.describe(at) for at in clash if at < len(given)]
    lines += [script._quote(written[at - len(given)]) for at in clash if at >= len(given)]
    opening = "no deal can meet " + ("all of these:" if len(lines) > 1 else "this:")
    return ImpossibleError("\n  ".join([opening, *lines[:20], *["..."] * (len(lines) > 20)]))


def hardest_clause(script: Script, source: KernelSource) -> str:
    """A sentence that names the clause which rejects the most of a source's deals."""
    written = clauses(script._condition)[:_MOST_CLAUSES]
    passed = pilot(_simplified(written), source, 1 << 16)
    if not passed.size:
        return ""
    if passed.all(axis=0).any() and questions(written):
        return "Some deals pass the other tests, so it is the double-dummy ones that reject them."
    rejected = 1 - passed.mean(axis=1)
    worst = int(rejected.argmax())
    return (
        f"The clause that rejects the most, {rejected[worst]:.1%} of a sample, is:\n"
        f"  {script._quote(written[worst])}"
    )


def division_by_zero(task: Task, harvest: Harvest) -> FiftyTwoError:
    message = f"division by zero on the deal {Batch._of(harvest.faulty_deal)[0]}"
    where = task.divisions[harvest.fault - 1]
    return ScriptError(message, where) if isinstance(where, Place) else FiftyTwoError(message)
