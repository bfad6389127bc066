#include "fogbow/records/tags.hpp"

#include <algorithm>

#include "fogbow/base/text.hpp"

namespace fogbow {
namespace {

/// The roster comes first.
constexpr auto known_names = std::to_array<std::string_view>({"Event",
                                                              "Site",
                                                              "Date",
                                                              "Round",
                                                              "White",
                                                              "Black",
                                                              "Annotator",
                                                              "BlackElo",
                                                              "BlackTitle",
                                                              "ECO",
                                                              "EventDate",
                                                              "GameId",
                                                              "GameNr",
                                                              "License",
                                                              "Link",
                                                              "Opening",
                                                              "PlyCount",
                                                              "RuleVariants",
                                                              "Termination",
                                                              "Time",
                                                              "TimeControl",
                                                              "UTCDate",
                                                              "UTCTime",
                                                              "Variant",
                                                              "WhiteElo",
                                                              "WhiteTitle",
                                                              "CurrentMove",
                                                              "MistboardSchema",
                                                              "MistboardTermination",
                                                              "MistboardVariant"});

std::size_t known_index(std::string_view name) {
    const auto is_it = [&](std::string_view known) { return equal_but_for_case(known, name); };
    return static_cast<std::size_t>(std::find_if(known_names.begin(), known_names.end(), is_it) -
                                    known_names.begin());
}

std::pair<std::size_t, std::string_view> export_order(std::string_view name) {
    std::size_t place = 0;
    while (place < roster_tags.size() && roster_tags[place][0] != name) ++place;
    return {place, name};
}

}  // namespace

bool is_tag_name_letter(char letter) {
    return is_letter(letter) || is_digit(letter) || letter == '_' || letter == '-';
}

std::vector<Tag>::const_iterator Tags::find(std::string_view name) const {
    return std::find_if(begin(), end(), [&](const Tag& tag) { return equal_but_for_case(tag.name, name); });
}

std::string_view Tags::operator[](std::string_view name) const {
    const auto found = find(name);
    return found == end() ? std::string_view() : found->value;
}

std::string Tags::take(std::string_view name) {
    const auto found = find(name);
    if (found == end()) return "";
    std::string value = found->value;
    tags_.erase(found);
    return value;
}

void Tags::set(std::string_view name, std::string_view value) {
    if (name.empty() || name.size() > max_name_bytes || !is_letter(name[0]) ||
        !std::all_of(name.begin(), name.end(), is_tag_name_letter)) {
        throw InputError("{} is not a tag's name: a letter, then letters, digits, _ or -", quote(name));
    }
    Tag tag{std::string(name), one_line(value)};
    if (tag.value.size() > max_value_bytes) {
        throw InputError("the tag {} is longer than {} bytes", name, max_value_bytes);
    }
    take(tag.name);
    const std::size_t known = known_index(tag.name);
    if (known < known_names.size()) tag.name = known_names[known];
    if (tag.value.empty() || (known < roster_tags.size() && tag.value == roster_tags[known][1])) return;
    if (tags_.size() == max_tags) throw InputError("it has more than {} tags", max_tags);

    const auto before = [](const Tag& a, const Tag& b) {
        return export_order(a.name) < export_order(b.name);
    };
    const auto place = std::upper_bound(tags_.begin(), tags_.end(), tag, before);
    tags_.insert(place, std::move(tag));
}

}  // namespace fogbow
