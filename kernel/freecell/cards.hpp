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
constexpr int count(Cards cards) { return std::popcount(cards); }

constexpr Cards ranks(int low, int high) {
  return ((Cards{2} << high) - (Cards{1} << low)) * 0x0001'0001'0001'0001;
}
constexpr Cards kDeck = ranks(1, kKing);
constexpr Cards kKings = ranks(kKing, kKing);

// Each card exchanged for card ^ 16, for card ^ 32 and for card ^ 48.
constexpr Cards near_suit(Cards cards) {
  constexpr Cards kEven = 0x0000'FFFF'0000'FFFF;
  return (cards & kEven) << 16 | (cards >> 16 & kEven);
}
constexpr Cards far_suit(Cards cards) { return std::rotl(cards, 32); }
constexpr Cards twins(Cards cards) { return far_suit(near_suit(cards)); }

// In each suit, the lowest of these cards and all of higher rank.
constexpr Cards upwards(Cards cards) {
  const Cards fenced = cards | ranks(15, 15);  // so that no suit borrows from the next
  return ~((fenced - ranks(0, 0)) & ~fenced) & kDeck;
}

// The cards if it is so, and else none, without a branch to mispredict.
constexpr Cards when(bool so, Cards cards) { return cards & -Cards{so}; }

template <typename Visit>
constexpr void for_each(Cards cards, Visit visit) {
  for (; cards; cards &= cards - 1) visit(first(cards));
}

}  // namespace freecell
