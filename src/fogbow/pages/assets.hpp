#pragma once

#include <span>
#include <string_view>

namespace fogbow {

// The bundles of web/, which the build embeds.
std::span<const unsigned char> embedded_app_page();
std::span<const unsigned char> embedded_app_script();
std::span<const unsigned char> embedded_app_style();
std::span<const unsigned char> embedded_report_script();
std::span<const unsigned char> embedded_report_style();

inline std::string_view as_text(std::span<const unsigned char> bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

}  // namespace fogbow
