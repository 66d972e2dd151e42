"""The weights of the heuristic; written by benchmarks/tune_freecell.py.

kernel/freecell/heuristic.hpp defines each feature. No weight can turn a win into a loss.
"""

# The first set is for short wins, and the others for any win: in FreeCell with four cells or more,
# with fewer, and in the other games. TOWERS serves those built by suit on kings.
SHORT, ROOMY, CRAMPED, BAKERS, TOWERS, FORECELL = range(6)

# fmt: off
FEATURES = {
    "left": (50, 234, 228, 258, 216, 259),
    "home_ahead_of_other_colour": (-23, 143, 157, 113, 113, 92),
    "stuck": (723, 133, 112, 187, 126, 110),
    "burying_heads": (3, 10, 38, 58, 93, 63),
    "blocking_in_runs": (67, -60, -36, -36, 58, 20),
    "burying_in_runs": (-11, 54, 80, 100, 136, 87),
    "free_heads": (280, 272, 158, 201, 225, 146),
    "stuck_kings": (-355, 3, -15, 5, 16, -2),
    "stuck_high": (64, 108, 89, 115, 88, 80),
    "stuck_low": (-66, -35, 14, -7, 1, -5),
    "stuck_with_no_parent": (18, -33, -35, -22, -47, -75),
    "stuck_with_settled_parent": (38, -18, -17, 47, 65, -32),
    "stuck_placeable": (-8, -35, -58, -42, -36, -101),
    "stuck_with_parent_in_cell": (49, 70, 34, 51, 50, 60),
    "loose_placeable": (-235, 151, 138, 152, 162, 133),
    "loose_settleable": (-81, -14, 5, 32, 2, -78),
    "cells_placeable": (-68, 32, 69, 66, 41, 45),
    "cells_kings": (-298, 57, -10, -38, -25, -29),
    "cells_high": (68, 298, 222, 196, 151, 231),
    "cells_low": (-63, 32, 35, 14, 72, 41),
    "cells_with_parent_in_cell": (-20, -71, -82, -98, -112, -69),
    "cells_with_no_parent": (-145, 31, 69, 93, 43, 59),
    "needed_reachable": (18, 196, 200, 203, 215, 239),
    "second_reachable": (-53, 30, -25, -37, -32, -15),
    "needed_within_runs": (144, -130, -104, -71, -104, -142),
    "heads_over_safe": (14, 7, 31, 88, 48, 40),
    "runs_over_safe": (41, 111, 138, 135, 95, 160),
    "heads_over_needed": (49, 57, -4, 33, 41, -18),
    "runs_over_needed": (31, 18, 18, 8, 10, 20),
    "heads_over_second": (2, 37, -5, 26, -6, 8),
    "floor_kings": (-669, -157, -111, -128, -129, -119),
    "floor_high": (17, 111, 100, 98, 76, 83),
    "floor_runs": (-111, 87, 99, 124, 137, 104),
    "loose": (-79, 87, 28, -19, 68, 37),
    "blocking_in_exposed_runs": (34, 26, -9, -51, 99, 88),
    "next_safe": (-252, -92, -108, -131, -92, -161),
    "next_needed": (32, -76, -62, -88, -53, -52),
    "next_placeable": (-90, -78, -26, -25, -55, 3),
    "waiting_for_next": (-26, -22, -66, -35, -58, -71),
    "exposed_low": (-4, -36, -23, -40, -19, -70),
}

# For 0 to 4 free cells with no empty column, and then with one, two and three.
ROOMS = (
    (1990, 1263, 663, 99, -446, 1290, 586, 13, -490, -832,
     725, 33, -424, -763, -725, 182, -378, -806, -917, -1063),
    (1348, 1016, 158, -371, -638, 810, 469, -330, -432, -705,
     298, -168, -616, -500, -730, 153, -897, -366, -805, -715),
    (1097, 997, 152, -449, -573, 767, 503, -226, -460, -878,
     109, -98, -606, -514, -651, 54, -856, -443, -763, -795),
    (1141, 1014, 246, -428, -623, 713, 537, -257, -436, -905,
     111, -157, -581, -514, -696, 26, -891, -512, -701, -676),
    (1111, 951, 211, -486, -451, 799, 575, -253, -439, -851,
     158, -99, -617, -468, -633, 104, -763, -513, -794, -744),
    (1085, 1034, 135, -518, -565, 759, 468, -157, -478, -854,
     110, -24, -562, -431, -621, 14, -810, -432, -686, -926),
)

# What each later stage of moves waits, and then the weight of crowding.
PACING = {
    ROOMY: (332, 213, 419, 413, 673, 271),
    CRAMPED: (401, 225, 399, 445, 620, 316),
    BAKERS: (408, 189, 360, 322, 609, 312),
    TOWERS: (343, 183, 365, 311, 555, 415),
    FORECELL: (371, 313, 374, 420, 528, 323),
}
