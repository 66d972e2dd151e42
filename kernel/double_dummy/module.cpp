// The Python face of the double-dummy search; _double_dummy.pyi describes it. Every argument is
// checked here.
#include <nanobind/nanobind.h>
#include <nanobind/stl/array.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/vector.h>

#include <mutex>
#include <stdexcept>

#include "solver.hpp"

namespace nb = nanobind;
using namespace nb::literals;

namespace double_dummy {
namespace {

void require(bool sound, const char* rule) {
  if (!sound) throw std::invalid_argument(rule);
}

void make_position(Position* place, std::array<uint64_t, 4> hands, int strain, int leader,
                   const std::vector<int>& table) {
  require(0 <= strain && strain <= kNotrump && 0 <= leader && leader < 4, "no such strain or seat");
  Position position{hands, strain, leader, {}};
  uint64_t seen = 0;
  for (const uint64_t hand : hands) {
    require(hand < uint64_t{1} << 52 && !(hand & seen), "a card is unknown or repeated");
    require(hand && std::popcount(hand) == position.tricks(), "the hands are empty or unequal");
    seen |= hand;
  }
  require(table.size() < 4, "the trick is over");
  for (const int card : table) {
    require(0 <= card && card < 52 && position.legal() >> card & 1, "a card is not legal");
    position.table.push_back(card);
  }
  new (place) Position(std::move(position));
}

void make_ordering(Ordering* place, nb::bytes weights) {
  require(weights.size() == Ordering::kWeights, "the weights do not fit the network");
  new (place) Ordering(static_cast<const int8_t*>(weights.data()));
}

// Python sees one class, whichever path it takes.
class Engine {
 public:
  Engine(const Ordering& ordering, size_t bytes, bool portable)
      : memory_(ordering, checked_size(bytes)), portable_(portable || !Fastest::available()) {}

  // Calls `question` with a solver, without the GIL.
  auto ask(nb::handle check, auto question) {
    const std::unique_lock lock(busy_, std::try_to_lock);
    require(lock.owns_lock(), "the engine is in use");
    // Calling into Python also runs its signal handlers, so Ctrl-C leaves as an exception.
    memory_.poll = [check] {
      nb::gil_scoped_acquire gil;
      if (PyErr_CheckSignals()) throw nb::python_error();
      check();
    };
    nb::gil_scoped_release no_gil;
    return portable_ ? question(Solver<Portable>(memory_)) : question(Solver<Fastest>(memory_));
  }

  void clear() {
    ask({}, [&](auto) { memory_.clear(); });
  }
  uint64_t nodes() {
    return ask({}, [&](auto) { return memory_.nodes; });
  }

 private:
  static size_t checked_size(size_t bytes) {
    require(bytes <= uint64_t{1} << 36, "too much memory");  // blocks are numbered in 32 bits
    return bytes;
  }

  Memory memory_;
  bool portable_;
  std::mutex busy_;
};

void check_window(int least, int most) {
  require(0 <= least && least <= most && most <= 13, "no such range of tricks");
}

int tricks(Engine& engine, const Position& position, int guess, int least, int most,
           nb::callable check) {
  check_window(least, most);
  return engine.ask(check,
                    [&](auto solver) { return solver.tricks(position, guess, least, most); });
}

auto cards(Engine& engine, const Position& position, int guess, int least, int most,
           nb::callable check) {
  check_window(least, most);
  return engine.ask(check, [&](auto solver) { return solver.cards(position, guess, least, most); });
}

auto proof(Engine& engine, const Position& position, int need, nb::callable check) {
  require(position.table.empty() && 1 <= need && need <= position.tricks(), "no such question");
  return engine.ask(check, [&](auto solver) { return solver.proof(position, need); });
}

}  // namespace
}  // namespace double_dummy

NB_MODULE(_double_dummy, module) {
  using namespace double_dummy;
  nb::set_leak_warnings(false);  // idle engines may outlive the module
  module.attr("WEIGHTS") = Ordering::kWeights;
  nb::class_<Ordering>(module, "Ordering").def("__init__", make_ordering);
  nb::class_<Position>(module, "Position").def("__init__", make_position);
  nb::class_<Engine>(module, "Engine")
      .def(nb::init<const Ordering&, size_t, bool>(), "ordering"_a, "size"_a, "portable"_a,
           nb::keep_alive<1, 2>())
      .def("tricks", tricks)
      .def("cards", cards)
      .def("proof", proof)
      .def("clear", &Engine::clear)
      .def_prop_ro("nodes", &Engine::nodes);
}
