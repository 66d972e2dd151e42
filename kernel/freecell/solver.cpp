#include "solver.hpp"

#include "beam.hpp"
#include "processor.hpp"
#include "shortest.hpp"

namespace freecell {
namespace {

constexpr std::size_t kLongWin = 38, kVeryLongWin = 50;  // moves

// Writes a line out as a player makes it: with named cells and columns, and Horne's auto-play.
class MoveWriter {
 public:
  MoveWriter(const Game& game, const Start& start, Answer& answer)
      : game_(game), board_(game, start), cells_(start.cells), answer_(answer) {}

  // `rule` is the auto-play that the line takes for granted.
  void write(const Line& line, Autoplay rule) {
    answer_.length = 0;
    answer_.moves.clear();
    send_home(rule);
    for (const Move move : line) {
      play(move, false);
      send_home(rule);
    }
  }

 private:
  static constexpr int kHomePlace = kMaxColumns + kMaxCells;

  // Horne's cards go first, and from the left, as in `Position.autoplay`.
  void send_home(Autoplay rule) {
    while (const Cards ready = board_.safe(game_, rule) & (board_.exposed | board_.in_cells)) {
      const Cards automatic = ready & board_.safe(game_, Autoplay::kHorne);
      Card leftmost = first(automatic ? automatic : ready);
      for_each(automatic, [&](Card card) {
        if (place_of(card) < place_of(leftmost)) leftmost = card;
      });
      play({leftmost, kHome}, automatic);
    }
  }

  void play(Move move, bool automatic) {
    const int source = place_of(move.card);
    if (source >= kMaxColumns) cells_[source - kMaxColumns] = 0;
    if (move.onto == kCell) *std::find(cells_.begin(), cells_.end(), 0) = move.card;
    board_.play(game_, move);
    for (const int byte : {int{move.card}, source, place_of(move.card), int{automatic}}) {
      answer_.moves.push_back(static_cast<char>(byte));
    }
    answer_.length += !automatic;
  }

  int place_of(Card card) const {
    if (has(board_.home, card)) return kHomePlace;
    if (!has(board_.in_cells, card)) return board_.column_of[card];
    return kMaxColumns +
           static_cast<int>(std::find(cells_.begin(), cells_.end(), card) - cells_.begin());
  }

  const Game& game_;
  Board board_;
  std::vector<Card> cells_;
  Answer& answer_;
};

// What `MoveWriter` would count, without naming the moves.
std::size_t length_of(const Game& game, Board board, const Line& line, Autoplay rule) {
  std::size_t length = line.size();
  const auto send_home = [&] {
    board.autoplay(game, Autoplay::kHorne);
    while (const Cards ready = board.safe(game, rule) & (board.exposed | board.in_cells)) {
      board.play(game, {first(ready), kHome}, Autoplay::kHorne), ++length;
    }
  };
  send_home();
  for (const Move move : line) board.play(game, move), send_home();
  return length;
}

// Plays a run's move through the cells and the empty columns, and notes each card's.
void play_by_cards(const Game& game, Board& board, Move move, Line& line) {
  std::vector<Card> run;  // head first
  if (has(board.runs(), move.card)) {
    for (Cards rest = board.run_from(move.card); rest;) {
      run.push_back(run.empty() ? move.card : first(game.children(only(run.back())) & rest));
      rest ^= only(run.back());
    }
  }
  const int length = static_cast<int>(run.size());
  if (length < 2) return board.play(game, line.emplace_back(move));
  // The top card waits in a cell if the rest can then follow, and else half the run in a column.
  const bool by_cells = length <= board.free_cells + 1;
  const int split = by_cells ? length - 1 : length / 2;
  play_by_cards(game, board, {run[split], by_cells ? kCell : kFloor}, line);
  play_by_cards(game, board, move, line);
  play_by_cards(game, board, {run[split], run[split - 1]}, line);
}

// The same win by single cards. Auto-play may now take a card early, and then, as Raymond's rule
// promises, whatever was to be stacked on it can go home instead.
Line by_cards(const Game& game, Board board, const Line& win) {
  board.autoplay(game, Autoplay::kRaymond);
  Board ahead = board;
  Line moves, kept;
  for (const Move move : win) {
    play_by_cards(game, board, move, moves);
    board.autoplay(game, Autoplay::kRaymond);
  }
  for (Move move : moves) {
    if (has(ahead.home, move.card)) continue;
    if (has(ahead.home & kDeck, move.onto)) move.onto = kHome;
    ahead.play(game, kept.emplace_back(move), Autoplay::kRaymond);
  }
  return kept;
}

}  // namespace

Start numbered_deal(std::uint64_t number, const Layout& layout) {
  const int cards = 4 * layout.ranks, across = cards - static_cast<int>(layout.dealt_cells.size());
  std::array<Card, 52> deck;
  for (int i = 0; i < cards; ++i) {
    deck[i] = static_cast<Card>(16 * (3 - i % 4) + i / 4 + 1 + kKing - layout.ranks);
  }
  Start start{layout.rules, std::vector<std::vector<Card>>(layout.columns),
              std::vector<Card>(layout.cells)};
  for (auto& column : start.columns) column.reserve(7);
  auto state = static_cast<std::uint32_t>(number);
  for (int i = 0; i < cards; ++i) {
    state = state * 214013 + 2531011;
    const unsigned bits = state >> 16, left = cards - i;
    const unsigned draw = number >> 32 ? bits + 1 : number >> 31 ? bits | 0x8000 : bits & 0x7FFF;
    const Card card = std::exchange(deck[draw % left], Card{deck[left - 1]});
    if (i < across) {
      start.columns[i % layout.columns].push_back(card);
    } else {
      start.cells[layout.dealt_cells[i - across]] = card;
    }
  }
  return start;
}

Answer solve(const Start& start, const Settings& settings, Search& search, Watch& watch,
             bool with_moves) {
  const Game game(start);
  const Board board(game, start);
  watch.restart();
  const Verdict verdict = search.run(game, board, watch);
  Answer answer{verdict, search.positions()};
  if (verdict != Verdict::kSolved) return answer;
  const auto record = [&](const Line& line, Autoplay rule) {
    if (with_moves) return MoveWriter(game, start, answer).write(line, rule);
    answer.length = at_full_speed([&] { return length_of(game, board, line, rule); });
  };
  record(search.line(game, board), Autoplay::kRaymond);

  // A beam goes no deeper than the line that it must beat, so a width of effort / length keeps
  // within the effort. A narrow beam goes first, which lets the main one be wider.
  const auto shorten = [&](std::size_t effort, std::size_t crowds) -> std::size_t {
    if (answer.length < 2 || effort < answer.length) return 0;
    const std::size_t width = std::min(effort / answer.length, Beam::kWidest);
    Beam beam(game, board, settings.shortening, width, settings.threads, crowds);
    if (const auto line = beam.run(answer.length, watch)) record(*line, Autoplay::kHorne);
    answer.positions += beam.positions();
    return beam.positions();
  };
  const std::size_t first_length = answer.length;
  const std::size_t spent = shorten(settings.effort / 32, 16);
  // A hard deal has few ways through its opening, and only a wide beam is sure to hold one.
  const bool hard = answer.length == first_length || answer.length > kVeryLongWin;
  shorten(settings.effort - spent, 100);
  if (hard && answer.length > kLongWin) shorten(settings.reserve, 16);
  return answer;
}

ShortestAnswer solve_shortest(const Start& start, bool whole_runs, const Settings& settings,
                              Watch& watch) {
  Game game(start);
  const Board board(game, start);
  Answer answer;
  Line win;
  {
    Search search(settings.quick, settings.pacing, settings.budget);
    answer = {search.run(game, board, watch), search.positions()};
    if (answer.verdict != Verdict::kSolved) return {answer};
    win = search.line(game, board);
  }
  if (!whole_runs) {
    win = by_cards(game, board, win);
    game.runs = Runs::kSingleCards;
  }
  Shortest shortest(game, board, win, settings.quick, settings.budget);
  shortest.run(watch);
  answer.positions += shortest.positions();
  MoveWriter(game, start, answer).write(shortest.best(), Autoplay::kRaymond);
  return {answer, static_cast<std::size_t>(count(kDeck & ~board.home) + shortest.least_cost())};
}

std::string training_rows(const Start& start, const Weights& weights, std::size_t width,
                          std::size_t rivals, Watch& watch) {
  constexpr std::size_t kHopeless = 100;
  const Game game(start);
  Board opening(game, start);
  opening.autoplay(game, Autoplay::kHorne);
  std::string rows;
  const auto add_row = [&](const Line& line, std::size_t moves) {
    Board board = opening;
    for (std::size_t i = 0; i < moves; ++i) board.play(game, line[i], Autoplay::kHorne);
    for (const Feature& feature : features(game, board)) {
      rows += static_cast<char>(count(feature.cards));
    }
    for (int i = 0; i < kRooms; ++i) rows += static_cast<char>(i == room(board));
  };
  Beam beam(game, opening, weights, width, 1);
  const Line win = beam.run(kHopeless, watch).value_or(Line{});
  for (std::size_t moves = 1; moves < win.size(); ++moves) {
    add_row(win, moves);
    for (std::size_t i = 0; i < rivals; ++i) {
      add_row(beam.line_to(moves, (2 * i + 1) * beam.kept(moves) / (2 * rivals)), moves);
    }
  }
  return rows;
}

}  // namespace freecell
