#include "fogbow/search/calibration.hpp"

#include <algorithm>
#include <cmath>

#include "fogbow/eval/evaluator.hpp"

namespace fogbow {
namespace {

constexpr float unknown = 2;

}  // namespace

void Calibration::take_in_new_roots() {
    const cfr::Tree& tree = subgame_.tree();
    for (; groups_seen_ < subgame_.groups().size(); ++groups_seen_) {
        const cfr::RootGroup& group = subgame_.groups()[groups_seen_];
        for (std::size_t i = group.first_root; i < group.first_root + group.root_count; ++i) {
            const cfr::Root& root = tree.roots()[i];
            if (!subgame_.roots()[i].possible || !cfr::is_node(root.link)) continue;
            boards_.push_back({root.link, groups_seen_, root.chance, first_values_.size()});
            const cfr::Node& node = tree.node(root.link);
            findings_.resize(tree.infoset_of(root.link).actions);
            for (std::size_t move = 0; move < findings_.size(); ++move) {
                const float value = tree.payoffs(node)[move];
                const bool is_open =
                    tree.links(node)[move] == cfr::open_leaf && std::abs(value) < Evaluator::decisive_value;
                first_values_.push_back(is_open ? value : unknown);
            }
        }
    }
}

void Calibration::apply() {
    take_in_new_roots();
    cfr::Tree& tree = subgame_.tree();
    std::fill(findings_.begin(), findings_.end(), Finding{});
    for (const Board& board : boards_) {
        const float weight = subgame_.groups()[board.group].prior * board.chance;
        for (cfr::NodeId child = tree.node(board.node).first_child; cfr::is_node(child);
             child = tree.node(child).next_sibling) {
            const std::uint32_t move = tree.node(child).action;
            const float first = first_values_[board.first_value + move];
            if (first == unknown) continue;
            findings_[move].shift += weight * (tree.value({board.node, move}) - first);
            findings_[move].weight += weight;
            findings_[move].boards += 1;
        }
    }
    for (Finding& finding : findings_) {
        if (finding.weight > 0) finding.shift *= finding.boards / (finding.boards + doubt_) / finding.weight;
    }
    for (const Board& board : boards_) {
        const cfr::Node& node = tree.node(board.node);
        for (std::uint32_t move = 0; move < findings_.size(); ++move) {
            const float first = first_values_[board.first_value + move];
            if (first == unknown || tree.links(node)[move] != cfr::open_leaf) continue;
            tree.payoffs(node)[move] = std::clamp(first + findings_[move].shift, -Evaluator::decisive_value,
                                                  Evaluator::decisive_value);
        }
    }
}

}  // namespace fogbow
