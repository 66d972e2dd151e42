"""Simplified trees to bytecode, with each shared subtree worked out once."""

from collections.abc import Iterable
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from fiftytwo.bridge.conditions.tables import SHAPE_LENGTHS, Ints, shape_keys
from fiftytwo.bridge.conditions.tree import Kind, Node, walk
from fiftytwo.bridge.engine.bytecode import Bytecode
from fiftytwo.errors import FiftyTwoError

MAX_REGISTERS = 8192
MAX_TABLES = 4096


class Op(IntEnum):
    """The kernel's operations, in the order of bytecode.hpp."""

    NUMBER, BRANCH, INPUT, LENGTH, HOLDING, HAND, SHAPE, TABLE, WITHIN, RANDOM = range(10)
    ADD, SUBTRACT, MULTIPLY, DIVIDE, REMAINDER, LESS, EQUAL, AND, OR, CHOOSE = range(10, 20)
    KEEP, CARRY, ACCEPT, SUM, COUNT, OUTPUT = range(20, 26)


class _Step(NamedTuple):
    op: Op
    reads: tuple[int, ...]  # earlier steps, whose registers are its first operands
    rest: tuple[int, ...]


class Assembler:
    """A value is named by the number of the step that makes it, until `finish` gives registers."""

    def __init__(self, inputs: Iterable[Node] = ()) -> None:
        self._inputs = {leaf: row for row, leaf in enumerate(inputs)}
        self._steps: list[_Step] = []
        self._made: dict[Node, int] = {}
        self._tables: dict[bytes, int] = {}

    def add(self, op: Op, reads: Iterable[int] = (), *rest: int) -> int:
        self._steps.append(_Step(op, tuple(reads), rest))
        return len(self._steps) - 1

    def value(self, root: Node) -> int:
        for tree in walk([root], into=lambda tree: tree not in self._made):
            if tree not in self._made:
                self._made[tree] = self._make(tree, [self._made[each] for each in tree.operands])
        return self._made[root]

    def keep(self, test: int) -> None:
        self.add(Op.KEEP, [test])
        # Making these again for the survivors is cheaper than carrying them.
        cheap = (Kind.NUMBER, Kind.LENGTH)
        self._made = {tree: step for tree, step in self._made.items() if tree.kind not in cheap}

    def _make(self, tree: Node, reads: list[int]) -> int:
        op, data = Op[tree.kind.name], tree.data
        match tree.kind:
            case Kind.NUMBER | Kind.RANDOM:
                return self.add(op, reads, data)
            case Kind.WITHIN:
                return self.add(op, reads, *data)
            case Kind.INPUT:
                return self.add(op, (), self._inputs[tree])
            case Kind.LENGTH:
                return self.add(op, (), 4 * data[0] + data[1])
            case Kind.HOLDING:
                return self._look_up(op, (), (4 * data[0] + data[1],), data[2].values)
            case Kind.HAND:
                return self._look_up(op, (), (data[0],), data[1].values)
            case Kind.SHAPE:
                values = np.zeros(8192, np.int64)
                values[shape_keys(SHAPE_LENGTHS)] = data[1].values
                return self._look_up(op, (), (data[0],), values)
            case Kind.TABLE:
                values = np.pad(data.values, (0, 8192 - len(data.values)), mode="edge")
                return self._look_up(op, reads, (), values)
            case Kind.AND | Kind.OR:
                so_far = reads[0]
                for read in reads[1:]:
                    so_far = self.add(op, [so_far, read])
                return so_far
        return self.add(op, reads)

    def _look_up(self, op: Op, reads: Iterable[int], place: tuple[int, ...], values: Ints) -> int:
        """Tables have 16 bits, to stay in the cache; larger values take a second table."""
        low = values.astype(np.int16)
        table = self._tables.setdefault(low.tobytes(), len(self._tables))
        if table >= MAX_TABLES:
            raise FiftyTwoError(f"the script is over the limit of {MAX_TABLES:,} different shapes")
        found = self.add(op, reads, *place, table)
        if (low == values).all():
            return found
        high = self._look_up(
            op, reads, place, ((values - low) >> 16).astype(np.int16).astype(np.int64)
        )
        return self.add(
            Op.ADD, [found, self.add(Op.MULTIPLY, [high, self.add(Op.NUMBER, (), 1 << 16)])]
        )

    def finish(self) -> Bytecode:
        last_use = {read: at for at, step in enumerate(self._steps) for read in step.reads}
        live: dict[int, int] = {}
        free: list[int] = []
        rows = []
        for at, (op, reads, rest) in enumerate(self._steps):
            out = (free.pop() if free else len(live)) if op < Op.KEEP else 0
            rows.append([op, out, *(live[read] for read in reads), *rest, 0, 0, 0][:5])
            if op < Op.KEEP:
                live[at] = out
            if len(live) > MAX_REGISTERS:
                raise FiftyTwoError(
                    f"the script is over the limit of {MAX_REGISTERS:,} values in use at once"
                )
            free += [live.pop(read) for read in dict.fromkeys(reads) if last_use[read] == at]
            if op is Op.KEEP:
                rows += [[Op.CARRY, 0, register, 0, 0] for register in live.values()]
        tables = np.frombuffer(b"".join(self._tables), np.int16).reshape(-1, 8192)
        return Bytecode(np.array(rows, np.int32), tables)
