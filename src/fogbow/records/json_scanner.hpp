#pragma once

#include <optional>
#include <string>
#include <vector>

#include "fogbow/records/text_source.hpp"

namespace fogbow {

/// Whether the text opens with an object that has a key, or with a list of such. A PGN comment or tag does
/// not.
bool starts_with_game_json(std::string_view text);

/// Cuts JSON into its games and events, so that no more than one is ever held. It opens lists, and the list
/// under a key `games`.
class JsonScanner {
public:
    static constexpr std::size_t max_object_bytes = std::size_t{16} << 20;

    struct Object {
        std::string text;  ///< not yet checked to be JSON
        std::size_t line;
    };

    /// The source must outlive this.
    explicit JsonScanner(TextSource& source) : source_(source) {}

    /// Whether what comes next belongs to a list.
    bool in_list() const { return !open_lists_.empty(); }

    /// Takes an object or a list's punctuation. Throws InputError with the line, after passing the fault.
    std::optional<Object> step();

private:
    enum class List : std::uint8_t { Bare, UnderKey };

    std::optional<Object> take_object(Object object, int depth);
    bool take_string(std::string& text);
    bool starts_sibling(std::string_view object);

    TextSource& source_;
    std::vector<List> open_lists_;
};

}  // namespace fogbow
