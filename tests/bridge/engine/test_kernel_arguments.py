"""No argument from Python can crash the kernel."""

from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given, settings, strategies as st

from fiftytwo.bridge import Script
from fiftytwo.bridge.dealing.proposals import Proposal
from fiftytwo.bridge.engine import _dealing
from fiftytwo.bridge.engine.assembler import Op
from fiftytwo.bridge.engine.bytecode import Bytecode
from tests.bridge.dealing.support import search

TABLES = np.full((2, 8192), -7, np.int16)
ACCEPT = [[Op.NUMBER, 9, 0, 0, 0], [Op.ACCEPT, 0, 9, 0, 0]]
operands = st.integers(0, 3) | st.sampled_from([-1, 15, 16, 2**31 - 1, -(2**31)])


def steps(ops):
    return st.lists(st.tuples(st.sampled_from(ops), *[operands] * 4), max_size=3)


@settings(max_examples=600)
@given(steps(range(-1, 22)), steps(range(19, 27)), st.integers(0, 1500), st.booleans())
def test_any_program_runs_or_is_refused(before, after, tries, garbage):
    source = _dealing.Shuffler([0] * 16)
    if garbage:
        source = _dealing.Deals(
            np.full((4, 4, 1100), 0xFFFF, np.uint16), np.ones((2, 1100), np.int32)
        )
    with suppress(ValueError):
        program = Bytecode(np.array([*before, *ACCEPT, *after], np.int32), TABLES)
        assert program.run(source, 1, 1, tries, keep_deals=True).matches <= tries


@pytest.mark.parametrize("holdings", [[1] * 16, [0x2000] + [0] * 15, [0x1FFF, 1] + [0] * 14])
def test_a_bad_predeal_is_refused(holdings):
    with pytest.raises(ValueError, match=r"twice|13"):
        _dealing.Shuffler(holdings)


@pytest.fixture(scope="module")
def stage():
    script = Script.parse(
        "shape(north, 6610) and hcp(north) > 19 and hcp(east) < 4 and shape(east, 2263)"
    )
    return search(script).stream.planned


@settings(max_examples=150)
@given(st.data())
def test_a_damaged_plan_runs_or_is_refused(stage, data):
    tables = dict(stage.proposal.tables)
    name = data.draw(st.sampled_from([name for name in tables if name != "pool"]))
    tables["pool"] = data.draw(st.integers(0, 16))
    parts = list(tables[name]) if isinstance(tables[name], tuple) else [tables[name]]
    which = data.draw(st.integers(0, len(parts) - 1))
    array = parts[which] = np.array(parts[which])
    if data.draw(st.booleans()):
        parts[which] = array[: data.draw(st.integers(0, 3))]
    else:
        bad = [0, -1, np.nan, np.inf, 1e308] if array.dtype.kind == "f" else [0, 1, 999, 65535]
        array.flat[data.draw(st.integers(0, array.size - 1)) :] = data.draw(st.sampled_from(bad))
    tables[name] = tuple(parts) if len(parts) == 2 else parts[0]
    with suppress(ValueError, TypeError):
        assert stage.bytecode.run(Proposal(tables=tables).kernel, 1, 1, 2000).matches <= 2000
