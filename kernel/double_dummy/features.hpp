// What the move ordering sees of a position. A feature is a conjunction of small traits, and is
// worked out for all four suits at once.
#pragma once

#include <algorithm>
#include <array>

#include "trick.hpp"

namespace double_dummy {

// For each suit, a number below `kValues`. A product is a conjunction.
template <int kValues>
struct Trait {
  static_assert(kValues <= 1 << 16);
  PerSuit value;

  template <int kOther>
  HOT Trait<kValues * kOther> operator*(Trait<kOther> other) const {
    return {value * kOther + other.value};
  }
};

// Each value of each feature has a row of weights.
template <int... kValues>
struct Features {
  static constexpr int kCount = sizeof...(kValues), kRows = (kValues + ...);

  HOT Features(Trait<kValues>... traits) : values{traits.value...} {}
  HOT size_t row(int feature, int suit) const {
    return size_t(kStarts[feature]) + in_suit(values[feature], suit);
  }

  static constexpr auto kStarts = [] {
    std::array<int, kCount> starts{kValues...};
    for (int end = 0; int& size : starts) end += size, size = end - size;
    return starts;
  }();
  PerSuit values[kCount];
};

// The same in every suit.
template <int kValues>
HOT Trait<kValues> overall(int value) {
  return {std::clamp(value, 0, kValues - 1) * kEachSuit};
}

// The owners of some cards of each suit, from the best or from lower down.
template <int kCards, int kSkipped = 0>
HOT Trait<1 << 2 * kCards> owners(const Trick& trick) {
  constexpr Cards kTop = ((1 << kCards) - 1) * kEachSuit;
  return {(trick.theirs >> kSkipped & kTop) << kCards | (trick.later >> kSkipped & kTop)};
}

// Two partners' lengths, up to a limit.
template <int16_t kMost>
HOT auto lengths(Pair both) {
  both = min(both, Pair{} + kMost);
  return Trait<kMost + 1>{first(both)} * Trait<kMost + 1>{second(both)};
}

template <bool kTrumps>
HOT Trait<2> can_ruff(const Trick& trick, int place) {
  return {(any_of_each(trick.hand(place)) ^ kEachSuit) * (kTrumps && trick.trumps(place))};
}

template <bool kTrumps>
HOT auto suit_features(const Trick& trick) {
  const Trait<2> trumps{kTrumps};
  const Trait<4> which{0x0003'0002'0001'0000};  // lets it settle ties the same way each time
  const Pair ours = trick.our_lengths, theirs = trick.their_lengths;
  return Features(trumps * owners<4>(trick), trumps * owners<3, 3>(trick),
                  trumps * lengths<3>(ours) * lengths<3>(theirs), which * lengths<6>(ours),
                  trumps * lengths<6>(theirs),
                  trumps * can_ruff<kTrumps>(trick, kSecond) * can_ruff<kTrumps>(trick, kThird) *
                      can_ruff<kTrumps>(trick, kFourth) * owners<1>(trick));
}

// What each side needs, and how far its sure tricks fall short.
HOT auto goal_features(const Trick& trick) {
  return Features(overall<8>(trick.need - 1) * overall<8>(trick.their_need() - 1),
                  overall<6>(trick.need - trick.our_sure - 1) *
                      overall<6>(trick.their_need() - trick.their_sure));
}

// How the trick stands, for a hand that has seen the lead.
template <int kPlace, bool kTrumps>
HOT auto turn_features(const Trick& trick, const Standing& standing, const Roles& roles) {
  const auto strength = [&](Cards card) {
    return overall<3>((card - 1 < standing.best - 1) + (card - 1 < standing.threat - 1));
  };
  const Cards partners = trick.hand(kPlace ^ 2) & whole_suit(standing.suit);
  const bool partner_wins = kPlace != kSecond ? standing.threat & trick.hand(kPlace ^ 2)
                            : partners        ? highest(partners) < standing.threat
                                              : kTrumps && trick.trumps(kFourth);
  const auto rank = overall<6>(std::countr_zero(standing.best) % 16);
  const Trait<2> trumps{kTrumps};
  return Features(trumps * overall<2>(partner_wins) * overall<2>(standing.best == standing.threat) *
                      strength(highest(roles[0])) * strength(roles[1]) * overall<2>(roles[2] != 0),
                  owners<3>(trick) * rank);
}

}  // namespace double_dummy
