// Sampling from a plan that Python has weighed: suit lengths, then honours, then spot cards.
// bridge/planning/plan.py says why the result is uniform.
#pragma once

#include <cmath>
#include <span>
#include <tuple>
#include <vector>

#include "pool.hpp"

namespace dealing {

// Rows of weighted options, each row drawn from in constant time by Walker's alias method.
class Choices {
 public:
  // Row r holds the options from starts[r] up to starts[r + 1].
  Choices(std::span<const double> weights, std::span<const uint32_t> starts)
      : starts_(starts.begin(), starts.end()), slots_(weights.size()) {
    require(!starts.empty() && starts[0] == 0 && starts.back() == weights.size(), "bad rows");
    for (size_t row = 0; row < rows(); ++row) require(starts[row] < starts[row + 1], "empty row");
    std::vector<double> shares(weights.begin(), weights.end());
    std::vector<uint32_t> light, heavy;
    for (size_t row = 0; row < rows(); ++row) {
      const uint32_t first = starts[row], end = starts[row + 1];
      double total = 0;
      for (uint32_t i = first; i < end; ++i) total += weights[i];
      light.clear(), heavy.clear();
      for (uint32_t i = first; i < end; ++i) {
        require(weights[i] > 0 && std::isfinite(total), "weights must be positive");
        shares[i] = weights[i] / total * (end - first);
        slots_[i] = {0, 0};
        (shares[i] < 1 ? light : heavy).push_back(i);
      }
      while (!light.empty() && !heavy.empty()) {
        const uint32_t low = light.back(), high = heavy.back();
        light.pop_back();
        slots_[low] = {~uint64_t(shares[low] * 0x1p64), high - low};
        shares[high] -= 1 - shares[low];
        if (shares[high] < 1) heavy.pop_back(), light.push_back(high);
      }
    }
  }

  size_t rows() const { return starts_.size() - 1; }
  size_t options() const { return slots_.size(); }

  // Replaces each row with an option of it.
  template <class Isa, class Option>
  HOT void pick(Random<Isa>& random, uint32_t* __restrict rows, int count,
                const std::vector<Option>& options) const {
    uint64_t words[kBlock];
    random.fill(words);
    const auto place = [&](int i) {
      const uint32_t* row = &starts_[rows[i]];
      const auto [offset, rest] = multiply(words[i], row[1] - row[0]);
      return std::pair{row[0] + offset, rest};
    };
    const auto settle = [&](uint32_t at, uint64_t rest) {
      return at + (slots_[at].to_alias & -uint32_t(rest < slots_[at].alias_below));
    };
    if (slots_.size() < kCached) {
      UNROLLED_4 for (int i = 0; i < count; ++i) rows[i] = std::apply(settle, place(i));
      return;
    }
    // All the slots are asked for before any is read.
    for (int i = 0; i < count; ++i) {
      std::tie(rows[i], words[i]) = place(i);
      __builtin_prefetch(&slots_[rows[i]]);
    }
    for (int i = 0; i < count; ++i) {
      rows[i] = settle(rows[i], words[i]);
      __builtin_prefetch(&options[rows[i]]);
    }
  }

 private:
  static constexpr size_t kCached = 8192;  // about as many slots as stay near the processor

#pragma pack(push, 4)
  struct Slot {
    uint64_t alias_below;
    uint32_t to_alias;  // added under a mask, since a branch would be mispredicted
  };
#pragma pack(pop)
  std::vector<uint32_t> starts_;
  std::vector<Slot> slots_;
};

struct Majors {
  uint32_t spades, hearts;  // rows of `scores`
  uint32_t minors;          // the row of `minors` that can follow
  uint32_t branch;
};

struct Minors {
  uint32_t diamonds;  // a row of `scores`
  uint32_t clubs;     // the first of 256 or fewer rows of `closers`, one for each total so far
};

// One way to lay out a suit. West has the honours and the spot cards that are left.
struct Lie {
  uint16_t honours[3];
  uint16_t spots;  // four bits each: how many North has, North and East, and all but West
};

struct Sampler {
  Choices majors;
  std::vector<Majors> major_options;
  Choices minors;
  std::vector<Minors> minor_options;
  Choices scores;                       // each option is also a row of `lies`
  std::vector<uint64_t> score_options;  // a byte for each of up to eight quantities
  Choices lies;
  std::vector<Lie> lie_options;
  Choices closers;
  std::vector<uint32_t> closer_options;  // an option of `scores`, or kMiss
  std::vector<double> chances;           // of keeping a try, by branch, quantity and total
  int quantities;
  std::array<uint16_t, 4> spot_cards;
  unsigned pool;  // a bit for each seat without a limit; the lies give the first all their cards

  static constexpr uint32_t kMiss = UINT32_MAX;

  void check() const {
    require(majors.rows() == 1 && majors.options() == major_options.size() &&
                minors.options() == minor_options.size() &&
                scores.options() == score_options.size() && scores.options() == lies.rows() &&
                lies.options() == lie_options.size() && closers.rows() > 0 &&
                closers.options() == closer_options.size() && quantities >= 1 && quantities <= 8,
            "the parts of the plan differ in size");
    for (const Majors& option : major_options) {
      require(std::max(option.spades, option.hearts) < scores.rows() &&
                  option.minors < minors.rows() &&
                  option.branch < chances.size() / 256 / quantities,
              "the plan points outside itself");
    }
    for (const Minors& option : minor_options) require(option.diamonds < scores.rows(), "bad row");
    for (uint32_t option : closer_options) {
      require(option == kMiss || option < scores.options(), "no such score");
    }
    for (const Lie& lie : lie_options) {
      for (uint16_t honours : lie.honours) require(honours <= kFullSuit, "no such holding");
    }
    for (uint16_t cards : spot_cards) require(cards <= kFullSuit, "no such spot cards");
    require(pool < 16, "no such seats");
  }

  // Fills the batch from tries `first` onwards, before `end`. Returns the next try.
  template <class Isa>
  HOT uint32_t fill(Batch& batch, Random<Isa>& random, uint32_t first, uint32_t end) const {
    uint32_t kept[4][kBatch];
    for (batch.size = 0; batch.size + kBlock <= kBatch && first < end; first += kBlock) {
      try_block(batch, random, first, kept);
    }
    for (int suit = 0; suit < 4; ++suit) {
      for (int at = 0; at < batch.size; at += kBlock) {
        finish_suit(batch, random, at, suit, kept[suit] + at);
      }
    }
    for (int at = 0; at < batch.size && std::popcount(pool) > 1; at += kBlock) {
      share_pool(batch, at, pool, random);
    }
    // Whole blocks are tried, so that a shorter run is the start of a longer one.
    while (batch.size && batch.tries[batch.size - 1] >= end) --batch.size;
    return std::min(first, end);
  }

 private:
  template <class Isa>
  HOT void try_block(Batch& batch, Random<Isa>& random, uint32_t first,
                     uint32_t (*kept)[kBatch]) const {
    uint64_t words[kBlock], totals[kBlock] = {};
    uint32_t rows[4][kBlock], follows[kBlock] = {}, branches[kBlock];
    majors.pick(random, follows, kBlock, major_options);
    for (int i = 0; i < kBlock; ++i) {
      const Majors& option = major_options[follows[i]];
      rows[0][i] = option.spades, rows[1][i] = option.hearts;
      follows[i] = option.minors, branches[i] = option.branch;
    }
    minors.pick(random, follows, kBlock, minor_options);
    for (int i = 0; i < kBlock; ++i) {
      const Minors& option = minor_options[follows[i]];
      rows[2][i] = option.diamonds, rows[3][i] = option.clubs;
    }
    for (int suit = 0; suit < 3; ++suit) {
      scores.pick(random, rows[suit], kBlock, score_options);
      for (int i = 0; i < kBlock; ++i) totals[i] += score_options[rows[suit][i]];
    }
    const uint32_t last = closers.rows() - 1;
    for (int i = 0; i < kBlock; ++i) rows[3][i] = std::min(rows[3][i] + uint8_t(totals[i]), last);
    closers.pick(random, rows[3], kBlock, closer_options);
    for (int i = 0; i < kBlock; ++i) rows[3][i] = closer_options[rows[3][i]];
    const int closed = list_where(follows, kBlock, [&](int i) { return rows[3][i] != kMiss; });
    random.fill(words);
    uint32_t lucky[kBlock];
    const int count = list_where(lucky, closed, [&](int at) {
      const int i = follows[at];
      const uint64_t total = totals[i] + score_options[rows[3][i]];
      const double* by_total = chances.data() + size_t{branches[i]} * quantities * 256;
      double chance = 0x1p53;
      for (int m = 1; m < quantities; ++m) chance *= by_total[256 * m + (total >> 8 * m & 255)];
      return double(int64_t(words[at] >> 11)) < chance;
    });
    for (int at = 0, size = batch.size; at < count; ++at, ++size) {
      const int i = follows[lucky[at]];
      UNROLLED for (int suit = 0; suit < 4; ++suit) kept[suit][size] = rows[suit][i];
      batch.tries[size] = first + i, batch.branches[size] = branches[i];
    }
    batch.size += count;
  }

  template <class Isa>
  HOT void finish_suit(Batch& batch, Random<Isa>& random, int at, int suit, uint32_t* rows) const {
    const int count = std::min(kBlock, batch.size - at);
    Lie picked[kBlock] = {};
    lies.pick(random, rows, count, lie_options);
    for (int i = 0; i < count; ++i) picked[i] = lie_options[rows[i]];
    Vacancies vacant;
    const uint16_t honours = kFullSuit ^ spot_cards[suit];
    for (int i = 0; i < kBlock; ++i) {
      uint16_t left = honours;
      UNROLLED for (int seat = 0; seat < 3; ++seat) {
        left ^= batch.holdings[4 * seat + suit][at + i] = picked[i].honours[seat];
        vacant.up_to[seat][i] = picked[i].spots >> 4 * seat & 15;
      }
      batch.holdings[12 + suit][at + i] = left;
    }
    alignas(64) uint8_t draws[14][kBlock];
    int left = std::popcount(spot_cards[suit]);
    random.draw_up_to(left, draws);
    deal_suit<Isa>(batch, at, suit, spot_cards[suit], vacant, draws, left);
  }
};

}  // namespace dealing
