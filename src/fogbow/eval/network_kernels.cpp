#include "fogbow/eval/network_kernels.hpp"

#include "fogbow/base/cpu.hpp"

// Highway includes this file again for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "fogbow/eval/network_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace fogbow::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

#if HWY_TARGET == HWY_AVX2 || HWY_TARGET == HWY_AVX3

template <bool Captures>
HWY_INLINE std::int32_t advance_rows(const std::array<RowUpdate, 2>& updates) {
    const hn::ScalableTag<std::int16_t> narrow;
    const hn::RepartitionToWide<decltype(narrow)> wide;
    const auto one = hn::Set(narrow, Network::activation_one);
    auto total = hn::Zero(wide);
    auto spill = hn::Zero(wide);
    for (const RowUpdate update : updates) {
        HWY_UNROLL(8)
        for (std::size_t i = 0; i < Network::hidden; i += hn::Lanes(narrow)) {
            auto sums = hn::Add(hn::Load(narrow, update.base + i), hn::Load(narrow, update.added + i));
            sums = hn::Sub(sums, hn::Load(narrow, update.removed + i));
            if constexpr (Captures) sums = hn::Sub(sums, hn::Load(narrow, update.captured + i));
            hn::Store(sums, narrow, update.sums + i);

            // (a * w) * a keeps the first product within 16 bits, where a * a would not fit.
            const auto active = hn::Min(hn::Max(sums, hn::Zero(narrow)), one);
            const auto weighted = hn::Mul(active, hn::Load(narrow, update.output_weights + i));
            total = hn::ReorderWidenMulAccumulate(wide, weighted, active, total, spill);
        }
    }
    return hn::GetLane(hn::SumOfLanes(wide, hn::Add(total, spill)));
}

#else

// Plain loops, which compilers turn into SSE2 or NEON.
template <bool Captures>
std::int32_t advance_rows(const std::array<RowUpdate, 2>& updates) {
    std::int32_t total = 0;
    for (const RowUpdate update : updates) {
        for (std::size_t i = 0; i < Network::hidden; ++i) {
            const int captured = Captures ? update.captured[i] : 0;
            update.sums[i] =
                static_cast<std::int16_t>(update.base[i] + update.added[i] - update.removed[i] - captured);
        }
        for (std::size_t i = 0; i < Network::hidden; ++i) {
            const std::int16_t active =
                HWY_MIN(HWY_MAX(update.sums[i], std::int16_t{0}), std::int16_t{Network::activation_one});
            total += static_cast<std::int16_t>(active * update.output_weights[i]) * active;
        }
    }
    return total;
}

#endif

inline std::int32_t advance(const std::array<RowUpdate, 2>& updates) {
    return updates[0].captured != nullptr ? advance_rows<true>(updates) : advance_rows<false>(updates);
}

inline void add(std::int16_t* HWY_RESTRICT sums, const std::int16_t* HWY_RESTRICT row) {
    for (std::size_t i = 0; i < Network::hidden; ++i) sums[i] = static_cast<std::int16_t>(sums[i] + row[i]);
}

}  // namespace fogbow::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE

namespace fogbow {

NetworkKernels NetworkKernels::current() {
#if HWY_TARGETS & HWY_AVX3
    if (code_path() == CodePath::Avx512) return {N_AVX3::advance, N_AVX3::add};
#endif
#if HWY_TARGETS & HWY_AVX2
    if (code_path() == CodePath::Avx2) return {N_AVX2::advance, N_AVX2::add};
#endif
    return {HWY_STATIC_DISPATCH(advance), HWY_STATIC_DISPATCH(add)};
}

}  // namespace fogbow

#endif
