#include "board.hpp"

namespace freecell {

Game::Game(const Start& start)
    : cells(static_cast<int>(start.cells.size())), relaxed(start.relaxed) {
  for (const auto& column : start.columns) {
    Card holder = kFloor;
    for (const Card card : column) {
      dealt_on[card] = holder;
      dealt_cover[holder] = card;
      dealt_pile[card] = dealt_pile[holder] | only(card);
      holder = card;
    }
  }
}

Board::Board(const Game& game, const Start& start) : free_cells(game.cells) {
  Cards elsewhere = 0;
  for (int column = 0; column < kColumns; ++column) {
    for (const Card card : start.columns[column]) put(game, card, column);
    elsewhere |= columns[column];
  }
  for (const Card card : start.cells) {
    if (card) put_in_cell(card);
  }
  home |= kDeck & ~elsewhere & ~in_cells;
}

Board::Board(const Game& game, const Key& key)
    : home(key.a & ~key.b & ~key.c), free_cells(game.cells) {
  const Cards near = key.c & key.a, far = key.c & ~key.a;
  const Cards as_dealt = kDeck & ~(key.a | key.b | key.c);
  for_each(key.b & ~key.a, [&](Card card) { put_in_cell(card); });
  int column = 0;
  for_each(key.b & key.a, [&](Card foot) {
    for (Cards next = only(foot); next;) {
      const Card card = first(next);
      put(game, card, column);
      next = (only(game.dealt_cover[card]) & as_dealt) | (only((card ^ 16) - 1) & near) |
             (only((card ^ 32) - 1) & far);
    }
    ++column;
  });
}

}  // namespace freecell
