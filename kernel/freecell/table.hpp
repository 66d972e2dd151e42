// The transposition table: from a position's hash to the number of its node.
#pragma once

#include <cstdint>
#include <vector>

namespace freecell {

using Index = std::uint32_t;
constexpr Index kNone = ~Index{0};

// Open addressing. A hash only says where to look: the caller compares the positions themselves.
class Table {
 public:
  Table() { clear(); }

  void clear() {
    slots_.assign(1 << kFirstBits, {});
    shift_ = 32 - kFirstBits;
    size_ = 0;
  }

  void prefetch(std::uint32_t hash) const { __builtin_prefetch(&slots_[hash >> shift_]); }

  // The node with this hash that is the `same`, or else kNone.
  template <typename Same>
  Index find(std::uint32_t hash, Same same) const {
    for (std::size_t place = hash >> shift_;; place = after(place)) {
      const Slot slot = slots_[place];
      if (slot.node == kNone || (slot.hash == hash && same(slot.node))) return slot.node;
    }
  }

  void add(std::uint32_t hash, Index node) {
    put({hash, node});
    // A small table is kept sparse for speed, and a large one full for memory.
    if (++size_ > slots_.size() / 4 * (shift_ > kSparseShift ? 1 : 3)) grow();
  }

 private:
  static constexpr int kFirstBits = 11;
  static constexpr int kSparseShift = 32 - 14;

  struct Slot {
    std::uint32_t hash = 0;
    Index node = kNone;
  };

  std::size_t after(std::size_t place) const { return (place + 1) & (slots_.size() - 1); }

  void put(Slot slot) {
    std::size_t place = slot.hash >> shift_;
    while (slots_[place].node != kNone) place = after(place);
    slots_[place] = slot;
  }

  [[gnu::noinline]] void grow() {
    std::vector<Slot> old(2 * slots_.size());
    old.swap(slots_);
    --shift_;
    for (const Slot slot : old) {
      if (slot.node != kNone) put(slot);
    }
  }

  std::vector<Slot> slots_;
  int shift_;
  std::size_t size_;
};

}  // namespace freecell
