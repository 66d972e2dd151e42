// The moves of a position, with those to cells put off until they serve some other move.
#pragma once

#include <span>

#include "bound.hpp"

namespace freecell {

// Some moves to cells, and then one that needed them. Its cost leaves out moves home.
struct Step {
  std::array<Move, kMaxCells + 1> moves;
  int size = 0, cost = 0;

  void add(Move move) {
    moves[size++] = move;
    cost += move.onto != kHome;
  }
  std::span<const Move> line() const { return std::span(moves).first(size); }
};

// A card loses nothing by staying on its column until what it covers is wanted. So any win can be
// put in an order, no longer, in which cells are filled only to dig out the card that moves next
// and the place that it moves to. Positions with cards dug out for no purpose never arise.
class Steps {
 public:
  static constexpr Autoplay kRule = Autoplay::kRaymond;

  struct Child {
    Board board;
    Step step;
  };

  Steps(const Game& game, Bound& bound) : game_(game), bound_(bound) {}

  // Leaves out some of the steps after which no win could cost as little as `allowance` in all.
  std::span<const Child> from(const Board& board, int allowance) {
    allowance_ = allowance;
    children_.clear(), digs_.clear();
    reached_ = 0;
    for_each(board.exposed, [&](Card top) { dig({board, {}}, top); });
    const Cards needed = board.needed();
    for_each(board.in_cells & needed, [&](Card card) { finish({board, {}}, {card, kHome}); });
    if (board.empty_columns) fill({board, {}}, kFloor);
    for (const auto& [dug, top] : digs_) {
      if (has(needed, top)) finish(dug, {top, kHome});
      if (top != kFloor || !board.empty_columns) fill(dug, top);
    }
    return children_;
  }

 private:
  struct Dig {
    Child dug;
    Card top;  // the card that it exposes, or the floor
  };

  // Notes each depth to which a column can be dug.
  void dig(Child dug, Card top) {
    const Cards home = dug.board.home;
    const bool runs = game_.runs != Runs::kSingleCards;
    while (true) {
      if (top != kFloor) {
        const Cards movable = runs ? dug.board.column_with(top) & dug.board.runs() : only(top);
        for_each(movable & ~reached_, [&](Card card) { dig_to_[card] = digs_.size(); });
        reached_ |= movable;
      }
      digs_.push_back({dug, top});
      if (top == kFloor || !dug.board.free_cells) return;
      const Move move{top, kCell};
      top = dug.board.beneath(game_, top);
      dug.board.play(game_, move, kRule);
      dug.step.add(move);
      if (!bound_.may_be_within(dug.board, allowance_ - dug.step.cost)) return;
      // That was a purpose: it sent a card home, or it lets longer runs move.
      if (dug.board.home != home || (runs && top == kFloor)) return children_.push_back(dug);
    }
  }

  // Every move onto `top`, from a cell or from another column.
  void fill(const Child& dug, Card top) {
    const Board& board = dug.board;
    const Cards fitting = top == kFloor ? game_.fillers : game_.children(only(top));
    for_each(fitting & board.in_cells, [&](Card card) { finish(dug, {card, top}); });
    const Cards idle = top == kFloor ? board.on_floor : board.column_with(top);
    for_each(fitting & reached_ & ~board.in_cells & ~idle, [&](Card card) {
      const Child& source = digs_[dig_to_[card]].dug;
      const int free_cells = board.free_cells - source.step.size;
      if (free_cells < 0) return;
      const int limit = game_.run_limit(free_cells, board.empty_column_count() - (top == kFloor));
      if (count(source.board.run_from(card)) > limit) return;
      finish(dug, {card, top}, source.step.line());
    });
  }

  void finish(const Child& dug, Move move, std::span<const Move> more_digging = {}) {
    auto& [board, step] = children_.emplace_back(dug);
    for (const Move aside : more_digging) board.play(game_, aside), step.add(aside);
    board.play(game_, move, kRule), step.add(move);
  }

  const Game& game_;
  Bound& bound_;
  int allowance_ = 0;
  std::vector<Child> children_;
  std::vector<Dig> digs_;
  Cards reached_ = 0;                     // the cards that some dig lets move
  std::array<std::size_t, 64> dig_to_{};  // and the shallowest such dig for each
};

}  // namespace freecell
