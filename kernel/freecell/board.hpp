// A position, and the moves that lead from it.
#pragma once

#include <algorithm>
#include <compare>
#include <utility>

#include "game.hpp"

namespace freecell {

// A card, with the run that lies on it, put down on something. Which cell or which empty column
// makes no difference to a search.
struct Move {
  Card card;
  Card onto;
  auto operator<=>(const Move&) const = default;
};
using Line = std::vector<Move>;

// A set of moves: the cards that go to each kind of place.
struct Moves {
  Cards to_cell, to_floor, to_near, to_far, to_home;

  // Removes and returns those that are also in `chosen`.
  Moves take(const Moves& chosen) {
    const auto part = [](Cards& cards, Cards wanted) {
      return std::exchange(cards, cards & ~wanted) & wanted;
    };
    return {part(to_cell, chosen.to_cell), part(to_floor, chosen.to_floor),
            part(to_near, chosen.to_near), part(to_far, chosen.to_far),
            part(to_home, chosen.to_home)};
  }

  bool empty() const { return !(to_cell | to_floor | to_near | to_far | to_home); }

  // Removes and returns one move.
  Move pop(const Game& game) {
    const auto from = [](Cards& cards) { return first(std::exchange(cards, cards & (cards - 1))); };
    if (to_cell) return {from(to_cell), kCell};
    if (to_floor) return {from(to_floor), kFloor};
    if (to_home) return {from(to_home), kHome};
    const bool near = to_near;
    const Card card = from(near ? to_near : to_far);
    return {card, near ? game.near_parent(card) : game.far_parent(card)};
  }
};

// A whole position, less the order of its columns and cells. A card can be in only six places:
// home, a cell, the floor, either parent, or the card that it was dealt on. Three bits a card tell
// these apart, so equal keys are equal positions and a hash decides nothing.
struct Key {
  Cards a, b, c;

  bool operator==(const Key&) const = default;
  // Forgets on which of its two parents each stacked card lies.
  Key blurred() const { return {a & ~c, b, c}; }
  std::uint64_t hash() const { return mix(mix(mix(a) + b) + c); }
  std::uint32_t short_hash() const { return static_cast<std::uint32_t>(hash() >> 32); }

  static std::uint64_t mix(std::uint64_t bits) { return (bits ^ bits >> 29) * 0x9E3779B97F4A7C15; }
};

struct Board {
  Board() = default;
  Board(const Game& game, const Start& start);
  Board(const Game& game, const Key& key);

  Cards home = ranks(0, 0);  // rank 0 stands for an empty foundation
  Cards in_cells = 0;
  Cards on_floor = 0;
  Cards on_near = 0;  // stacked on its near parent
  Cards on_far = 0;
  Cards exposed = 0;   // last in a column
  Cards buried = 0;    // beneath its column's last run
  Cards next = 0;      // exposed once that run has gone
  Cards unmoved = 0;   // lying as at the start, with all beneath it
  Cards blocking = 0;  // above a card that it awaits
  Cards burying = 0;   // above a lower card of its own suit
  std::array<Cards, kMaxColumns> columns{};
  std::array<std::uint8_t, 64> column_of{};  // stale for cards in no column
  int free_cells = 0;
  unsigned empty_columns = 0;  // a bit for each

  Key key() const { return {home | on_floor | on_near, in_cells | on_floor, stacked()}; }
  bool won() const { return home == ranks(0, kKing); }
  Cards stacked() const { return on_near | on_far; }
  Cards needed() const { return needed_by(home); }
  Cards column_with(Card card) const { return columns[column_of[card]]; }
  int empty_column_count() const { return std::popcount(empty_columns); }

  // Positions with the same cards dug out make a crowd. They tend to be won or lost together.
  static constexpr int kCrowds = 1 << 12;
  std::uint16_t crowd() const {
    return static_cast<std::uint16_t>(Key::mix(Key::mix(unmoved & ~stacked() & ~on_floor)) >> 52);
  }

  // The cards on which any of these are stacked.
  Cards parents(const Game& game, Cards cards) const {
    return (game.near(cards & on_near) | game.far(cards & on_far)) << 1;
  }

  // The cards of each column's last run.
  Cards runs() const { return kDeck & ~(home | in_cells | buried); }

  // One of those, with all that lie on it.
  Cards run_from(Card card) const { return column_with(card) & ~buried & ranks(0, rank(card)); }

  Card beneath(const Game& game, Card card) const {
    Card holder = has(on_floor, card) ? kFloor : game.dealt_on[card];
    holder = has(on_near, card) ? game.near_parent(card) : holder;
    return has(on_far, card) ? game.far_parent(card) : holder;
  }

  Cards safe(const Game& game, Autoplay rule) const { return game.safe(home, rule); }

  // Every legal move, less those that only exchange cells or columns.
  Moves moves(const Game& game) const {
    const int empty = empty_column_count();
    Moves all{.to_cell = when(free_cells, exposed),
              .to_floor = when(empty, ((runs() & ~on_floor) | in_cells) & game.fillers),
              .to_near = (runs() | in_cells) & game.near(exposed) >> 1,
              .to_far = (runs() | in_cells) & game.far(exposed) >> 1,
              .to_home = (exposed | in_cells) & needed()};
    const Cards long_runs = ~(exposed | in_cells);
    const int limit = game.run_limit(free_cells, empty);
    const int floor_limit = game.run_limit(free_cells, std::max(empty - 1, 0));
    for_each((all.to_floor | all.to_near | all.to_far) & long_runs, [&](Card card) {
      const int length = count(run_from(card));
      all.to_floor &= ~when(length > floor_limit, only(card));
      all.to_near &= ~when(length > limit, only(card));
      all.to_far &= ~when(length > limit, only(card));
    });
    return all;
  }

  void play(const Game& game, Move move) {
    if (move.onto == kHome) return send_home(game, move.card);
    const Cards run = lift(game, move.card);
    if (move.onto == kCell) return put_in_cell(move.card);
    const int column = move.onto == kFloor ? std::countr_zero(empty_columns) : column_of[move.onto];
    put(game, move, run, column);
  }

  void autoplay(const Game& game, Autoplay rule) {
    while (const Cards ready = safe(game, rule) & (exposed | in_cells)) {
      send_home(game, first(ready));
    }
  }

  void play(const Game& game, Move move, Autoplay rule) {
    play(game, move);
    autoplay(game, rule);
  }

 private:
  void send_home(const Game& game, Card card) {
    lift(game, card);
    home |= only(card);
  }

  void put_in_cell(Card card) {
    in_cells |= only(card);
    --free_cells;
  }

  // Takes up a card with all that lie on it, and returns them. They stay stacked on each other.
  Cards lift(const Game& game, Card card) {
    const Cards head = only(card);
    if (in_cells & head) {
      in_cells ^= head;
      ++free_cells;
      return head;
    }
    const int column = column_of[card];
    const Cards run = run_from(card);
    const Cards floor = on_floor & head;
    const Cards holder = parents(game, head) | when(!(stacked() & head), next & columns[column]);
    const Cards dug = holder & buried;
    const Card under = game.dealt_under_run[game.dealt_on[card]];
    buried &= ~when(dug, columns[column] & ~game.dealt_pile[under]);
    next ^= when(dug, (holder | only(under)) & kDeck);
    columns[column] ^= run;
    empty_columns |= unsigned{floor != 0} << column;
    exposed = (exposed & ~head) | holder;
    on_floor ^= floor, on_near &= ~head, on_far &= ~head;
    unmoved &= ~run, blocking &= ~run, burying &= ~run;
    return run;
  }

  // Puts down a run whose head is `move.card`.
  void put(const Game& game, Move move, Cards run, int column) {
    const Cards head = only(move.card), pile = columns[column];
    on_floor |= when(move.onto == kFloor, head);
    on_near |= when(move.onto == game.near_parent(move.card), head);
    on_far |= when(move.onto == game.far_parent(move.card), head);
    blocking |= run & game.awaiting(pile);
    burying |= run & upwards(pile);
    exposed = (exposed & ~only(move.onto)) | when(run == head, head);
    columns[column] = pile | run;
    empty_columns &= ~(1u << column);
    for_each(run, [&](Card card) { column_of[card] = static_cast<std::uint8_t>(column); });
    if (game.dealt_on[move.card] == move.onto && !(pile & ~unmoved)) {
      for (Card card = move.card; card && has(run, card); card = game.dealt_cover[card]) {
        if (beneath(game, card) != game.dealt_on[card]) break;
        unmoved |= only(card);
      }
    }
  }

  void deal(const Game& game, Move move, int column);
};

}  // namespace freecell
