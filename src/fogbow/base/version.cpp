#include "fogbow/base/version.hpp"

namespace fogbow {

std::string_view version() {
    return FOGBOW_VERSION;
}

}  // namespace fogbow
