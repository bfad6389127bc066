#pragma once

#include <string>
#include <string_view>

#include "fogbow/records/game_record.hpp"

namespace fogbow {

/// For all the comments of one move together.
inline constexpr std::size_t max_comment_bytes = 65'536;

/// Adds text to a comment, on one line. Throws InputError past the limit.
void add_text(std::string& comment, std::string_view text);

/// Nothing unless it is a whole number that a note's `value` can hold.
std::optional<int> parse_search_value(std::string_view text);

/// Adds a PGN comment to a move's note. `[%clk 0:02:59]`, `[%truth roots]` and `[%value 120]` become its
/// fields.
void add_comment(MoveNote& note, std::string_view text);

/// The inverse: the note's commands, without its text.
std::string commands_of(const MoveNote& note);

/// Keeps the first few, and each only once.
void add_glyph(MoveNote& note, std::uint8_t glyph);

/// `!`, `?`, `!!`, `??`, `!?` and `?!` are the glyphs 1 to 6.
inline constexpr std::array<std::string_view, 6> glyph_marks{"!", "?", "!!", "??", "!?", "?!"};

}  // namespace fogbow
