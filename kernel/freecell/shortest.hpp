// The search for a win that no other beats.
#pragma once

#include <deque>

#include "heuristic.hpp"
#include "steps.hpp"
#include "table.hpp"
#include "watch.hpp"

namespace freecell {

// Every win sends each card home once, so a line's cost is the number of its other moves.
//
// Breadth-first heuristic search: a pass visits, cheapest first, the positions whose cost and
// `Bound` together stay within a limit. A full pass that meets no win proves that all cost more.
// A narrow pass is a beam search, and only looks for a cheaper win. They take turns until the two
// meet.
class Shortest {
 public:
  // `win` is any win, less the moves of Raymond's rule. No pass keeps more than
  // `budget` positions.
  Shortest(const Game& game, const Board& start, Line win, const Weights& weights,
           std::size_t budget);

  void run(Watch& watch);

  const Line& best() const { return best_; }
  int least_cost() const { return least_cost_; }
  std::size_t positions() const { return positions_; }

 private:
  static constexpr std::size_t kFull = ~std::size_t{0};

  struct Node {
    Key key;
    Index parent;
    std::uint16_t cost;
    std::uint8_t bound;  // known only in a narrow pass
  };
  struct Waiting {
    int standing;
    Index node;
    auto operator<=>(const Waiting&) const = default;
  };

  // Returns whether the pass came to its end.
  bool run_pass(int limit, std::size_t width, Watch& watch);
  void expand(Index node);
  void add(const Board& board, std::uint32_t hash, Index parent, int cost);
  Line line_to(Index node);

  const Game& game_;
  Board start_;
  const Weights& weights_;
  std::size_t budget_;
  Bound bound_;
  Steps steps_;
  Line best_;
  int least_cost_ = 0;
  std::size_t positions_ = 0;

  // The pass in hand.
  int limit_ = 0;
  bool narrow_ = false;
  std::deque<Node> nodes_;  // which grows without a second copy
  Table table_;
  std::vector<std::vector<Waiting>> layers_;  // by cost
  std::vector<std::uint32_t> hashes_;         // of the children of one node
};

}  // namespace freecell
