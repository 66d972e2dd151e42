"""A run of dealing that is kept in a job's folder: its deals, and its statistics.

A chunk holds results alone, so a later release can read it whatever becomes of the planner.
"""

from collections.abc import Generator
from contextlib import closing

import numpy as np

from fiftytwo.bridge.analysis import table_job
from fiftytwo.bridge.conditions.recipe import recipe
from fiftytwo.bridge.dealing.batch import Batch, Columns
from fiftytwo.bridge.dealing.program import Harvest
from fiftytwo.bridge.dealing.run import Details, Run
from fiftytwo.bridge.dealing.statistics import Totals
from fiftytwo.bridge.script.actions import Mean, Statistic
from fiftytwo.bridge.script.model import Script
from fiftytwo.jobs.chunk_files import Json, SavedChunk
from fiftytwo.jobs.folder import Folder, Job
from fiftytwo.jobs.track import Span, Step, Track

COMMAND = "bridge deal"
TRACK = "deals"

_RANK_BITS = np.zeros(128, np.uint16)
_RANK_BITS[list(b"23456789TJQKA")] = 1 << np.arange(13)


def recorded(run: Run, job: Job) -> Generator[Harvest, None, None]:
    return _Deals(run).run(job, claim(run, job))


def claim(run: Run, job: Job) -> Folder:
    order = run.order
    statistics = [_describe_statistic(action, run.script) for action in order.statistics]
    # How an expression is spelt out is only for show, and may change with a release.
    for action, saved in zip(statistics, job.recorded("statistics") or (), strict=False):
        action["written"] = saved["written"]
    work = {
        **describe_script(run.script),
        "seed": run.seed,
        "n": order.n,
        "generate": order.generate,
        "statistics": statistics,
        "keeping deals": order.keep_deals,
        "printed values": len(order.outputs),
        "analyse": order.analyse,
        **run.described(),
    }
    tracks = [TRACK, *[table_job.TRACK] * order.analyse]
    return job.claim(COMMAND, work, tracks, run.stream_version)


def describe_script(script: Script) -> dict[str, Json]:
    return {
        "script": script._recipe(),
        "dealer": None if script.dealer is None else script.dealer.letter,
        "vulnerable": script.vulnerable and script.vulnerable.value,
    }


def _describe_statistic(action: Statistic, script: Script) -> Json:
    """Enough to show the results without the script."""
    kind = {} if isinstance(action, Mean) else {"ranges": action.ranges}
    values = {} if action in script._statistics else {"values": list(map(recipe, action.values))}
    return {"label": action.label, "written": action.written, **kind, **values}


class _Deals(Track[Harvest]):
    name, unit = TRACK, "deals"

    def __init__(self, run: Run) -> None:
        self.stream = run.stream_version
        self.total = run.rows
        self._run = run
        self._generated = 0  # at the end of a span, whose last tries may have found nothing

    def make(self, span: Span) -> Generator[tuple[Harvest, Step], None, None]:
        run, end = self._run, span.start
        with closing(run.harvests(span)) as harvests:
            for harvest in harvests:
                if run.position == end:
                    yield harvest, Step(None, end, 0)
                    continue
                end, details = run.position, run.details(harvest)
                size = 1000 + 3 * harvest.columns.nbytes + 10 * harvest.values.nbytes
                size += harvest.counts.nbytes + 100 * sum(map(len, details.values()))
                yield harvest, Step((harvest, details, run.generated), end, size, run.cursor)
        self._generated = run.generated

    def pack(self, values: list[tuple[Harvest, Details, int]]) -> Json:
        order = self._run.order
        totals = Totals(order.statistics)
        body: Details = {}
        for harvest, details, _ in values:
            totals.add(harvest)
            for key, items in details.items():
                body.setdefault(key, []).extend(items)
        harvests = [harvest for harvest, _, _ in values]
        if order.keep_deals and "boards" not in body:
            body["deals"] = [deal for each in harvests for deal in Batch._of(each.columns).to_pbn()]
        body["values"] = [
            [value for each in harvests for value in each.values[row].tolist()]
            for row in range(len(order.outputs))
        ]
        generated = max(self._generated, values[-1][2] if values else self._run.generated)
        return {"generated": generated, **totals.saved(), **body}

    def unpack(self, chunk: SavedChunk) -> Harvest:
        body = chunk.body
        harvest = saved_harvest(body)
        self._run.recall(harvest, body, chunk.end)
        return harvest

    def ended(self) -> None:
        self._run.check_ended()


def saved_harvest(body: Json) -> Harvest:
    count = body["produced"]
    deals = body.get("deals") or [board["deal"] for board in body.get("boards", ())]
    sums = [(total, *divmod(squares, 1 << 32)) for total, squares in body["sums"]]
    return Harvest(
        tries=count,
        matches=count,
        columns=_columns(deals),
        match_tries=np.arange(len(deals or body.get("cases", ())), dtype=np.uint32),
        values=np.array(body["values"], np.int32).reshape(len(body["values"]), count),
        sums=np.array(sums, object),  # a chunk's totals may pass 64 bits
        counts=np.array(body["counts"], np.int64),
        fault=0,
        faulty_deal=Batch()._columns,
    )


def _columns(deals: list[str]) -> Columns:
    """The reverse of `Batch.to_pbn`."""
    if not deals:
        return Batch()._columns
    text = np.frombuffer("".join(deals).encode(), np.uint8)
    holdings = np.add.reduceat(
        _RANK_BITS[text], np.flatnonzero(np.isin(text, list(b":. "))), dtype=np.uint16
    )
    return np.ascontiguousarray(holdings.reshape(-1, 4, 4).transpose(1, 2, 0))
