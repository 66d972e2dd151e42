#include "board.hpp"

namespace freecell {

Game::Game(const Start& start)
    : Rules(start.rules),
      Stacking(by_suit),
      columns(static_cast<int>(start.columns.size())),
      cells(static_cast<int>(start.cells.size())),
      fillers(kings_only ? kKings : kDeck) {
  for (const auto& column : start.columns) {
    Card holder = kFloor;
    for (const Card card : column) {
      const bool stacked = holder == near_parent(card) || holder == far_parent(card);
      dealt_on[card] = holder;
      dealt_cover[holder] = card;
      dealt_under_run[card] = stacked ? dealt_under_run[holder] : holder;
      dealt_pile[card] = dealt_pile[holder] | only(card);
      holder = card;
    }
  }
}

Board::Board(const Game& game, const Start& start)
    : free_cells(game.cells), empty_columns((1u << game.columns) - 1) {
  Cards elsewhere = 0;
  for (int column = 0; column < game.columns; ++column) {
    for (const Card card : start.columns[column]) deal(game, {card, game.dealt_on[card]}, column);
    elsewhere |= columns[column];
  }
  for (const Card card : start.cells) {
    if (card) put_in_cell(card);
  }
  home |= kDeck & ~elsewhere & ~in_cells;
}

Board::Board(const Game& game, const Key& key)
    : home(key.a & ~key.b & ~key.c),
      free_cells(game.cells),
      empty_columns((1u << game.columns) - 1) {
  const Cards near = key.c & key.a, far = key.c & ~key.a;
  const Cards as_dealt = kDeck & ~(key.a | key.b | key.c);
  for_each(key.b & ~key.a, [&](Card card) { put_in_cell(card); });
  int column = 0;
  for_each(key.b & key.a, [&](Card foot) {
    Card holder = kFloor;
    for (Cards cover = only(foot); cover;) {
      const Card card = first(cover);
      deal(game, {card, std::exchange(holder, card)}, column);
      cover = (only(game.dealt_cover[card]) & as_dealt) | (game.near(cover) >> 1 & near) |
              (game.far(cover) >> 1 & far);
    }
    ++column;
  });
}

// Puts down one card, whether or not it stacks there.
void Board::deal(const Game& game, Move move, int column) {
  const Cards pile = columns[column];
  put(game, move, only(move.card), column);
  if (has(stacked() | on_floor, move.card)) return;
  buried |= pile;
  next = (next & ~pile) | only(move.onto);
}

}  // namespace freecell
