// A position, and the moves that lead from it.
#pragma once

#include <algorithm>
#include <array>
#include <compare>
#include <utility>
#include <vector>

#include "cards.hpp"

namespace freecell {

constexpr int kColumns = 8;
constexpr int kMaxCells = 8;

// What a card can lie on besides another card. No card has rank 0.
constexpr Card kFloor = 0;  // the foot of a column
constexpr Card kCell = 16;
constexpr Card kHome = 32;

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
  Move pop() {
    const auto from = [](Cards& cards) { return first(std::exchange(cards, cards & (cards - 1))); };
    if (to_cell) return {from(to_cell), kCell};
    if (to_floor) return {from(to_floor), kFloor};
    if (to_home) return {from(to_home), kHome};
    const bool near = to_near;
    const Card card = from(near ? to_near : to_far);
    return {card, near ? near_parent(card) : far_parent(card)};
  }
};

// The position from which a search starts. Cards that are nowhere in it are home.
struct Start {
  std::array<std::vector<Card>, kColumns> columns;  // buried card first
  std::vector<Card> cells;                          // 0 for a free cell
  bool relaxed = false;
};

// What stays the same throughout a game: its rules, and how the cards lay at the start.
struct Game {
  explicit Game(const Start& start);

  int cells;
  bool relaxed;
  std::array<Card, 64> dealt_on{};
  std::array<Card, 64> dealt_cover{};
  std::array<Cards, 64> dealt_pile{};  // the card and all beneath it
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

  static std::uint64_t mix(std::uint64_t bits) { return (bits ^ bits >> 29) * 0x9E3779B97F4A7C15; }
};

enum class Autoplay { kHorne, kRaymond };

// For each card, those that must be home before Horne's rule plays it.
inline constexpr auto kAwaited = [] {
  std::array<Cards, 64> awaited{};
  for_each(ranks(2, kKing), [&](Card card) {
    const Cards before = only(card - 1);
    const Cards direct = rank(card) == 2 ? before : before | near_suit(before) | far_suit(before);
    for_each(direct, [&](Card other) { awaited[card] |= only(other) | awaited[other]; });
  });
  return awaited;
}();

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
  Cards unmoved = 0;   // lying as at the start, with all beneath it
  Cards blocking = 0;  // above a card that it awaits
  Cards burying = 0;   // above a lower card of its own suit
  std::array<Cards, kColumns> columns{};
  std::array<Card, kColumns> last{};
  std::array<std::uint8_t, 64> column_of{};  // stale for cards in no column
  int free_cells = 0;
  unsigned empty_columns = 0xFF;  // a bit for each

  Key key() const { return {home | on_floor | on_near, in_cells | on_floor, stacked()}; }
  bool won() const { return home == ranks(0, kKing); }
  Cards stacked() const { return on_near | on_far; }
  Cards needed() const { return home << 1 & ~home & kDeck; }

  int empty_column_count() const {
    int count = 0;
    for (unsigned bits = empty_columns; bits; bits &= bits - 1) ++count;
    return count;
  }

  // The cards on which any of these are stacked.
  Cards parents(Cards cards) const {
    return (near_suit(cards & on_near) | far_suit(cards & on_far)) << 1;
  }

  // The cards that head an exposed run of at most this length.
  Cards runs(int length) const {
    Cards heads = 0;
    for (Cards layer = exposed; layer && length--; layer = parents(layer)) heads |= layer;
    return heads;
  }

  Card beneath(const Game& game, Card card) const {
    Card holder = has(on_floor, card) ? kFloor : game.dealt_on[card];
    holder = has(on_near, card) ? near_parent(card) : holder;
    return has(on_far, card) ? far_parent(card) : holder;
  }

  // The needed cards that no winning line could miss, whether or not they are exposed.
  //
  // Horne: the card's children are home, or are aces, which can always go home instead.
  // Raymond: a child could go home instead of onto the card, and so could that child's children,
  // whose own children are home already. Either way a winning line stays one when those moves are
  // replaced, since a card at home only leaves more room.
  Cards safe(Autoplay rule) const {
    const Cards other_colour = near_suit(home) & far_suit(home);
    Cards allowed = other_colour << 1 | ranks(1, 2);
    if (rule == Autoplay::kRaymond) allowed |= other_colour << 2 & twins(home) << 3;
    return needed() & allowed;
  }

  // Every legal move, less those that only exchange cells or columns.
  Moves moves(const Game& game) const {
    const int limit = game.relaxed ? 2 * kKing : (free_cells + 1) << empty_column_count();
    const Cards movable = runs(limit) | in_cells;
    return {.to_cell = free_cells ? exposed : 0,
            .to_floor = empty_columns ? (runs(limit / 2) & ~on_floor) | in_cells : 0,
            .to_near = movable & near_suit(exposed) >> 1,
            .to_far = movable & far_suit(exposed) >> 1,
            .to_home = (exposed | in_cells) & needed()};
  }

  void play(const Game& game, Move move) {
    if (move.onto == kHome) return send_home(game, move.card);
    std::array<Card, kKing> run;
    int length = 0;
    do {
      run[length] = has(in_cells, move.card) ? move.card : last[column_of[move.card]];
      lift(game, run[length]);
    } while (run[length++] != move.card);
    if (move.onto == kCell) return put_in_cell(move.card);
    const int column = move.onto == kFloor ? std::countr_zero(empty_columns) : column_of[move.onto];
    while (length) put(game, run[--length], column);
  }

  void autoplay(const Game& game, Autoplay rule) {
    while (const Cards ready = safe(rule) & (exposed | in_cells)) send_home(game, first(ready));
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

  void lift(const Game& game, Card card) {
    const Cards others = ~only(card);
    if (has(in_cells, card)) {
      in_cells &= others;
      ++free_cells;
      return;
    }
    const int column = column_of[card];
    const Card holder = last[column] = beneath(game, card);
    columns[column] &= others;
    empty_columns |= unsigned{holder == kFloor} << column;
    exposed = (exposed | only(holder)) & others & kDeck;
    on_floor &= others, on_near &= others, on_far &= others;
    unmoved &= others, blocking &= others, burying &= others;
  }

  void put(const Game& game, Card card, int column) {
    const auto mark = [card](Cards& cards, bool so) { cards |= Cards{so} << card; };
    const Card holder = last[column];
    const Cards pile = columns[column];
    const Cards lower_in_suit = only(card) - only(card & 48);
    mark(on_floor, holder == kFloor);
    mark(on_near, holder == near_parent(card));
    mark(on_far, holder == far_parent(card));
    mark(unmoved, (pile | only(card)) == game.dealt_pile[card] && !(pile & ~unmoved));
    mark(blocking, pile & kAwaited[card]);
    mark(burying, pile & lower_in_suit);
    exposed = (exposed & ~only(holder)) | only(card);
    columns[column] = pile | only(card);
    last[column] = card;
    column_of[card] = static_cast<std::uint8_t>(column);
    empty_columns &= ~(1u << column);
  }
};

}  // namespace freecell
