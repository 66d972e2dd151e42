"""How a search will go about its work, in words."""

from collections.abc import Iterator

from fiftytwo.bridge.dealing import diagnosis
from fiftytwo.bridge.dealing.search import Search
from fiftytwo.bridge.dealing.sources import CHUNK_TRIES
from fiftytwo.bridge.dealing.stream import SHUFFLED_CHUNKS, ClashError
from fiftytwo.bridge.planning.explain import describe_box


def explain(search: Search) -> Iterator[str]:
    """The plan, and its rate of acceptance on a trial chunk."""
    try:
        plan, stage = search.stream.plan, search.stream.planned
    except ClashError:
        raise diagnosis.impossible(search.script) from None
    if plan:
        yield f"Plan: after {SHUFFLED_CHUNKS * CHUNK_TRIES:,} shuffles, deal only hands in which"
        for at, box in enumerate(plan.boxes):
            yield from ["or in which"] * (at > 0)
            yield from (f"  {line}" for line in describe_box(box))
        yield f"and test the condition. A try is worth {1 / stage.source.share:,.1f} shuffles."
    else:
        yield "Plan: shuffle and test, since nothing that can be planned for would save time."
    if search.solves:
        yield "Deals that pass every other test are then solved double dummy."
    trial = stage.run(SHUFFLED_CHUNKS)
    yield (
        f"Acceptance rate: {trial.matches / trial.tries:.3%} "
        f"({trial.matches:,} of {trial.tries:,} trial tries)"
    )
