"""The fuzzer's targets, on seeded damage to its sound inputs."""

import pytest
from hypothesis import given, settings, strategies as st

from tests.fuzz.targets import TARGETS, attempt

PIECES = [
    *(bytes([byte]) for byte in b'\0\xff\n|"[]{}();,.:-^*+=$!#%\\/?09NxAhv '),
    *("²".encode(), "٣".encode(), b"\n\n", b"9" * 5000, b""),
]
EDITS = st.lists(
    st.tuples(st.integers(0, 3000), st.integers(0, 12), st.sampled_from(PIECES)), max_size=3
)


@pytest.mark.parametrize("name", TARGETS)
def test_the_first_input_is_sound(name):
    target, seeds = TARGETS[name]
    assert target(seeds[0]) is None


@pytest.mark.parametrize("name", TARGETS)
@given(which=st.integers(0, 20), edits=EDITS)
@settings(max_examples=120)
def test_damaged_input_is_read_or_refused(name, which, edits):
    seeds = TARGETS[name][1]
    data = seeds[which % len(seeds)]
    for start, length, piece in edits:
        start %= len(data) + 1
        data = data[:start] + piece + data[start + length :]
    attempt(name, data)
