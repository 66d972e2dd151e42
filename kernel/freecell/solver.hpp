// From a position to an answer: the verdict, a shorter line if asked, and the moves written out.
#pragma once

#include <string>

#include "search.hpp"

namespace freecell {

struct Settings {
  Weights quick;        // for finding any win
  Pacing pacing;        // likewise
  Weights shortening;   // for finding a short one
  std::size_t budget;   // positions for the verdict
  std::size_t effort;   // positions for shortening; 0 for none
  std::size_t reserve;  // more of them, for a deal that proves hard
  double seconds;       // for each deal; 0 for no limit
  int threads;          // for shortening
};

struct Answer {
  Verdict verdict;
  std::size_t positions;
  std::size_t length = 0;  // moves that are not automatic
  // Four bytes a move: the card, its source, its target, and whether Horne's rule played it.
  // Places are 0 to 9 for columns, 10 to 17 for cells and 18 for home.
  std::string moves = {};
};

// How a game's numbered deals are laid out.
struct Layout {
  Rules rules;
  int columns;
  int cells;
  std::vector<int> dealt_cells;  // those that take the last cards
  int ranks;                     // the highest are dealt, and the rest start at home
};

// The opening position of a numbered deal; the same as `deal` in deals.py.
Start numbered_deal(std::uint64_t number, const Layout& layout);

Answer solve(const Start& start, const Settings& settings, Search& search, Watch& watch,
             bool with_moves);

struct ShortestAnswer {
  Answer answer;
  std::size_t least_moves = 0;  // that any win has, those home among them
};

// Cards move one at a time, unless `whole_runs`.
ShortestAnswer solve_shortest(const Start& start, bool whole_runs, const Settings& settings,
                              Watch& watch);

// For tuning. After each move of a short win: the position on the winning line, and then `rivals`
// others that the beam kept. A position is a byte for each weight, the times that it counts.
std::string training_rows(const Start& start, const Weights& weights, std::size_t width,
                          std::size_t rivals, Watch& watch);

}  // namespace freecell
