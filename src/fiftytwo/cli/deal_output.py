"""Getting a run's deals to the screen and into files."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import chain, islice
from typing import TypeVar

from fiftytwo.bridge.board import Board
from fiftytwo.bridge.dealing.batch import Batch
from fiftytwo.bridge.dealing.classic import Printer
from fiftytwo.bridge.dealing.program import Harvest
from fiftytwo.bridge.dealing.run import Run, table_setting
from fiftytwo.bridge.dealing.search import Search
from fiftytwo.bridge.formats import Format, pbn
from fiftytwo.bridge.script.actions import Printing
from fiftytwo.cli.board_output import BoardOutput
from fiftytwo.cli.console import Progress
from fiftytwo.cli.interruption import Interruption

T = TypeVar("T")

_AT_ONCE = 2048


def print_deals(
    run: Run, harvests: Iterable[Harvest], actions: list[Printing], stop: Interruption
) -> None:
    """Carry out a script's own printing."""
    printer = Printer(run, actions)
    for harvest in harvests:
        sys.stdout.writelines(stop.watch(printer.deals(harvest)))
    sys.stdout.writelines(printer.ending(actions))


def write_deals(
    run: Run, harvests: Iterable[Harvest], output: BoardOutput, stop: Interruption
) -> None:
    if output.formats == {Format.PBN} and isinstance(run, Search):
        records = _PlainPbn(run, output.event or "")
        texts = (text for each in harvests for text in stop.watch(records.of(each)))
        if some := _unless_empty(texts):
            output.write_bytes(some)
            output.report(records.count)
    elif output.formats == {Format.PARQUET} and isinstance(run, Search):
        if found := _unless_empty(each for each in harvests if each.matches):
            output.write_bytes(_plain_parquet(run, found, output.event))
            output.report(run.produced)
    else:
        _write((board for each in harvests for board in stop.watch(run.boards(each))), output)


def write_analysed(run: Run, output: BoardOutput, stop: Interruption, progress: Progress) -> int:
    """Write the boards with their tables and par, and return how many were written."""

    def solved() -> Iterator[Board]:
        with closing(run.all_boards()) as boards:
            for count, board in enumerate(boards, 1):
                progress.update(count)
                yield board

    return _write(stop.watch(solved()), output)


def _write(boards: Iterator[Board], output: BoardOutput) -> int:
    """With no boards, make no file, and leave it to the caller to say why there are none."""
    some = _unless_empty(boards)
    return output.write(some or []) if some or not output.paths else 0


def _unless_empty(items: Iterator[T]) -> Iterator[T] | None:
    first = list(islice(items, 1))
    return chain(first, items) if first else None


def _plain_parquet(run: Run, harvests: Iterable[Harvest], event: str | None) -> Iterator[bytes]:
    from fiftytwo.bridge.formats.parquet import plain_table

    settings = [table_setting(run.script, number) for number in range(16)]
    batches = (Batch._of(harvest.columns).to_pbn() for harvest in harvests)
    return plain_table(batches, settings, event or "")


class _PlainPbn:
    """PBN straight from batches, many times sooner than by way of boards."""

    def __init__(self, run: Run, event: str) -> None:
        self.count = 0
        # Records repeat every 16 boards, but for the number and the cards.
        self._parts = []
        for number in range(16, 32):
            record = pbn.plain_record(number, *table_setting(run.script, number), "\0", event)
            start, _, rest = record.rpartition(f'[Board "{number}"]')
            self._parts.append((start, *rest.split("\0")))

    def of(self, harvest: Harvest) -> Iterator[bytes]:
        for first in range(0, harvest.matches, _AT_ONCE):
            deals = Batch._of(harvest.columns[..., first : first + _AT_ONCE]).to_pbn()
            texts = [] if self.count else [pbn.HEADER]
            for number, deal in enumerate(deals, self.count + 1):
                start, middle, end = self._parts[number % 16]
                texts.append(f'{start}[Board "{number}"]{middle}{deal}{end}')
            self.count += len(deals)
            yield "".join(texts).encode(errors="replace")
