#include "heuristic.hpp"

namespace freecell {
namespace {

// The cards that lie above any of these that have not yet moved.
inline Cards covering(const Game& game, const Board& board, Cards cards) {
  Cards above = 0;
  for_each(cards & board.unmoved, [&](Card card) {
    above |= board.columns[board.column_of[card]] & ~game.dealt_pile[card];
  });
  return above;
}

[[gnu::always_inline]] inline Features describe(const Game& game, const Board& board) {
  constexpr Cards kKings = ranks(kKing, kKing), kHigh = ranks(9, kKing), kLow = ranks(1, 4);
  const Cards cells = board.in_cells, exposed = board.exposed, stacked = board.stacked();
  const Cards left = kDeck & ~board.home;
  const Cards heads = left & ~cells & ~stacked;  // each starts a run
  const Cards stuck = heads & board.blocking;    // each costs a move
  const Cards runs = board.runs(kKing);
  const Cards loose = stuck & runs;
  const Cards vacant = left & ~board.parents(stacked);
  const Cards placeable = children(exposed);
  const Cards settleable = children(exposed & ~board.blocking);
  const Cards needed = board.needed(), safe = board.safe(Autoplay::kHorne);
  const Cards over_safe = covering(game, board, safe);
  const Cards over_needed = over_safe | covering(game, board, needed & ~safe);
  const Cards over_second = covering(game, board, needed << 1);
  const Cards other_colour = near_suit(board.home) & far_suit(board.home);
  Cards next = 0;  // exposed once a run has gone
  for_each(runs & heads & ~board.on_floor, [&](Card card) { next |= only(game.dealt_on[card]); });
  return {{
      {"left", left},
      {"home_ahead_of_other_colour", board.home & ~other_colour},
      {"stuck", stuck},
      {"burying_heads", heads & board.burying},
      {"blocking_in_runs", stacked & board.blocking},
      {"burying_in_runs", stacked & board.burying},
      {"free_heads", heads & ~stuck},
      {"stuck_kings", stuck & kKings},
      {"stuck_high", stuck & kHigh},
      {"stuck_low", stuck & kLow},
      {"stuck_with_no_parent", stuck & ~children(vacant)},
      {"stuck_with_settled_parent", stuck & children(vacant & ~board.blocking & ~cells)},
      {"stuck_placeable", stuck & placeable},
      {"stuck_with_parent_in_cell", stuck & children(cells)},
      {"loose_placeable", loose & placeable},
      {"loose_settleable", loose & settleable},
      {"cells_placeable", cells & placeable},
      {"cells_kings", cells & kKings},
      {"cells_high", cells & kHigh},
      {"cells_low", cells & kLow},
      {"cells_with_parent_in_cell", cells & children(cells)},
      {"cells_with_no_parent", cells & ~children(vacant)},
      {"needed_reachable", needed & (exposed | cells)},
      {"second_reachable", needed << 1 & (exposed | cells)},
      {"needed_within_runs", needed & ~board.unmoved & ~exposed & ~cells},
      {"heads_over_safe", over_safe & heads},
      {"runs_over_safe", over_safe & stacked},
      {"heads_over_needed", over_needed & heads},
      {"runs_over_needed", over_needed & stacked},
      {"heads_over_second", over_second & heads},
      {"floor_kings", board.on_floor & kKings},
      {"floor_high", board.on_floor & kHigh},
      {"floor_runs", board.on_floor & runs},
      {"loose", loose},
      {"blocking_in_exposed_runs", runs & stacked & board.blocking},
      {"next_safe", next & safe},
      {"next_needed", next & needed},
      {"next_placeable", next & stuck & placeable},
      {"waiting_for_next", (loose | cells) & children(next)},
      {"exposed_low", exposed & kLow},
  }};
}

[[gnu::always_inline]] inline int weigh(const Game& game, const Board& board,
                                        const Weights& weights) {
  const Features sets = describe(game, board);
  int total = weights[kFeatures + room(board)];
#pragma GCC unroll 64
  for (int i = 0; i < kFeatures; ++i) total += weights[i] * std::popcount(sets[i].cards);
  return total;
}

// Nearly every x86 processor counts bits in one instruction, but a compiler may not assume so.
#if defined(__x86_64__) && defined(__GNUC__)
#define FIFTYTWO_POPCNT
[[gnu::target("popcnt")]] int weigh_with_popcnt(const Game& game, const Board& board,
                                                const Weights& weights) {
  return weigh(game, board, weights);
}
#endif

}  // namespace

Features features(const Game& game, const Board& board) { return describe(game, board); }

int score(const Game& game, const Board& board, const Weights& weights) {
#ifdef FIFTYTWO_POPCNT
  if (__builtin_cpu_supports("popcnt")) return weigh_with_popcnt(game, board, weights);
#endif
  return weigh(game, board, weights);
}

}  // namespace freecell
