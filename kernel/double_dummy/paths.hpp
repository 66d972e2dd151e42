// The few steps that differ between instruction sets. Both paths search the same nodes.
#pragma once

#include <algorithm>
#include <cstring>

#include "trick.hpp"

#ifdef __x86_64__
#include <immintrin.h>
#endif

namespace double_dummy {

// Four patterns of the transposition table, field by field.
struct alignas(32) Block {
  uint64_t mask[4], theirs[4], later[4];
};

// A layer of the move ordering's network, or a row of its weights.
struct alignas(64) Layer {
  static constexpr int kUnits = 32;
  int16_t units[kUnits];
};

// Sixteen-byte vectors, which every 64-bit processor has.
struct Portable {
  static bool available() { return true; }

  typedef int16_t Units __attribute__((vector_size(16), may_alias));

  // Four dot products with the layer's positive units.
  static HOT Quad outputs(const Units* layer, const Layer* weights) {
    Quad sums[4] = {};
    UNROLLED for (int i = 0; i < Layer::kUnits / 8; ++i) {
      UNROLLED for (int role = 0; role < 4; ++role) {
        sums[role] +=
            multiply_add(max(layer[i], Pair{}), reinterpret_cast<const Units*>(weights + role)[i]);
      }
    }
    const Quad a = add_neighbours(sums[0], sums[1]), b = add_neighbours(sums[2], sums[3]);
    return add_neighbours(a, b);
  }

  static HOT Quad add_neighbours(Quad a, Quad b) {
    return Quad{a[0], a[2], b[0], b[2]} + Quad{a[1], a[3], b[1], b[3]};
  }

  static HOT Quad multiply_add(Pair a, Pair b) {
#ifdef __x86_64__
    return Quad(_mm_madd_epi16(__m128i(a), __m128i(b)));
#else
    return (Quad(a) << 16 >> 16) * (Quad(b) << 16 >> 16) + (Quad(a) >> 16) * (Quad(b) >> 16);
#endif
  }

  // Scores as 16-bit numbers, which saturate.
  static HOT Pair narrow(Quad a, Quad b) {
    a >>= 2, b >>= 2;
#ifdef __x86_64__
    return Pair(_mm_packs_epi32(__m128i(a), __m128i(b)));
#else
    Pair both{};
    UNROLLED for (int i = 0; i < 8; ++i) both[i] =
        std::clamp(i < 4 ? a[i] : b[i - 4], -32768, 32767);
    return both;
#endif
  }

  static HOT Pair count(Pair cards) {
    cards -= cards >> 1 & 0x5555;
    cards = (cards & 0x3333) + (cards >> 2 & 0x3333);
    cards = (cards + (cards >> 4)) & 0x0F0F;
    return (cards + (cards >> 8)) & 0xFF;
  }

  // Of numbers that are not negative.
  static HOT int largest(Pair numbers) {
    numbers = max(numbers, swapped(numbers));
    numbers = max(numbers, Pair(Halves(numbers) >> 32));
    return max(numbers, Pair(Halves(numbers) >> 16))[0];
  }

  // A bit for each pattern that does not differ from these owners under its mask.
  static HOT unsigned matches(const Block& block, uint64_t theirs, uint64_t later) {
    unsigned found = 0;
    for (int i = 0; i < 4; ++i) {
      found |= !(((block.theirs[i] ^ theirs) | (block.later[i] ^ later)) & block.mask[i]) << i;
    }
    return found;
  }

  // A turn is about to choose a card. The fitting program's own path takes its lessons here.
  static HOT void observe(const Trick&, int /*place*/, bool /*trumps*/) {}

  // The search recurses through here, since an inlined function cannot call itself.
  template <bool kTrumps, class Search>
  __attribute__((noinline)) static auto start_trick(Search& search, Pair us, Pair them, int tricks,
                                                    int need) {
    return search.template start_trick<kTrumps>(us, them, tricks, need);
  }
};

#ifdef __x86_64__
#define AVX2 __attribute__((target("avx2,bmi,bmi2,lzcnt,popcnt")))

struct Avx2 : Portable {
  typedef int16_t Units __attribute__((vector_size(32), may_alias));

  static bool available() {
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2");
  }

  static AVX2 Quad outputs(const Units* layer, const Layer* weights) {
    __m256i sums[4] = {};
    UNROLLED for (int i = 0; i < Layer::kUnits / 16; ++i) {
      const __m256i positive = _mm256_max_epi16(__m256i(layer[i]), __m256i{});
      UNROLLED for (int role = 0; role < 4; ++role) {
        const __m256i row = reinterpret_cast<const __m256i*>(weights + role)[i];
        sums[role] = _mm256_add_epi32(sums[role], _mm256_madd_epi16(positive, row));
      }
    }
    const __m256i all =
        _mm256_hadd_epi32(_mm256_hadd_epi32(sums[0], sums[1]), _mm256_hadd_epi32(sums[2], sums[3]));
    return Quad(_mm256_castsi256_si128(all)) + Quad(_mm256_extracti128_si256(all, 1));
  }

  static AVX2 Pair count(Pair cards) {
    const __m128i ones = _mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4);
    const __m128i bytes = _mm_add_epi8(_mm_shuffle_epi8(ones, __m128i(cards & 0x0F0F)),
                                       _mm_shuffle_epi8(ones, __m128i(cards >> 4 & 0x0F0F)));
    return Pair(_mm_maddubs_epi16(bytes, _mm_set1_epi8(1)));
  }

  static AVX2 int largest(Pair numbers) {
    return uint16_t(~_mm_cvtsi128_si32(_mm_minpos_epu16(__m128i(~numbers))));
  }

  static AVX2 unsigned matches(const Block& block, uint64_t theirs, uint64_t later) {
    typedef uint64_t Four __attribute__((vector_size(32)));
    Four fields[3];
    std::memcpy(&fields[0], block.mask, 32);
    std::memcpy(&fields[1], block.theirs, 32);
    std::memcpy(&fields[2], block.later, 32);
    return _mm256_movemask_pd(
        __m256d((((fields[1] ^ theirs) | (fields[2] ^ later)) & fields[0]) == 0));
  }

  template <bool kTrumps, class Search>
  AVX2 __attribute__((noinline)) static auto start_trick(Search& search, Pair us, Pair them,
                                                         int tricks, int need) {
    return search.template start_trick<kTrumps>(us, them, tricks, need);
  }
};

using Fastest = Avx2;
#else
using Fastest = Portable;
#endif

}  // namespace double_dummy
