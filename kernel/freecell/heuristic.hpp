// The heuristic: how promising a position looks. This steers the searches and never decides a
// verdict.
#pragma once

#include "board.hpp"

namespace freecell {

// A feature is a set of cards, and adds its weight to the score once for each card in it.
constexpr int kFeatures = 40;
struct Feature {
  const char* name;  // by which weights.py gives its weight
  Cards cards;
};
using Features = std::array<Feature, kFeatures>;

// The cards that lie above any of these that have not yet moved, of which each suit has one at
// most.
inline Cards covering(const Game& game, const Board& board, Cards cards) {
  Cards above = 0;
  for_each(cards & board.unmoved,
           [&](Card card) { above |= board.column_with(card) & ~game.dealt_pile[card]; });
  return above;
}

inline Features features(const Game& game, const Board& board) {
  constexpr Cards kHigh = ranks(9, kKing), kLow = ranks(1, 4);
  const Cards cells = board.in_cells, exposed = board.exposed, stacked = board.stacked();
  const Cards left = kDeck & ~board.home;
  const Cards heads = left & ~cells & ~stacked;  // each starts a run
  const Cards stuck = heads & board.blocking;    // each costs a move
  const Cards runs = board.runs(), next = board.next;
  const Cards loose = stuck & runs;
  const Cards vacant = left & ~board.parents(game, stacked);
  const Cards placeable = game.children(exposed);
  const Cards settleable = game.children(exposed & ~board.blocking);
  const Cards needed = board.needed(), safe = board.safe(game, Autoplay::kHorne);
  const Cards over_safe = covering(game, board, safe);
  const Cards over_needed = over_safe | covering(game, board, needed & ~safe);
  const Cards over_second = covering(game, board, needed << 1);
  const Cards other_colour = near_suit(board.home) & far_suit(board.home);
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
      {"stuck_with_no_parent", stuck & ~game.children(vacant)},
      {"stuck_with_settled_parent", stuck & game.children(vacant & ~board.blocking & ~cells)},
      {"stuck_placeable", stuck & placeable},
      {"stuck_with_parent_in_cell", stuck & game.children(cells)},
      {"loose_placeable", loose & placeable},
      {"loose_settleable", loose & settleable},
      {"cells_placeable", cells & placeable},
      {"cells_kings", cells & kKings},
      {"cells_high", cells & kHigh},
      {"cells_low", cells & kLow},
      {"cells_with_parent_in_cell", cells & game.children(cells)},
      {"cells_with_no_parent", cells & ~game.children(vacant)},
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
      {"waiting_for_next", (loose | cells) & game.children(next)},
      {"exposed_low", exposed & kLow},
  }};
}

// Each amount of room has a weight too: 0 to 4 free cells with 0 to 3 empty columns.
constexpr int kRooms = 5 * 4;
inline int room(const Board& board) {
  return std::min(board.free_cells, 4) + 5 * std::min(board.empty_column_count(), 3);
}

// Whole numbers, so that every machine takes the same path. Tuned by benchmarks/tune_freecell.py.
using Weights = std::array<std::int16_t, kFeatures + kRooms>;

// Lower is better.
inline int score(const Game& game, const Board& board, const Weights& weights) {
  const Features sets = features(game, board);
  int total = weights[kFeatures + room(board)];
#pragma GCC unroll 64
  for (int i = 0; i < kFeatures; ++i) total += weights[i] * count(sets[i].cards);
  return total;
}

}  // namespace freecell
