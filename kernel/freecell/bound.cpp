#include "bound.hpp"

#include "processor.hpp"

namespace freecell {
namespace {

Cards lowest_of_each_suit(Cards cards) {
  const Cards fenced = cards | ranks(15, 15);
  return cards & ~(fenced - ranks(0, 0));
}

// What is left once every card that can has gone home.
Cards settled(Cards tangle, const std::array<Cards, 64>& above) {
  for (Cards before = 0; before != tangle;) {
    before = tangle;
    for (int suit = 0; suit < 64; suit += 16) {
      // A suit that has run out stops at a bit that is no card.
      const int card = suit + std::countr_zero(tangle >> suit | only(15));
      tangle &= ~when(!(above[card] & tangle), only(card));
    }
  }
  return tangle;
}

// The cards that move aside so that one can go home, given those above it and those of its run.
Cards moved_aside(Cards tangle, Cards above, Cards run) {
  return tangle & (above | when(tangle & above & run, run));
}

}  // namespace

Bound::Bound(const Game& game)
    : game_(game),
      whole_runs_(game.runs != Runs::kSingleCards),
      dealt_(1 << kDealtBits),
      known_(1 << kKnownBits) {
  for_each(kDeck, [&](Card card) {
    for_each(game.dealt_pile[card] & ~only(card),
             [&](Card under) { dealt_above_[under] |= only(card); });
  });
  if (!whole_runs_) return;
  const auto head_of = [&](Card card) {
    while (game.dealt_on[card] != game.dealt_under_run[card]) card = game.dealt_on[card];
    return card;
  };
  for_each(kDeck, [&](Card card) { dealt_run_[head_of(card)] |= only(card); });
  for_each(kDeck, [&](Card card) {
    dealt_run_[card] = dealt_run_[head_of(card)];
    dealt_heads_ &= ~when(card != head_of(card), only(card));
    const bool burying = has(upwards(game.dealt_pile[card] & ~only(card)), card);
    dealt_must_ |= when(burying, dealt_run_[card]);
  });
}

[[gnu::noinline]] int Bound::work_out(Cards tangle) {
  int least = 0;
  if (const Cards rest = settled(tangle, dealt_above_); rest != tangle) {
    least = as_dealt(rest);
  } else if (tangle) {
    least = count(tangle);
    for_each(lowest_of_each_suit(tangle), [&](Card card) {
      const Cards aside = moved_aside(tangle, dealt_above_[card], dealt_run_[card]);
      const int cost = count(aside & dealt_heads_);
      if (cost < least) least = std::min(least, cost + as_dealt(tangle ^ aside));
    });
  }
  dealt_[Key::mix(Key::mix(tangle)) >> (64 - kDealtBits)] = note(tangle, least);
  return least;
}

bool Bound::within(const Board& board, int moves) {
  return at_full_speed([&] {
    if (!may_be_within(board, moves)) return false;
    const Cards must = must_move(board), tangle = kDeck & ~(board.home | board.in_cells | must);
    look_at(board, tangle);
    return untangles(tangle, moves - count(must & heads_));
  });
}

void Bound::look_at(const Board& board, Cards tangle) {
  unmoved_ = board.unmoved, heads_ = heads(board);
  places_.planes.fill(unmoved_);
  for (int column = 0; column < game_.columns; ++column) {
    const Cards pile = board.columns[column] & tangle, moved = pile & ~unmoved_;
    for (int bit = 0; bit < 4; ++bit) places_.planes[bit] |= when((column + 1) >> bit & 1, moved);
  }
  for_each(tangle, [&](Card card) {
    const Cards beneath =
        has(unmoved_, card) ? game_.dealt_pile[card] : unmoved_ | ranks(rank(card), kKing);
    above_[card] = board.column_with(card) & ~beneath;
  });
  for_each(when(whole_runs_, tangle), [&](Card card) {
    run_[card] =
        has(board.buried, card) ? dealt_run_[card] : board.column_with(card) & ~board.buried;
  });
}

[[gnu::noinline]] bool Bound::untangles(Cards tangle, int moves) {
  return at_full_speed([&] { return search(tangle, moves); });
}

// The unmoved cards alone are known to need no more than `moves`.
bool Bound::search(Cards tangle, int moves) {
  tangle = settled(tangle, above_);
  const int least = as_dealt(tangle & unmoved_);
  if (least + count(tangle & ~unmoved_) <= moves) return true;

  Entry wanted;
  std::uint64_t hash = 0;
  for (int i = 0; i < 4; ++i)
    hash = Key::mix(hash + (wanted.planes[i] = places_.planes[i] & tangle));
  Entry& entry = known_[hash >> (64 - kKnownBits)];
  Cards difference = 0;
  for (int i = 0; i < 4; ++i) difference |= entry.planes[i] ^ wanted.planes[i];
  const bool known = !(difference & kDeck);
  int low = known ? noted(entry.planes[0]) : least, high = known ? noted(entry.planes[1]) : 63;
  if (moves < low || high <= moves) return high <= moves;

  bool enough = false;
  for (Cards lowest = lowest_of_each_suit(tangle); lowest && !enough; lowest &= lowest - 1) {
    const Cards aside = moved_aside(tangle, above_[first(lowest)], run_[first(lowest)]),
                rest = tangle ^ aside;
    const int left = moves - count(aside & heads_);
    enough = as_dealt(rest & unmoved_) <= left && untangles(rest, left);
  }
  (enough ? high : low) = moves + !enough;
  wanted.planes[0] = note(wanted.planes[0], low);
  wanted.planes[1] = note(wanted.planes[1], high);
  entry = wanted;
  return enough;
}

}  // namespace freecell
