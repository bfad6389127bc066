#include "fogbow/review/audit.hpp"

#include "cli/common_flags.hpp"
#include "cli/json_output.hpp"
#include "cli/terminal.hpp"
#include "fogbow/player/engine.hpp"

namespace fogbow::cli {
namespace {

class AuditCommand final : public Command {
    Help help() const override {
        return {"audit", "Follow games through each side's belief, and check it against the true board",
                "fogbow audit games.txt --side white --json"};
    }

    std::vector<Argument> arguments() override {
        return {game_files_argument(files_),
                side_flag(side_, "Only this side (default: both)"),
                number_flag<std::size_t>("--plies", "N", options_.plies, 0, 1'000'000'000,
                                         "Only the first N plies of each game"),
                max_boards_flag(settings_.max_boards),
                {"--overflow", "likely|uniform",
                 "Past the cap, keep the likely boards (the default) or a uniform sample",
                 [this](const std::string& value) {
                     settings_.overflow = static_cast<Overflow>(parse_choice(value, {"likely", "uniform"}));
                 }},
                {"--move-model", "FILE", "A model from fit-moves, in place of the built-in one",
                 [this](const std::string& value) { settings_.move_model = MoveModel::load(value); }},
                threads_flag(settings_.threads),
                memory_flag(settings_.memory_megabytes),
                seed_flag(seed_),
                json_flag(json_)};
    }

    int run() override {
        options_.belief = settings_.belief_options(seed_);
        ThreadPool threads(settings_.threads);
        Updater updater(threads);
        for (const std::string& file : files_) {
            GameLineReader reader(file);
            bool any_lines = false;
            while (!stop_requested && audit_next(reader, updater)) any_lines = true;
            if (!any_lines && !stop_requested) {
                report(InputError("{} holds no games", quote(file)), exit_bad_input);
            }
        }
        print_summary();
        return status_;
    }

    void print_summary() const {
        if (total_.plies == 0) return;
        const auto percent = [&](std::size_t plies) {
            return 100.0 * static_cast<double>(plies) / static_cast<double>(total_.plies);
        };
        fmt::print(json_ ? stderr : stdout,
                   "{} plies: {:.1f}% hold the true board, {:.1f}% are exact, {:.1f}% are guesses\n"
                   "{} seats: {} lost the true board, {} won it back\n"
                   "Peak memory: {} MB\n",
                   total_.plies, percent(total_.truthful_plies), percent(total_.exact_plies),
                   percent(total_.guessed_plies), total_.seats, total_.seats_that_lost,
                   total_.seats_that_won_back, peak_resident_bytes() >> 20);
    }

    /// False at the end of the file. A bad game is reported, and does not stop the others.
    bool audit_next(GameLineReader& reader, Updater& updater) {
        try {
            const std::optional<GameRecord> game = reader.next();
            if (!game) return false;
            if (game->rules != Rules::Fog) {
                throw InputError("game {} is standard chess, which has no belief", quote(game->name));
            }
            for (const Color side : colors) {
                if (side_.value_or(side) == side && !stop_requested) audit_side(*game, side, updater);
            }
        } catch (const InputError& error) {
            report(error, exit_bad_input);
        }
        return true;
    }

    void audit_side(const GameRecord& game, Color side, Updater& updater) {
        AuditSummary seat;
        try {
            audit_seat(game, side, options_, updater, [&](const AuditRow& row) {
                seat.add(row);
                progress_.clear();
                if (json_) {
                    print_json({{"game", game.name},
                                {"side", name_of(side)},
                                {"ply", row.ply},
                                {"size", row.size},
                                {"exact", row.certainty == Certainty::Exact},
                                {"holds_truth", row.holds_truth},
                                {"seconds", rounded(row.seconds, 7)}});
                }
                progress_.show(fmt::format("{}, {}, ply {}: {} boards", quote(game.name), name_of(side),
                                           row.ply, with_commas(row.size)));
            });
        } catch (const LostTruth& error) {
            report(error, exit_check_failed);
        }
        progress_.clear();
        total_.add(seat);
        if (json_) return;
        fmt::print("{} {}: {} plies, {} exact, {} hold the true board; at most {} boards; {:.2f} s\n",
                   quote(game.name), name_of(side), seat.plies, seat.exact_plies, seat.truthful_plies,
                   with_commas(seat.largest), seat.seconds);
    }

    void report(const std::exception& error, int status) {
        progress_.clear();
        std::fflush(stdout);
        fmt::print(stderr, "error: {}\n", error.what());
        if (status_ != exit_check_failed) status_ = status;
    }

    std::vector<std::string> files_;
    std::optional<Color> side_;
    AuditOptions options_;
    EngineSettings settings_{.threads = hardware_threads()};
    std::uint64_t seed_ = 1;
    bool json_ = false;
    Progress progress_;
    AuditSummary total_;
    int status_ = 0;
};

}  // namespace

std::unique_ptr<Command> audit_command() {
    return std::make_unique<AuditCommand>();
}

}  // namespace fogbow::cli
