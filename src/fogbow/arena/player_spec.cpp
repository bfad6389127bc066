#include "fogbow/arena/player_spec.hpp"

#include <functional>
#include <vector>

#include "fogbow/base/text.hpp"
#include "fogbow/eval/uci_engine.hpp"

namespace fogbow {
namespace {

using Kind = PlayerSpec::Kind;

struct Option {
    std::string_view name;
    std::function<void(std::string_view value)> set;
};

template <class Number, class Target>
Option number(std::string_view name, Target& target, Number least, Number most) {
    return {name, [=, &target](std::string_view value) { target = parse_in_range(value, least, most); }};
}

/// The choices are in the order of the target's values.
template <class Target>
Option choice(std::string_view name, Target& target, const std::vector<std::string_view>& choices) {
    return {name, [=, &target](std::string_view value) {
                target = static_cast<Target>(parse_choice(value, choices));
            }};
}

std::vector<Option> engine_options(PlayerSpec& spec) {
    EngineSettings& engine = spec.engine;
    SearchSettings& search = engine.search;
    return {
        {"eval",
         [&](std::string_view value) {
             engine.uci_evaluator = value == "stockfish" ? find_stockfish() : std::string(value);
         }},
        {"level",
         [&](std::string_view value) {
             engine.level = levels[parse_in_range<std::size_t>(value, 1, levels.size()) - 1];
         }},
        number<std::uint64_t>("ponder", engine.ponder_nodes, 0, 1'000'000'000'000),
        number("scale", engine.value_scale, 50.0F, 5000.0F),
        number("threads", engine.threads, 1, 1024),
        number<std::size_t>("max-boards", engine.max_boards, 1, 1'000'000'000),
        number<std::size_t>("roots", search.roots, 1, 100'000),
        number("weighted", search.weighted_roots, 0.0, 1.0),
        choice("overflow", engine.overflow, {"likely", "uniform"}),
        choice("root", search.root_rule, {"blend", "average"}),
        choice("carry", search.carry, {"nothing", "strategies", "regrets"}),
        choice("carry-leaves", search.carry_leaves, {"no", "yes"}),
        number("explore", search.exploration.strength, 0.0F, 100.0F),
        choice("spread", search.exploration.by_deviation, {"variance", "deviation"}),
        number<std::size_t>("effort", search.solver_effort, 1, 100'000),
        {"movetime",
         [&](std::string_view value) {
             spec.limits = MoveLimits::of_time(Milliseconds(parse_in_range(value, 1, 86'400'000)));
         }},
        {"nodes",
         [&](std::string_view value) {
             spec.limits = MoveLimits::of_nodes(parse_in_range<std::uint64_t>(value, 1, 1'000'000'000'000));
         }},
    };
}

std::vector<Option> options_of(PlayerSpec& spec) {
    switch (spec.kind) {
        case Kind::Engine: return engine_options(spec);
        case Kind::Average:
        case Kind::Seer: return {number("depth", spec.depth, 1, 30)};
        default: return {};
    }
}

void apply_setting(std::string_view setting, const std::vector<Option>& options) {
    if (options.empty()) throw InputError("it takes no options");
    const std::size_t equals = setting.find('=');
    if (equals == std::string_view::npos) {
        throw InputError("{} is not of the form option=value", quote(setting));
    }
    std::vector<std::string_view> names;
    names.reserve(options.size());
    for (const Option& option : options) names.push_back(option.name);
    const Option& option = options[parse_choice(setting.substr(0, equals), names)];
    at_place(option.name, [&] { option.set(setting.substr(equals + 1)); });
}

}  // namespace

PlayerSpec PlayerSpec::parse(std::string_view text, const EngineSettings& defaults) {
    constexpr int seer_depth = 8;
    PlayerSpec spec{.text = std::string(text), .engine = defaults};
    at_place("player " + quote(text), [&] {
        std::size_t end = text.find(':');
        const std::string_view name = text.substr(0, end);
        spec.kind = static_cast<Kind>(parse_choice(name == "fogbow" ? "engine" : name,
                                                   {"engine", "random", "greedy", "average", "seer"}));
        if (spec.kind == Kind::Seer) spec.depth = seer_depth;
        while (end != std::string_view::npos) {
            const std::size_t start = end + 1;
            end = text.find(',', start);
            apply_setting(text.substr(start, end - start), options_of(spec));
        }
    });
    return spec;
}

}  // namespace fogbow
