// A lower bound on the moves that a win needs besides those to the foundations.
#pragma once

#include "board.hpp"

namespace freecell {

// With cells without end, a card would move aside once at most, and only to break a deadlock: a
// cycle of cards that each wait for the next, because it covers them or is lower in their suit.
// Paul and Helmert count the deadlocks within two suits. This solves that easier game exactly.
//
// Cards in cells are then in nobody's way, and one that buries a lower card of its own suit must
// move whatever happens. The rest are the tangle. Its next card to go home is the lowest of some
// suit, and all that cover that one move aside, so there are four ways on at most.
//
// Where a run moves as one, so does each run of the easier game, whole and at its first need.
class Bound {
 public:
  explicit Bound(const Game& game);

  // Whether the easier game can be won with no more than this many moves aside. `may_be_within` is
  // quick, and leaves out the cards that have moved.
  bool within(const Board& board, int moves);
  bool may_be_within(const Board& board, int moves) {
    const Cards must = must_move(board);
    return count(must & heads(board)) + as_dealt(board.unmoved & ~must) <= moves;
  }

 private:
  // A tangle exactly, as four bits for each card: 0 if absent, 15 if unmoved, else 1 + its column.
  // What is known of it goes in the bits that are no card's.
  struct alignas(32) Entry {
    std::array<Cards, 4> planes;
  };

  using CardSets = std::array<Cards, 64>;

  // The cards whose moves are counted. The others ride on them.
  Cards heads(const Board& board) const { return whole_runs_ ? ~board.stacked() : kDeck; }
  Cards must_move(const Board& board) const {
    if (!whole_runs_) return board.burying;
    Cards must = dealt_must_ & board.buried;
    for (const Cards pile : board.columns)
      must |= when(pile & ~board.buried & board.burying, pile & ~board.buried);
    return must;
  }

  int as_dealt(Cards tangle) {
    const Cards entry = dealt_[Key::mix(Key::mix(tangle)) >> (64 - kDealtBits)];
    return (entry & kDeck) == tangle ? noted(entry) : work_out(tangle);
  }
  int work_out(Cards tangle);
  bool untangles(Cards tangle, int moves);
  bool search(Cards tangle, int moves);
  void look_at(const Board& board, Cards tangle);

  // A number below 64 in the spare bits of a set of cards.
  static Cards note(Cards cards, Cards number) {
    return (cards & kDeck) | (number & 7) << 14 | number >> 3 << 30;
  }
  static int noted(Cards cards) { return static_cast<int>((cards >> 14 & 7) | (cards >> 27 & 56)); }

  static constexpr int kDealtBits = 16, kKnownBits = 16;

  const Game& game_;
  bool whole_runs_;
  CardSets dealt_above_{}, dealt_run_{};
  Cards dealt_heads_ = kDeck, dealt_must_ = 0;
  std::vector<Cards> dealt_;  // a cache of the answers for tangles of unmoved cards
  std::vector<Entry> known_;  // and of the limits on the answers for others

  // The board in hand.
  CardSets above_{}, run_{};
  Entry places_{};
  Cards unmoved_ = 0, heads_ = 0;
};

}  // namespace freecell
