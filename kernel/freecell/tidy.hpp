// Games built by suit, in which the search keeps every card on its parent whenever it can be.
#pragma once

#include "board.hpp"

namespace freecell {

// By suit a card has one parent, which has no other child. So a card loses nothing by leaving its
// cell for its parent: should the parent have to move, the card first goes back to a cell, and one
// is free whenever the other line of play would still be using it. Only such tidy positions need
// searching. In them a column's last run goes to the cells whole, or it would come straight back.

inline Moves tidy_moves(const Game& game, const Board& board) {
  Moves all = board.moves(game);
  all.to_cell = 0;
  const Cards heads = board.runs() & ~board.stacked() & ~all.to_near;
  for_each(when(board.free_cells, heads), [&](Card head) {
    all.to_cell |= when(count(board.run_from(head)) <= board.free_cells, only(head));
  });
  return all;
}

// `note` is told of each move that a player would have to make.
template <typename Note>
void tidy(const Game& game, Board& board, Note note) {
  board.autoplay(game, Autoplay::kHorne);
  while (const Cards ready = board.in_cells & board.exposed >> 1) {
    const Move move{first(ready), game.near_parent(first(ready))};
    board.play(game, move), note(move);
  }
}

template <typename Note>
void play_tidily(const Game& game, Board& board, Move move, Note note) {
  for_each(move.onto == kCell ? board.run_from(move.card) : only(move.card),
           [&](Card card) { board.play(game, {card, move.onto}), note(Move{card, move.onto}); });
  tidy(game, board, note);
}

}  // namespace freecell
