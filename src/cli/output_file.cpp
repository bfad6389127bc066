#include "cli/output_file.hpp"

#include <unistd.h>

#include "fogbow/base/text.hpp"

namespace fogbow::cli {

OutputFile::OutputFile(const std::string& path, const std::vector<std::string>& inputs) : path_(path) {
    namespace fs = std::filesystem;
    std::error_code ignored;
    const bool is_file = fs::is_regular_file(path_, ignored);
    for (const std::string& input : inputs) {
        if (is_file && fs::equivalent(input == "-" ? "/dev/stdin" : input, path_, ignored)) {
            throw InputError("cannot write {}: it is one of the files to read", quote(path));
        }
    }
    if (is_file) path_ = fs::canonical(path_);
    if (is_file || (!path.empty() && !fs::exists(path_, ignored))) {
        draft_ = fmt::format("{}.{}.part", path_.string(), getpid());
    }
    file_.open(draft_.empty() ? path_ : draft_, std::ios::binary);
    if (!file_) throw InputError("cannot write {}: {}", quote(path), last_system_error());
}

OutputFile::~OutputFile() {
    std::error_code ignored;
    if (!draft_.empty()) std::filesystem::remove(draft_, ignored);
}

void OutputFile::finish() {
    file_.close();
    if (!file_ || (!draft_.empty() && std::rename(draft_.c_str(), path_.c_str()) != 0)) {
        throw InputError("cannot write {}: {}", quote(path_.string()), last_system_error());
    }
}

}  // namespace fogbow::cli
