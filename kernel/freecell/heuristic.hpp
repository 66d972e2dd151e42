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
Features features(const Game& game, const Board& board);

// Each amount of room has a weight too: 0 to 4 free cells with 0 to 3 empty columns.
constexpr int kRooms = 5 * 4;
inline int room(const Board& board) {
  return std::min(board.free_cells, 4) + 5 * std::min(board.empty_column_count(), 3);
}

// Whole numbers, so that every machine takes the same path. Tuned by benchmarks/tune_freecell.py.
using Weights = std::array<std::int16_t, kFeatures + kRooms>;

// Lower is better.
int score(const Game& game, const Board& board, const Weights& weights);

}  // namespace freecell
