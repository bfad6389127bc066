#include "fogbow/arena/bench.hpp"

#include "cli/common_flags.hpp"
#include "cli/json_output.hpp"
#include "cli/terminal.hpp"
#include "fogbow/base/cpu.hpp"
#include "fogbow/eval/uci_engine.hpp"

namespace fogbow::cli {
namespace {

class BenchCommand final : public Command {
    Help help() const override {
        return {"bench", "Measure the engine's speed on one thread", "fogbow bench --stockfish"};
    }

    std::vector<Argument> arguments() override {
        return {switch_flag("--stockfish", with_stockfish_, "Measure Stockfish too, on the same work"),
                json_flag(json_)};
    }

    int run() override {
        const std::string stockfish = with_stockfish_ ? find_stockfish() : "";
        Progress progress;
        const BenchReport own =
            run_bench([&](std::string_view stage) { progress.show(fmt::format("measuring {}", stage)); });
        add("perft_nodes_per_second", "perft nodes a second", own.perft);
        add("belief_successors_per_second", "belief successors a second", own.belief);
        add("leaves_per_second", "leaves a second", own.leaves);
        add("search_nodes_per_second", "search nodes a second", own.search);
        if (with_stockfish_ && !stop_requested) {
            progress.show("measuring Stockfish");
            const StockfishReport other = bench_stockfish(stockfish);
            add("stockfish_perft_nodes_per_second", "Stockfish's perft nodes a second", other.perft);
            add("stockfish_leaves_per_second", "Stockfish's leaves a second", other.leaves);
            add_ratio("perft_ratio", "perft, times as fast", own.perft, other.perft);
            add_ratio("leaves_ratio", "leaves, times as fast", own.leaves, other.leaves);
        }
        add_text("code_path", "code path", std::string(name_of(code_path())));
        add_text("signature", "signature", fmt::format("{:016x}", own.signature));
        progress.clear();
        if (stop_requested) return exit_interrupted;
        if (json_) {
            print_json(figures_);
        } else {
            fmt::print("{}", table_);
        }
        return 0;
    }

    void add_row(const char* key, std::string_view label, const Json& value, const std::string& text) {
        figures_[key] = value;
        table_ += fmt::format("{:<44}{:>16}\n", label, text);
    }

    void add(const char* key, std::string_view label, Rate rate) {
        const auto whole = static_cast<std::size_t>(rate.per_second());
        add_row(key, label, whole, with_commas(whole));
    }

    void add_ratio(const char* key, std::string_view label, Rate rate, Rate yardstick) {
        const double ratio = rate.per_second() / yardstick.per_second();
        add_row(key, label, rounded(ratio, 2), fmt::format("{:.2f}", ratio));
    }

    void add_text(const char* key, std::string_view label, const std::string& text) {
        add_row(key, label, text, text);
    }

    bool with_stockfish_ = false;
    bool json_ = false;
    Json figures_;
    std::string table_;
};

}  // namespace

std::unique_ptr<Command> bench_command() {
    return std::make_unique<BenchCommand>();
}

}  // namespace fogbow::cli
