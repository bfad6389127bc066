#include "fogbow/cfr/gadget.hpp"

#include <algorithm>

#include "fogbow/cfr/regret.hpp"

namespace fogbow::cfr {

Gadget::Gadget(std::vector<RootGroup> groups, RootRule rule)
    : groups_(std::move(groups)),
      rule_(rule),
      resolve_(groups_.size()),
      maxmargin_strategy_(padded(groups_.size())),
      maxmargin_regrets_(padded(groups_.size())),
      gains_(padded(groups_.size()), never),
      weights_(groups_.size()) {
    for (std::size_t i = 0; i < groups_.size(); ++i) {
        maxmargin_strategy_[i] = 1 / static_cast<float>(groups_.size());
        gains_[i] = 0;
        weights_[i] = groups_[i].prior;
    }
    if (rule_ == RootRule::Blend) blend();
}

void Gadget::update(std::span<const float> values) {
    for (std::size_t i = 0; i < groups_.size(); ++i) gains_[i] = groups_[i].alternative - values[i];
    if (rule_ == RootRule::Average) return;

    for (std::size_t i = 0; i < groups_.size(); ++i) {
        const std::array<float, 4> utilities{gains_[i], 0, never, never};
        minimise_regret(resolve_[i].strategy.data(), resolve_[i].regrets.data(), utilities.data(),
                        utilities.size());
    }
    minimise_regret(maxmargin_strategy_.data(), maxmargin_regrets_.data(), gains_.data(), gains_.size());
    blend();
}

void Gadget::blend() {
    resolve_share_ = 0;
    for (const EnterOrExit& choice : resolve_) resolve_share_ = std::max(resolve_share_, choice.strategy[0]);
    // Normalising leaves a sure entry a rounding error short of one, which must not wake Maxmargin.
    if (resolve_share_ > 0.99999F) resolve_share_ = 1;
    for (std::size_t i = 0; i < groups_.size(); ++i) {
        weights_[i] = (resolve_share_ * groups_[i].prior * resolve_[i].strategy[0]) +
                      ((1 - resolve_share_) * maxmargin_strategy_[i]);
    }
}

}  // namespace fogbow::cfr
