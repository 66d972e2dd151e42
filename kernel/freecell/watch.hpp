// Ending a search early, because the caller asks or the time is up.
#pragma once

#include <chrono>
#include <functional>
#include <utility>

namespace freecell {

class Watch {
 public:
  // `interrupted` is told of the work so far, and may throw. Zero seconds is no limit.
  Watch(std::function<bool(std::size_t)> interrupted, double seconds)
      : interrupted_(std::move(interrupted)), seconds_(seconds) {}

  // Starts the clock again, for the next deal.
  void restart() {
    started_ = Clock::now();
    out_of_time_ = false;
  }

  // Notes some positions' worth of work, and every few milliseconds looks whether to go on.
  bool must_stop(std::size_t work = 1) {
    if (!stopped_ && (work_ += work) >= kWorkBetweenLooks) {
      stopped_ = interrupted_(all_work_ += std::exchange(work_, 0));
      const std::chrono::duration<double> spent = Clock::now() - started_;
      out_of_time_ = seconds_ > 0 && spent.count() > seconds_;
    }
    return stopped_ || out_of_time_;
  }

  bool stopped() const { return stopped_; }

 private:
  using Clock = std::chrono::steady_clock;
  static constexpr std::size_t kWorkBetweenLooks = 16384;

  std::function<bool(std::size_t)> interrupted_;
  double seconds_;
  Clock::time_point started_ = Clock::now();
  std::size_t work_ = 0, all_work_ = 0;
  bool stopped_ = false;
  bool out_of_time_ = false;
};

}  // namespace freecell
