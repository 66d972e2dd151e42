"""Getting a run's deals to the screen and into files."""

import sys
from collections.abc import Iterable, Iterator

from fiftytwo.bridge.dealing.batch import Batch
from fiftytwo.bridge.dealing.classic import Printer
from fiftytwo.bridge.dealing.program import Harvest
from fiftytwo.bridge.dealing.run import Run, table_setting
from fiftytwo.bridge.dealing.search import Search
from fiftytwo.bridge.formats import Format, pbn
from fiftytwo.bridge.script.actions import Printing
from fiftytwo.cli.board_output import BoardOutput
from fiftytwo.cli.interruption import Interruption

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
    harvests = (harvest for harvest in harvests if harvest.matches)
    first = next(harvests, None)
    if first is None:
        if output.to_stdout and not output.paths:
            output.write([])
        return
    harvests = (harvest for some in ([first], harvests) for harvest in some)
    if output.formats == {Format.PBN} and isinstance(run, Search):
        records = _PlainPbn(run, output.event or "")
        output.write_bytes(text for each in harvests for text in stop.watch(records.of(each)))
        output.report(records.count)
    else:
        output.write(board for each in harvests for board in stop.watch(run.boards(each)))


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
