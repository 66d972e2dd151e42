"""Lesson mixes: several cases in exact shares, each uniform within itself, in shuffled order."""

import random
from collections import Counter
from collections.abc import Generator, Iterator, Mapping
from contextlib import ExitStack, closing
from dataclasses import replace
from itertools import islice
from math import gcd
from typing import TYPE_CHECKING, Any

import numpy as np

from fiftytwo.bridge.board import Board
from fiftytwo.bridge.conditions.double_dummy import PAR, questions
from fiftytwo.bridge.conditions.tree import TRUE
from fiftytwo.bridge.dealing.batch import Batch, Columns
from fiftytwo.bridge.dealing.judge import Judge
from fiftytwo.bridge.dealing.program import Harvest
from fiftytwo.bridge.dealing.run import Details, Order, Run, table_setting
from fiftytwo.bridge.dealing.search import Place, Search
from fiftytwo.bridge.dealing.sources import seed_for
from fiftytwo.bridge.script.model import Script
from fiftytwo.bridge.seats import Seat, Vulnerability
from fiftytwo.errors import FiftyTwoError, UnfinishedError

if TYPE_CHECKING:
    from fiftytwo.jobs.track import Span

MAX_CASES = 50
MAX_SHARE = 10_000

_BATCH = 1024


class _Case:
    """One case's own stream of deals."""

    def __init__(self, name: str, script: Script, order: Order, seed: int) -> None:
        if PAR in questions([script._condition]) and None in (script.dealer, script.vulnerable):
            raise FiftyTwoError(
                f"the case {name!r} tests par before its board has a number, so it needs a fixed "
                "dealer and vulnerability"
            )
        self.name = name
        own = Order(
            n=order.n,
            budget=order.budget,
            seed=seed_for(seed, name),
            threads=order.threads,
            site=order.site.without_job,
        )
        self.search = Search(script, own)

    def start(self, place: Place, taken: int) -> Generator[Harvest, None, None]:
        self.search.place, self.search.produced = place, taken
        self._harvests = self.search.harvests()
        self._spare = Batch()._columns
        return self._harvests

    @property
    def place(self) -> Place:
        """Where the next deal is. Spare ones are always the end of the latest harvest."""
        place = self.search.place
        return place._replace(used=place.used - self._spare.shape[2])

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
        self._weights = {name: share for name, (_, share) in cases.items()}
        self._shares = [share // unit for _, share in cases.values()]
        self._cases = [_Case(name, case, order, self.seed) for name, (case, _) in cases.items()]
        self._latest: list[int] = []
        self._cursor: dict[str, Any] = {}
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

    def harvests(self, span: "Span | None" = None) -> Generator[Harvest, None, None]:
        self._most = (span and span.stop) or self.order.n
        start, places = self._resumed(span)
        sequence = self._sequence()
        taken = Counter(islice(sequence, start))
        judge = Judge(self, TRUE)
        with ExitStack() as stack:
            for at, (case, place) in enumerate(zip(self._cases, places, strict=True)):
                stack.enter_context(closing(case.start(place, taken[at])))
            while self.wanted != 0:
                yield from self._batch(judge, sequence, start)
                start = self.produced

    def _resumed(self, span: "Span | None") -> tuple[int, list[Place]]:
        """The first board of the batch to go on with, and each case's place at that board."""
        if span and span.cursor:
            return span.cursor["batch"], [Place(**place) for place in span.cursor["cases"]]
        seeds = [case.search.seed for case in self._cases]
        if span and span.boundary:
            purpose = f"stream {self.stream_version} from {span.start}"
            seeds = [seed_for(seed, purpose) for seed in seeds]
        return self.produced, list(map(Place, seeds))

    def _batch(self, judge: Judge, sequence: Iterator[int], start: int) -> Iterator[Harvest]:
        self._cursor = {"batch": start, "cases": [case.place._asdict() for case in self._cases]}
        size = _BATCH if self._most is None else min(self._most - start, _BATCH)
        self._latest = list(islice(sequence, size))
        columns = np.empty((4, 4, size), np.uint16)
        for at, case in enumerate(self._cases):
            places = np.flatnonzero(np.array(self._latest) == at)
            columns[..., places] = case.take(len(places))
        for harvest in judge.sift(columns, start, self.produced - start):
            self._count(harvest)
            yield from self._take(judge.task, harvest, self.generated + harvest.matches)

    def _count(self, harvest: Harvest) -> None:
        for case in self._cases_of(harvest):
            self.counts[case.name] += 1

    @property
    def cursor(self) -> Any:
        return self._cursor

    def described(self) -> dict[str, Any]:
        from fiftytwo.bridge.dealing.recording import describe_script

        return {
            "mix": [
                {"name": name, "share": share, **describe_script(self.searches[name].script)}
                for name, share in self._weights.items()
            ]
        }

    def details(self, harvest: Harvest) -> Details:
        return {"cases": [case.name for case in self._cases_of(harvest)]}

    def recall(self, harvest: Harvest, saved: dict[str, Any], position: int) -> None:
        super().recall(harvest, saved, position)
        places = {case.name: at for at, case in enumerate(self._cases)}
        self._latest = [places[name] for name in saved.get("cases", ())]
        self._count(harvest)

    def _cases_of(self, harvest: Harvest) -> list[_Case]:
        return [self._cases[self._latest[place]] for place in harvest.match_tries.tolist()]

    def setting(self, place: int) -> tuple[Seat, Vulnerability]:
        return table_setting(self._cases[self._latest[place]].search.script, self.produced + 1)

    def boards(self, harvest: Harvest) -> Iterator[Board]:
        for board, case in zip(super().boards(harvest), self._cases_of(harvest), strict=True):
            dealer, vulnerability = table_setting(case.search.script, board.number)
            yield replace(board, case=case.name, dealer=dealer, vulnerability=vulnerability)
