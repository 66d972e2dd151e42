"""Many boards that have only their cards, which a writer can take without making each one."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from fiftytwo.bridge.board import Board
from fiftytwo.bridge.deal import Deal
from fiftytwo.bridge.seats import Seat, Vulnerability
from fiftytwo.bridge.tags import Tag
from fiftytwo.progress import batches_of

_AT_ONCE = 2048


class DealArray(ABC):
    """What is needed here of a `Batch`, which would bring NumPy with it."""

    __slots__ = ()
    _kind = Deal

    @abstractmethod
    def to_pbn(self) -> list[str]: ...
    @abstractmethod
    def __len__(self) -> int: ...
    @abstractmethod
    def __iter__(self) -> Iterator[Deal]: ...
    @abstractmethod
    def __getitem__(self, which: Any) -> Any: ...


class Setting(NamedTuple):
    """A dealer and a vulnerability for every board, or None for those of its number."""

    dealer: Seat | None = None
    vulnerable: Vulnerability | None = None

    def of(self, number: int) -> tuple[Seat, Vulnerability]:
        dealer = Seat.dealer_of_board(number) if self.dealer is None else self.dealer
        return dealer, self.vulnerable or Vulnerability.of_board(number)


@dataclass(frozen=True)
class BareBoards:
    deals: DealArray
    numbers: range
    setting: Setting
    event: str | None = None

    def __iter__(self) -> Iterator[Board]:
        tags = () if self.event is None else (Tag("Event", self.event),)
        for number, deal in zip(self.numbers, self.deals, strict=True):
            yield Board(number, deal, *self.setting.of(number), tags=tags)


def numbered(deals: DealArray, first: int, setting: Setting) -> Iterator[BareBoards]:
    """In pieces that take little memory as text."""
    for start in range(0, len(deals), _AT_ONCE):
        some = deals[start : start + _AT_ONCE]
        yield BareBoards(some, range(first + start, first + start + len(some)), setting)


def in_bulk(items: Iterable[Board | Deal | DealArray]) -> Iterator[Board | BareBoards]:
    """The boards, many at a time where they come so. A deal becomes the board of its place."""
    count = 0
    for batch in batches_of(items):
        for each in [batch] if isinstance(batch, BareBoards | DealArray) else batch:
            if isinstance(each, Board | Deal):
                count += 1
                yield Board(count, each) if isinstance(each, Deal) else each
            elif isinstance(each, BareBoards):
                yield each
            else:
                yield from numbered(each, count + 1, Setting())
                count += len(each)
