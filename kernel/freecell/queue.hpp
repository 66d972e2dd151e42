// The nodes that wait to be expanded, best first.
#pragma once

#include <array>
#include <bit>

#include "table.hpp"

namespace freecell {

// A bucket queue: a stack for each priority, linked through the caller's nodes.
class BucketQueue {
 public:
  static constexpr int kPriorities = 3072;

  void clear() { words_ = 0, occupied_.fill(0); }
  bool empty() const { return !words_; }

  // The lowest priority that has a node.
  int best() const {
    const int word = std::countr_zero(words_);
    return 64 * word + std::countr_zero(occupied_[word]);
  }
  Index top(int priority) const { return tops_[priority]; }

  // Returns the node that was on top, which the caller keeps as this one's link.
  Index push(int priority, Index node) {
    const Index link = occupied_[priority / 64] & bit(priority) ? tops_[priority] : kNone;
    tops_[priority] = node;
    occupied_[priority / 64] |= bit(priority);
    words_ |= bit(priority / 64);
    return link;
  }

  // Takes off the top node, given its link.
  void pop(int priority, Index link) {
    tops_[priority] = link;
    occupied_[priority / 64] ^= bit(priority, link == kNone);
    words_ ^= bit(priority / 64, !occupied_[priority / 64]);
  }

 private:
  static std::uint64_t bit(int place, bool set = true) {
    return std::uint64_t{set} << (place & 63);
  }

  std::array<Index, kPriorities> tops_{};  // stale where not occupied
  std::array<std::uint64_t, kPriorities / 64> occupied_{};
  std::uint64_t words_ = 0;  // a bit for each word of `occupied_` that is not zero
};

}  // namespace freecell
