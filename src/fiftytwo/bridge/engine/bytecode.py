"""Bytecode for the kernel's interpreter, and what one run of it finds."""

import os
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fiftytwo.bridge.engine import _dealing
from fiftytwo.bridge.engine.columns import Columns

DealSupply = _dealing.Shuffler | _dealing.Sampler | _dealing.Deals


@dataclass(frozen=True)
class ChunkResult:
    """The matches of one run. The deals and their tries are empty unless they were asked for."""

    tries: int
    matches: int
    columns: Columns
    match_tries: NDArray[np.uint32]
    values: NDArray[np.int32]  # a row for each output
    sums: NDArray[np.int64]  # a row for each average: the sum, and its squares' high and low parts
    counts: NDArray[np.int64]
    fault: int  # the number of a division by zero that ended the run, or zero
    faulty_deal: Columns

    def without(self, first: "ChunkResult") -> "ChunkResult":
        """What is left after the matches of a shorter run of the same chunk."""
        taken = first.matches
        return replace(
            self,
            matches=self.matches - taken,
            columns=self.columns[..., taken:],
            match_tries=self.match_tries[taken:],
            values=self.values[:, taken:],
            sums=self.sums - first.sums,
            counts=self.counts - first.counts,
        )


@dataclass(frozen=True, eq=False)
class Bytecode:
    steps: NDArray[np.int32]
    tables: NDArray[np.int16]

    @cached_property
    def _kernel(self) -> _dealing.Bytecode:
        return _dealing.Bytecode(self.steps, self.tables)

    def __reduce__(self) -> Any:
        return Bytecode, (self.steps, self.tables)

    def run(
        self,
        source: DealSupply,
        seed: int,
        chunk: int,
        tries: int,
        *,
        limit: int | None = None,
        keep_deals: bool = False,
        stop: _dealing.Stop | None = None,
    ) -> ChunkResult:
        """Make a chunk's first `tries` tries, or as many as find `limit` matches."""
        kernel = self._kernel
        limit = max(1, min(tries, limit or tries))
        columns = np.empty((4, 4, limit * keep_deals), np.uint16)
        match_tries = np.empty(limit * keep_deals, np.uint32)
        values = np.empty((kernel.outputs, limit), np.int32)
        sums, counts = np.zeros((kernel.sums, 3), np.int64), np.zeros(kernel.counts, np.int64)
        made, matches, fault, faulty = kernel.run(
            *(source, seed, chunk, tries, limit),
            *(columns, match_tries, values, sums, counts),
            stop=stop or _dealing.Stop(),
            portable=bool(os.environ.get("FIFTYTWO_PORTABLE")),
        )
        if matches < limit:  # copies, so that a few deals do not hold a chunk's memory
            columns, values = columns[..., :matches].copy(), values[:, :matches].copy()
            match_tries = match_tries[:matches].copy()
        deal = np.array(faulty, np.uint16).reshape(4, 4, 1)
        return ChunkResult(made, matches, columns, match_tries, values, sums, counts, fault, deal)
