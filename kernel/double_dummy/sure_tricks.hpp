// Sure tricks: counts that settle a question without a search. None may ever count too many, and
// each marks the cards that it relies on, for no more tricks than were needed.
#pragma once

#include <algorithm>
#include <array>

#include "trick.hpp"

namespace double_dummy {

// The trumps that one hand must make, whoever leads: of its best k, all but one for each opposing
// trump above the k-th.
class TrumpTricks {
 public:
  HOT TrumpTricks(const Trick& trick, int place)
      : own_(trick.hand(place) & kTop),
        opposing_((trick.hand(place ^ 1) | trick.hand(place ^ 3)) & kTop),
        by_length_(trick.trumps(place) - trick.trumps(place ^ 1) - trick.trumps(place ^ 3)),
        count_(std::max<int>(by_length_, kByRank[own_ * (kTop + 1) + opposing_])) {}

  HOT int count() const { return count_; }
  HOT int by_length() const { return std::max(by_length_, 0); }

  HOT Cards marks(int wanted) const {
    if (wanted <= by_length()) return 0;
    int depth = 0;
    for (; wanted; ++depth) wanted += (opposing_ >> depth & 1) - (own_ >> depth & 1);
    return (1 << depth) - 1;
  }

 private:
  static constexpr int kTop = 63;  // lower trumps seldom add a trick
  static constexpr auto kByRank = [] {
    std::array<int8_t, (kTop + 1) * (kTop + 1)> best{};
    for (int i = 0; i < int(best.size()); ++i) {
      for (int card = 1, ahead = 0; card < kTop; card *= 2) {
        ahead += bool(i / (kTop + 1) & card) - bool(i & card);
        best[i] = std::max<int>(best[i], ahead);
      }
    }
    return best;
  }();

  int own_, opposing_, by_length_, count_;
};

HOT TrumpTricks better_trumps(const Trick& trick, int place) {
  const TrumpTricks own(trick, place), partner(trick, place + 2);
  return own.count() >= partner.count() ? own : partner;
}

// The top cards down to the last of the first `count` winners, which are of one suit.
HOT Cards mark_winners(Cards winners, int count) {
  if (count <= 0) return 0;
  while (--count) winners &= winners - 1;
  return down_to(highest(winners));
}

// What each of two partners can cash in each suit, from the top, if nobody ruffs.
template <class Path>
struct Cashing {
  HOT Cashing(Pair own, Pair lengths, Pair others, Pair other_lengths) {
    const Pair opposing = others | swapped(others);
    winners = own & above(opposing);
    high = Path::count(winners), low = lengths - high;
    longest_opposing = max(other_lengths, swapped(other_lengths));
    rounds = max(longest_opposing, swapped(lengths));
    // Partner must be able to play under each winner.
    top = max(min(high, swapped(low)), Path::count(winners & above(swapped(own))));
    alone = top >= rounds ? lengths : top;
  }

  Pair winners, high, low;  // the cards above both opponents'; how many are, and are not
  Pair longest_opposing;
  Pair rounds;  // after so many, no other hand has the suit
  Pair top;     // winners that hold the lead
  Pair alone;   // those, and the long cards that they set up
};

constexpr Pair kSideSuits{0, -1, -1, -1, 0, -1, -1, -1};

// How many rounds of each suit can be played before one of two partners can ruff.
HOT Pair safe_rounds(Pair lengths) {
  const Pair trumps =
      pair(in_suit(first(lengths), 0) * kEachSuit, in_suit(second(lengths), 0) * kEachSuit);
  const Pair rounds = lengths | ((trumps == 0) & 15);
  return min(rounds, swapped(rounds));
}

// Marks enough winners for `wanted` of the tricks in `counts`. Those in `free` need no more marks,
// and are counted first. Nor do a suit's tricks after its first `rounds`.
HOT Cards mark_tricks(int wanted, PerSuit counts, PerSuit free, Cards winners, PerSuit rounds) {
  Cards marks = 0;
  wanted -= sum(free), counts -= free;
  while (wanted > 0) {
    const int suit = suit_of(counts), taken = std::min(in_suit(counts, suit), wanted);
    const int depth = std::min(in_suit(free, suit) + taken, in_suit(rounds, suit));
    marks |= mark_winners(winners & whole_suit(suit), depth);
    wanted -= taken, counts &= ~whole_suit(suit);
  }
  return marks;
}

// Whether we can take what we need at once. The leader cashes winners, perhaps after drawing
// trumps, and may then cross to partner's. The trumps that are left make their tricks later.
template <class Path, bool kTrumps>
HOT bool we_can_cash(Trick& trick, Cards& marks) {
  const Cashing<Path> ours(trick.us, trick.our_lengths, trick.them, trick.their_lengths);
  // Partner can finish a suit in which the leader has first cashed every winner.
  const Pair can_share = (ours.low >= swapped(ours.high)) & (ours.high > 0);
  const Pair both_high = ours.high + swapped(ours.high);
  Pair shared = (both_high >= ours.rounds ? trick.our_lengths : both_high) & can_share;
  Pair alone = ours.alone;

  int in_trumps = 0, room = trick.tricks;
  bool drawn = false, trump_entry = false;
  const TrumpTricks trumps = better_trumps(trick, kLeader);
  if constexpr (kTrumps) {
    const int longer = std::max(trick.trumps(kLeader), trick.trumps(kThird));
    drawn = ours.top[0] >= ours.longest_opposing[0];
    in_trumps = drawn ? longer : trumps.count();
    room -= longer;  // any more side tricks, and one of us would have to ruff
    trump_entry = trick.hand(kThird) & (trick.trumps(kLeader) > 0);  // partner has the top one
    const Pair limit = (safe_rounds(trick.their_lengths) | int16_t(drawn * 15)) & kSideSuits;
    alone = min(alone, limit), shared = min(shared, limit);
  }

  // From here only partner's half of each pair is of use. The suit that the leader crosses in must
  // end in partner's hand, so pick the one where that loses least.
  const Pair leaders = swapped(alone), partners = max(alone, shared), best = max(partners, leaders);
  const Pair crossing =
      (swapped(ours.low) > 0 ? partners : alone) & (swapped(trick.our_lengths) > 0);
  const Pair entries = ((15 + crossing - best) * 4 + Pair{0, 1, 2, 3, 0, 1, 2, 3}) & (crossing > 0);
  const int entry = trump_entry ? 15 * 4 : Path::largest(entries & pair(0, -1));
  const int by_leader = sum(second(leaders));
  const int together = entry ? sum(second(best)) + entry / 4 - 15 : 0;
  trick.our_sure = in_trumps + std::min(room, std::max(by_leader, together));
  if (trick.our_sure < trick.need) return false;

  int wanted = trick.need;
  marks = 0;
  if constexpr (kTrumps) {
    if (wanted <= (drawn ? trumps.by_length() : trumps.count())) {
      marks = trumps.marks(wanted);
      return true;
    }
    marks = drawn ? mark_winners(first(ours.winners) & kFirstSuit, ours.longest_opposing[0])
                  : trumps.marks(in_trumps);
    wanted -= in_trumps;
  }
  const bool crosses = wanted > by_leader;
  const Pair count = crosses ? best : leaders, either = ours.winners | swapped(ours.winners);
  const Pair partners_winners = count == alone ? ours.winners : either;
  const Cards winners = second(count == leaders ? swapped(ours.winners) : partners_winners);
  const PerSuit rounds = second(count == leaders ? swapped(ours.rounds) : ours.rounds);
  PerSuit counts = second(count);
  if (crosses && trump_entry) {
    marks |= 1;
  } else if (crosses) {
    const int suit = entry % 4, all = in_suit(second(crossing), suit),
              taken = std::min(all, wanted);
    const Cards own = second(ours.winners) & whole_suit(suit);
    const Cards used =
        all == in_suit(second(alone), suit) ? own : second(either) & whole_suit(suit);
    marks |= down_to(highest(own));
    marks |= mark_winners(used, std::min(taken, in_suit(second(ours.rounds), suit)));
    wanted -= taken, counts &= ~whole_suit(suit);
  }
  marks |= mark_tricks(wanted, counts, counts & ~(any_of_each(rounds) * 15), winners, rounds);
  return true;
}

// Whether their trumps alone stop us.
HOT bool their_trumps_suffice(Trick& trick, Cards& marks) {
  const TrumpTricks trumps = better_trumps(trick, kSecond);
  trick.their_sure = trumps.count();
  if (trumps.count() < trick.their_need()) return false;
  marks = trumps.marks(trick.their_need());
  return true;
}

// The suits that we cannot lead, since an opponent would win the trick, and they would then cash
// enough to stop us. With trumps, `their_trumps_suffice` has counted those already.
template <class Path, bool kTrumps>
HOT Cards losing_leads(Trick& trick, Cards& marks) {
  const Cashing<Path> theirs(trick.them, trick.their_lengths, trick.us, trick.our_lengths);
  const Pair tops = trick.them & 1;
  Pair cash = theirs.alone & -tops;  // each suit is left to the hand with its top card
  int in_trumps = 0, room = trick.tricks;
  if constexpr (kTrumps) {
    cash = min(cash, safe_rounds(trick.our_lengths)) & kSideSuits;
    in_trumps = trick.their_sure;
    room -= std::max(trick.trumps(kSecond), trick.trumps(kFourth));
  }
  const auto joined = [](Pair each) { return first(each) | second(each); };
  const PerSuit both = joined(cash);
  const int wanted = trick.their_need() - in_trumps;
  trick.their_sure = in_trumps + std::min(room, sum(both));
  if (trick.their_sure < trick.their_need()) return 0;

  Cards losing = 0;
  UNROLLED for (int i = 0; i < 2; ++i) {
    const PerSuit own = half(cash, i), led = any_of_each(trick.hand(kLeader));
    const PerSuit wins = (any_of_each(own) | kTrumps) & half(tops, i) & led;
    const PerSuit crossings = any_of_each(half(trick.them, i)) & any_of_each(half(cash, 1 - i));
    const bool crosses = sum(own) < wanted;
    if (!wins || (crosses && !crossings)) continue;
    losing |= wins * kFirstSuit;
    marks |= wins | (crosses ? highest(crossings) : 0);
    if constexpr (kTrumps) marks |= better_trumps(trick, kSecond).marks(in_trumps);
    const PerSuit counts = crosses ? both : own;
    marks |= mark_tricks(wanted, counts, marks & any_of_each(counts),
                         joined(theirs.winners & -tops), joined(theirs.rounds & -tops));
  }
  return losing;
}

}  // namespace double_dummy
