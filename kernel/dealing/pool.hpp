// Sharing out the cards that one seat holds for several. Those cards differ from deal to deal, so
// stand-ins are dealt, and the n-th card goes where the n-th stand-in went.
#pragma once

#include "deal.hpp"

namespace dealing {

// The cards of a holding that the low bits of `choice` pick, the lowest card by the lowest bit.
HOT uint16_t picked_from(uint16_t holding, uint16_t choice) {
  uint16_t picked = 0;
  UNROLLED for (int rank = 0; rank < 13; ++rank) {
    const uint16_t card = holding & 1 << rank;
    picked |= choice & card;
    choice += choice & -uint16_t(card == 0);
  }
  return picked;
}

// For the block at lane `at`. `pool` has a bit for each seat, and the first has all their cards.
template <class Isa>
HOT void share_pool(Batch& batch, int at, unsigned pool, Random<Isa>& random) {
  const int seats = std::popcount(pool);
  alignas(64) uint8_t draws[53][kBlock];
  int left = 13 * seats;
  random.draw_up_to(left, draws);
  Vacancies vacant;
  for (int i = 0; i < 3; ++i) std::memset(vacant.up_to[i], std::min(13 * (i + 1), left), kBlock);
  Batch stand_ins;
  for (auto& column : stand_ins.holdings) std::fill_n(column, kBlock, 0);
  for (int suit = 0; suit < seats; ++suit) {
    deal_suit<Isa>(stand_ins, 0, suit, kFullSuit, vacant, draws, left);
  }

  const auto hand = [&] { return batch.holdings + 4 * std::countr_zero(pool); };
  const auto first = hand();
  uint16_t pooled[4][kBlock];
  for (int suit = 0; suit < 4; ++suit) std::copy_n(first[suit] + at, kBlock, pooled[suit]);
  for (auto given = stand_ins.holdings; pool &= pool - 1; given += 4) {
    const auto own = hand();
    uint64_t choices[kBlock];
    for (int i = 0; i < kBlock; ++i) {
      choices[i] =
          given[0][i] | given[1][i] << 13 | uint64_t(given[2][i] | given[3][i] << 13) << 26;
    }
    for (int suit = 0; suit < 4; ++suit) {
      uint16_t picked[kBlock];
      for (int i = 0; i < kBlock; ++i) {
        picked[i] = choices[i], choices[i] >>= uint64_t{length(pooled[suit][i])};
      }
      for (int i = 0; i < kBlock; ++i) picked[i] = picked_from(pooled[suit][i], picked[i]);
      std::copy_n(picked, kBlock, own[suit] + at);
      for (int i = 0; i < kBlock; ++i) first[suit][at + i] ^= picked[i];
    }
  }
}

}  // namespace dealing
