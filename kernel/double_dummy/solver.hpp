// Questions about a position in real cards, put to the search as questions of yes or no.
#pragma once

#include <utility>

#include "search.hpp"

namespace double_dummy {

constexpr int kNotrump = 4;

// As Python has it. A card is 13 * suit + rank, counted from the spade two, and a hand is a bit
// for each. The cards on the table are still in the hands that played them.
struct Position {
  std::array<uint64_t, 4> hands;  // by seat
  int strain, leader;
  std::vector<int> table;

  int tricks() const { return std::popcount(hands[0]); }
  int place() const { return table.size(); }
  uint64_t legal() const {
    const uint64_t hand = hands[(leader + place()) % 4];
    const uint64_t following = table.empty() ? 0 : hand & kFirstSuit << table[0] / 13 * 13;
    return following ? following : hand;
  }

  int lane(int suit) const { return suit ^ strain % 4; }  // trumps come first
  Cards relative(int card) const {
    const uint64_t suit =
        (hands[0] | hands[1] | hands[2] | hands[3]) >> card / 13 * 13 & kFirstSuit;
    return Cards{1} << (16 * lane(card / 13) + std::popcount(suit >> card % 13) - 1);
  }

  Trick trick() const {
    Cards by_place[4] = {};
    for (int place = 0; place < 4; ++place) {
      for (uint64_t rest = hands[(leader + place) % 4]; rest; rest &= rest - 1) {
        by_place[place] |= relative(std::countr_zero(rest));
      }
    }
    Trick trick{};
    trick.set<Portable>(pair(by_place[0], by_place[2]), pair(by_place[1], by_place[3]), tricks(),
                        0);
    for (int i = 0; i < place(); ++i) trick.played[i] = relative(table[i]);
    return trick;
  }
};

// Tricks are those of the side to play, from this trick on, raised to `least` or lowered to `most`.
template <class Path>
class Solver {
 public:
  explicit Solver(Memory& memory) : memory_(memory) {}

  int tricks(const Position& position, int guess, int least, int most) {
    return value(position, position.trick(), position.place(), guess, least, most);
  }

  // The position's own value bounds every card's, and each card's is the guess for the next.
  std::vector<std::pair<int, int>> cards(const Position& position, int guess, int least, int most) {
    const int place = position.place(), best = tricks(position, guess, least, most);
    Trick trick = position.trick();
    std::vector<std::pair<int, int>> found;
    int taken = best;
    for (uint64_t rest = position.legal(); rest; rest &= rest - 1) {
      const int card = std::countr_zero(rest);
      const Cards below = std::exchange(trick.played[place], position.relative(card));
      const bool touches = below == 2 * trick.played[place];
      if (!touches) taken = value(position, trick, place + 1, taken, least, best);
      found.emplace_back(card, taken);
    }
    return found;
  }

  // The answer for the leader's side, and how many cards of each suit it marks.
  std::pair<bool, std::array<int, 4>> proof(const Position& position, int need) {
    const Answer answer = ask(position, position.trick(), 0, need);
    std::array<int, 4> marked;
    for (int suit = 0; suit < 4; ++suit) {
      marked[suit] = std::popcount(answer.marks & whole_suit(position.lane(suit)));
    }
    return {answer.yes, marked};
  }

 private:
  // MTD(f), in steps of one: distant targets are cheap, and the last two cannot be avoided.
  int value(const Position& position, const Trick& trick, int played, int guess, int least,
            int most) {
    const bool leads = position.place() % 2 == 0;
    for (most = std::min(most, trick.tricks); least < most;) {
      guess = std::clamp(guess, least + 1, most);
      if (ask(position, trick, played, leads ? guess : trick.tricks - guess + 1).yes == leads) {
        least = guess;
      } else {
        most = guess - 1;
      }
    }
    return least;
  }

  Answer ask(const Position& position, Trick trick, int played, int need) {
    // The table does not say whether its first suit was trumps.
    const bool trumps = position.strain != kNotrump;
    if (std::exchange(memory_.trumps, trumps) != trumps) memory_.clear();
    trick.need = need;
    Search<Path> search(memory_);
    return trumps ? search.template resume<true>(trick, played)
                  : search.template resume<false>(trick, played);
  }

  Memory& memory_;
};

}  // namespace double_dummy
