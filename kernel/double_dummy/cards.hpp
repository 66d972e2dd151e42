// Sets of cards in relative ranks, and the vectors that work on every suit at once.
#pragma once

#include <bit>
#include <cstdint>

// Hot code is inlined into one caller for each instruction set, and takes that caller's target.
#define HOT inline __attribute__((always_inline))
#define UNROLLED _Pragma("GCC unroll 8")

namespace double_dummy {

// A 16-bit lane for each suit, with trumps in the first. Bit 0 of a lane is the best card of the
// suit that was held when the trick began, bit 1 the second best, and so on. So of two cards
// that might win a trick, the smaller number does.
using Cards = uint64_t;
// A small number for each suit, in the same lanes.
using PerSuit = uint64_t;

constexpr PerSuit kEachSuit = 0x0001'0001'0001'0001;
constexpr Cards kFirstSuit = 0x1FFF;
constexpr Cards kDeck = kFirstSuit * kEachSuit;
constexpr Cards kGuards = 0x8000 * kEachSuit;  // these stop a borrow from crossing suits

HOT int suit_of(Cards card) { return std::countr_zero(card) >> 4; }
HOT Cards whole_suit(int suit) { return kFirstSuit << 16 * suit; }
HOT int in_suit(PerSuit numbers, int suit) { return uint16_t(numbers >> 16 * suit); }
HOT int sum(PerSuit numbers) { return numbers * kEachSuit >> 48; }

// Of cards in one suit, or none.
HOT Cards highest(Cards cards) { return cards & -cards; }
HOT Cards lowest(Cards cards) { return cards & Cards{1} << (63 - std::countl_zero(cards | 1)); }
// The card, and those of its suit that beat it.
HOT Cards down_to(Cards card) { return (2 * card - 1) & whole_suit(suit_of(card)); }

HOT Cards highest_of_each(Cards cards) { return cards & ~((cards | kGuards) - kEachSuit); }
HOT Cards down_to_each(Cards cards) {
  cards |= cards >> 1 & kDeck;
  cards |= cards >> 2 & kDeck;
  cards |= cards >> 4 & 0x0FFF * kEachSuit;
  return cards | (cards >> 8 & 0x00FF * kEachSuit);
}
HOT Cards lowest_of_each(Cards cards) { return cards & ~(down_to_each(cards) >> 1); }
HOT PerSuit any_of_each(Cards cards) { return (cards + kDeck) >> 13 & kEachSuit; }

// A run is cards of one hand that touch, and so are equivalent.
HOT Cards tops_of_runs(Cards hand) { return hand & ~(hand << 1); }
HOT Cards run_from(Cards top, Cards hand) { return hand & ~(hand + top); }

// The lanes of two partners, side by side.
typedef int16_t Pair __attribute__((vector_size(16)));
typedef uint64_t Halves __attribute__((vector_size(16)));
typedef int32_t Quad __attribute__((vector_size(16)));

HOT Pair pair(uint64_t first, uint64_t second) { return Pair(Halves{first, second}); }
// Subscripts stay constant: a variable one puts the vector in memory, which GCC 12 miscompiles.
HOT uint64_t first(Pair both) { return Halves(both)[0]; }
HOT uint64_t second(Pair both) { return Halves(both)[1]; }
HOT uint64_t half(Pair both, int which) { return which ? second(both) : first(both); }
HOT Pair swapped(Pair both) {
#ifdef __clang__
  return Pair(__builtin_shufflevector(Halves(both), Halves(both), 1, 0));
#else
  return Pair(__builtin_shuffle(Halves(both), Halves{1, 0}));
#endif
}
HOT Pair min(Pair a, Pair b) { return a < b ? a : b; }
HOT Pair max(Pair a, Pair b) { return a > b ? a : b; }
// The ranks that beat all these cards.
HOT Pair above(Pair cards) { return (cards - 1) & ~cards; }

}  // namespace double_dummy
