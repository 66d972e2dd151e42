// Move ordering, which aims at the cheapest proof and never changes an answer.
//
// In each suit up to four cards have a role, such as lowest or highest, and a small neural network
// scores the roles. Its hidden layer, one for each suit, is a sum of rows of weights that the
// features pick, as in a chess program's NNUE. That sum is made once a trick. Each turn adds a
// little of its own, and has its own output layer. benchmarks/fit_ordering.cpp fits the weights.
#pragma once

#include <vector>

#include "features.hpp"
#include "paths.hpp"

namespace double_dummy {

// Lowest, highest, second and third, of the tops of runs.
HOT Roles lead_roles(Cards tops) {
  const Cards low = lowest_of_each(tops), high = highest_of_each(tops ^= low);
  const Cards next = highest_of_each(tops ^= high);
  return {low, high, next, highest_of_each(tops ^ next)};
}

// Lowest, cheapest that wins so far, cheapest that beats the next hand too, and highest.
template <bool kFollows, bool kTrumps>
HOT Roles later_roles(Cards tops, const Standing& standing) {
  const Cards low = kFollows ? lowest(tops) : lowest_of_each(tops);
  const Cards may_win = kFollows ? tops ^ low : kTrumps ? (tops ^ low) & kFirstSuit : 0;
  const Cards beats = lowest(may_win & (standing.best - 1));
  const Cards holds = lowest((may_win ^ beats) & (standing.threat - 1));
  return {low, beats, holds, highest_of_each(tops ^ low ^ beats ^ holds)};
}

// The cards of one turn, best first. A choice is 4 * role + suit.
template <class Path>
class Choices {
 public:
  static constexpr int kNone = 16;

  // Each argument has one suit's scores, by role.
  HOT void rank(const Roles& roles, Quad s0, Quad s1, Quad s2, Quad s3) {
    roles_ = roles;
    const Pair even = Path::narrow(s0, s2), odd = Path::narrow(s1, s3);
    const Quad low = Quad(Pair{even[0], odd[0], even[1], odd[1], even[2], odd[2], even[3], odd[3]});
    const Quad high =
        Quad(Pair{even[4], odd[4], even[5], odd[5], even[6], odd[6], even[7], odd[7]});
    keys_[0] = key(Pair(Quad{low[0], high[0], low[1], high[1]})) | kChoices;
    keys_[1] = key(Pair(Quad{low[2], high[2], low[3], high[3]})) | (kChoices + 8);
  }

  HOT void prefer(int16_t choice) {
    keys_[0] |= (kChoices == choice) & 0x7FF0;
    keys_[1] |= (kChoices + 8 == choice) & 0x7FF0;
  }

  // Cards with no role come last, from the lowest up.
  HOT Cards next(Cards untried) {
    const Pair left = pair(untried, untried);
    const int key = Path::largest(max(keys_[0] & ((pair(roles_[0], roles_[1]) & left) > 0),
                                      keys_[1] & ((pair(roles_[2], roles_[3]) & left) > 0)));
    last_ = key % 16;
    return key ? roles_[last_ / 4] & whole_suit(last_ % 4) : lowest(untried);
  }

  HOT int last() const { return last_; }

 private:
  static constexpr Pair kChoices{0, 1, 2, 3, 4, 5, 6, 7};
  // Above zero, with the low bits free for the choice.
  static HOT Pair key(Pair scores) { return ((scores >> 2) + 0x4000) & 0x7FF0; }

  Roles roles_;
  Pair keys_[2];
  int last_ = 0;
};

// Where each part of the network is, in rows of weights. Notrump has a network of its own.
struct Rows {
  using SuitFeatures = decltype(suit_features<true>(Trick{}));
  using TurnFeatures = decltype(turn_features<kSecond, true>(Trick{}, {}, {}));
  static constexpr int kPerTurn = 4 + TurnFeatures::kRows;

  // A suit's feature has two rows: for its own hidden layer, and for all four.
  static constexpr size_t suit(size_t row) { return 2 * row; }
  static constexpr size_t kGoal = 2 * SuitFeatures::kRows;
  static constexpr size_t kLead = kGoal + decltype(goal_features(Trick{}))::kRows;
  // A turn has a row of output weights for each role, and then its features' rows.
  static constexpr size_t turn(int place, bool follows) {
    return place == kLeader ? kLead : kLead + 4 + (2 * (place - 1) + follows) * kPerTurn;
  }
  static constexpr size_t kPerNetwork = kLead + 4 + 6 * kPerTurn;
};

using Hidden = std::array<Layer, 4>;

class Ordering {
 public:
  static constexpr size_t kWeights = 2 * Rows::kPerNetwork * Layer::kUnits;

  explicit Ordering(const int8_t* weights) : rows_(2 * Rows::kPerNetwork) {
    for (size_t i = 0; i < kWeights; ++i)
      rows_[i / Layer::kUnits].units[i % Layer::kUnits] = weights[i];
  }

  template <class Path, bool kTrumps>
  HOT void start_trick(const Trick& trick, Hidden& hidden) const {
    const Layer* const rows = network(kTrumps);
    const auto goal = goal_features(trick);
    const auto features = suit_features<kTrumps>(trick);
    Sum<Path> common, own[4];
    UNROLLED for (int i = 0; i < goal.kCount; ++i) common.add(rows[Rows::kGoal + goal.row(i, 0)]);
    UNROLLED for (int suit = 0; suit < 4; ++suit) {
      UNROLLED for (int i = 0; i < features.kCount; ++i) {
        const Layer* const row = rows + Rows::suit(features.row(i, suit));
        own[suit].add(row[0]), common.add(row[1]);
      }
    }
    UNROLLED for (int suit = 0; suit < 4; ++suit) own[suit].add(common),
        own[suit].store(hidden[suit]);
  }

  template <class Path, bool kTrumps>
  HOT void rank_leads(const Hidden& hidden, const Roles& roles, Choices<Path>& choices) const {
    Quad scores[4];
    UNROLLED for (int suit = 0; suit < 4; ++suit) {
      Sum<Path> sum;
      sum.add(hidden[suit]);
      scores[suit] = Path::outputs(sum.parts, network(kTrumps) + Rows::kLead);
    }
    choices.rank(roles, scores[0], scores[1], scores[2], scores[3]);
  }

  template <class Path, int kPlace, bool kFollows, bool kTrumps>
  HOT void rank_later(const Trick& trick, const Hidden& hidden, const Standing& standing,
                      Cards tops, Choices<Path>& choices) const {
    const Roles roles = later_roles<kFollows, kTrumps>(tops, standing);
    const auto features = turn_features<kPlace, kTrumps>(trick, standing, roles);
    const Layer* const rows = network(kTrumps) + Rows::turn(kPlace, kFollows);
    Quad scores[4];
    UNROLLED for (int i = 0; i < (kFollows ? 1 : 4); ++i) {
      const int suit = kFollows ? standing.suit : i;
      Sum<Path> sum;
      sum.add(hidden[suit]);
      UNROLLED for (int j = 0; j < features.kCount; ++j) sum.add(rows[4 + features.row(j, suit)]);
      scores[i] = Path::outputs(sum.parts, rows);
    }
    if constexpr (kFollows) scores[1] = scores[2] = scores[3] = scores[0];
    choices.rank(roles, scores[0], scores[1], scores[2], scores[3]);
  }

 private:
  // A layer in registers.
  template <class Path>
  struct Sum {
    using Units = typename Path::Units;
    static constexpr int kParts = sizeof(Layer) / sizeof(Units);

    HOT void add(const Layer& row) {
      UNROLLED for (int i = 0; i < kParts; ++i) parts[i] += reinterpret_cast<const Units*>(&row)[i];
    }
    HOT void add(const Sum& other) {
      UNROLLED for (int i = 0; i < kParts; ++i) parts[i] += other.parts[i];
    }
    HOT void store(Layer& row) const {
      UNROLLED for (int i = 0; i < kParts; ++i) reinterpret_cast<Units*>(&row)[i] = parts[i];
    }

    Units parts[kParts] = {};
  };

  HOT const Layer* network(bool trumps) const { return rows_.data() + trumps * Rows::kPerNetwork; }

  std::vector<Layer> rows_;
};

}  // namespace double_dummy
