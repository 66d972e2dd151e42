// Vectors of two widths. The loops are written once over either, and give the same deals.
#pragma once

#include <cstdint>
#include <cstring>

#ifdef __x86_64__
#include <immintrin.h>
#endif

// Hot code is inlined into one caller for each instruction set, and takes that caller's target.
#define HOT inline __attribute__((always_inline))
#define UNROLLED _Pragma("GCC unroll 13")
#define UNROLLED_4 _Pragma("GCC unroll 4")

namespace dealing {

// Sixteen bytes, which every 64-bit processor has.
struct Portable {
  static constexpr int kBytes = 16;
  typedef int8_t Bytes __attribute__((vector_size(kBytes)));
  typedef uint16_t Shorts __attribute__((vector_size(kBytes)));
  typedef uint64_t Words __attribute__((vector_size(kBytes)));

  static HOT void multiply_high(Shorts& a, const Shorts& b) {
#ifdef __x86_64__
    a = Shorts(_mm_mulhi_epu16(__m128i(a), __m128i(b)));
#else
    typedef uint32_t Wide __attribute__((vector_size(2 * kBytes)));
    const Wide product = __builtin_convertvector(a, Wide) * __builtin_convertvector(b, Wide);
    a = __builtin_convertvector(product >> 16, Shorts);
#endif
  }
  static HOT void spread(Shorts& a, uint16_t value) { a = Shorts{} + value; }
  // Leaves a lane nonzero only if it was below b's.
  static HOT void mark_below(Shorts& a, const Shorts& b) { a = Shorts(a < b); }
  static HOT void rotate_24(Words& a) { a = a << 24 | a >> 40; }
  static HOT bool any(const Words& a) { return a[0] | a[1]; }
};

#ifdef __x86_64__
#define AVX2 __attribute__((target("avx2")))

struct Avx2 {
  static constexpr int kBytes = 32;
  typedef int8_t Bytes __attribute__((vector_size(kBytes)));
  typedef uint16_t Shorts __attribute__((vector_size(kBytes)));
  typedef uint64_t Words __attribute__((vector_size(kBytes)));

  static AVX2 void multiply_high(Shorts& a, const Shorts& b) {
    a = Shorts(_mm256_mulhi_epu16(__m256i(a), __m256i(b)));
  }
  static AVX2 void spread(Shorts& a, uint16_t value) { a = Shorts(_mm256_set1_epi16(value)); }
  static AVX2 void mark_below(Shorts& a, const Shorts& b) {
    a = Shorts(_mm256_subs_epu16(__m256i(b), __m256i(a)));
  }
  static AVX2 void rotate_24(Words& a) {
    const long long low = 0x0403020100070605, high = low + 0x0808080808080808;
    a = Words(_mm256_shuffle_epi8(__m256i(a), _mm256_set_epi64x(high, low, high, low)));
  }
  static AVX2 bool any(const Words& a) { return !_mm256_testz_si256(__m256i(a), __m256i(a)); }
};
#endif

template <class Vector>
HOT void load(Vector& vector, const void* from) {
  std::memcpy(&vector, from, sizeof vector);
}

template <class Vector>
HOT void store(void* to, const Vector& vector) {
  std::memcpy(to, &vector, sizeof vector);
}

}  // namespace dealing
