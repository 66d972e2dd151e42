#include "search.hpp"

#include <cmath>
#include <span>

#include "processor.hpp"
#include "tidy.hpp"

namespace freecell {
namespace {

constexpr int kQueues = BucketQueue::kPriorities;
constexpr int kScorePerQueue = 16;
constexpr std::size_t kFirstLook = 25'000;    // positions, which settle nearly every deal
constexpr std::size_t kLongSearch = 100'000;  // positions

// The moves that belong to a stage, unless an earlier one has them. The last has all that are left.
Moves stage_moves(const Board& board, int stage) {
  const Cards heads = ~board.stacked() & ~board.in_cells, stuck = heads & board.blocking;
  switch (stage) {
    case 0:
      return {0, 0, heads, heads, board.in_cells};
    case 1:
      return {0, 0, board.in_cells, board.in_cells, kDeck};
    case 2:
      return {0, stuck, 0, 0, 0};
    case 3:
      return {stuck, 0, 0, 0, 0};
    case 4:
      return {board.blocking | heads, heads, board.blocking, board.blocking, 0};
    default:
      return {kDeck, kDeck, kDeck, kDeck, kDeck};
  }
}

// In quarters. A square root is rounded exactly on every machine.
int quarter_root(std::uint32_t number) {
  return static_cast<int>(std::sqrt(16 * std::min<double>(number, 1e8)));
}
const auto kRoots = [] {
  std::array<std::uint8_t, 256> roots;
  for (std::uint32_t i = 0; i < roots.size(); ++i) roots[i] = quarter_root(i);
  return roots;
}();

constexpr auto kUnnoted = [](Move) {};

}  // namespace

Verdict Search::run(const Game& game, const Board& start, Watch& watch) {
  nodes_.clear();
  earlier_positions_ = 0;
  const auto search = [&](Pass pass, std::size_t budget) {
    return at_full_speed([&] { return run_pass(pass, budget, game, start, watch); });
  };
  if (!game.by_suit) {
    const Verdict verdict = search(Pass::kExact, std::min(kFirstLook, budget_ / 16 + 1));
    if (verdict != Verdict::kUnknown) return verdict;
    if (search(Pass::kLenient, budget_ / 2) == Verdict::kUnsolvable) return Verdict::kUnsolvable;
  }
  return search(Pass::kExact, budget_);
}

// Ends once this pass and those before it have met `budget` positions.
Verdict Search::run_pass(Pass pass, std::size_t budget, const Game& game, Board board,
                         Watch& watch) {
  if (positions() >= budget || watch.must_stop()) return Verdict::kUnknown;
  pass_ = pass;
  reset();
  game.by_suit ? tidy(game, board, kUnnoted) : board.autoplay(game, Autoplay::kRaymond);
  add({board, {}, hash_of(board)}, kNone);
  if (board.won()) return Verdict::kSolved;
  const int first_score = score(game, board, weights_);
  enqueue(0, kQueues / 2);

  while (!watch.must_stop()) {
    const Index node = dequeue();
    if (node == kNone) return Verdict::kUnsolvable;
    if (!is_recent(node)) board = Board(game, nodes_[node].key);
    const Board& parent = is_recent(node) ? recent_[node % kRecent] : board;

    // Making all the children first lets their slots be fetched from memory together.
    child_count_ = 0;
    if (pass == Pass::kLenient && notes_[node].stage == 0) make_lenient_children(game, parent);
    make_children(game, parent, next_stage(game, parent, node));
    for (const Child& child : std::span(children_).first(child_count_)) {
      if (positions() >= budget) return Verdict::kUnknown;
      if (!add(child, node)) continue;
      if (child.board.won()) return Verdict::kSolved;
      const int change = score(game, child.board, weights_) + crowding(child.board) - first_score;
      enqueue(static_cast<Index>(nodes_.size() - 1), kQueues / 2 + change / kScorePerQueue);
    }
  }
  return Verdict::kUnknown;
}

std::uint32_t Search::hash_of(const Board& board) const {
  return identity(board.key()).short_hash();
}

void Search::make_children(const Game& game, const Board& parent, Moves moves) {
  while (!moves.empty()) {
    Child& child = children_[child_count_++];
    child.board = parent;
    child.move = moves.pop(game);
    if (game.by_suit) {
      play_tidily(game, child.board, child.move, kUnnoted);
    } else {
      child.board.play(game, child.move, Autoplay::kRaymond);
    }
    child.hash = hash_of(child.board);
    table_.prefetch(child.hash);
  }
}

// A card under a run is as good as exposed if its twin is: the run changes over, however long it
// is, and the card moves. Those are the only single moves that the other positions with this
// identity have and this one lacks. A run's move within the limit is a series of single moves, and
// without the limit it is open to all of them alike.
void Search::make_lenient_children(const Game& game, const Board& parent) {
  const Cards runs = parent.runs() & parent.stacked();
  for_each(runs & game.children(parent.exposed), [&](Card head) {
    const Card holder = parent.beneath(game, head);
    Board changed = parent;
    changed.play(game, {head, static_cast<Card>(holder ^ 48)});
    const Cards freed = only(holder);
    make_children(game, changed, changed.moves(game).take({freed, freed, freed, freed, freed}));
  });
}

// The moves to try now from a node that has just left its queue. It goes back if it has more.
Moves Search::next_stage(const Game& game, const Board& board, Index node) {
  Moves later = game.by_suit ? tidy_moves(game, board) : board.moves(game);
  int stage = 0;
  for (; stage < notes_[node].stage; ++stage) later.take(stage_moves(board, stage));
  // A long search is probably a proof, which needs every move, and old nodes are dear to remake.
  if (nodes_.size() > kLongSearch && !is_recent(node)) return later;
  const Moves now = later.take(stage_moves(board, stage));
  if (!later.empty()) {
    int delay = 0;
    do {
      delay += pacing_[stage++];
    } while (Moves(later).take(stage_moves(board, stage)).empty());
    notes_[node].stage = static_cast<std::uint8_t>(stage);
    enqueue(node, priority_ + delay / kScorePerQueue);
  }
  return now;
}

Line Search::line(const Game& game, Board board) const {
  Line line;
  for (std::size_t node = nodes_.size() - 1; node; node = nodes_[node].parent) {
    line.push_back(notes_[node].move);
  }
  std::reverse(line.begin(), line.end());
  if (!game.by_suit) return line;
  Line played;
  const auto note = [&](Move move) { played.push_back(move); };
  tidy(game, board, note);
  for (const Move move : line) play_tidily(game, board, move, note);
  return played;
}

void Search::reset() {
  earlier_positions_ += nodes_.size();
  nodes_.clear();
  notes_.clear();
  table_.clear();
  queue_.clear();
  crowds_.assign(Board::kCrowds, 0);
}

// Makes a node of a position, unless it has one.
bool Search::add(const Child& child, Index parent) {
  const Key key = child.board.key();
  const auto same = [&](Index other) { return identity(nodes_[other].key) == identity(key); };
  if (table_.find(child.hash, same) != kNone) return false;
  table_.add(child.hash, static_cast<Index>(nodes_.size()));
  if (const std::size_t place = nodes_.size() % kRecent; place < recent_.size()) {
    recent_[place] = child.board;
  } else {
    recent_.push_back(child.board);
  }
  nodes_.push_back({key, parent, kNone});
  notes_.push_back({child.move, 0});
  return true;
}

// A search that is stuck shuffles the same few cards about. So a position counts for less the more
// there have been with the same cards dug out, which sends the search to try something else.
int Search::crowding(const Board& board) {
  const std::uint32_t crowd = crowds_[board.crowd()]++;
  return pacing_.back() * (crowd < kRoots.size() ? kRoots[crowd] : quarter_root(crowd)) / 4;
}

void Search::enqueue(Index node, int priority) {
  nodes_[node].next_in_queue = queue_.push(std::clamp(priority, 0, kQueues - 1), node);
}

Index Search::dequeue() {
  if (queue_.empty()) return kNone;
  const Index node = queue_.top(priority_ = queue_.best());
  queue_.pop(priority_, nodes_[node].next_in_queue);
  return node;
}

}  // namespace freecell
