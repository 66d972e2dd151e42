// The search for a short solution.
#pragma once

#include <optional>

#include "heuristic.hpp"
#include "watch.hpp"

namespace freecell {

// Beam search: from the `width` most promising positions after some number of moves, find the most
// promising after one more. It throws positions away, so a failure proves nothing.
// A crowd may fill only a part of the width, or one that looks good and is lost would take it all.
class Beam {
 public:
  static constexpr std::size_t kWidest = 800'000;  // about 1 GB

  // No crowd takes more than one part in `crowds`.
  Beam(const Game& game, const Board& start, const Weights& weights, std::size_t width, int threads,
       std::size_t crowds = 1);

  // A win in fewer moves than `to_beat`, less those that Horne's rule makes.
  std::optional<Line> run(std::size_t to_beat, Watch& watch);
  std::size_t positions() const { return positions_; }

  // For tuning: how many positions were kept after this many moves, and the way to one of them.
  std::size_t kept(std::size_t moves) const { return steps_[moves - 1].size(); }
  Line line_to(std::size_t moves, std::size_t index) const;

 private:
  struct Step {
    std::uint32_t parent;
    Move move;
    auto operator<=>(const Step&) const = default;
  };
  struct Candidate {
    std::uint64_t standing;  // the score and then a hash: the same for the same position
    Step step;
    std::uint16_t crowd;
  };
  using Candidates = std::vector<Candidate>;

  // One thread's share of the next layer.
  struct Share {
    Candidates candidates;
    std::uint64_t cutoff = ~std::uint64_t{0};
  };

  bool advance(Watch& watch);
  void expand(std::size_t begin, std::size_t end, Share& share) const;
  void keep_best(Share& share) const;
  std::uint64_t& memory_of(std::uint64_t hash) { return seen_[hash >> seen_shift_]; }

  const Game& game_;
  const Weights& weights_;
  std::size_t width_;
  std::size_t most_of_a_crowd_;
  std::size_t threads_;
  std::size_t positions_ = 0;
  std::vector<Board> layer_, next_layer_;
  std::vector<std::vector<Step>> steps_;
  std::vector<std::uint64_t> seen_;  // hashes of recently kept positions
  int seen_shift_;
};

}  // namespace freecell
