"""A sweep that is kept in a job's folder."""

from collections.abc import Generator, Iterator
from contextlib import closing
from dataclasses import replace
from functools import cache

from fiftytwo.cards import Card
from fiftytwo.errors import FiftyTwoError
from fiftytwo.freecell import sweeps
from fiftytwo.freecell.kernel import DEFAULT_BUDGET, Verdict
from fiftytwo.freecell.moves import Move
from fiftytwo.freecell.sweeps import DealResult, Sweep
from fiftytwo.jobs.chunk_files import Json, SavedChunk
from fiftytwo.jobs.folder import Folder, Job
from fiftytwo.jobs.site import Site
from fiftytwo.jobs.track import Span, Step, Track

COMMAND = "freecell sweep"
TRACK = "results"

_VERDICTS = {"s": Verdict.SOLVED, "l": Verdict.UNSOLVABLE, "?": Verdict.UNKNOWN}
_LETTERS = {verdict: letter for letter, verdict in _VERDICTS.items()}


def run_as_job(
    work: Sweep, threads: int | None, site: Site, job: Job
) -> Generator[list[DealResult], None, None]:
    limits = work.limits
    described = {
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
    folder = job.claim(COMMAND, described, [TRACK], sweeps.STREAM_VERSION)
    return _Results(work, threads, site).run(job, folder)


def saved_results(folder: Folder) -> Iterator[list[DealResult]]:
    """The results of each finished chunk."""
    if folder.manifest.command != COMMAND:
        raise FiftyTwoError(f"the job in {folder.path} is for `{folder.manifest.command}`")
    return (_unpack(chunk, folder.manifest.work["first"]) for chunk in folder.finished(TRACK))


class _Results(Track[list[DealResult]]):
    name, unit = TRACK, "deals"

    def __init__(self, work: Sweep, threads: int | None, site: Site) -> None:
        self.stream = sweeps.STREAM_VERSION
        self.total = work.last - work.first + 1
        self._work = work
        self._threads = threads
        self._site = site.without_job

    def make(self, span: Span) -> Generator[tuple[list[DealResult], Step], None, None]:
        first = self._work.first
        last = self._work.last if span.stop is None else first + span.stop - 1
        part = replace(self._work, first=first + span.start, last=last)
        size = 1000 if part.moves else 100
        with closing(part.run(self._threads, self._site)) as chunks:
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
    return f"{move.card}{move.source}{move.target}{'!' * move.auto}"


@cache
def _read(text: str) -> Move:
    return Move(Card.parse(text[:2]), text[2], text[3], text[4:] == "!")
