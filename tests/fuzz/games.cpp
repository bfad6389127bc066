// Any bytes must give games or InputErrors, and each game must survive every writer.

#include <cstdio>
#include <cstdlib>

#include "support/reading.hpp"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    for (const fogbow::GameRecord& game : fogbow::test::read_all({data, size}).games) {
        game.ending();
        const std::string fault = fogbow::test::round_trip_fault(game);
        if (fault.empty()) continue;
        std::fputs(fault.c_str(), stderr);
        std::abort();
    }
    return 0;
}
