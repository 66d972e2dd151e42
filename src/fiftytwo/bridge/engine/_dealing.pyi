from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

def has_vector_path() -> bool:
    """Whether this processor runs the AVX2 path."""

def spell(holdings: NDArray[np.uint16]) -> str:
    """A line of PBN for each deal. Holdings are always indexed by seat, suit and deal."""

class Stop:
    """Asks runs on other threads to return early."""

    def set(self) -> None: ...

class Shuffler:
    """Deals at random around given cards, listed at 4 * seat + suit."""

    def __init__(self, predealt: Sequence[int]) -> None: ...

class Deals:
    """Deals at hand, with a row of values for each input of the program."""

    def __init__(self, holdings: NDArray[np.uint16], inputs: NDArray[np.int32]) -> None: ...

class Choices:
    """Rows of weighted options. Row r runs from starts[r] up to starts[r + 1]."""

    def __init__(self, weights: NDArray[np.float64], starts: NDArray[np.uint32]) -> None: ...

class Sampler:
    """Deals by a plan; see sampler.hpp."""

    def __init__(
        self,
        majors: Choices,
        major_options: NDArray[np.uint32],
        minors: Choices,
        minor_options: NDArray[np.uint32],
        scores: Choices,
        score_options: NDArray[np.uint64],
        lies: Choices,
        lie_options: NDArray[np.uint16],
        closers: Choices,
        closer_options: NDArray[np.uint32],
        chances: NDArray[np.float64],
        spot_cards: Sequence[int],
        pool: int,
    ) -> None: ...

class Bytecode:
    """Steps of (operation, out, a, b, c), and tables of 8,192 entries; see bytecode.hpp."""

    outputs: int
    sums: int
    counts: int

    def __init__(self, steps: NDArray[np.int32], tables: NDArray[np.int16]) -> None: ...
    def run(
        self,
        source: Shuffler | Sampler | Deals,
        seed: int,
        chunk: int,
        tries: int,
        limit: int,
        holdings: NDArray[np.uint16],
        match_tries: NDArray[np.uint32],
        values: NDArray[np.int32],
        sums: NDArray[np.int64],
        counts: NDArray[np.int64],
        stop: Stop,
        portable: bool,
    ) -> tuple[int, int, int, list[int]]:
        """Fill the arrays from at most `limit` matches.

        Gives the tries made, the matches, a fault's number or zero, and the deal of that fault.
        """
