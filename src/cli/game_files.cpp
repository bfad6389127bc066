#include "cli/game_files.hpp"

#include <cstdio>

#include "cli/command.hpp"
#include "fogbow/base/deadline.hpp"
#include "fogbow/records/game_reader.hpp"

namespace fogbow::cli {
namespace {

void print_aside(std::string_view kind, std::string_view message) {
    std::fflush(stdout);
    fmt::print(stderr, "{}: {}\n", kind, message);
}

void print_warning(const std::string& doubt) {
    print_aside("warning", doubt);
}

}  // namespace

void print_error(std::string_view message) {
    print_aside("error", message);
}

int for_each_game(const std::vector<std::string>& files, const std::function<void(const GameRecord&)>& use) {
    int status = 0;
    for (const std::string& file : files) {
        std::optional<GameReader> reader;
        for (bool has_more = true; has_more && !stop_requested;) {
            try {
                if (!reader) reader.emplace(file, print_warning);
                const std::optional<GameRecord> game = reader->next();
                has_more = game.has_value();
                if (game) use(*game);
            } catch (const InputError& error) {
                if (!stop_requested) print_error(error.what());
                status = exit_bad_input;
                has_more = reader.has_value();
            }
        }
    }
    return status;
}

GameRecord read_nth_game(const std::string& file, std::size_t number) {
    GameReader reader(file, print_warning);
    for (std::size_t seen = 1; !stop_requested; ++seen) {
        try {
            std::optional<GameRecord> game = reader.next();
            if (!game) break;
            if (seen == number) return *std::move(game);
        } catch (const InputError&) {
            if (seen == number) throw;
        }
    }
    throw InputError("{} has fewer than {} games", quote(file), number);
}

}  // namespace fogbow::cli
