#include "fogbow/records/move_word.hpp"

#include <algorithm>

#include "fogbow/base/text.hpp"
#include "fogbow/chess/move_pattern.hpp"
#include "fogbow/records/comment.hpp"
#include "fogbow/records/pgn4.hpp"

namespace fogbow {
namespace {

std::string in_ascii(std::string_view word) {
    constexpr auto spellings = std::to_array<std::array<std::string_view, 2>>(
        {{"♔", "K"}, {"♕", "Q"}, {"♖", "R"}, {"♗", "B"}, {"♘", "N"}, {"♙", ""},    {"♚", "K"},
         {"♛", "Q"}, {"♜", "R"}, {"♝", "B"}, {"♞", "N"}, {"♟", ""},  {"–", "-"},   {"—", "-"},
         {"‑", "-"}, {"−", "-"}, {"‐", "-"}, {"×", "x"}, {"†", "+"}, {"…", "..."}, {"½", "1/2"}});
    std::string text;
    while (!word.empty()) {
        const auto* const found = std::find_if(spellings.begin(), spellings.end(), [&](const auto& spelling) {
            return word.starts_with(spelling[0]);
        });
        text += found != spellings.end() ? (*found)[1] : word.substr(0, 1);
        word.remove_prefix(found != spellings.end() ? (*found)[0].size() : 1);
    }
    return text;
}

/// The signs for who stands better, with PGN's numbers for them.
std::uint8_t glyph_of_sign(std::string_view word) {
    constexpr auto signs = std::to_array<std::pair<std::string_view, std::uint8_t>>({{"=", 10},
                                                                                     {"∞", 13},
                                                                                     {"+=", 14},
                                                                                     {"+/=", 14},
                                                                                     {"⩲", 14},
                                                                                     {"=+", 15},
                                                                                     {"=/+", 15},
                                                                                     {"⩱", 15},
                                                                                     {"+/-", 16},
                                                                                     {"±", 16},
                                                                                     {"-/+", 17},
                                                                                     {"∓", 17},
                                                                                     {"+-", 18},
                                                                                     {"-+", 19}});
    for (const auto& [sign, glyph] : signs) {
        if (word == sign) return glyph;
    }
    return 0;
}

}  // namespace

MoveWord MoveWord::read(std::string_view word) {
    std::string plain;
    if (std::any_of(word.begin(), word.end(), [](char byte) { return (byte & 0x80) != 0; })) {
        word = plain = in_ascii(word);
    }
    MoveWord parts;
    const auto digits =
        static_cast<std::size_t>(std::find_if_not(word.begin(), word.end(), is_digit) - word.begin());
    if (digits == word.size() || word[digits] == '.') {
        parts.number = parse_number<int>(word.substr(0, digits));
        word.remove_prefix(std::min(word.size(), word.find_first_not_of('.', digits)));
    }
    if (word.empty()) return parts;
    if (!is_letter(word[0])) {
        parts.result = word == "1/2" ? Result::Draw : parse_result(word);
        parts.glyph = glyph_of_sign(word);
        if (parts.result || parts.glyph != 0) return parts;
    }
    if (word.back() == '!' || word.back() == '?') {
        const std::size_t end = word.find_last_not_of("!?") + 1;
        const auto* const mark = std::find(glyph_marks.begin(), glyph_marks.end(), word.substr(end, 2));
        parts.glyph = static_cast<std::uint8_t>(mark - glyph_marks.begin() + 1);
        word = word.substr(0, end);
    }
    if (word.ends_with("e.p.")) word.remove_suffix(4);
    if (word != "ep") parts.move = word;
    return parts;
}

bool MoveWord::is_move() const {
    return MovePattern::read(move) || from_pgn4_move(move);
}

bool starts_with_move(std::string_view line) {
    constexpr std::size_t enough = 64;
    std::string start(line.substr(0, enough));
    std::replace_if(
        start.begin(), start.end(), [](char letter) { return letter == ',' || letter == '{'; }, ' ');
    for (const std::string_view word : split_words(start)) {
        const MoveWord parts = MoveWord::read(word);
        if (!parts.move.empty() || parts.result) return parts.is_move();
    }
    return false;
}

}  // namespace fogbow
