#pragma once

#include <filesystem>
#include <fstream>
#include <string>
#include <string_view>
#include <vector>

namespace fogbow::cli {

/// A file that a command makes. What it replaces stays whole until the new one is complete.
class OutputFile {
public:
    /// Throws InputError, before any work is done, if it cannot be written or is one of the inputs.
    OutputFile(const std::string& path, const std::vector<std::string>& inputs);
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;
    ~OutputFile();

    void add(std::string_view text) { file_ << text; }

    /// Puts the file in its place. Throws InputError if any write failed.
    void finish();

    void write_whole(std::string_view text) {
        add(text);
        finish();
    }

private:
    std::filesystem::path path_;
    std::filesystem::path draft_;  // empty for a device or a pipe, which is written directly
    std::ofstream file_;
};

}  // namespace fogbow::cli
