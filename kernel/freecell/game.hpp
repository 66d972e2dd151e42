// What stays the same throughout a game: its rules, and how the cards lay at the start.
#pragma once

#include <array>
#include <vector>

#include "cards.hpp"

namespace freecell {

constexpr int kMaxColumns = 10;
constexpr int kMaxCells = 8;

// What a card can lie on besides another card. No card has rank 0.
constexpr Card kFloor = 0;  // the foot of a column
constexpr Card kCell = 16;
constexpr Card kHome = 32;

// `home` has each suit's rank 0 too, which stands for an empty foundation.
constexpr Cards needed_by(Cards home) { return home << 1 & ~home & kDeck; }

enum class Autoplay { kHorne, kRaymond };
enum class Runs { kLimited, kRelaxed, kSingleCards };

struct Rules {
  bool by_suit = false;     // or else in alternate colours
  bool kings_only = false;  // may fill an empty column
  Runs runs = Runs::kLimited;
};

// The position from which a search starts. Cards that are nowhere in it are home.
struct Start {
  Rules rules;
  std::vector<std::vector<Card>> columns;  // buried card first
  std::vector<Card> cells;                 // 0 for a free cell
};

// A card's parents are those on which it may be stacked. In alternate colours it has a near and a
// far one, which are twins. By suit it has only a near one.
class Stacking {
 public:
  explicit Stacking(bool by_suit)
      : near_(by_suit ? 0 : 16),
        lanes_(by_suit ? ~Cards{0} : 0x0000'FFFF'0000'FFFF),
        coloured_(by_suit ? 0 : ~Cards{0}) {}

  Card near_parent(Card card) const { return static_cast<Card>((card + 1) ^ near_); }
  // By suit, this is no card.
  Card far_parent(Card card) const { return static_cast<Card>((card + 1) ^ 32) | ~coloured_; }

  // Each card exchanged for the one of its rank in its near parent's suit, or its far parent's.
  Cards near(Cards cards) const { return (cards & lanes_) << near_ | (cards >> near_ & lanes_); }
  Cards far(Cards cards) const { return far_suit(cards) & coloured_; }

  // The cards that may be stacked on one of these.
  Cards children(Cards cards) const { return (near(cards) | far(cards)) >> 1 & kDeck; }

  // The cards that auto-play leaves alone until one of these is home.
  Cards awaiting(Cards cards) const {
    const Cards up = upwards(cards);
    const Cards other_colour = (near_suit(up) | far_suit(up)) << 1 & ranks(3, kKing);
    return (up << 1 & kDeck) | ((other_colour | (twins(up) << 2 & ranks(4, kKing))) & coloured_);
  }

  // The needed cards that no winning line could miss, whether or not they are exposed.
  //
  // Horne: the card's children are home, or are aces, which can always go home instead. By suit
  // that is so of every needed card.
  // Raymond: a child could go home instead of onto the card, and so could that child's children,
  // whose own children are home already. Either way a winning line stays one when those moves are
  // replaced, and grows no longer, since a card at home only leaves more room.
  Cards safe(Cards home, Autoplay rule) const {
    const Cards other_colour = near_suit(home) & far_suit(home);
    Cards allowed = other_colour << 1 | ranks(1, 2) | ~coloured_;
    if (rule == Autoplay::kRaymond) allowed |= other_colour << 2 & twins(home) << 3;
    return needed_by(home) & allowed;
  }

 private:
  int near_;
  Cards lanes_, coloured_;
};

struct Game : Rules, Stacking {
  explicit Game(const Start& start);

  // How many cards can move at once to a column that is not empty.
  int run_limit(int free_cells, int empty_columns) const {
    if (runs == Runs::kLimited) return (free_cells + 1) << (kings_only ? 0 : empty_columns);
    return runs == Runs::kRelaxed ? kKing : 1;
  }

  int columns;
  int cells;
  Cards fillers;  // those that an empty column takes
  std::array<Card, 64> dealt_on{};
  std::array<Card, 64> dealt_cover{};
  std::array<Card, 64> dealt_under_run{};  // what the card's run was dealt on
  std::array<Cards, 64> dealt_pile{};      // the card and all beneath it
};

}  // namespace freecell
