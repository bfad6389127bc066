#pragma once

#include <cstdio>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "fogbow/base/json_field.hpp"

namespace fogbow::cli {

inline void print_json(const Json& value) {
    fmt::print("{}\n", to_json_line(value));
    std::fflush(stdout);
}

}  // namespace fogbow::cli
