"""Lesson mixes: several cases in exact shares, each uniform within itself, in shuffled order."""

import hashlib
import random
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import islice
from math import gcd

import numpy as np

from fiftytwo.bridge.board import Board
from fiftytwo.bridge.conditions.double_dummy import PAR, questions
from fiftytwo.bridge.conditions.tree import TRUE
from fiftytwo.bridge.dealing.batch import Batch, Columns
from fiftytwo.bridge.dealing.judge import Judge
from fiftytwo.bridge.dealing.program import Harvest
from fiftytwo.bridge.dealing.run import Order, Run, table_setting
from fiftytwo.bridge.dealing.search import Search
from fiftytwo.bridge.script.model import Script
from fiftytwo.bridge.seats import Seat, Vulnerability
from fiftytwo.errors import FiftyTwoError, UnfinishedError

MAX_CASES = 50
MAX_SHARE = 10_000


class _Case:
    """One case's own stream of deals."""

    def __init__(self, name: str, script: Script, order: Order, seed: int) -> None:
        if PAR in questions([script._condition]) and None in (script.dealer, script.vulnerable):
            raise FiftyTwoError(
                f"the case {name!r} tests par before its board has a number, so it needs a fixed "
                "dealer and vulnerability"
            )
        own_seed = int.from_bytes(hashlib.sha256(f"{seed} {name}".encode()).digest()[:8])
        self.name = name
        self.search = Search(
            script, Order(n=order.n, budget=order.budget, seed=own_seed, threads=order.threads)
        )
        self._harvests = iter(self.search)
        self._spare = Batch()._columns

    def take(self, count: int) -> Columns:
        try:
            while self._spare.shape[2] < count:
                self._spare = np.concatenate([self._spare, next(self._harvests).columns], axis=2)
        except FiftyTwoError as error:
            kind = UnfinishedError if isinstance(error, UnfinishedError) else FiftyTwoError
            raise kind(f"in the case {self.name!r}, {error}") from error
        taken, self._spare = self._spare[..., :count], self._spare[..., count:]
        return taken


class Mix(Run):
    """Boards come in rounds that hold each case in its exact share.

    So any whole number of rounds is exact, and a shorter run is the start of a longer one.
    """

    def __init__(
        self, script: Script, order: Order, cases: Mapping[str, tuple[Script, int]]
    ) -> None:
        super().__init__(script, order)
        if not 1 <= len(cases) <= MAX_CASES:
            raise FiftyTwoError(f"a mix has 1 to {MAX_CASES} cases, not {len(cases)}")
        for name, (_, share) in cases.items():
            if not (isinstance(share, int) and 0 <= share <= MAX_SHARE):
                raise FiftyTwoError(
                    f"the share of {name!r} must be a whole number up to {MAX_SHARE:,}"
                )
        unit = gcd(*(share for _, share in cases.values()))
        if not unit:
            raise FiftyTwoError("at least one case of a mix must have a share above zero")
        self._shares = [share // unit for _, share in cases.values()]
        self._cases = [_Case(name, case, order, self.seed) for name, (case, _) in cases.items()]
        self._latest: list[int] = []
        self.round = sum(self._shares)
        self.searches = {case.name: case.search for case in self._cases}
        self.counts = dict.fromkeys(cases, 0)

    def _sequence(self) -> Iterator[int]:
        generator = random.Random(self.seed)
        while True:
            # Spread each case over its round, so that part of a round is near the shares too.
            times = [
                ((place + generator.random()) / share, case)
                for case, share in enumerate(self._shares)
                for place in range(share)
            ]
            yield from (case for _, case in sorted(times))

    def __iter__(self) -> Iterator[Harvest]:
        judge, sequence = Judge(self, TRUE), self._sequence()
        while self.wanted != 0:
            self._latest = list(islice(sequence, min(self.wanted or 1024, 1024)))
            columns = np.empty((4, 4, len(self._latest)), np.uint16)
            for at, case in enumerate(self._cases):
                places = np.flatnonzero(np.array(self._latest) == at)
                columns[..., places] = case.take(len(places))
            for harvest in judge.sift(columns):
                for case in self._cases_of(harvest):
                    self.counts[case.name] += 1
                yield from self._take(judge.task, harvest, self.generated + harvest.matches)

    def _cases_of(self, harvest: Harvest) -> list[_Case]:
        return [self._cases[self._latest[place]] for place in harvest.match_tries.tolist()]

    def setting(self, place: int) -> tuple[Seat, Vulnerability]:
        return table_setting(self._cases[self._latest[place]].search.script, self.produced + 1)

    def boards(self, harvest: Harvest) -> Iterator[Board]:
        for board, case in zip(super().boards(harvest), self._cases_of(harvest), strict=True):
            dealer, vulnerability = table_setting(case.search.script, board.number)
            yield replace(board, case=case.name, dealer=dealer, vulnerability=vulnerability)
