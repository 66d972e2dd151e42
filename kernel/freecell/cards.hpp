// Cards, and sets of cards in one machine word.
#pragma once

#include <bit>
#include <cstdint>

namespace freecell {

// 16 x suit + rank. Suits are numbered as in Python: spades, hearts, diamonds, clubs. Ranks run
// from 1 for an ace to 13. So card ^ 16 and card ^ 32 are the two cards of the same rank and the
// other colour, and card ^ 48 is its twin of the same colour.
using Card = std::uint8_t;

// A set, with one bit for each card.
using Cards = std::uint64_t;

constexpr int kKing = 13;

constexpr int rank(Card card) { return card & 15; }
constexpr Cards only(int card) { return Cards{1} << card; }
constexpr bool has(Cards cards, int card) { return cards >> card & 1; }
constexpr Card first(Cards cards) { return static_cast<Card>(std::countr_zero(cards)); }

constexpr Cards ranks(int low, int high) {
  return ((Cards{2} << high) - (Cards{1} << low)) * 0x0001'0001'0001'0001;
}
constexpr Cards kDeck = ranks(1, kKing);

// Each card exchanged for card ^ 16, for card ^ 32 and for card ^ 48.
constexpr Cards near_suit(Cards cards) {
  constexpr Cards kEven = 0x0000'FFFF'0000'FFFF;
  return (cards & kEven) << 16 | (cards >> 16 & kEven);
}
constexpr Cards far_suit(Cards cards) { return std::rotl(cards, 32); }
constexpr Cards twins(Cards cards) { return far_suit(near_suit(cards)); }

// The two cards on which a card may be stacked.
constexpr Card near_parent(Card card) { return static_cast<Card>((card + 1) ^ 16); }
constexpr Card far_parent(Card card) { return static_cast<Card>((card + 1) ^ 32); }

// The cards that may be stacked on one of these.
constexpr Cards children(Cards cards) { return (near_suit(cards) | far_suit(cards)) >> 1 & kDeck; }

template <typename Visit>
constexpr void for_each(Cards cards, Visit visit) {
  for (; cards; cards &= cards - 1) visit(first(cards));
}

}  // namespace freecell
