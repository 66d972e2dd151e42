#include "beam.hpp"

#include <future>

#include "processor.hpp"

namespace freecell {
namespace {

// A thread expands this many positions between looks at the watch.
constexpr std::size_t kBatch = 4096;
constexpr std::size_t kWorthAThread = 256;

// The score goes in the top 24 bits, leaving 0 for a win.
std::uint64_t standing(int score, std::uint64_t hash) {
  const std::uint64_t raised = std::clamp(score + (1 << 23), 1, (1 << 24) - 2);
  return raised << 40 | hash >> 24;
}

}  // namespace

Beam::Beam(const Game& game, const Board& start, const Weights& weights, std::size_t width,
           int threads, std::size_t crowds)
    : game_(game),
      weights_(weights),
      width_(width),
      most_of_a_crowd_(std::max<std::size_t>(width / crowds, 2)),
      threads_(std::clamp<std::size_t>(width / kWorthAThread, 1, threads)),
      layer_{start},
      seen_(std::bit_ceil(8 * width + 1024)),
      seen_shift_(64 - std::countr_zero(seen_.size())) {
  layer_[0].autoplay(game, Autoplay::kHorne);
}

std::optional<Line> Beam::run(std::size_t to_beat, Watch& watch) {
  while (steps_.size() + 1 < to_beat && advance(watch)) {
    for (std::size_t i = 0; i < layer_.size(); ++i) {
      if (layer_[i].won()) return line_to(steps_.size(), i);
    }
  }
  return std::nullopt;
}

Line Beam::line_to(std::size_t moves, std::size_t index) const {
  Line line(moves);
  while (moves--) {
    line[moves] = steps_[moves][index].move;
    index = steps_[moves][index].parent;
  }
  return line;
}

// Replaces the layer with the next. Which positions are kept does not depend on how they were
// shared among threads, because each share holds its own best `width`.
bool Beam::advance(Watch& watch) {
  std::vector<Share> shares(threads_);
  for (std::size_t begin = 0; begin < layer_.size(); begin += threads_ * kBatch) {
    const std::size_t count = std::min(threads_ * kBatch, layer_.size() - begin);
    if (watch.must_stop(count)) return false;
    const auto work = [&, this](std::size_t i) {
      at_full_speed([&] {
        expand(begin + count * i / threads_, begin + count * (i + 1) / threads_, shares[i]);
      });
    };
    std::vector<std::future<void>> others;
    for (std::size_t i = 1; i < threads_; ++i) others.push_back(std::async(work, i));
    work(0);
    for (auto& other : others) other.get();
    positions_ += count;
  }
  Candidates& best = shares[0].candidates;
  for (std::size_t i = 1; i < threads_; ++i) {
    best.insert(best.end(), shares[i].candidates.begin(), shares[i].candidates.end());
  }
  keep_best(shares[0]);

  next_layer_.clear();
  auto& steps = steps_.emplace_back();
  steps.reserve(best.size());
  for (const Candidate& candidate : best) {
    Board& board = next_layer_.emplace_back(layer_[candidate.step.parent]);
    board.play(game_, candidate.step.move, Autoplay::kHorne);
    const std::uint64_t hash = board.key().hash();
    memory_of(hash) = hash;
    steps.push_back(candidate.step);
  }
  layer_.swap(next_layer_);
  return !layer_.empty();
}

void Beam::expand(std::size_t begin, std::size_t end, Share& share) const {
  for (std::size_t parent = begin; parent < end; ++parent) {
    for (Moves moves = layer_[parent].moves(game_); !moves.empty();) {
      const Move move = moves.pop(game_);
      Board child = layer_[parent];
      child.play(game_, move, Autoplay::kHorne);
      const std::uint64_t hash = child.key().hash();
      const std::uint64_t place = child.won() ? 0 : standing(score(game_, child, weights_), hash);
      if (place >= share.cutoff || seen_[hash >> seen_shift_] == hash) continue;
      share.candidates.push_back(
          {place, {static_cast<std::uint32_t>(parent), move}, child.crowd()});
    }
    if (share.candidates.size() >= 3 * width_) keep_best(share);
  }
}

// Sorts the candidates, keeps one way to each position, and drops all but the best `width` of those
// that their crowds have room for.
[[gnu::noinline]] void Beam::keep_best(Share& share) const {
  Candidates& all = share.candidates;
  std::sort(all.begin(), all.end(), [](const Candidate& a, const Candidate& b) {
    return a.standing != b.standing ? a.standing < b.standing : a.step < b.step;
  });
  const auto same = [](const Candidate& a, const Candidate& b) { return a.standing == b.standing; };
  all.erase(std::unique(all.begin(), all.end(), same), all.end());
  std::array<std::uint32_t, Board::kCrowds> crowds{};
  std::size_t kept = 0;
  for (const Candidate& each : all) {
    if (crowds[each.crowd]++ < most_of_a_crowd_) all[kept++] = each;
  }
  all.resize(kept);
  if (all.size() < width_) return;
  all.resize(width_);
  share.cutoff = all.back().standing;
}

}  // namespace freecell
