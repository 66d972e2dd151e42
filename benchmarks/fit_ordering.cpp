// Fits the network that orders the double-dummy solver's moves. `make ordering` builds and runs it.
//
// Each round solves random deals with the weights so far, and stops at a sample of the turns. There
// it tries every card, with what the search has learnt until then, and notes the nodes. The network
// is then fitted afresh, to minimise the expected logarithm of the nodes spent. The deals come from
// this program's own seed, so no benchmark's are among them.
#include <cmath>
#include <cstdio>
#include <fstream>
#include <numeric>
#include <random>
#include <span>

#include "../kernel/double_dummy/solver.hpp"

namespace double_dummy {
namespace {

constexpr uint64_t kSeed = 52;
// Tricks and deals. With no weights yet, whole deals would take too long.
constexpr std::pair<int, int> kRounds[] = {
    {7, 3000}, {10, 1500}, {13, 500}, {13, 1500}, {13, 4500}};
constexpr int kMostTricks = 10;  // longer lessons cost too much
constexpr double kSamplingRate = 0.0001, kExtraForLeads = 6;
constexpr int kUnits = Layer::kUnits;
constexpr float kHiddenScale = 64, kOutputScale = 32;  // weights become whole numbers of a byte

std::mt19937_64 generator(kSeed);
double uniform() { return (generator() >> 11) * 0x1p-53; }

struct Turn {
  Trick trick;
  int place;
  bool trumps;
};

// A turn as the network sees it, and what each of its choices cost.
struct Lesson {
  struct Choice {
    uint8_t role, suit;
    bool succeeds;
    float nodes;
  };
  uint16_t suit_rows[4][Rows::SuitFeatures::kCount], goal_rows[2];
  uint16_t turn_rows[4][Rows::TurnFeatures::kCount], outputs;
  bool leads;
  std::vector<Choice> choices;
};

// Fills in the rows, and gives the cards that the search would choose among.
template <int kPlace, bool kTrumps>
Roles describe(Trick trick, Lesson& lesson) {
  const size_t network = kTrumps * Rows::kPerNetwork;
  const Cards tops = tops_of_runs(trick.hand(kPlace));
  const auto features = suit_features<kTrumps>(trick);
  for (int suit = 0; suit < 4; ++suit) {
    for (int i = 0; i < features.kCount; ++i) {
      lesson.suit_rows[suit][i] = network + Rows::suit(features.row(i, suit));
    }
  }
  for (int i = 0; i < 2; ++i)
    lesson.goal_rows[i] = network + Rows::kGoal + goal_features(trick).row(i, 0);
  lesson.leads = kPlace == kLeader;
  if constexpr (kPlace == kLeader) {
    lesson.outputs = network + Rows::kLead;
    Cards marks = 0;
    if (kTrumps) their_trumps_suffice(trick, marks);
    const Cards losing = losing_leads<Portable, kTrumps>(trick, marks);
    Roles roles = lead_roles(tops);
    for (Cards& cards : roles) cards &= ~losing;
    return roles;
  } else {
    const Standing standing = trick.standing<kPlace, kTrumps>();
    const Cards following = tops & whole_suit(standing.suit);
    const Roles roles = following ? later_roles<true, kTrumps>(following, standing)
                                  : later_roles<false, kTrumps>(tops, standing);
    const auto turn = turn_features<kPlace, kTrumps>(trick, standing, roles);
    lesson.outputs = network + Rows::turn(kPlace, following);
    for (int suit = 0; suit < 4; ++suit) {
      for (int i = 0; i < turn.kCount; ++i)
        lesson.turn_rows[suit][i] = lesson.outputs + 4 + turn.row(i, suit);
    }
    return roles;
  }
}

Roles describe(const Turn& turn, Lesson& lesson) {
  constexpr Roles (*kByPlace[2][4])(Trick, Lesson&) = {
      {describe<0, false>, describe<1, false>, describe<2, false>, describe<3, false>},
      {describe<0, true>, describe<1, true>, describe<2, true>, describe<3, true>}};
  return kByPlace[turn.trumps][turn.place](turn.trick, lesson);
}

std::vector<Lesson> lessons;
std::unique_ptr<Memory> real, scratch;

// A search that may read the real search's table, but writes only to its own.
struct Trial : Fastest {
  template <bool kTrumps, class Search>
  __attribute__((noinline)) static Answer start_trick(Search& search, Pair us, Pair them,
                                                      int tricks, int need) {
    Trick trick;
    trick.set<Trial>(us, them, tricks, need);
    if (Answer answer; real->table.probe<Trial>(trick, answer)) return answer;
    return search.template start_trick<kTrumps>(us, them, tricks, need);
  }
};

void add_lesson(Turn turn) {
  Lesson lesson;
  const Roles roles = describe(turn, lesson);
  if (std::popcount(roles[0] | roles[1] | roles[2] | roles[3]) < 2) return;
  bool any_succeeds = false;
  for (uint8_t role = 0; role < 4; ++role) {
    for (Cards rest = roles[role]; rest; rest &= rest - 1) {
      turn.trick.played[turn.place] = highest(rest);
      scratch->table.clear(), scratch->killers = real->killers, scratch->nodes = 0;
      Search<Trial> search(*scratch);
      const Answer answer = turn.trumps ? search.resume<true>(turn.trick, turn.place + 1)
                                        : search.resume<false>(turn.trick, turn.place + 1);
      const bool succeeds = answer.yes == (turn.place % 2 == 0);
      lesson.choices.push_back({role, uint8_t(suit_of(rest)), succeeds, scratch->nodes + 8.0f});
      any_succeeds |= succeeds;
    }
  }
  if (any_succeeds) lessons.push_back(lesson);
}

// Turns with more tricks left are fewer and matter more, so they are sampled more.
struct Sampling : Fastest {
  static void observe(const Trick& trick, int place, bool trumps) {
    if (trick.tricks > kMostTricks) return;
    const double chance =
        kSamplingRate * trick.tricks * trick.tricks * (place ? 1 : kExtraForLeads);
    if (uniform() < chance) add_lesson({trick, place, trumps});
  }
};

// One deal in eight is lopsided: each hand has its own liking for each suit.
Position random_deal(int tricks) {
  const bool lopsided = generator() % 8 == 0;
  double liking[4][4];
  for (auto& hand : liking) {
    for (double& suit : hand) suit = lopsided ? 0.1 + uniform() : 1;
  }
  int cards[52];
  for (int i = 0; i < 52; ++i) cards[i] = i, std::swap(cards[i], cards[generator() % (i + 1)]);
  Position deal{{}, std::min<int>(generator() % 6, kNotrump), 0, {}};
  for (const int card : std::span(cards, 4 * tricks)) {
    double ends[4], total = 0;
    for (int seat = 0; seat < 4; ++seat) {
      ends[seat] = total += liking[seat][card / 13] * (tricks - std::popcount(deal.hands[seat]));
    }
    deal.hands[std::upper_bound(ends, ends + 3, uniform() * total) - ends] |= uint64_t{1} << card;
  }
  return deal;
}

using Row = std::array<float, kUnits>;

void add(Row& to, const Row& row) {
  for (int i = 0; i < kUnits; ++i) to[i] += row[i];
}

// The network of ordering.hpp in floating point, fitted by AdaGrad.
class Network {
 public:
  Network() : rows_(2 * Rows::kPerNetwork), squares_(rows_.size()) {
    for (size_t row = 0; row < rows_.size(); ++row) {
      for (float& weight : rows_[row]) weight = (uniform() - 0.5) * (is_output(row) ? 1 : 0.02);
      squares_[row].fill(10);
    }
  }

  // One step. `imitation` is the share of cross-entropy in the loss, which gives a sound start.
  // Returns the regret: the logarithm of the first choice's cost over the cheapest's.
  float learn(const Lesson& lesson, float imitation, float rate) {
    Row hidden[4] = {}, common{};
    each_row(lesson, [&](int row, int suit) { add(suit < 0 ? common : hidden[suit], rows_[row]); });
    for (Row& layer : hidden) {
      for (int i = 0; i < kUnits; ++i) layer[i] = std::max(0.0f, layer[i] + common[i]);
    }

    const int count = lesson.choices.size();
    float scores[16], chances[16], ideal[16], regrets[16];
    float cheapest = 1e30, ideal_total = 0, usual = 0;
    for (int i = 0; i < count; ++i) {
      const auto [role, suit, succeeds, nodes] = lesson.choices[i];
      const Row& weights = rows_[lesson.outputs + role];
      scores[i] = std::inner_product(weights.begin(), weights.end(), hidden[suit].begin(), 0.0f);
      ideal_total += ideal[i] = succeeds / (nodes * nodes);
      usual += ideal[i] * nodes;
      if (succeeds) cheapest = std::min(cheapest, nodes);
    }
    const int first = std::max_element(scores, scores + count) - scores;
    float total = 0, expected = 0;
    for (int i = 0; i < count; ++i) total += chances[i] = std::exp(scores[i] - scores[first]);
    for (int i = 0; i < count; ++i) {
      // After a card that fails, one that succeeds must still be searched.
      const auto& choice = lesson.choices[i];
      regrets[i] =
          std::log((choice.nodes + !choice.succeeds * 1.5f * usual / ideal_total) / cheapest);
      expected += (chances[i] /= total) * regrets[i];
    }

    Row slopes[4] = {}, common_slope{};
    for (int i = 0; i < count; ++i) {
      const float slope = imitation * (chances[i] - ideal[i] / ideal_total) +
                          (1 - imitation) * 3 * chances[i] * (regrets[i] - expected);
      const int suit = lesson.choices[i].suit, row = lesson.outputs + lesson.choices[i].role;
      Row output_slope;
      for (int j = 0; j < kUnits; ++j) {
        slopes[suit][j] += (hidden[suit][j] > 0) * slope * rows_[row][j];
        output_slope[j] = slope * hidden[suit][j];
      }
      descend(row, output_slope, rate, kOutputScale);
    }
    for (const Row& slope : slopes) add(common_slope, slope);
    each_row(lesson, [&](int row, int suit) {
      descend(row, suit < 0 ? common_slope : slopes[suit], rate, kHiddenScale);
    });
    return regrets[first];
  }

  std::vector<int8_t> rounded() const {
    std::vector<int8_t> weights;
    for (size_t row = 0; row < rows_.size(); ++row) {
      const float scale = is_output(row) ? kOutputScale : kHiddenScale;
      for (const float weight : rows_[row]) weights.push_back(std::lround(weight * scale));
    }
    return weights;
  }

 private:
  static bool is_output(size_t row) {
    row %= Rows::kPerNetwork;
    return row >= Rows::kLead &&
           (row < Rows::kLead + 4 || (row - Rows::kLead - 4) % Rows::kPerTurn < 4);
  }

  // Visits each row with the suit whose layer it feeds, or with -1 if it feeds all.
  static void each_row(const Lesson& lesson, auto visit) {
    for (const int row : lesson.goal_rows) visit(row, -1);
    unsigned suits = 0;
    for (const auto& choice : lesson.choices) suits |= 1 << choice.suit;
    for (int suit = 0; suit < 4; ++suit) {
      for (const int row : lesson.suit_rows[suit]) visit(row + 1, -1);
      if (!(suits >> suit & 1)) continue;
      for (const int row : lesson.suit_rows[suit]) visit(row, suit);
      if (lesson.leads) continue;
      for (const int row : lesson.turn_rows[suit]) visit(row, suit);
    }
  }

  void descend(int row, const Row slope, float rate, float scale) {
    Row weights = rows_[row], squares = squares_[row];
    for (int i = 0; i < kUnits; ++i) {
      squares[i] += slope[i] * slope[i];
      weights[i] -= rate * slope[i] / std::sqrt(squares[i]);
      weights[i] = std::min(std::max(weights[i], -127 / scale), 127 / scale);
    }
    rows_[row] = weights, squares_[row] = squares;
  }

  std::vector<Row> rows_, squares_;
};

std::vector<int8_t> fit() {
  constexpr int kPasses = 3;
  Network network;
  double regret = 0;
  for (int pass = 0; pass < kPasses; ++pass) {
    for (size_t i = 0; i < lessons.size(); ++i)
      std::swap(lessons[i], lessons[generator() % (i + 1)]);
    regret = 0;
    const float rate = 0.1 * (pass + 1 < kPasses ? 1 : 0.3);
    for (const Lesson& lesson : lessons) regret += network.learn(lesson, pass ? 0.03 : 1, rate);
  }
  std::printf("%zu lessons, regret %.3f\n", lessons.size(), regret / lessons.size());
  return network.rounded();
}

}  // namespace
}  // namespace double_dummy

int main(int count, char** arguments) {
  using namespace double_dummy;
  if (count != 2) return std::puts("usage: fit_ordering WEIGHTS_FILE"), 2;
  std::vector<int8_t> weights(Ordering::kWeights);
  for (const auto& [tricks, deals] : kRounds) {
    const Ordering ordering(weights.data());
    real = std::make_unique<Memory>(ordering, 128 << 20);
    scratch = std::make_unique<Memory>(ordering, 128 << 20);
    // Lessons from a much worse search teach little.
    lessons.erase(lessons.begin(), lessons.begin() + lessons.size() / 4);
    for (int deal = 0; deal < deals; ++deal) {
      real->clear();
      Solver<Sampling>(*real).cards(random_deal(tricks), tricks / 2, 0, 13);
    }
    std::printf("%d deals, %.0f nodes each; ", deals, double(real->nodes) / deals);
    weights = fit();
    std::fflush(stdout);
    std::ofstream file(arguments[1], std::ios::binary);
    if (!file.write(reinterpret_cast<const char*>(weights.data()), weights.size()).flush())
      return 1;
  }
}
