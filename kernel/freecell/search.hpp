// The search that gives the verdict.
#pragma once

#include "heuristic.hpp"
#include "queue.hpp"
#include "watch.hpp"

namespace freecell {

enum class Verdict { kSolved, kUnsolvable, kUnknown };

// A position's moves are tried in stages, the likeliest first, and most never get past the first
// few. These are added to its score: one for each stage after the first, then one for crowding.
constexpr int kStages = 6;
using Pacing = std::array<std::int16_t, kStages>;

// Best-first search over every legal move. It sets aside nothing but the positions in its
// transposition table, and its only shortcuts are Raymond's safe rule and tidy.hpp's, so running
// out proves a loss. One object can serve many deals in turn, which saves allocating for each.
class Search {
 public:
  Search(const Weights& weights, const Pacing& pacing, std::size_t budget)
      : weights_(weights), pacing_(pacing), budget_(budget) {
    recent_.reserve(kRecent);
  }

  Verdict run(const Game& game, const Board& start, Watch& watch);

  // After a win: the moves, less those that Raymond's rule makes.
  Line line(const Game& game, Board start) const;
  std::size_t positions() const { return earlier_positions_ + nodes_.size(); }

 private:
  // A long search is mostly positions that differ only in which of two twins a run lies on. The
  // lenient game lets runs change twins at any time, so those are all one position and there are
  // far fewer. Every legal line is a line of that game too, so a loss there is a real loss. A win
  // there means nothing. Where cards build by suit there are no twins, and no such game.
  enum class Pass { kExact, kLenient };

  static constexpr std::size_t kRecent = 16384;
  static constexpr std::size_t kMostMoves = 5 * 52;  // a card has five kinds of move

  struct Node {
    Key key;
    Index parent;
    Index next_in_queue;
  };
  struct Note {
    Move move;           // the one that led here
    std::uint8_t stage;  // the first that has not been tried
  };
  struct Child {
    Board board;
    Move move;
    std::uint32_t hash;
  };

  Verdict run_pass(Pass pass, std::size_t budget, const Game& game, Board board, Watch& watch);
  void reset();
  Key identity(const Key& key) const { return pass_ == Pass::kExact ? key : key.blurred(); }
  std::uint32_t hash_of(const Board& board) const;
  void make_children(const Game& game, const Board& parent, Moves moves);
  void make_lenient_children(const Game& game, const Board& parent);
  Moves next_stage(const Game& game, const Board& board, Index node);
  bool add(const Child& child, Index parent);
  int crowding(const Board& board);
  void enqueue(Index node, int priority);
  Index dequeue();
  bool is_recent(Index node) const { return node + kRecent >= nodes_.size(); }

  Weights weights_;
  Pacing pacing_;
  std::size_t budget_;

  Pass pass_ = Pass::kExact;
  std::size_t earlier_positions_ = 0;  // those of the passes before this
  std::vector<Node> nodes_;
  std::vector<Note> notes_;  // apart from the nodes, which then fill half a cache line each
  Table table_;
  BucketQueue queue_;
  int priority_ = 0;  // of the node in hand
  std::vector<std::uint32_t> crowds_;
  std::vector<Board> recent_;  // the newest nodes in full; older ones are made from keys
  std::vector<Child> children_{kMostMoves};
  std::size_t child_count_ = 0;
};

}  // namespace freecell
