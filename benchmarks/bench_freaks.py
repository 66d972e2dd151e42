"""Two deals with a void in every hand and no touching cards, which take DDS minutes."""

from collections.abc import Iterator

from benchmarks.bench_double_dummy import Work, measure_all, table
from benchmarks.measure import Figure
from fiftytwo.bridge import Deal

# The second is Thomas Andrews's, and the first has its North and South exchanged.
FREAKS = (
    "N:AJ962.KT74..Q853 Q853.AJ962.KT74. .Q853.AJ962.KT74 KT74..Q853.AJ962",
    "N:.Q853.AJ962.KT74 Q853.AJ962.KT74. AJ962.KT74..Q853 KT74..Q853.AJ962",
)


def run() -> Iterator[Figure]:
    return measure_all(
        lambda dds: (
            Work(f"table of freak deal {number}", [Deal.parse(text)], table, dds.table, 1)
            for number, text in enumerate(FREAKS, 1)
        )
    )
