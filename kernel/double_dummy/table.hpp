// The transposition table. A position's shape leads to a list of patterns, each of which gives the
// owners of some top cards and a bound on the tricks.
#pragma once

#include <algorithm>
#include <array>
#include <memory>
#include <new>
#include <vector>

#include "paths.hpp"
#include "trick.hpp"

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace double_dummy {

class Table {
 public:
  static constexpr int kMostTricks = 12;  // a position with 13 is never reached twice

  // The slots take an eighth of the bytes, and half as much again while they grow. The blocks are
  // only reserved, and take memory as they are used.
  explicit Table(size_t bytes)
      : most_slots_(std::bit_floor(std::max(bytes / 8 / sizeof(Slot), kFewestSlots))),
        most_blocks_(std::max<size_t>(bytes / 16 * 13 / sizeof(Block), kLongest / 2)),
        blocks_(static_cast<Block*>(operator new(most_blocks_ * sizeof(Block), kPage))) {
#ifdef MADV_HUGEPAGE
    madvise(blocks_.get(), most_blocks_ * sizeof(Block), MADV_HUGEPAGE);
#endif
    clear();
  }

  void clear() {
    slots_.assign(kFewestSlots, {});
    shift_ = 64 - std::countr_zero(kFewestSlots);
    used_slots_ = used_blocks_ = 0;
  }

  HOT void prefetch(const Trick& trick) const { __builtin_prefetch(&slots_[home(trick.shape)]); }

  template <class Path>
  HOT bool probe(const Trick& trick, Answer& answer) {
    const uint64_t need = kNeed[trick.need];
    uint64_t key = trick.shape;
    for (int rank = 0;; ++rank) {
      const Slot& slot = find(key);
      const Block* const list = &blocks_[slot.start];
      for (const Block* block = list + (slot.size + 3) / 4; block != list;) {
        --block;  // the newest first
        if (const unsigned found = Path::matches(*block, trick.theirs | need, trick.later)) {
          const int i = std::bit_width(found) - 1;
          answer = {bool(block->later[i] & need), block->mask[i] & kDeck};
          return true;
        }
      }
      if (slot.size < kLongest || rank == kRanks) return false;
      key = overflow_key(slot, trick, rank);
    }
  }

  HOT void store(const Trick& trick, Answer answer) {
    if (2 * used_slots_ >= slots_.size() || used_blocks_ + kLongest / 4 > most_blocks_) make_room();
    uint64_t key = trick.shape;
    Slot* slot;
    for (int rank = 0; (slot = &find(key))->size == kLongest; ++rank) {
      if (rank == kRanks) return;
      key = overflow_key(*slot, trick, rank);
    }
    if (!slot->size) slot->key = key, ++used_slots_;
    const unsigned size = slot->size++;
    if (size % 4 == 0) add_block(*slot, size / 4);
    // The needs that a yes settles are this and all smaller ones; a no, this and all larger.
    const uint64_t need = kNeed[trick.need];
    const uint64_t settled = ~kDeck & (answer.yes ? need | (need - 1) : -need);
    Block& block = blocks_[slot->start + size / 4];
    block.mask[size % 4] = answer.marks | (~kDeck ^ settled);
    block.theirs[size % 4] = trick.theirs;
    block.later[size % 4] = trick.later | (answer.yes ? settled : 0);
  }

 private:
  struct Slot {
    uint64_t key = 0;
    uint32_t start = 0, size = 0;
  };

  static constexpr size_t kFewestSlots = 1024;
  static constexpr unsigned kLongest = 64;
  static constexpr int kRanks = 13;
  static constexpr std::align_val_t kPage{size_t{2} << 20};

  // Each need has one of the twelve bits that no card uses. A probe sets it, and a pattern's mask
  // covers the needs that it cannot settle, so one comparison tests both the cards and the bound.
  static constexpr auto kNeed = [] {
    std::array<uint64_t, kMostTricks + 1> bits{};
    for (int i = 0; i < kMostTricks; ++i) bits[i + 1] = uint64_t{1} << (i / 3 * 16 + 13 + i % 3);
    return bits;
  }();

  // A full list overflows into others, one for each way to own the four cards of the next rank, so
  // long lists become a trie. It never moves again, so its start names it; no shape begins so.
  static HOT uint64_t overflow_key(const Slot& full, const Trick& trick, int rank) {
    const PerSuit owners =
        2 * (trick.theirs >> rank & kEachSuit) + (trick.later >> rank & kEachSuit);
    return uint64_t{0xF} << 60 | uint64_t{full.start} << 8 | owners * 0x0001'0004'0010'0040 >> 48;
  }

  HOT size_t home(uint64_t key) const { return key * 0x9E3779B97F4A7C15 >> shift_; }

  // Open addressing: the key's slot, or else the empty one that it would take.
  HOT Slot& find(uint64_t key) {
    size_t at = home(key);
    while (slots_[at].key != key && slots_[at].key) at = (at + 1) & (slots_.size() - 1);
    return slots_[at];
  }

  // A list is contiguous, and moves to twice the room when it is full.
  HOT void add_block(Slot& slot, unsigned blocks) {
    if (!(blocks & (blocks - 1))) {
      std::copy_n(&blocks_[slot.start], blocks, &blocks_[used_blocks_]);
      slot.start = used_blocks_;
      used_blocks_ += std::max(2 * blocks, 1u);
    }
    constexpr uint64_t kAll = ~uint64_t{0};  // settles no need, and so never matches
    blocks_[slot.start + blocks] = {{kAll, kAll, kAll, kAll}, {}, {}};
  }

  // A table that is full starts again. No answer depends on what it still holds.
  __attribute__((noinline)) void make_room() {
    if (slots_.size() == most_slots_ && 2 * used_slots_ >= most_slots_) return clear();
    if (used_blocks_ + kLongest / 4 > most_blocks_) return clear();
    std::vector<Slot> old(2 * slots_.size());
    old.swap(slots_), --shift_;
    for (const Slot& slot : old) {
      if (slot.key) find(slot.key) = slot;
    }
  }

  struct Free {
    void operator()(Block* blocks) const { operator delete(blocks, kPage); }
  };

  size_t most_slots_, most_blocks_, used_slots_, used_blocks_;
  int shift_;
  std::vector<Slot> slots_;
  std::unique_ptr<Block[], Free> blocks_;
};

}  // namespace double_dummy
