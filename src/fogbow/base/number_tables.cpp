#include "fogbow/base/number_tables.hpp"

#include <algorithm>
#include <cmath>
#include <fstream>

#include "fogbow/base/text.hpp"

namespace fogbow {

void TableFormat::parse(std::string_view text, const std::vector<Table<float>>& tables) const {
    std::vector<std::string_view> names;
    names.reserve(tables.size());
    for (const Table<float>& table : tables) names.push_back(table.name);

    const auto parse_entry = [&](const std::vector<std::string_view>& words) {
        if (words.size() != 3) throw InputError("a line is 'table index value'");
        const std::span<float> numbers = tables[parse_choice(words[0], names)].numbers;
        const auto index = parse_in_range<std::size_t>(words[1], 0, numbers.size() - 1);
        numbers[index] = parse_in_range(words[2], least, most);
    };
    for (std::size_t number = 1; number == 1 || !text.empty(); ++number) {
        const std::size_t end = std::min(text.find('\n'), text.size());
        const std::vector<std::string_view> words = split_words(text.substr(0, end));
        text.remove_prefix(std::min(end + 1, text.size()));
        at_place(fmt::format("line {}", number), [&] {
            if (number > 1) {
                if (!words.empty()) parse_entry(words);
            } else if (words.size() != 2 || !words[0].ends_with(header_word) ||
                       words[1] != std::to_string(version)) {
                throw InputError("{} starts with '{} {}'", what, header_word, version);
            }
        });
    }
}

std::string TableFormat::write(const std::vector<Table<const float>>& tables) const {
    std::string text = fmt::format("{} {}\n", header_word, version);
    for (const auto& [name, numbers] : tables) {
        for (std::size_t i = 0; i < numbers.size(); ++i) {
            if (std::abs(numbers[i] - usual) <= tolerance) continue;
            text += fmt::format("{} {} {:.3g}\n", name, i, std::clamp(numbers[i], least, most));
        }
    }
    return text;
}

std::string TableFormat::read_file(const std::string& path) const {
    std::ifstream file(path, std::ios::binary);
    std::string text(max_file_bytes + 1, '\0');
    file.read(text.data(), std::ssize(text));
    text.resize(static_cast<std::size_t>(file.gcount()));
    if (text.empty()) throw InputError("cannot read {} from {}", what, quote(path));
    if (text.size() > max_file_bytes) {
        throw InputError("{} is larger than {}'s {} bytes", quote(path), what, max_file_bytes);
    }
    return text;
}

}  // namespace fogbow
