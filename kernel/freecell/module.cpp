// The Python face of the FreeCell search; _search.pyi describes it. Every argument is checked here.
#include <nanobind/nanobind.h>
#include <nanobind/stl/array.h>
#include <nanobind/stl/vector.h>

#include <stdexcept>

#include "beam.hpp"
#include "solver.hpp"

namespace nb = nanobind;
using namespace nb::literals;

namespace freecell {
namespace {

constexpr std::uint64_t kLastDeal = (std::uint64_t{1} << 33) - 1;
constexpr std::size_t kMostPositions = 2'000'000'000;  // node numbers and table places are 32 bits

void require(bool sound, const char* rule) {
  if (!sound) throw std::invalid_argument(rule);
}

void check_cards(const Start& start) {
  require(start.cells.size() <= kMaxCells, "too many cells");
  require(start.columns.size() <= kMaxColumns, "too many columns");
  Cards present = 0;
  const auto note = [&](Card card) {
    require(card < 64 && has(kDeck & ~present, card), "a card is unknown or repeated");
    present |= only(card);
  };
  for (const auto& column : start.columns) std::for_each(column.begin(), column.end(), note);
  for (const Card card : start.cells) {
    if (card) note(card);
  }
  require(!(present << 1 & kDeck & ~present), "a card is missing");
}

void check_deals(std::uint64_t first, std::uint64_t last) {
  require(1 <= first && first <= last && last <= kLastDeal, "no such deals");
}

// Calling into Python also runs its signal handlers, so Ctrl-C leaves from here as an exception.
Watch watch_for(nb::handle interrupted, double seconds) {
  const auto ask = [interrupted](std::size_t expanded) {
    nb::gil_scoped_acquire gil;
    if (PyErr_CheckSignals()) throw nb::python_error();
    return nb::cast<bool>(nb::bool_(interrupted(expanded)));
  };
  return Watch(ask, seconds);
}

nb::tuple to_python(const Answer& answer) {
  return nb::make_tuple(static_cast<int>(answer.verdict), answer.length, answer.positions,
                        nb::bytes(answer.moves.data(), answer.moves.size()));
}

void make_settings(Settings* place, const Weights& quick, const Pacing& pacing,
                   const Weights& shortening, std::size_t budget, std::size_t effort,
                   std::size_t reserve, double seconds, int threads) {
  require(budget <= kMostPositions && std::max(effort, reserve) <= kMostPositions,
          "too many positions");
  require(1 <= threads && threads <= 1024, "no such number of threads");
  new (place) Settings{quick, pacing, shortening, budget, effort, reserve, seconds, threads};
}

void make_rules(Rules* place, bool by_suit, bool kings_only, bool relaxed) {
  new (place) Rules{by_suit, kings_only, relaxed ? Runs::kRelaxed : Runs::kLimited};
}

void make_layout(Layout* place, Rules rules, int columns, int cells, std::vector<int> dealt_cells,
                 int ranks) {
  require(1 <= columns && columns <= kMaxColumns, "no such number of columns");
  require(0 <= cells && cells <= kMaxCells, "no such number of cells");
  require(1 <= ranks && ranks <= kKing && std::ssize(dealt_cells) <= 4 * ranks, "no such deck");
  for (const int cell : dealt_cells) {
    require(0 <= cell && cell < cells && std::ranges::count(dealt_cells, cell) == 1,
            "a dealt cell is unknown or repeated");
  }
  new (place) Layout{rules, columns, cells, std::move(dealt_cells), ranks};
}

nb::tuple solve_position(Rules rules, const decltype(Start::columns)& columns,
                         const std::vector<Card>& cells, Settings settings,
                         nb::callable interrupted) {
  const Start start{rules, columns, cells};
  check_cards(start);
  Watch watch = watch_for(interrupted, settings.seconds);
  return to_python([&] {
    nb::gil_scoped_release no_gil;
    Search search(settings.quick, settings.pacing, settings.budget);
    return solve(start, settings, search, watch, true);
  }());
}

nb::tuple shortest_win(Rules rules, const decltype(Start::columns)& columns,
                       const std::vector<Card>& cells, bool whole_runs, Settings settings,
                       nb::callable interrupted) {
  require(whole_runs || rules.runs != Runs::kRelaxed, "relaxed runs do not move by single cards");
  const Start start{rules, columns, cells};
  check_cards(start);
  Watch watch = watch_for(interrupted, settings.seconds);
  const auto [answer, least_moves] = [&] {
    nb::gil_scoped_release no_gil;
    return solve_shortest(start, whole_runs, settings, watch);
  }();
  return nb::make_tuple(to_python(answer), least_moves);
}

nb::list solve_deals(std::uint64_t first, std::uint64_t last, Layout layout, bool with_moves,
                     Settings settings, nb::callable interrupted) {
  check_deals(first, last);
  Watch watch = watch_for(interrupted, settings.seconds);
  std::vector<Answer> answers;
  {
    nb::gil_scoped_release no_gil;
    Search search(settings.quick, settings.pacing, settings.budget);
    for (std::uint64_t number = first; number <= last; ++number) {
      Answer answer = solve(numbered_deal(number, layout), settings, search, watch, with_moves);
      if (watch.stopped()) break;
      answers.push_back(answer);
    }
  }
  nb::list results;
  for (const Answer& answer : answers) results.append(to_python(answer));
  return results;
}

nb::bytes deal_training_rows(std::uint64_t number, Layout layout, const Weights& weights,
                             std::size_t width, std::size_t rivals, nb::callable interrupted) {
  check_deals(number, number);
  require(1 <= width && width <= Beam::kWidest && rivals <= 1000,
          "no such width or number of rivals");
  Watch watch = watch_for(interrupted, 0);
  const std::string rows = [&] {
    nb::gil_scoped_release no_gil;
    return training_rows(numbered_deal(number, layout), weights, width, rivals, watch);
  }();
  return nb::bytes(rows.data(), rows.size());
}

}  // namespace
}  // namespace freecell

NB_MODULE(_search, module) {
  using namespace freecell;
  module.attr("MOST_POSITIONS") = kMostPositions;
  const Start start{};
  const Game game(start);
  nb::list names;
  for (const Feature& feature : features(game, Board(game, start))) names.append(feature.name);
  module.attr("FEATURES") = nb::tuple(names);
  nb::class_<Rules>(module, "Rules")
      .def("__init__", make_rules, "by_suit"_a, "kings_only"_a, "relaxed"_a);
  nb::class_<Layout>(module, "Layout")
      .def("__init__", make_layout, "rules"_a, "columns"_a, "cells"_a, "dealt_cells"_a, "ranks"_a);
  nb::class_<Settings>(module, "Settings")
      .def("__init__", make_settings, "quick"_a, "pacing"_a, "shortening"_a, "budget"_a, "effort"_a,
           "reserve"_a, "seconds"_a, "threads"_a);
  module.def("solve", solve_position);
  module.def("shortest", shortest_win);
  module.def("solve_deals", solve_deals);
  module.def("training_rows", deal_training_rows);
}
