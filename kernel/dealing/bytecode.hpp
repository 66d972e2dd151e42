// Bytecode: a flat list of whole-number operations, each run over a batch. Python compiles it, and
// supplies every point count as a table.
#pragma once

#include <span>
#include <vector>

#include "deal.hpp"

namespace dealing {

constexpr int kTableSize = 8192;

enum class Op : int32_t {
  // These write register `out`. Arithmetic wraps at 32 bits, and dividing by zero gives zero.
  kConstant,  // a
  kBranch,    // the plan's branch
  kInput,     // row a of the caller's inputs
  kLength,    // of column a
  kHolding,   // table b at column a
  kHand,      // table b, summed over seat a's suits
  kShape,     // table b at (spades * 14 + hearts) * 14 + diamonds of seat a
  kTable,     // table b at register a, clamped
  kWithin,    // whether b <= register a <= c
  kRandom,    // from 0 towards register a, which is excluded; b tells the draws apart
  kAdd,
  kSubtract,
  kMultiply,
  kDivide,
  kRemainder,
  kLess,
  kEqual,
  kAnd,  // bitwise
  kOr,
  kChoose,  // register a ? register b : register c
  // These write no register.
  kKeep,    // drops the deals where register a is zero
  kCarry,   // closes up register a as the last kKeep closed up the deals
  kAccept,  // the deals left are matches, up to the first where register a reports a fault
  kSum,     // adds register a and its square to sums[b]
  kCount,   // adds one to counts[b + register a], which is below b + c
  kOutput,  // copies register a to row b of the values
};

struct Step {
  Op op;
  int32_t out, a, b, c;
};

// What one run has found so far, and where it puts it.
struct ChunkResult {
  uint32_t limit = 0, matches = 0;
  int32_t fault = 0;
  std::array<uint16_t, 16> faulty_deal{};
  uint32_t tries = 0;
  uint32_t* match_tries = nullptr;  // with holdings, or else both null
  uint16_t* holdings = nullptr;
  int32_t* values = nullptr;
  int64_t* sums = nullptr;  // three a slot: the sum, and the squares' high and low 32 bits
  int64_t* counts = nullptr;
  const int32_t* inputs = nullptr;
  size_t input_length = 0;
};

class Bytecode {
 public:
  Bytecode(std::vector<Step> steps, std::vector<int16_t> tables)
      : steps_(std::move(steps)), tables_(std::move(tables)) {
    int accepts = 0;
    for (const Step& step : steps_) {
      check(step);
      accepts += step.op == Op::kAccept;
      require(accepts == (step.op >= Op::kAccept ? 1
                          : step.op >= Op::kKeep ? 0
                                                 : accepts),
              "bytecode filters, accepts once, and then reports");
    }
    require(accepts == 1, "bytecode must accept its deals");
  }

  int registers = 0, inputs = 0, outputs = 0, sums = 0, counts = 0;

  struct alignas(64) Register {
    int32_t lanes[kBatch];
  };

  // Runs over the batch. Returns whether the run is over, by its limit or by a fault.
  HOT bool run(Batch& batch, Register* file, uint64_t key, ChunkResult& result) const {
    uint16_t kept[kBatch];
    int carried = 0;
    size_t start = 0;
    bool over = false;
    for (const Step& step : steps_) {
      const int n = batch.size;
      if (n == 0) break;
      if (step.op < Op::kKeep) {
        compute(step, batch, file, key, result);
        continue;
      }
      int32_t* __restrict a = file[step.a].lanes;
      switch (step.op) {
        case Op::kKeep:
          batch.size = carried = list_where(kept, n, [&](int i) { return a[i] != 0; });
          for (auto& column : batch.holdings) close_up(column, kept, carried, n);
          close_up(batch.tries, kept, carried, n);
          close_up(batch.branches, kept, carried, n);
          break;
        case Op::kCarry:
          close_up(a, kept, carried, kBatch);
          break;
        case Op::kAccept:
          start = result.matches;
          over = accept(batch, a, result);
          break;
        case Op::kSum: {
          int64_t sum = 0, high = 0, low = 0;
          for (int i = 0; i < n; ++i) {
            const uint64_t square = int64_t{a[i]} * a[i];
            sum += a[i], high += square >> 32, low += square & 0xFFFFFFFF;
          }
          int64_t* slot = result.sums + 3 * step.b;
          slot[0] += sum, slot[1] += high, slot[2] += low;
          break;
        }
        case Op::kCount: {
          int64_t* cells = result.counts + step.b;
          const uint32_t last = step.c - 1;
          for (int i = 0; i < n; ++i) ++cells[std::min<uint32_t>(a[i], last)];
          break;
        }
        default:
          std::copy_n(a, n, result.values + size_t(step.b) * result.limit + start);
      }
    }
    return over;
  }

 private:
  template <class T>
  static HOT void close_up(T* column, const uint16_t* kept, int count, int before) {
    if (count == before) return;
    UNROLLED_4 for (int i = 0; i < count; ++i) column[i] = column[kept[i]];
  }

  static HOT bool accept(Batch& batch, const int32_t* faults, ChunkResult& result) {
    int n = std::min<uint32_t>(batch.size, result.limit - result.matches);
    int32_t any = 0;
    for (int i = 0; i < n; ++i) any |= faults[i];
    if (any) {
      for (n = 0; !faults[n];) ++n;
      result.fault = faults[n];
      for (int i = 0; i < 16; ++i) result.faulty_deal[i] = batch.holdings[i][n];
    }
    if (result.holdings) {
      for (size_t i = 0; i < 16; ++i) {
        uint16_t* __restrict to = result.holdings + i * result.limit + result.matches;
        // The mask keeps this a loop, which beats memcpy at this size.
        for (int lane = 0; lane < n; ++lane) to[lane] = batch.holdings[i][lane] & kFullSuit;
      }
      std::copy_n(batch.tries, n, result.match_tries + result.matches);
    }
    result.matches += batch.size = n;
    const bool over = any || result.matches == result.limit;
    if (over) result.tries = batch.tries[any ? n : n - 1] + 1;
    return over;
  }

  HOT void compute(const Step step, const Batch& batch, Register* file, uint64_t key,
                   const ChunkResult& result) const {
    const int n = batch.size;
    int32_t* __restrict out = file[step.out].lanes;
    const auto& held = batch.holdings;
    const auto table = [&] { return tables_.data() + size_t(step.b) * kTableSize; };
#define EACH(value)                             \
  for (int i = 0; i < n; ++i) out[i] = (value); \
  return
    if (step.op <= Op::kShape) {
      const int a = step.a;
      if (step.op == Op::kConstant) {
        EACH(a);
      }
      if (step.op == Op::kBranch) {
        EACH(batch.branches[i]);
      }
      if (step.op == Op::kInput) {
        EACH(result.inputs[a * result.input_length + batch.tries[i]]);
      }
      if (step.op == Op::kLength) {
        EACH(length(held[a][i]));
      }
      const int16_t* t = table();
      if (step.op == Op::kHolding) {
        EACH(t[held[a][i]]);
      }
      const uint16_t *s = held[4 * a], *h = s + kBatch, *d = h + kBatch, *c = d + kBatch;
      if (step.op == Op::kHand) {
        EACH(t[s[i]] + t[h[i]] + t[d[i]] + t[c[i]]);
      }
      uint16_t shapes[kBatch];
      for (int i = 0; i < n; ++i)
        shapes[i] = (length(s[i]) * 14 + length(h[i])) * 14 + length(d[i]);
      EACH(t[shapes[i]]);
    }
    const int32_t* a = file[step.a].lanes;
    if (step.op == Op::kTable) {
      const int16_t* t = table();
      EACH(t[std::clamp(a[i], 0, kTableSize - 1)]);
    }
    if (step.op == Op::kWithin) {
      EACH((step.b <= a[i]) & (a[i] <= step.c));
    }
    // Keyed by the try, so that the order of the tests cannot change what is drawn.
    if (step.op == Op::kRandom) {
      EACH(draw(a[i], key, uint64_t(step.b) << 32 | batch.tries[i]));
    }
    const int32_t* b = file[step.b].lanes;
    switch (step.op) {
      case Op::kAdd:
        EACH(uint32_t(a[i]) + uint32_t(b[i]));
      case Op::kSubtract:
        EACH(uint32_t(a[i]) - uint32_t(b[i]));
      case Op::kMultiply:
        EACH(uint32_t(a[i]) * uint32_t(b[i]));
      case Op::kDivide:
        EACH(b[i] == -1 ? 0u - a[i] : b[i] ? a[i] / b[i] : 0);
      case Op::kRemainder:
        EACH(b[i] == -1 || b[i] == 0 ? 0 : a[i] % b[i]);
      case Op::kLess:
        EACH(a[i] < b[i]);
      case Op::kEqual:
        EACH(a[i] == b[i]);
      case Op::kAnd:
        EACH(a[i] & b[i]);
      case Op::kOr:
        EACH(a[i] | b[i]);
      default:
        const int32_t* c = file[step.c].lanes;
        EACH(c[i] ^ ((b[i] ^ c[i]) & -int32_t(a[i] != 0)));
    }
#undef EACH
  }

  static HOT int32_t draw(int32_t bound, uint64_t key, uint64_t place) {
    const uint64_t word = scramble(key + scramble(place));
    const int32_t size = multiply(word, bound < 0 ? 0u - bound : bound).high;
    return bound < 0 ? -size : size;
  }

  // Checks a step's operands, and notes how much room the bytecode needs.
  void check(const Step& step) {
    const auto below = [](int32_t operand, size_t end) {
      require(operand >= 0 && size_t(operand) < end, "an operand is out of range");
    };
    const auto room = [&](int& size, int32_t operand, int32_t most) {
      below(operand, most);
      size = std::max(size, operand + 1);
    };
    const auto reads = [&](int32_t operand) {
      room(registers, operand, 1 << 15);
      require(step.op >= Op::kKeep || operand != step.out, "a step overwrites its own operand");
    };
    const Op op = step.op;
    below(int32_t(op), int32_t(Op::kOutput) + 1);
    if (op < Op::kKeep) room(registers, step.out, 1 << 15);
    if (op == Op::kInput) room(inputs, step.a, 1 << 10);
    if (op == Op::kLength || op == Op::kHolding) below(step.a, 16);
    if (op == Op::kHand || op == Op::kShape) below(step.a, 4);
    if (op >= Op::kHolding && op <= Op::kTable) below(step.b, tables_.size() / kTableSize);
    if (op >= Op::kTable) reads(step.a);
    if (op >= Op::kAdd && op <= Op::kChoose) reads(step.b);
    if (op == Op::kChoose) reads(step.c);
    if (op == Op::kSum) room(sums, step.b, 1 << 20);
    if (op == Op::kOutput) room(outputs, step.b, 1 << 20);
    if (op == Op::kCount) {
      below(step.b, 1 << 24), below(step.c, 1 << 24), below(step.c - 1, 1 << 24);
      counts = std::max(counts, step.b + step.c);
    }
  }

  std::vector<Step> steps_;
  std::vector<int16_t> tables_;
};

}  // namespace dealing
