// The search: null-window alpha-beta, with the marks of partition search.
#pragma once

#include <functional>

#include "ordering.hpp"
#include "sure_tricks.hpp"
#include "table.hpp"

namespace double_dummy {

// Killer moves: the choice that succeeded in a like situation, after the ordering's had failed.
class Killers {
 public:
  HOT uint64_t lead_key(const Trick& trick) const {
    return key(first(trick.our_lengths) | second(trick.our_lengths) << 4, trick.need);
  }
  HOT uint64_t follow_key(const Trick& trick, int place, const Standing& standing) const {
    const int suit = standing.suit;
    const uint64_t layout = uint64_t(in_suit(trick.shape, suit)) << 32 |
                            in_suit(trick.theirs, suit) << 16 | in_suit(trick.later, suit);
    return key(layout << 4 | place << 2 | suit, standing.best);
  }
  HOT uint64_t discard_key(const Trick& trick, int place, const Standing& standing) const {
    const Cards honours = trick.hand(place) & 7 * kEachSuit;
    return key(trick.lengths(place) | honours << 8, 16 * trick.need + 4 * place + standing.suit);
  }

  // A number above 15, if there is none.
  HOT int get(uint64_t key) const { return std::min(words_[key >> kShift] ^ tag(key), 16u); }
  HOT void set(uint64_t key, int choice) { words_[key >> kShift] = tag(key) | choice; }
  void clear() { words_ = {}; }

 private:
  static constexpr int kShift = 64 - 13;
  static HOT uint64_t key(uint64_t a, uint64_t b) {
    return ((a ^ a >> 29) * 0xC2B2AE3D27D4EB4F + b) * 0x9E3779B97F4A7C15;
  }
  static HOT uint32_t tag(uint64_t key) { return uint32_t(key >> 20) & ~15u; }

  std::array<uint32_t, size_t{1} << (64 - kShift)> words_{};
};

// What a search keeps between questions.
struct Memory {
  Memory(const Ordering& weights, size_t bytes) : ordering(weights), table(bytes) {}
  void clear() { table.clear(), killers.clear(); }

  const Ordering& ordering;
  Table table;
  Killers killers;
  bool trumps = false;
  uint64_t nodes = 0, next_poll = 0;
  std::function<void()> poll = [] {};  // throws to end the search, which then stores nothing more
};

template <class Path>
class Search {
 public:
  explicit Search(Memory& memory) : memory_(memory) {}

  // Goes on from a trick to which so many cards have been played.
  template <bool kTrumps>
  Answer resume(Trick trick, int played) {
    if (!played) {
      return Path::template start_trick<kTrumps>(*this, trick.us, trick.them, trick.tricks,
                                                 trick.need);
    }
    Hidden hidden;
    memory_.ordering.template start_trick<Portable, kTrumps>(trick, hidden);
    return played == 1   ? play<Portable, 1, kTrumps>(trick, hidden)
           : played == 2 ? play<Portable, 2, kTrumps>(trick, hidden)
           : played == 3 ? play<Portable, 3, kTrumps>(trick, hidden)
                         : end_trick<kTrumps>(trick);
  }

  template <bool kTrumps>
  HOT Answer start_trick(Pair us, Pair them, int tricks, int need) {
    Trick trick;
    trick.set<Path>(us, them, tricks, need);
    memory_.table.prefetch(trick);
    Answer answer{};
    if (kTrumps && their_trumps_suffice(trick, answer.marks)) return answer;
    if (we_can_cash<Path, kTrumps>(trick, answer.marks)) return {true, answer.marks};
    const bool kept = tricks <= Table::kMostTricks;
    if (kept && memory_.table.template probe<Path>(trick, answer)) return answer;
    if (memory_.nodes >= memory_.next_poll) {
      memory_.next_poll = memory_.nodes + kNodesBetweenPolls;
      memory_.poll();
    }
    answer = lead<kTrumps>(trick);
    // The lengths tell who holds a suit's bottom run, so it needs no marks.
    const Cards changes = (trick.theirs ^ trick.theirs >> 1) | (trick.later ^ trick.later >> 1);
    answer.marks &= down_to_each(changes & (trick.theirs | first(us) | second(us)) >> 1 & kDeck);
    if (kept) memory_.table.store(trick, answer);
    return answer;
  }

 private:
  static constexpr uint64_t kNodesBetweenPolls = 1 << 18;

  // Within a trick, marks carry this flag if that hand won it by rank in some line.
  static constexpr Cards won_by_rank(int place) { return Cards{0x8000} << 16 * place; }

  template <bool kTrumps>
  HOT Answer lead(Trick& trick) {
    Cards marks = 0;
    const Cards tops = tops_of_runs(trick.hand(kLeader));
    const Cards untried = tops & ~losing_leads<Path, kTrumps>(trick, marks);
    if (!untried) return {false, marks};
    Hidden hidden;
    Choices<Path> choices;
    const uint64_t key = memory_.killers.lead_key(trick);
    memory_.ordering.template start_trick<Path, kTrumps>(trick, hidden);
    memory_.ordering.template rank_leads<Path, kTrumps>(hidden, lead_roles(tops), choices);
    choices.prefer(memory_.killers.get(key));
    return try_cards<Path, kLeader, kTrumps>(trick, hidden, untried, marks, &choices, key);
  }

  // `Here` is the path of the function that this is inlined into.
  template <class Here, int kPlace, bool kTrumps>
  HOT Answer play(Trick& trick, const Hidden& hidden) {
    const Standing standing = trick.standing<kPlace, kTrumps>();
    const Cards tops = tops_of_runs(trick.hand(kPlace));
    const Cards following = tops & whole_suit(standing.suit);
    // A hand that cannot win nearly always plays low, and is not worth ordering.
    const bool ordered =
        !following || (following & (standing.best - 1) && following & (following - 1));
    const Ordering& ordering = memory_.ordering;
    Choices<Here> choices;
    uint64_t key = 0;
    if (!following) {
      key = memory_.killers.discard_key(trick, kPlace, standing);
      ordering.rank_later<Here, kPlace, false, kTrumps>(trick, hidden, standing, tops, choices);
      choices.prefer(memory_.killers.get(key));
    } else if (ordered) {
      key = memory_.killers.follow_key(trick, kPlace, standing);
      ordering.rank_later<Here, kPlace, true, kTrumps>(trick, hidden, standing, following, choices);
      choices.prefer(memory_.killers.get(key));
    }
    return try_cards<Here, kPlace, kTrumps>(trick, hidden, following ? following : tops, 0,
                                            ordered ? &choices : nullptr, key);
  }

  // Tries cards until one succeeds for its player. The answer is still for the side on lead.
  template <class Here, int kPlace, bool kTrumps>
  HOT Answer try_cards(Trick& trick, const Hidden& hidden, Cards untried, Cards marks,
                       Choices<Here>* choices, uint64_t key) {
    constexpr bool kSuccess = kPlace % 2 == 0;
    ++memory_.nodes;
    if (choices) Path::observe(trick, kPlace, kTrumps);
    for (bool first_try = true; untried; first_try = false) {
      const Cards card = trick.played[kPlace] = choices ? choices->next(untried) : lowest(untried);
      Answer answer;
      if constexpr (kPlace == kFourth) {
        answer = end_trick<kTrumps>(trick);
      } else {
        answer = play<Here, kPlace + 1, kTrumps>(trick, hidden);
      }
      const bool won = answer.marks & won_by_rank(kPlace);
      const Cards run = run_from(card, trick.hand(kPlace)), suit = whole_suit(suit_of(card));
      if (answer.yes == kSuccess) {
        if (choices && !first_try) memory_.killers.set(key, choices->last());
        // If the marks end within the run, a small card of the run would have done as well.
        if (!won) answer.marks ^= lowest(answer.marks & suit) & run;
        return answer;
      }
      // If a small card fails, so does every other small card of its suit.
      untried &= answer.marks & card ? ~card : answer.marks | ~suit;
      // The rest of a winning run was not tried, and in a matching position might not touch it.
      marks |= answer.marks | (won ? run : 0);
    }
    return {!kSuccess, marks};
  }

  template <bool kTrumps>
  HOT Answer end_trick(const Trick& trick) {
    const Cards* const played = trick.played;
    const Cards all = played[0] | played[1] | played[2] | played[3];
    const Cards best = highest(all & (whole_suit(suit_of(played[kLeader])) | kTrumps * kFirstSuit));
    const bool lost = best & trick.theirs, later = best & trick.later;
    // A rank matters only if the winner beat a card of its own suit.
    const Cards by_rank = -Cards((all & whole_suit(suit_of(best))) != best);
    const Cards marks = (down_to(best) | won_by_rank(lost + 2 * later)) & by_rank;
    const int tricks = trick.tricks - 1, need = (lost ? trick.their_need() : trick.need) - 1;
    if (!need) return {!lost, marks};

    // Turn the table to the winner, and close the four cards' gaps from the lowest up.
    const Pair turned[5] = {trick.us, trick.them, swapped(trick.us), swapped(trick.them), trick.us};
    Halves us = Halves(turned[lost + 2 * later]), them = Halves(turned[lost + 2 * later + 1]);
    Cards gaps[4], rest = all;
    UNROLLED for (Cards& gap : gaps) gap = kFrom[std::countr_zero(rest)], rest &= rest - 1;
    UNROLLED for (int i = 3; i >= 0; --i) {
      us ^= (us ^ us >> 1) & gaps[i];
      them ^= (them ^ them >> 1) & gaps[i];
    }
    const bool trumps_left = kTrumps && first(Pair(us | them) | swapped(Pair(us | them))) & 1;
    Answer answer =
        trumps_left ? Path::template start_trick<kTrumps>(*this, Pair(us), Pair(them), tricks, need)
                    : Path::template start_trick<false>(*this, Pair(us), Pair(them), tricks, need);
    // Open the gaps again in the marks.
    UNROLLED for (const Cards gap : gaps) answer.marks |= (answer.marks & gap) << 1;
    return {answer.yes != lost, answer.marks | marks};
  }

  // Each card, with the ranks of its suit below it.
  static constexpr auto kFrom = [] {
    std::array<Cards, 64> from{};
    for (int i = 0; i < 64; ++i) from[i] = kFirstSuit << (i & 48) & ~Cards{0} << i;
    return from;
  }();

  Memory& memory_;
};

}  // namespace double_dummy
