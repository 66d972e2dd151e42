#include "shortest.hpp"

#include <span>

#include "processor.hpp"

namespace freecell {
namespace {

constexpr std::size_t kNarrowest = 40;
constexpr std::size_t kNodesPerWidth = 70;  // of the last full pass, for the next narrow one
constexpr int kScorePerMove = 1200;
// A pass is about twice as large for each move that its limit allows, so most limits are skipped.
constexpr int kStride = 3;
constexpr int kAnyCost = 1000;

int cost_of(std::span<const Move> line) {
  return static_cast<int>(std::ranges::count_if(line, [](Move m) { return m.onto != kHome; }));
}

}  // namespace

Shortest::Shortest(const Game& game, const Board& start, Line win, const Weights& weights,
                   std::size_t budget)
    : game_(game),
      start_(start),
      weights_(weights),
      budget_(budget),
      bound_(game),
      steps_(game, bound_),
      best_(std::move(win)) {
  start_.autoplay(game, Steps::kRule);
  while (!bound_.within(start_, least_cost_)) ++least_cost_;
}

void Shortest::run(Watch& watch) {
  const auto pass = [&](int limit, std::size_t width) {
    const bool ended = at_full_speed([&] { return run_pass(limit, width, watch); });
    positions_ += nodes_.size();
    return ended;
  };
  std::size_t width = kNarrowest, widest = 0;
  while (least_cost_ < cost_of(best_)) {
    if (width > 2 * widest) pass(cost_of(best_) - 1, widest = width);
    if (least_cost_ == cost_of(best_)) return;
    const int limit = least_cost_ + (cost_of(best_) - 1 - least_cost_) % kStride;
    if (!pass(limit, kFull)) {
      // That was too large, but the limits that were skipped may not be.
      while (least_cost_ < std::min(limit, cost_of(best_)) && pass(least_cost_, kFull)) {
        least_cost_ = std::min(least_cost_ + 1, cost_of(best_));
      }
      return;
    }
    least_cost_ = std::min(limit + 1, cost_of(best_));
    width = std::min(nodes_.size(), budget_ / 4) / kNodesPerWidth;
  }
}

bool Shortest::run_pass(int limit, std::size_t width, Watch& watch) {
  limit_ = limit, narrow_ = width != kFull;
  nodes_.clear();
  table_.clear();
  layers_.assign(limit + 1, {});
  add(start_, start_.key().short_hash(), kNone, 0);
  for (int cost = 0; cost <= limit_; ++cost) {
    auto& layer = layers_[cost];
    if (layer.size() > width) {
      std::partial_sort(layer.begin(), layer.begin() + width, layer.end());
      layer.resize(width);
    }
    // A move home costs nothing, so the layer grows meanwhile.
    for (std::size_t i = 0; i < layer.size() && cost <= limit_; ++i) {
      if (nodes_.size() >= budget_ || watch.must_stop(4)) return false;
      // Or else it has since been reached more cheaply.
      if (nodes_[layer[i].node].cost == cost) expand(layer[i].node);
    }
    layer = std::vector<Waiting>();
  }
  return true;
}

void Shortest::expand(Index node) {
  const int cost = nodes_[node].cost;
  const auto children = steps_.from(Board(game_, nodes_[node].key), limit_ - cost);
  hashes_.clear();
  for (const auto& child : children) {
    table_.prefetch(hashes_.emplace_back(child.board.key().short_hash()));
  }
  for (std::size_t i = 0; i < children.size(); ++i) {
    add(children[i].board, hashes_[i], node, cost + children[i].step.cost);
  }
}

void Shortest::add(const Board& board, std::uint32_t hash, Index parent, int cost) {
  const Key key = board.key();
  Index node = table_.find(hash, [&](Index other) { return nodes_[other].key == key; });
  if (node != kNone && nodes_[node].cost <= cost) return;
  int bound = limit_ - cost;
  if (narrow_) bound = parent == kNone ? 0 : nodes_[parent].bound + nodes_[parent].cost - cost;
  for (bound = std::max(bound, 0);; ++bound) {
    if (cost + bound > limit_) return;
    if (bound_.within(board, bound)) break;
  }
  if (node == kNone) {
    table_.add(hash, node = static_cast<Index>(nodes_.size()));
    nodes_.emplace_back();
  }
  nodes_[node] = {key, parent, static_cast<std::uint16_t>(cost), static_cast<std::uint8_t>(bound)};
  const int standing = narrow_ ? kScorePerMove * bound + score(game_, board, weights_) : 0;
  layers_[cost].push_back({standing, node});
  if (board.won()) best_ = line_to(node), limit_ = cost - 1;
}

// Nodes keep no moves, so each step is found again.
[[gnu::noinline]] Line Shortest::line_to(Index node) {
  Steps steps(game_, bound_);
  Line line;
  for (; nodes_[node].parent != kNone; node = nodes_[node].parent) {
    const Step* cheapest = nullptr;
    for (const auto& [board, step] :
         steps.from(Board(game_, nodes_[nodes_[node].parent].key), kAnyCost)) {
      if (board.key() == nodes_[node].key && (!cheapest || step.cost < cheapest->cost)) {
        cheapest = &step;
      }
    }
    line.insert(line.begin(), cheapest->line().begin(), cheapest->line().end());
  }
  return line;
}

}  // namespace freecell
