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
from fiftytwo.freecell.solver.kernel import DEFAULT_BUDGET, Verdict
from fiftytwo.freecell.sweeps.chunks import STREAM_VERSION, DealResult, SweepRequest
from fiftytwo.jobs.checkpoints import CheckpointedStream, Checkpoints, Gap, Step
from fiftytwo.jobs.chunk_files import Json, SavedChunk
from fiftytwo.jobs.executor import Executor
from fiftytwo.jobs.folder import Folder

COMMAND = "freecell sweep"
TRACK = "results"

_VERDICTS = {"s": Verdict.SOLVED, "l": Verdict.UNSOLVABLE, "?": Verdict.UNKNOWN}
_LETTERS = {verdict: letter for letter, verdict in _VERDICTS.items()}


def checkpointed(
    work: SweepRequest, executor: Executor, checkpoints: Checkpoints
) -> Generator[list[DealResult], None, None]:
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
    return _Results(work, executor).run(checkpoints)


@checked
def job_results(job: StrPath, *, warn: Warn = warnings.warn) -> Iterator[DealResult]:
    """The results that a sweep's job has so far, even while it runs. `warn` is told of gaps."""
    folder = Folder(job, warn)
    if folder.manifest.command != COMMAND:
        raise FiftyTwoError(f"the job in {folder.path} is for `{folder.manifest.command}`")
    first = folder.manifest.work["first"]
    return (result for chunk in folder.finished(TRACK) for result in _unpack(chunk, first))


class _Results(CheckpointedStream[list[DealResult]]):
    name, unit = TRACK, "deals"

    def __init__(self, work: SweepRequest, executor: Executor) -> None:
        self.stream = STREAM_VERSION
        self.total = work.last - work.first + 1
        self._work = work
        self._executor = executor

    def make(self, gap: Gap) -> Generator[tuple[list[DealResult], Step], None, None]:
        first = self._work.first
        last = self._work.last if gap.stop is None else first + gap.stop - 1
        part = replace(self._work, first=first + gap.start, last=last)
        size = 1000 if part.moves else 100
        with closing(part.solved(self._executor)) as chunks:
            for results in chunks:
                yield results, Step(results, results[-1].deal - first + 1, size * len(results))

    def pack(self, values: list[list[DealResult]]) -> Json:
        results = [result for some in values for result in some]
        body = {
            "verdicts": "".join([_LETTERS[result.verdict] for result in results]),
            "lengths": [result.length for result in results],
        }
        if self._work.moves:
            body["moves"] = [" ".join(map(_spell, result.moves)) for result in results]
        return body

    def unpack(self, chunk: SavedChunk) -> list[DealResult]:
        return _unpack(chunk, self._work.first)


def _unpack(chunk: SavedChunk, first: int) -> list[DealResult]:
    body, deals = chunk.body, range(first + chunk.start, first + chunk.end)
    moves = [tuple(map(_read, text.split())) for text in body.get("moves", ())] or [()] * len(deals)
    verdicts = map(_VERDICTS.__getitem__, body["verdicts"])
    return list(map(DealResult._make, zip(deals, verdicts, body["lengths"], moves, strict=True)))


@cache
def _spell(move: Move) -> str:
    return f"{move.card}{move.source}{move.target}{'!' * move.auto}".replace("10", "0")


@cache
def _read(text: str) -> Move:
    source, target = (place.replace("0", "10") for place in text[2:4])
    return Move(Card.parse(text[:2]), source, target, text[4:] == "!")
