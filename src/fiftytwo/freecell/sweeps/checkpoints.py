"""Checkpoints of a sweep."""

import warnings
from collections.abc import Generator, Iterator
from contextlib import closing
from dataclasses import replace
from functools import cache

from fiftytwo.arguments import checked
from fiftytwo.cards import Card
from fiftytwo.errors import FiftyTwoError, Warn
from fiftytwo.files import StrPath
from fiftytwo.freecell.rules.moves import Move
from fiftytwo.freecell.rules.variants import FREECELL, VARIANTS
from fiftytwo.freecell.solver.kernel import DEFAULT_BUDGET
from fiftytwo.freecell.sweeps.chunks import STREAM_VERSION, DealResult, Results, SweepRequest
from fiftytwo.jobs.checkpoints import CheckpointedStream, Checkpoints, Gap, Step
from fiftytwo.jobs.chunk_files import Json, SavedChunk
from fiftytwo.jobs.executor import Executor
from fiftytwo.jobs.folder import Folder

COMMAND = "freecell sweep"
TRACK = "results"


def checkpointed(
    work: SweepRequest, executor: Executor, checkpoints: Checkpoints
) -> Generator[Results, None, None]:
    limits = work.limits
    described: dict[str, Json] = {
        "first": work.first,
        "last": work.last,
        "cells": work.cells,
        "relaxed": bool(work.relaxed),
        "moves": bool(work.moves),
        # As they were asked for, since the usual limits may change with a release.
        "short": bool(limits.short),
        "effort": limits.effort,
        "budget": None if limits.budget == DEFAULT_BUDGET else limits.budget,
    }
    if work.variant != FREECELL:
        described["variant"] = work.variant.name if work.variant in VARIANTS else repr(work.variant)
    checkpoints.claim(COMMAND, described, [TRACK], STREAM_VERSION)
    return _SavedResults(work, executor).run(checkpoints)


@checked
def job_results(job: StrPath, *, warn: Warn = warnings.warn) -> Iterator[DealResult]:
    """The results that a sweep's job has so far, even while it runs. `warn` is told of gaps."""
    folder = Folder(job, warn)
    if folder.manifest.command != COMMAND:
        raise FiftyTwoError(f"the job in {folder.path} is for `{folder.manifest.command}`")
    first = folder.manifest.work["first"]
    return (result for chunk in folder.finished(TRACK) for result in _unpack(chunk, first))


class _SavedResults(CheckpointedStream[Results]):
    name, unit = TRACK, "deals"

    def __init__(self, work: SweepRequest, executor: Executor) -> None:
        self.stream = STREAM_VERSION
        self.total = work.last - work.first + 1
        self._work = work
        self._executor = executor

    def make(self, gap: Gap) -> Generator[tuple[Results, Step], None, None]:
        first = self._work.first
        last = self._work.last if gap.stop is None else first + gap.stop - 1
        part = replace(self._work, first=first + gap.start, last=last)
        size = 1000 if part.moves else 100
        with closing(part.solved(self._executor)) as chunks:
            for results in chunks:
                yield results, Step(results, results.deals.stop - first, size * len(results.deals))

    def pack(self, values: list[Results]) -> Json:
        body: dict[str, Json] = {
            "verdicts": "".join([results.verdicts for results in values]),
            "lengths": [length for results in values for length in results.lengths],
        }
        if self._work.moves:
            body["moves"] = [" ".join(map(_spell, row.moves)) for some in values for row in some]
        return body

    def unpack(self, chunk: SavedChunk) -> Results:
        return _unpack(chunk, self._work.first)


def _unpack(chunk: SavedChunk, first: int) -> Results:
    body, deals = chunk.body, range(first + chunk.start, first + chunk.end)

    def moves() -> Iterator[tuple[Move, ...]]:
        return (tuple(map(_read, text.split())) for text in body["moves"])

    return Results(deals, body["verdicts"], body["lengths"], moves if "moves" in body else None)


@cache
def _spell(move: Move) -> str:
    return f"{move.card}{move.source}{move.target}{'!' * move.auto}".replace("10", "0")


@cache
def _read(text: str) -> Move:
    source, target = (place.replace("0", "10") for place in text[2:4])
    return Move(Card.parse(text[:2]), source, target, text[4:] == "!")
