#include "fogbow/records/pgn_header.hpp"

#include <algorithm>
#include <chrono>

#include "fogbow/base/text.hpp"
#include "fogbow/chess/fen.hpp"
#include "fogbow/records/move_word.hpp"
#include "fogbow/records/pgn4.hpp"

namespace fogbow {
namespace {

bool mentions(std::string_view text, std::string_view letters) {
    return letters_of(text).find(letters) != std::string::npos;
}

/// The last part of an address such as `https://site.org/game/Ab3d`.
std::string_view id_in_address(std::string_view address) {
    const std::size_t scheme = address.find("://");
    if (scheme == std::string_view::npos && !address.starts_with("www.")) return "";
    if (scheme != std::string_view::npos) address.remove_prefix(scheme + 3);
    const std::size_t slash = address.rfind('/');
    return slash == std::string_view::npos ? "" : address.substr(slash + 1);
}

void apply_result(WrittenGame& game) {
    const std::string text = game.record.tags.take("Result");
    std::string plain = text;
    std::erase(plain, ' ');
    const std::optional<Result> stated =
        letters_of(plain) == "draw" ? Result::Draw : MoveWord::read(plain).result;
    if (!stated && !text.empty() && text != "?") {
        throw InputError("the Result tag is {}, not 1-0, 0-1, 1/2-1/2 or *", quote(text));
    }
    if (!stated || *stated == Result::Unfinished) return;
    if (game.record.result != Result::Unfinished && game.record.result != *stated) {
        throw InputError("the Result tag is {}, but the moves end with {}", text,
                         name_of(game.record.result));
    }
    game.record.result = *stated;
}

void apply_start(GameRecord& record) {
    record.tags.take("SetUp");
    const std::string fen = record.tags.take("FEN");
    const std::string fen4 = record.tags.take("StartFen4");
    if (!fen.empty()) {
        record.start = at_place("the FEN tag", [&] { return parse_fen(fen, record.rules); });
    } else if (!fen4.empty() && !equal_but_for_case(fen4, "2PC")) {
        record.start =
            at_place("the StartFen4 tag", [&] { return parse_fen(fen_from_fen4(fen4), record.rules); });
    }
}

}  // namespace

Rules rules_of_variant(std::string_view variant) {
    const std::string name = letters_of(variant);
    const auto is_among = [&](std::initializer_list<std::string_view> names) {
        return std::find(names.begin(), names.end(), name) != names.end();
    };
    if (is_among({"fogofwar", "fogofwarchess", "fogchess", "fog", "darkchess", "dark"})) return Rules::Fog;
    if (is_among({"standard", "chess", "normal", "classical", "fromposition"})) return Rules::Standard;
    throw InputError("its variant is {}, which is neither fog-of-war nor standard chess", quote(variant));
}

std::string name_from_tags(const Tags& tags) {
    for (const std::string_view id :
         {tags["GameId"], tags["GameNr"], id_in_address(tags["Link"]), id_in_address(tags["Site"])}) {
        if (!id.empty()) return one_line(id);
    }
    if (tags["White"].empty() || tags["Black"].empty()) return std::string(tags["Event"]);
    return fmt::format("{}-vs-{}", tags["White"], tags["Black"]);
}

void apply_variant(WrittenGame& game) {
    Tags& tags = game.record.tags;
    // On chess.com's variants server the Variant tag names only the number of teams.
    if (mentions(tags["RuleVariants"], "fogofwar") ||
        (letters_of(tags["Variant"]) == "ffa" && mentions(tags["Site"], "fogofwar"))) {
        tags.set("Variant", fog_variant);
    }
    const std::string_view variant = tags[tags["MistboardVariant"].empty() ? "Variant" : "MistboardVariant"];
    game.record.rules = variant.empty() ? Rules::Fog : rules_of_variant(variant);
    if (!tags["MistboardVariant"].empty() || mentions(tags["Site"], "mistboard")) {
        game.dialect = Dialect::Mistboard;
    } else if (variant.empty()) {
        game.dialect = Dialect::Ordinary;
    }
}

void apply_tags(WrittenGame& game) {
    game.in_place([&] {
        apply_result(game);
        apply_variant(game);
        apply_start(game.record);
    });
}

std::string pgn_date(std::int64_t epoch_ms) {
    const std::chrono::year_month_day date(std::chrono::floor<std::chrono::days>(
        std::chrono::sys_time<std::chrono::milliseconds>(std::chrono::milliseconds(epoch_ms))));
    return fmt::format("{}.{:02}.{:02}", static_cast<int>(date.year()), static_cast<unsigned>(date.month()),
                       static_cast<unsigned>(date.day()));
}

Tags tags_to_write(const GameRecord& record) {
    Tags tags = record.tags;
    if (tags["Variant"].empty() && (tags.empty() || record.rules == Rules::Standard)) {
        tags.set("Variant", record.rules == Rules::Fog ? fog_variant : "Standard");
    }
    return tags;
}

}  // namespace fogbow
