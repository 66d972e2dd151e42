"""The weights of the heuristic; written by benchmarks/tune_freecell.py.

kernel/freecell/heuristic.hpp defines each feature. No weight can turn a win into a loss.
"""

# The three sets: for short wins, for any win with four cells or more, and for any with fewer.
SHORT, ROOMY, CRAMPED = range(3)

# fmt: off
FEATURES = {
    "left": (50, 234, 228),
    "home_ahead_of_other_colour": (-23, 143, 157),
    "stuck": (723, 133, 112),
    "burying_heads": (3, 10, 38),
    "blocking_in_runs": (67, -60, -36),
    "burying_in_runs": (-11, 54, 80),
    "free_heads": (280, 272, 158),
    "stuck_kings": (-355, 3, -15),
    "stuck_high": (64, 108, 89),
    "stuck_low": (-66, -35, 14),
    "stuck_with_no_parent": (18, -33, -35),
    "stuck_with_settled_parent": (38, -18, -17),
    "stuck_placeable": (-8, -35, -58),
    "stuck_with_parent_in_cell": (49, 70, 34),
    "loose_placeable": (-235, 151, 138),
    "loose_settleable": (-81, -14, 5),
    "cells_placeable": (-68, 32, 69),
    "cells_kings": (-298, 57, -10),
    "cells_high": (68, 298, 222),
    "cells_low": (-63, 32, 35),
    "cells_with_parent_in_cell": (-20, -71, -82),
    "cells_with_no_parent": (-145, 31, 69),
    "needed_reachable": (18, 196, 200),
    "second_reachable": (-53, 30, -25),
    "needed_within_runs": (144, -130, -104),
    "heads_over_safe": (14, 7, 31),
    "runs_over_safe": (41, 111, 138),
    "heads_over_needed": (49, 57, -4),
    "runs_over_needed": (31, 18, 18),
    "heads_over_second": (2, 37, -5),
    "floor_kings": (-669, -157, -111),
    "floor_high": (17, 111, 100),
    "floor_runs": (-111, 87, 99),
    "loose": (-79, 87, 28),
    "blocking_in_exposed_runs": (34, 26, -9),
    "next_safe": (-252, -92, -108),
    "next_needed": (32, -76, -62),
    "next_placeable": (-90, -78, -26),
    "waiting_for_next": (-26, -22, -66),
    "exposed_low": (-4, -36, -23),
}

# For 0 to 4 free cells with no empty column, and then with one, two and three.
ROOMS = (
    (1990, 1263, 663, 99, -446, 1290, 586, 13, -490, -832,
     725, 33, -424, -763, -725, 182, -378, -806, -917, -1063),
    (1348, 1016, 158, -371, -638, 810, 469, -330, -432, -705,
     298, -168, -616, -500, -730, 153, -897, -366, -805, -715),
    (1097, 997, 152, -449, -573, 767, 503, -226, -460, -878,
     109, -98, -606, -514, -651, 54, -856, -443, -763, -795),
)

# What each later stage of moves waits, and then the weight of crowding.
PACING = {ROOMY: (332, 213, 419, 413, 673, 271), CRAMPED: (401, 225, 399, 445, 620, 316)}
