"""Checkpoints of a run of dealing: its deals, and its statistics.

A chunk holds results alone, so a later release can read it whatever becomes of the planner.
"""

from collections.abc import Generator
from contextlib import closing
from zlib import crc32

import numpy as np

from fiftytwo.bridge.board import Board
from fiftytwo.bridge.board_json import board_of, fields_of
from fiftytwo.bridge.conditions.fingerprint import fingerprint
from fiftytwo.bridge.dealing.filtering import BoardFilter
from fiftytwo.bridge.dealing.mix import Mix
from fiftytwo.bridge.dealing.request import Counts, DealSource, Matches
from fiftytwo.bridge.dealing.statistics import Totals
from fiftytwo.bridge.engine.bytecode import ChunkResult
from fiftytwo.bridge.engine.columns import NO_DEALS, from_pbn
from fiftytwo.bridge.script.actions import Mean, Statistic
from fiftytwo.bridge.script.model import Script, body_of
from fiftytwo.bridge.solver.checkpoints import TRACK as TABLES
from fiftytwo.jobs.checkpoints import CheckpointedStream, Checkpoints, Gap, Step
from fiftytwo.jobs.chunk_files import Json, SavedChunk
from fiftytwo.jobs.folder import recorded

COMMAND = "bridge deal"
TRACK = "deals"


def checkpointed(
    source: DealSource, seed: int, analyse: bool, checkpoints: Checkpoints
) -> Generator[Matches, None, None]:
    """What `source.run` gives, but read back as far as the job has it, and saved from there."""
    script, request = source.script, source.request
    statistics = [_describe_statistic(action, script) for action in request.reports.statistics]
    # How an expression is spelt out is only for show, and may change with a release.
    for action, saved in zip(
        statistics, recorded(checkpoints.job, "statistics") or (), strict=False
    ):
        action["written"] = saved["written"]
    work = {
        **_describe_script(script),
        "seed": seed,
        "n": request.n,
        "generate": request.generate,
        "statistics": statistics,
        "keeping deals": request.keep_deals,
        "printed values": len(request.reports.outputs),
        "analyse": analyse,
    }
    if isinstance(source, Mix):
        work["mix"] = [
            {"name": name, "share": source.shares[name], **_describe_script(search.script)}
            for name, search in source.searches.items()
        ]
        work |= {"mix order": source.order, "case titles": source.titles or None}
    track = _Deals(source, seed)
    if isinstance(source, BoardFilter):
        work["first deal to filter"] = str(first.deal) if (first := source.board_at(0)) else ""
        track = _Filtered(source, seed, checkpoints)
    checkpoints.claim(COMMAND, work, [TRACK, *[TABLES] * analyse], source.stream_version)
    return track.run(checkpoints)


def saved_matches(body: Json, counts: Counts) -> Matches:
    count, boards = body["produced"], body.get("boards")
    deals = body.get("deals") or [board["deal"] for board in boards or ()]
    sums = [(total, *divmod(squares, 1 << 32)) for total, squares in body["sums"]]
    result = ChunkResult(
        tries=count,
        matches=count,
        columns=from_pbn(deals),
        match_tries=np.arange(len(deals), dtype=np.uint32),
        values=np.array(body["values"], np.int32).reshape(len(body["values"]), count),
        sums=np.array(sums, object),  # a chunk's totals may pass 64 bits
        counts=np.array(body["counts"], np.int64),
        fault=0,
        faulty_deal=NO_DEALS,
    )
    boards = boards and [board_of(fields, 0) for fields in boards]
    cases = body.get("cases", None if count else ())
    return counts.add(result, body["generated"], cases=cases, boards=boards)


def _describe_script(script: Script) -> dict[str, Json]:
    return {
        "script": body_of(script).fingerprint(),
        "dealer": None if script.dealer is None else script.dealer.letter,
        "vulnerable": script.vulnerable and script.vulnerable.value,
    }


def _describe_statistic(action: Statistic, script: Script) -> Json:
    """Enough to show the results without the script."""
    described: Json = {"label": action.label, "written": action.written}
    if not isinstance(action, Mean):
        described["ranges"] = action.ranges
        described |= {"buckets": action.buckets} if action.buckets else {}
    if action not in body_of(script).statistics:
        described["values"] = list(map(fingerprint, action.values))
    return described


_Details = dict[str, list[Json]]  # what is saved of some matches besides their deals and totals


class _Deals(CheckpointedStream[Matches]):
    name, unit = TRACK, "deals"

    def __init__(self, source: DealSource, seed: int) -> None:
        self.stream = source.stream_version
        self.total = source.request.n
        self._source = source
        self._seed = seed
        self._generated = 0  # at the end of a gap, whose last tries may have found nothing

    def make(self, gap: Gap) -> Generator[tuple[Matches, Step], None, None]:
        end = gap.start
        with closing(self._source.run(self._seed, gap)) as found:
            for matches in found:
                result, (end, details), start = matches.result, self._rows(matches, end), end
                size = 1000 + 3 * result.columns.nbytes + 10 * result.values.nbytes
                size += result.counts.nbytes + 100 * sum(map(len, details.values()))
                yield matches, Step((matches, details), end, size * (end > start), matches.cursor)
        self._generated = self._source.counts.generated

    def _rows(self, matches: Matches, start: int) -> tuple[int, _Details]:
        """Where the track has got to with these, and their details."""
        cases = {} if matches.cases is None else {"cases": list(matches.cases)}
        return start + matches.result.matches, cases

    def pack(self, values: list[tuple[Matches, _Details]]) -> Json:
        request, found = self._source.request, [matches for matches, _ in values]
        totals = Totals(request.reports.statistics)
        body: _Details = {}
        for matches, details in values:
            totals.add(matches)
            for key, items in details.items():
                body.setdefault(key, []).extend(items)
        if request.keep_deals and "boards" not in body:
            body["deals"] = [deal for each in found for deal in each.batch.to_pbn()]
        body["values"] = [
            [value for each in found for value in each.result.values[row].tolist()]
            for row in range(len(request.reports.outputs))
        ]
        latest = found[-1] if found else self._source.counts
        return {"generated": max(self._generated, latest.generated), **totals.saved(), **body}

    def unpack(self, chunk: SavedChunk) -> Matches:
        return saved_matches(chunk.body, self._source.counts)

    def skip(self, rows: int) -> None:
        self._source.counts.produced = rows


class _Filtered(_Deals):
    """Its rows are the boards read, each with a checksum by which to know the input again."""

    def __init__(self, source: BoardFilter, seed: int, checkpoints: Checkpoints) -> None:
        super().__init__(source, seed)
        self.total = None
        self._board_at = source.board_at
        self._refusal = checkpoints.refusal

    def _rows(self, matches: Matches, start: int) -> tuple[int, _Details]:
        end = matches.generated - bool(matches.result.fault)
        read = [_checksum(self._board_at(place)) for place in range(start, end)]
        return end, {"read": read, "boards": list(map(fields_of, matches.boards or ()))}

    def unpack(self, chunk: SavedChunk) -> Matches:
        body = chunk.body
        for place, checksum in enumerate(body.get("read", ()), chunk.start):
            if _checksum(self._board_at(place)) != checksum:
                raise self._refusal(
                    f"the board at place {place + 1:,} of the input is not the job's"
                )
        return saved_matches(body | {"generated": chunk.end}, self._source.counts)

    def ended(self) -> None:
        counts, request = self._source.counts, self._source.request
        enough = counts.produced == request.n or counts.generated == request.generate
        if not enough and self._board_at(counts.generated):
            raise self._refusal("it ended with fewer boards than are given")


def _checksum(board: Board | None) -> int | None:
    if board is None:
        return None
    setting = f"{board.number} {board.dealer.letter} {board.vulnerability.value}"
    return crc32(f"{setting} {board.deal}".encode())
