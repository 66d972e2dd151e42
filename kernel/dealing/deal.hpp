// Batches of deals, and dealing them: each card goes to a seat with probability
// (that seat's vacant places) / (cards left), which makes every deal equally likely.
#pragma once

#include <algorithm>
#include <array>
#include <stdexcept>

#include "random.hpp"

namespace dealing {

constexpr int kBatch = 4 * kBlock;
constexpr uint16_t kFullSuit = 0x1FFF;

inline void require(bool condition, const char* complaint) {
  if (!condition) throw std::invalid_argument(complaint);
}

// Not std::popcount, which does not vectorise.
HOT uint16_t length(uint16_t bits) {
  bits -= (bits >> 1) & 0x5555;
  bits = (bits & 0x3333) + ((bits >> 2) & 0x3333);
  bits = (bits + (bits >> 4)) & 0x0F0F;
  return (bits + (bits >> 8)) & 0x1F;
}

// Lists the lanes that pass a test, and counts them. The verdicts wait in a word, because a load
// that follows a store to a place not yet known stalls many processors.
template <class Lane, class Test>
HOT int list_where(Lane* lanes, int size, Test passes) {
  int count = 0;
  for (int start = 0; start < size; start += 64) {
    uint64_t passed = 0;
    for (int i = std::min(size, start + 64); i-- > start;) passed = 2 * passed + passes(i);
    for (; passed; passed &= passed - 1) lanes[count++] = start + std::countr_zero(passed);
  }
  return count;
}

// A column of holdings for each seat and suit, at 4 * seat + suit. Bit 0 is the two.
struct alignas(64) Batch {
  uint16_t holdings[16][kBatch];
  uint32_t tries[kBatch];    // which of the chunk's tries each deal came from
  int32_t branches[kBatch];  // which branch of a plan it came from
  int size;

  // Where the matches will be copied, if anywhere, as columns `stride` apart.
  const uint16_t* outlet = nullptr;
  size_t stride = 0;

  // That memory is slow to fetch, so a shuffler asks for it bit by bit as it deals.
  HOT void fetch_outlet(int at, int suit) const {
    for (int column = suit; outlet && column < 16; column += 4) {
      UNROLLED for (int lane = 0; lane < kBlock; lane += 32) {
        __builtin_prefetch(outlet + column * stride + at + lane, 1);
      }
    }
  }
};

// For each lane, the vacant places of North, of North and East, and of North, East and South.
struct alignas(64) Vacancies {
  uint8_t up_to[3][kBlock];
};

// Deals the `free` cards of one suit to a block that starts at lane `at`, and no other cards.
// draws[n] is a draw below n, and `left` counts the cards that the vacancies still wait for.
template <class Isa>
HOT void deal_suit(Batch& batch, int at, int suit, uint16_t free, Vacancies& vacant,
                   const uint8_t (*draws)[kBlock], int& left) {
  using Bytes = typename Isa::Bytes;
  // A draw above every vacancy passes a card over.
  static constexpr auto kPassOver = [] {
    std::array<uint8_t, kBlock> draw{};
    for (uint8_t& lane : draw) lane = 127;
    return draw;
  }();
  const uint8_t* draw_for[13];
  for (int rank = 12; rank >= 0; --rank) {
    draw_for[rank] = free >> rank & 1 ? draws[left--] : kPassOver.data();
  }
  // The cards of North, of North and East, and of all but West: two to nine, and ten to ace.
  alignas(64) uint8_t held[3][2][kBlock];
  for (int lane = 0; lane < kBlock; lane += Isa::kBytes) {
    Bytes places[3], bits[3] = {};
    UNROLLED for (int seat = 0; seat < 3; ++seat) load(places[seat], vacant.up_to[seat] + lane);
    UNROLLED for (int rank = 12; rank >= 0; --rank) {
      Bytes draw;
      load(draw, draw_for[rank] + lane);
      UNROLLED for (int seat = 0; seat < 3; ++seat) {
        typedef uint8_t Bits __attribute__((vector_size(Isa::kBytes)));
        const Bytes taken = draw < places[seat];  // -1 or 0
        places[seat] += taken;
        bits[seat] = Bytes(Bits(bits[seat]) + Bits(bits[seat]) - Bits(taken));
        if (rank % 8 == 0) store(held[seat][rank / 8] + lane, bits[seat]), bits[seat] = Bytes{};
      }
    }
    UNROLLED for (int seat = 0; seat < 3; ++seat) store(vacant.up_to[seat] + lane, places[seat]);
  }
  for (int lane = 0; lane < kBlock; ++lane) {
    uint16_t before = 0;
    UNROLLED for (int seat = 0; seat < 4; ++seat) {
      const uint16_t so_far = seat < 3 ? held[seat][0][lane] | held[seat][1][lane] << 8 : free;
      batch.holdings[4 * seat + suit][at + lane] |= so_far ^ before;
      before = so_far;
    }
  }
}

// Deals at random around some predealt cards. Every try is a deal.
class Shuffler {
 public:
  explicit Shuffler(const std::array<uint16_t, 16>& predealt) : predealt_(predealt) {
    for (int seat = 0; seat < 4; ++seat) {
      int vacant = 13;
      for (int suit = 0; suit < 4; ++suit) {
        const uint16_t holding = predealt[4 * seat + suit];
        require((holding & ~free_[suit]) == 0, "a card is predealt twice");
        free_[suit] ^= holding;
        vacant -= std::popcount(holding);
      }
      require(vacant >= 0, "a hand has more than 13 cards");
      up_to_[seat] = vacant + (seat ? up_to_[seat - 1] : 0);
    }
  }

  // Fills the batch from tries `first` onwards, before `end`. Returns the next try.
  template <class Isa>
  HOT uint32_t fill(Batch& batch, Random<Isa>& random, uint32_t first, uint32_t end) const {
    batch.size = std::min<uint32_t>(kBatch, end - first);
    for (int lane = 0; lane < kBatch; ++lane) batch.tries[lane] = first + lane;
    for (int at = 0; at < batch.size; at += kBlock) {
      alignas(64) uint8_t draws[53][kBlock];
      Vacancies vacant;
      int left = up_to_[3];
      random.draw_up_to(left, draws);
      for (int seat = 0; seat < 3; ++seat) std::memset(vacant.up_to[seat], up_to_[seat], kBlock);
      for (int i = 0; i < 16; ++i) std::fill_n(batch.holdings[i] + at, kBlock, predealt_[i]);
      for (int suit = 0; suit < 4; ++suit) {
        batch.fetch_outlet(at, suit);
        deal_suit<Isa>(batch, at, suit, free_[suit], vacant, draws, left);
      }
    }
    return first + batch.size;
  }

 private:
  std::array<uint16_t, 16> predealt_;
  uint16_t free_[4] = {kFullSuit, kFullSuit, kFullSuit, kFullSuit};
  int up_to_[4];
};

// Deals that the caller already has, as 16 columns of `count`.
struct Given {
  const uint16_t* holdings;
  size_t count;

  template <class Isa>
  HOT uint32_t fill(Batch& batch, Random<Isa>&, uint32_t first, uint32_t end) const {
    batch.size = std::min<uint32_t>(kBatch, end - first);
    for (int lane = 0; lane < kBatch; ++lane) batch.tries[lane] = first + lane;
    for (int i = 0; i < 16; ++i) {
      const uint16_t* column = holdings + i * count + first;
      for (int lane = 0; lane < batch.size; ++lane) {
        batch.holdings[i][lane] = column[lane] & kFullSuit;
      }
    }
    return first + batch.size;
  }
};

}  // namespace dealing
