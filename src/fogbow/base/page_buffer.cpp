#include "fogbow/base/page_buffer.hpp"

#include <sys/mman.h>
#include <sys/resource.h>

#include <new>

namespace fogbow {

namespace {

std::size_t whole_pages(std::size_t bytes) {
    constexpr std::size_t largest_page = std::size_t{64} << 10;
    return (bytes + largest_page - 1) / largest_page * largest_page;
}

}  // namespace

std::size_t peak_resident_bytes() {
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    return static_cast<std::size_t>(usage.ru_maxrss) << 10;
}

Pages::Pages(std::size_t bytes) {
    bytes = whole_pages(bytes);
    void* const mapped =
        mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (mapped == MAP_FAILED) throw std::bad_alloc();
    data_ = mapped;
    bytes_ = bytes;
#ifdef MADV_HUGEPAGE
    // Large buffers miss the TLB on small pages. The start stays on them, so that little use costs little.
    constexpr std::size_t small_start = std::size_t{1} << 20;
    if (bytes > small_start) {
        madvise(static_cast<char*>(data_) + small_start, bytes - small_start, MADV_HUGEPAGE);
    }
#endif
}

void Pages::release_from(std::size_t offset) {
    offset = whole_pages(offset);
    if (offset < bytes_) madvise(static_cast<char*>(data_) + offset, bytes_ - offset, MADV_DONTNEED);
}

Pages::~Pages() {
    if (data_ != nullptr) munmap(data_, bytes_);
}

}  // namespace fogbow
