// Random words and exactly fair draws. Unconditioned deals are fixed for ever, so the order in
// which this file and deal.hpp use their words must never change.
#pragma once

#include <bit>

#include "vectors.hpp"

namespace dealing {

static_assert(std::endian::native == std::endian::little, "words are split low half first");

constexpr int kBlock = 256;  // deals that are dealt side by side

// Eight SFC64 generators in step, each seeded with (seed, chunk, its own number).
template <class Isa>
class Random {
  using Shorts = typename Isa::Shorts;
  using Words = typename Isa::Words;
  static constexpr int kVectors = 64 / Isa::kBytes, kHalf = kVectors / 2;

 public:
  HOT Random(uint64_t seed, uint64_t chunk) {
    const uint64_t numbers[8] = {0, 1, 2, 3, 4, 5, 6, 7};
    load(c_, numbers);
    for (int v = 0; v < kVectors; ++v) a_[v] = Words{} + seed, b_[v] = Words{} + chunk;
    counter_ = Words{} + 1;
    uint64_t discarded[kBlock];
    fill(discarded);
  }

  HOT void fill(uint64_t (&words)[kBlock]) {
    Random local = *this;  // a copy can stay in registers
    for (int at = 0; at < kBlock; at += 8) {
      UNROLLED for (int v = 0; v < kVectors; ++v) {
        Words next;
        local.step(v, next);
        store(words + at + v * Isa::kBytes / 8, next);
      }
      local.counter_ += 1;
    }
    *this = local;
  }

  // For each lane and each n from 1 to `most`, a fair draw below n in draws[n].
  HOT void draw_up_to(int most, uint8_t (*draws)[kBlock]) {
    Random local = *this;
    for (int m = 1, n = most; m <= n; ++m, --n) {
      Shorts first, second, sliver;
      Isa::spread(first, m), Isa::spread(second, n), Isa::spread(sliver, 65536 % (m * n));
      for (int at = 0; at < kBlock;) {
        at += 32 * local.try_pairs(first, second, sliver, draws[m] + at, draws[n] + at);
      }
    }
    *this = local;
  }

 private:
  HOT void step(int v, Words& word) {
    word = a_[v] + b_[v] + counter_;
    a_[v] = b_[v] ^ (b_[v] >> 11);
    b_[v] = c_[v] + (c_[v] << 3);
    Isa::rotate_24(c_[v]);
    c_[v] += word;
  }

  // Two draws for each of 32 lanes, from 16 bits a lane by multiplying high. They are exactly fair
  // unless what is left of the bits falls in a sliver of 65536 % (m * n) values; if any lane's
  // does, all must be drawn again. Generators 0 to 3 serve the even lanes, and 4 to 7 the odd.
  HOT bool try_pairs(const Shorts& m, const Shorts& n, const Shorts& sliver, uint8_t* below_m,
                     uint8_t* below_n) {
    Words unfair = {};
    UNROLLED for (int v = 0; v < kHalf; ++v) {
      Shorts first[2], second[2];
      UNROLLED for (int odd = 0; odd < 2; ++odd) {
        Words word;
        step(v + odd * kHalf, word);
        first[odd] = Shorts(word);
        second[odd] = first[odd] * m;
        Shorts rest = second[odd] * n;
        Isa::mark_below(rest, sliver);
        unfair |= Words(rest);
        Isa::multiply_high(first[odd], m);
        Isa::multiply_high(second[odd], n);
      }
      store(below_m + v * Isa::kBytes, first[0] | first[1] << 8);
      store(below_n + v * Isa::kBytes, second[0] | second[1] << 8);
    }
    counter_ += 1;
    return !Isa::any(unfair);
  }

  Words a_[kVectors], b_[kVectors], c_[kVectors], counter_;
};

// The high and low halves of word * n.
struct Product {
  uint32_t high;
  uint64_t low;
};

HOT Product multiply(uint64_t word, uint32_t n) {
  const auto product = static_cast<unsigned __int128>(word) * n;
  return {uint32_t(product >> 64), uint64_t(product)};
}

// SplitMix64's finaliser: a random word that is a function of its key alone.
HOT uint64_t scramble(uint64_t key) {
  key = (key ^ (key >> 30)) * 0xBF58476D1CE4E5B9;
  key = (key ^ (key >> 27)) * 0x94D049BB133111EB;
  return key ^ (key >> 31);
}

}  // namespace dealing
