// The position at the start of a trick, the question asked of it, and the form of an answer.
#pragma once

#include <array>

#include "cards.hpp"

namespace double_dummy {

// Seats are places in the trick. "We" are the side on lead.
enum Place { kLeader, kSecond, kThird, kFourth };

// How a trick stands when a hand is to play to it.
struct Standing {
  int suit;      // that was led
  Cards best;    // the card that is winning
  Cards threat;  // that, or the next hand's best if it is better
};

// For each of four roles, the card that has it in each suit, if any does.
using Roles = std::array<Cards, 4>;

// Can we take `need` of the `tricks` that are left?
struct Trick {
  template <class Path>
  HOT void set(Pair us_now, Pair them_now, int tricks_left, int needed) {
    us = us_now, them = them_now, tricks = tricks_left, need = needed;
    our_sure = their_sure = 0;
    our_lengths = Path::count(us), their_lengths = Path::count(them);
    const Pair nibbles = our_lengths | their_lengths << 4;
    shape = first(nibbles) | second(nibbles) << 8;
    theirs = first(them) | second(them), later = second(us) | second(them);
  }

  // A hand keeps the card that it has played until the trick is over.
  HOT Cards hand(int place) const { return half(place % 2 ? them : us, place / 2); }
  HOT PerSuit lengths(int place) const {
    return half(place % 2 ? their_lengths : our_lengths, place / 2);
  }
  HOT int trumps(int place) const { return in_suit(lengths(place), 0); }
  // The tricks that the other side must take to stop us.
  HOT int their_need() const { return tricks - need + 1; }

  template <int kPlace, bool kTrumps>
  HOT Standing standing() const {
    const int suit = suit_of(played[kLeader]);
    Cards cards = 0;
    for (int place = 0; place < kPlace; ++place) cards |= played[place];
    const Cards best = highest(cards & (whole_suit(suit) | kTrumps * kFirstSuit));
    const Cards next = kPlace == kFourth ? 0 : hand(kPlace + 1),
                following = next & whole_suit(suit);
    return {suit, best, highest(best | (following ? following : next & kTrumps * kFirstSuit))};
  }

  Pair us, them;  // leader and third hand; second and fourth
  Pair our_lengths, their_lengths;
  uint64_t shape;       // the sixteen lengths, a nibble each
  Cards theirs, later;  // two bits of each card's owner: second or fourth; third or fourth
  int tricks, need;
  int our_sure, their_sure;  // sure tricks, which guide the move ordering
  Cards played[4];
};

// `marks` are the top cards of each suit on which the answer depends, and the rest are "small".
// The promise of partition search: the answer holds in every position of the same shape in which
// the marked cards have the same owners.
struct Answer {
  bool yes;
  Cards marks;
};

}  // namespace double_dummy
