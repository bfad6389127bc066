#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

namespace fogbow {

struct Tag {
    std::string name;
    std::string value;
    friend bool operator==(const Tag&, const Tag&) = default;
};

/// PGN's roster, less the result, with the values that mean "unknown".
inline constexpr std::array<std::array<std::string_view, 2>, 6> roster_tags{
    {{"Event", "?"}, {"Site", "?"}, {"Date", "????.??.??"}, {"Round", "?"}, {"White", "?"}, {"Black", "?"}}};

/// A game's PGN tags in export order: the roster, then the rest by name. Letter case in a name is ignored.
class Tags {
public:
    static constexpr std::size_t max_tags = 1000;
    static constexpr std::size_t max_name_bytes = 255;
    static constexpr std::size_t max_value_bytes = 65'536;

    /// Empty if there is none.
    std::string_view operator[](std::string_view name) const;

    /// The value becomes one line. An empty or unknown value removes the tag. Throws InputError past a
    /// limit, or for a name that PGN cannot hold.
    void set(std::string_view name, std::string_view value);

    /// Removes the tag, and returns its value.
    std::string take(std::string_view name);

    bool empty() const { return tags_.empty(); }
    auto begin() const { return tags_.begin(); }
    auto end() const { return tags_.end(); }

    friend bool operator==(const Tags&, const Tags&) = default;

private:
    std::vector<Tag>::const_iterator find(std::string_view name) const;

    std::vector<Tag> tags_;
};

bool is_tag_name_letter(char letter);

}  // namespace fogbow
