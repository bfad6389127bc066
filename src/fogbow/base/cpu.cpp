#include "fogbow/base/cpu.hpp"

#include <hwy/targets.h>

#include "fogbow/base/error.hpp"
#include "fogbow/base/text.hpp"

namespace fogbow {
namespace {

bool has_fast_bmi2([[maybe_unused]] CodePath path) {
#if defined(__x86_64__)
    __builtin_cpu_init();
    return path != CodePath::Portable && !__builtin_cpu_is("amdfam15h") && !__builtin_cpu_is("amdfam17h");
#else
    return false;
#endif
}

struct Processor {
    std::vector<CodePath> paths{CodePath::Portable};
    CodePath in_use;

    Processor() {
        const auto targets = hwy::SupportedTargets();
        if ((targets & HWY_AVX2) != 0) paths.push_back(CodePath::Avx2);
        if ((targets & HWY_AVX3) != 0) paths.push_back(CodePath::Avx512);
        in_use = paths.back();
    }
};

Processor& processor() {
    static Processor instance;
    return instance;
}

}  // namespace

bool fast_bit_instructions = has_fast_bmi2(code_path());

std::string_view name_of(CodePath path) {
    switch (path) {
        case CodePath::Avx2: return "avx2";
        case CodePath::Avx512: return "avx512";
        default: return "portable";
    }
}

std::vector<CodePath> available_code_paths() {
    return processor().paths;
}

CodePath code_path() {
    return processor().in_use;
}

void use_code_path(std::string_view name) {
    std::string choices;
    for (const CodePath path : processor().paths) {
        if (name == name_of(path)) {
            processor().in_use = path;
            fast_bit_instructions = has_fast_bmi2(path);
            return;
        }
        choices += fmt::format(" {}", name_of(path));
    }
    throw InputError("{} is not a code path of this processor, which has:{}", quote(name), choices);
}

}  // namespace fogbow
