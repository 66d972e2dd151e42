// Running hot loops with the bit instructions that a compiler may not assume.
#pragma once

namespace freecell {

#if defined(__x86_64__) && defined(__GNUC__)

// Nearly every x86 processor has these. All that `work` calls is inlined, and takes this target.
template <typename Work>
[[gnu::target("popcnt,bmi,bmi2,avx2"), gnu::flatten]] auto with_bit_instructions(Work work) {
  return work();
}

template <typename Work>
auto at_full_speed(Work work) {
  return __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("avx2")
             ? with_bit_instructions(work)
             : work();
}

#else

template <typename Work>
[[gnu::flatten]] auto at_full_speed(Work work) {
  return work();
}

#endif

}  // namespace freecell
