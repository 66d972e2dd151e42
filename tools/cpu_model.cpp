// What `__builtin_cpu_supports` reads. GCC's and Clang's libraries have it, but Zig's does not.
// The layout and the bits are theirs. A feature that is not named here reads as absent.

#ifdef __x86_64__

#include <cpuid.h>

namespace {

enum Feature { kPopcnt = 2, kAvx2 = 10, kBmi = 16, kBmi2 = 17 };

// The system must also save the wide registers when it switches threads.
bool keeps_wide_registers(unsigned basic) {
  if (!(basic & bit_OSXSAVE)) return false;
  unsigned low, high;
  asm volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
  return (low & 6) == 6;
}

unsigned features() {
  unsigned unused, basic = 0, extended = 0;
  __get_cpuid(1, &unused, &unused, &basic, &unused);
  __get_cpuid_count(7, 0, &unused, &extended, &unused, &unused);
  return bool(basic & bit_POPCNT) << kPopcnt |
         (extended & bit_AVX2 && keeps_wide_registers(basic)) << kAvx2 |
         bool(extended & bit_BMI) << kBmi | bool(extended & bit_BMI2) << kBmi2;
}

}  // namespace

struct Model {
  unsigned vendor, type, subtype, features;
};

[[gnu::visibility("hidden")]] Model __cpu_model = {0, 0, 0, features()};

#endif
