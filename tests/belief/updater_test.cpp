#include <gmock/gmock.h>

#include <set>
#include "fogbow/belief/updater.hpp"
#include "support/games.hpp"

namespace fogbow::test {
namespace {

BoardSet numbered_boards(std::uint64_t size) {
    BoardSet set;
    for (std::uint64_t i = 0; i < size; ++i) set.push_back({i, scramble(i)}, 1);
    return set;
}

/// Board n has the successors n to n + `spread(n)` - 1.
template <class Spread>
Expansion runs_of(Spread spread) {
    return {[spread](const BoardSet& parents, std::size_t first, std::size_t last, Candidate* out) {
                std::size_t written = 0;
                for (std::size_t i = first; i < last; ++i) {
                    const std::uint64_t number = parents.boards[i].occupied;
                    for (std::uint64_t next = number; next < number + spread(number); ++next) {
                        out[written++] = Candidate::of({next, scramble(next)}, 1);
                    }
                }
                return written;
            },
            true};
}

std::size_t distinct_boards(const BoardSet& set) {
    std::set<std::uint64_t> numbers;
    for (const PackedBoard board : set.boards) numbers.insert(board.occupied);
    return numbers.size();
}

TEST(Updater, MergesInSeveralRoundsWhenTheSuccessorsOutgrowItsBuffer) {
    for (const int thread_count : {1, 3}) {
        ThreadPool threads(thread_count);
        Updater updater(threads);
        BoardSet set = numbered_boards(50'000);
        const UpdateReport report =
            updater.run(set, runs_of([](std::uint64_t) { return 50U; }), {.max_boards = 60'000}, set);
        ASSERT_GT(report.successors, 2 * Updater::buffer_size_for(60'000));
        EXPECT_TRUE(report.complete);
        EXPECT_EQ(set.size(), 50'049U);
        EXPECT_EQ(distinct_boards(set), 50'049U);
        EXPECT_EQ(set.total_weight, 2'500'000);
    }
}

TEST(Updater, RecoversFromAnEstimateThatIsFarTooLow) {
    // The estimate looks at evenly spaced boards, which here are all even and barren.
    BoardSet set = numbered_boards(65'536);
    const UpdateReport report = shared_updater().run(
        set, runs_of([](std::uint64_t n) { return 2 * (n % 2); }), {.max_boards = 100'000}, set);
    EXPECT_TRUE(report.complete);
    EXPECT_EQ(distinct_boards(set), 65'536U);
}

}  // namespace
}  // namespace fogbow::test
