"""Lesson mixes: several cases in exact shares, each uniform within itself, in shuffled order."""

import re
from collections import Counter
from collections.abc import Generator, Iterator, Mapping
from contextlib import ExitStack, closing
from itertools import islice
from pathlib import Path

import numpy as np

from fiftytwo.arguments import checked
from fiftytwo.bridge.bare_boards import Setting
from fiftytwo.bridge.conditions.double_dummy import PAR, questions
from fiftytwo.bridge.conditions.tree import TRUE
from fiftytwo.bridge.dealing import mix_order
from fiftytwo.bridge.dealing.proposals import seed_for
from fiftytwo.bridge.dealing.request import DealRequest, DealSource, Matches
from fiftytwo.bridge.dealing.search import Cursor, Search
from fiftytwo.bridge.engine.columns import NO_DEALS, Columns
from fiftytwo.bridge.engine.post_filter import PostFilter
from fiftytwo.bridge.script.model import Script, body_of, changed, example_names
from fiftytwo.bridge.seats import Seat, Vulnerability
from fiftytwo.errors import FiftyTwoError, UnfinishedError, quoted, suggestion
from fiftytwo.files import StrPath
from fiftytwo.jobs.checkpoints import Gap
from fiftytwo.jobs.executor import Executor
from fiftytwo.jobs.folder import recorded

MAX_CASES = 50
MAX_SHARE = 10_000

_BATCH = 1024


@checked
def mix_cases(
    text: str, script: Script | None = None, folder: StrPath = "."
) -> dict[str, tuple[Script, int]]:
    """The cases of `a=2,b=1`, by name. Each must meet the script's own condition too.

    A name is a variable of the script, a script file here or in `folder`, or a bundled example.
    A script that follows no `include` reads no such file either.
    """
    script = script or Script()
    cases: dict[str, tuple[Script, int]] = {}
    for entry in text.strip(", ").split(","):
        name, equals, share = (part.strip() for part in entry.rpartition("="))
        name, share = (name, share) if equals else (share, "1")
        if not (name and re.fullmatch("[0-9]{1,9}", share)):
            raise FiftyTwoError(
                f"write a mix as NAME=SHARE,... with whole shares, not {quoted(entry)}"
            )
        name, case = case_named(name, script, folder)
        if name in cases:
            raise FiftyTwoError(f"the mix names {quoted(name)} twice")
        cases[name] = (case, int(share))
    return cases


def case_named(name: str, script: Script, folder: StrPath) -> tuple[str, Script]:
    """The name that a case's boards carry, and all that they must meet."""
    if name in script:
        return name, script.where(script[name])
    body = body_of(script)
    places = [Path(at, name + end) for at in (".", folder) for end in ("", ".dlr")]
    if body.includes and (file := next(filter(Path.is_file, places), None)):
        name, own = Path(name).stem, Script.load(file, parameters=body.parameters)
    elif name in example_names():
        own = Script.example(name)
    else:
        raise FiftyTwoError(
            f"the case {quoted(name)} is neither a variable of the script nor a file, "
            f"nor a bundled example{suggestion(name, [*body.variables, *example_names()])}"
        )
    # A whole script goes by its own title, whatever its variables are called.
    return name, changed(own & script, titles={name: body.titles.get(name) or own.title or ""})


class _Case:
    """One case's own stream of deals, taken so many at a time."""

    def __init__(self, name: str, search: Search, cursor: Cursor, taken: int) -> None:
        self._name = name
        self._cursor = cursor
        self._spare = NO_DEALS
        search.counts.produced = taken
        self.found = search.run(cursor.seed, Gap(taken, None, cursor._asdict(), boundary=False))

    @property
    def cursor(self) -> Cursor:
        """Where the next deal is. Spare ones are always the end of the latest matches."""
        return self._cursor._replace(used=self._cursor.used - self._spare.shape[2])

    def take(self, count: int) -> Columns:
        try:
            while self._spare.shape[2] < count:
                matches = next(self.found)
                self._cursor = Cursor(**matches.cursor)
                self._spare = np.concatenate([self._spare, matches.result.columns], axis=2)
        except FiftyTwoError as error:
            kind = UnfinishedError if isinstance(error, UnfinishedError) else FiftyTwoError
            raise kind(f"in the case {self._name!r}, {error}", remedy=error.remedy) from error
        taken, self._spare = self._spare[..., :count], self._spare[..., count:]
        return taken


class Mix(DealSource):
    """Each case has a stream of its own, and `mix_order` says whose turn it is."""

    def __init__(
        self,
        script: Script,
        request: DealRequest,
        executor: Executor,
        cases: Mapping[str, tuple[Script, int]],
    ) -> None:
        super().__init__(script, request, executor)
        if not 1 <= len(cases) <= MAX_CASES:
            raise FiftyTwoError(f"a mix has 1 to {MAX_CASES} cases, not {len(cases)}")
        self.shares = {name: share for name, (_, share) in cases.items()}
        self.searches: dict[str, Search] = {}
        own = DealRequest(n=request.n, budget=request.budget)
        for name, (case, share) in cases.items():
            self.settings[name] = setting = Setting(case.dealer, case.vulnerable)
            if not 0 <= share <= MAX_SHARE:
                raise FiftyTwoError(
                    f"the share of {name!r} must be a whole number up to {MAX_SHARE:,}"
                )
            if None in setting and PAR in questions([body_of(case).condition]):
                raise FiftyTwoError(
                    f"the case {name!r} tests par before its board has a number, so it needs a "
                    "fixed dealer and vulnerability"
                )
            self.searches[name] = Search(case, own, executor)
            if title := body_of(case).titles.get(name):
                self.titles[name] = title
        if not any(self.shares.values()):
            raise FiftyTwoError("at least one case of a mix must have a share above zero")
        self._names: list[str] = []  # of the batch in hand
        self.order: str | None = "shuffled"
        if executor.job and executor.job.begun:
            # A job that records no order was begun in rounds, and only they complete its shares.
            self.order = recorded(executor.job, "mix order")
            self.titles = recorded(executor.job, "case titles") or {}

    def run(self, seed: int, gap: Gap | None = None) -> Generator[Matches, None, None]:
        most, counts = (gap and gap.stop) or self.request.n, self.counts
        start, cursors = self._resumed(seed, gap)
        sequence = self._sequence(seed)
        taken = Counter(islice(sequence, start))
        post = PostFilter(TRUE, self.request.reports, self.executor, self._next_setting)
        with ExitStack() as stack:
            cases = {}
            for (name, search), begin in zip(self.searches.items(), cursors, strict=True):
                cases[name] = _Case(name, search, begin, taken[name])
                stack.enter_context(closing(cases[name].found))
            while counts.produced != most:
                cursor = {
                    "batch": start,
                    "cases": [case.cursor._asdict() for case in cases.values()],
                }
                size = _BATCH if most is None else min(most - start, _BATCH)
                self._names = names = list(islice(sequence, size))
                columns = np.empty((4, 4, size), np.uint16)
                for name, case in cases.items():
                    places = [place for place in range(size) if names[place] == name]
                    columns[..., places] = case.take(len(places))
                done = counts.produced - start
                for result in post.run(columns, seed, start, done, counts.wanted(most)):
                    met = [names[place] for place in result.match_tries.tolist()]
                    generated = counts.generated + result.matches
                    yield from self._found(post.query, result, generated, cursor=cursor, cases=met)
                start = counts.produced

    def _sequence(self, seed: int) -> Iterator[str]:
        if self.order is None:
            return mix_order.in_rounds(self.shares, seed)
        return mix_order.shuffled(self.shares, seed, self.request.n)

    def _resumed(self, seed: int, gap: Gap | None) -> tuple[int, list[Cursor]]:
        """The first board of the batch to go on with, and each case's cursor at that board."""
        if gap and gap.cursor:
            return gap.cursor["batch"], [Cursor(**each) for each in gap.cursor["cases"]]
        seeds = [seed_for(seed, name) for name in self.shares]
        if gap and gap.boundary:
            seeds = [
                seed_for(each, f"stream {self.stream_version} from {gap.start}") for each in seeds
            ]
        return self.counts.produced, list(map(Cursor, seeds))

    def _next_setting(self, place: int) -> tuple[Seat, Vulnerability]:
        return self.settings[self._names[place]].of(self.counts.produced + 1)
