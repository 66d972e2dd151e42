// The Python face of the dealing kernel. bridge/dealing/_dealing.pyi describes each call.
#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/array.h>

#include <atomic>
#include <memory>
#include <string>

#include "bytecode.hpp"
#include "sampler.hpp"

namespace nb = nanobind;
using namespace nb::literals;

namespace dealing {
namespace {

template <class T, nb::ssize_t... kShape>
using Array = nb::ndarray<T, nb::shape<kShape...>, nb::c_contig, nb::device::cpu>;

template <class Row, class Source>
std::vector<Row> rows_of(const Source& array) {
  std::vector<Row> rows(array.nbytes() / sizeof(Row));
  if (!rows.empty()) std::memcpy(rows.data(), array.data(), rows.size() * sizeof(Row));
  return rows;
}

struct Stop {
  std::atomic<bool> asked{false};
};

// One chunk of work: where its deals come from, and what to do with them.
template <class Source>
struct Chunk {
  const Source& source;
  const Bytecode& bytecode;
  uint64_t seed, number;
  uint32_t tries;
  const Stop& stop;

  template <class Isa>
  HOT void run(ChunkResult& result) const {
    const auto batch = std::make_unique<Batch>();
    std::vector<Bytecode::Register> file(bytecode.registers);
    Random<Isa> random(seed, number);
    const uint64_t key = scramble(scramble(seed) + number);
    while (result.tries < tries && !stop.asked.load(std::memory_order_relaxed)) {
      if (result.holdings && result.matches + kBatch <= result.limit) {
        batch->outlet = result.holdings + result.matches, batch->stride = result.limit;
      }
      result.tries = source.fill(*batch, random, result.tries, tries);
      if (bytecode.run(*batch, file.data(), key, result)) break;
    }
  }

  void run_portable(ChunkResult& result) const { run<Portable>(result); }

#ifdef AVX2
  AVX2 void run_vector(ChunkResult& result) const { run<Avx2>(result); }
  static bool has_vector() { return __builtin_cpu_supports("avx2"); }
#else
  void run_vector(ChunkResult& result) const { run_portable(result); }
  static bool has_vector() { return false; }
#endif
};

struct Deals {
  Array<const uint16_t, 4, 4, -1> holdings;
  Array<const int32_t, -1, -1> inputs;
};

template <class Source>
nb::tuple run(const Bytecode& bytecode, const Source& source, uint64_t seed, uint64_t number,
              uint32_t tries, uint32_t limit, Array<uint16_t, 4, 4, -1> holdings,
              Array<uint32_t, -1> match_tries, Array<int32_t, -1, -1> values,
              Array<int64_t, -1, 3> sums, Array<int64_t, -1> counts, const Stop& stop,
              bool portable) {
  require(tries <= 1u << 30 && limit > 0, "too many tries, or no room for a match");
  require(holdings.shape(2) == match_tries.size() &&
              (match_tries.size() == 0 || match_tries.size() == limit) &&
              values.shape(0) == size_t(bytecode.outputs) && values.shape(1) == limit &&
              sums.shape(0) == size_t(bytecode.sums) && counts.size() == size_t(bytecode.counts),
          "the arrays do not fit the bytecode");
  ChunkResult result;
  result.limit = limit;
  if (match_tries.size())
    result.holdings = holdings.data(), result.match_tries = match_tries.data();
  result.values = values.data(), result.sums = sums.data(), result.counts = counts.data();
  const auto run_from = [&]<class Filler>(const Filler& filler) {
    const Chunk<Filler> chunk{filler, bytecode, seed, number, tries, stop};
    nb::gil_scoped_release released;
    if (portable || !chunk.has_vector())
      chunk.run_portable(result);
    else
      chunk.run_vector(result);
  };
  if constexpr (std::is_same_v<Source, Deals>) {
    const size_t count = source.holdings.shape(2);
    require(tries <= count && source.inputs.shape(1) == count &&
                source.inputs.shape(0) >= size_t(bytecode.inputs),
            "too few deals or inputs");
    result.inputs = source.inputs.data(), result.input_length = count;
    run_from(Given{source.holdings.data(), count});
  } else {
    require(bytecode.inputs == 0, "only given deals have inputs");
    run_from(source);
  }
  return nb::make_tuple(result.tries, result.matches, result.fault, result.faulty_deal);
}

template <class Source>
void define_run(nb::class_<Bytecode>& bytecode) {
  bytecode.def("run", &run<Source>, "source"_a, "seed"_a, "chunk"_a, "tries"_a, "limit"_a,
               "holdings"_a.noconvert(), "match_tries"_a.noconvert(), "values"_a.noconvert(),
               "sums"_a.noconvert(), "counts"_a.noconvert(), "stop"_a, "portable"_a);
}

nb::str spell(Array<const uint16_t, 4, 4, -1> holdings) {
  const size_t count = holdings.shape(2);
  std::string text;
  text.reserve(70 * count);
  for (size_t deal = 0; deal < count; ++deal) {
    char line[2 + 16 * 14] = "N:", *end = line + 2;
    for (int i = 0; i < 16; ++i) {
      const uint16_t holding = holdings.data()[i * count + deal];
      UNROLLED for (int rank = 12; rank >= 0; --rank) {
        *end = "23456789TJQKA"[rank], end += holding >> rank & 1;
      }
      *end++ = i == 15 ? '\n' : i % 4 == 3 ? ' ' : '.';
    }
    text.append(line, end);
  }
  return nb::str(text.data(), text.size());
}

}  // namespace
}  // namespace dealing

NB_MODULE(_dealing, module) {
  using namespace dealing;
  nb::set_leak_warnings(false);  // cached bytecode may outlive the module
  module.def("has_vector_path", &Chunk<Shuffler>::has_vector);
  module.def("spell", &spell);

  nb::class_<Stop>(module, "Stop").def(nb::init<>()).def("set", [](Stop& stop) {
    stop.asked = true;
  });
  nb::class_<Shuffler>(module, "Shuffler").def(nb::init<std::array<uint16_t, 16>>());
  nb::class_<Deals>(module, "Deals")
      .def(nb::init<decltype(Deals::holdings), decltype(Deals::inputs)>());
  nb::class_<Choices>(module, "Choices")
      .def("__init__",
           [](Choices* self, Array<const double, -1> weights, Array<const uint32_t, -1> starts) {
             new (self) Choices({weights.data(), weights.size()}, {starts.data(), starts.size()});
           });
  nb::class_<Sampler>(module, "Sampler")
      .def("__init__",
           [](Sampler* self, const Choices& majors, Array<const uint32_t, -1, 4> major_options,
              const Choices& minors, Array<const uint32_t, -1, 2> minor_options,
              const Choices& scores, Array<const uint64_t, -1> score_options, const Choices& lies,
              Array<const uint16_t, -1, 4> lie_options, const Choices& closers,
              Array<const uint32_t, -1> closer_options, Array<const double, -1, -1, 256> chances,
              std::array<uint16_t, 4> spot_cards, unsigned pool) {
             Sampler sampler{majors,
                             rows_of<Majors>(major_options),
                             minors,
                             rows_of<Minors>(minor_options),
                             scores,
                             rows_of<uint64_t>(score_options),
                             lies,
                             rows_of<Lie>(lie_options),
                             closers,
                             rows_of<uint32_t>(closer_options),
                             rows_of<double>(chances),
                             int(std::min<size_t>(chances.shape(1), 9)),
                             spot_cards,
                             pool};
             sampler.check();
             new (self) Sampler(std::move(sampler));
           });

  nb::class_<Bytecode> bytecode(module, "Bytecode");
  bytecode
      .def("__init__",
           [](Bytecode* self, Array<const int32_t, -1, 5> steps,
              Array<const int16_t, -1, kTableSize> tables) {
             new (self) Bytecode(rows_of<Step>(steps), rows_of<int16_t>(tables));
           })
      .def_ro("outputs", &Bytecode::outputs)
      .def_ro("sums", &Bytecode::sums)
      .def_ro("counts", &Bytecode::counts);
  define_run<Shuffler>(bytecode);
  define_run<Sampler>(bytecode);
  define_run<Deals>(bytecode);
}
