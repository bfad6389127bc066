#include "fogbow/chess/attacks.hpp"

namespace fogbow {
namespace {

constexpr Bitboard ray(Square from, int file_step, int rank_step) {
    Bitboard squares = 0;
    int file = file_of(from) + file_step;
    int rank = rank_of(from) + rank_step;
    for (; file >= 0 && file < 8 && rank >= 0 && rank < 8; file += file_step, rank += rank_step) {
        squares |= bit(square_at(file, rank));
    }
    return squares;
}

constexpr AttackTables make_attack_tables() {
    constexpr std::array<std::array<int, 2>, 4> upward_steps{{{1, 0}, {0, 1}, {1, 1}, {-1, 1}}};
    AttackTables tables;
    for (Square from = 0; from < 64; ++from) {
        for (std::size_t direction = 0; direction < 4; ++direction) {
            const auto [file_step, rank_step] = upward_steps[direction];
            const SplitLine line{ray(from, -file_step, -rank_step), ray(from, file_step, rank_step)};
            const Bitboard rays = line.below | line.above;
            tables.lines[from][direction] = line;
            (direction < 2 ? tables.rook_rays : tables.bishop_rays)[from] |= rays;
            for (const Square to : Squares(rays)) tables.line_through[from][to] = rays | bit(from);
        }
        const Bitboard one_file = beside(bit(from));
        const Bitboard two_files = east(east(bit(from))) | west(west(bit(from)));
        const Bitboard row = one_file | bit(from);
        tables.knight[from] = (one_file << 16) | (one_file >> 16) | (two_files << 8) | (two_files >> 8);
        tables.king[from] = one_file | (row << 8) | (row >> 8);
    }
    return tables;
}

}  // namespace

alignas(64) constinit const AttackTables attack_tables = make_attack_tables();

}  // namespace fogbow
