#include "fogbow/eval/network.hpp"

#include <bit>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <limits>

#include "fogbow/base/text.hpp"
#include "fogbow/eval/fog_layer.hpp"

namespace fogbow {
namespace {

static_assert(std::endian::native == std::endian::little);

struct Header {
    std::array<char, 8> magic;
    std::uint32_t version;
    std::uint32_t hidden;
    std::uint32_t buckets;
};

template <class T>
void take(std::span<const unsigned char>& bytes, T& field) {
    if (bytes.size() < sizeof(T)) throw InputError("the network file is cut short");
    std::memcpy(&field, bytes.data(), sizeof(T));
    bytes = bytes.subspan(sizeof(T));
}

/// Returns the sum of the weights' sizes.
std::int64_t check_sizes(const Network::Row& row, int limit) {
    std::int64_t total = 0;
    for (const int weight : row) {
        if (std::abs(weight) > limit) {
            throw InputError("the network has a weight of {}, beyond {}", weight, limit);
        }
        total += std::abs(weight);
    }
    return total;
}

void check_for_overflow(const Network& network) {
    constexpr int int16_max = std::numeric_limits<std::int16_t>::max();
    constexpr int rows_in_a_sum = 34;  // the pieces, the bias, and a piece in mid-move
    constexpr std::int64_t largest_square = std::int64_t{Network::activation_one} * Network::activation_one;
    for (const Network::Row& row : network.feature_weights) check_sizes(row, int16_max / rows_in_a_sum);
    check_sizes(network.feature_bias, int16_max / rows_in_a_sum);
    for (const Network::RowPair& rows : network.output_weights) {
        std::int64_t total = 0;
        for (const Network::Row& row : rows) total += check_sizes(row, int16_max / Network::activation_one);
        if (total * largest_square > std::numeric_limits<std::int32_t>::max()) {
            throw InputError("the network's output weights could overflow their sum");
        }
    }
}

std::shared_ptr<const FogLayer> take_fog_layer(std::span<const unsigned char>& bytes) {
    const auto layer = std::make_shared<FogLayer>();
    take(bytes, layer->weights);
    take(bytes, layer->trust);
    return layer;
}

}  // namespace

std::unique_ptr<Network> Network::parse(std::span<const unsigned char> bytes) {
    std::uint64_t hash = 0;
    for (const unsigned char byte : bytes) hash = (hash + byte) * 0x9E3779B97F4A7C15ULL;
    Header header{};
    take(bytes, header);
    if (std::string_view(header.magic.data(), header.magic.size()) != "FOGBOWNN") {
        throw InputError("this is not a Fogbow network");
    }
    if (header.version == 0 || header.version > format_version || header.hidden != hidden ||
        header.buckets != buckets) {
        throw InputError(
            "the network has version {}, {} units and {} outputs; this build reads versions up to {}, {} and "
            "{}",
            header.version, header.hidden, header.buckets, format_version, hidden, buckets);
    }
    auto network = std::make_unique<Network>();
    network->fingerprint = static_cast<std::uint32_t>(scramble(hash));
    take(bytes, network->feature_weights);
    take(bytes, network->feature_bias);
    take(bytes, network->output_weights);
    take(bytes, network->output_bias);
    take(bytes, network->piece_squares);
    if (header.version >= 2) network->fog = take_fog_layer(bytes);
    if (!bytes.empty()) throw InputError("the network file has {} bytes too many", bytes.size());
    check_for_overflow(*network);
    return network;
}

std::shared_ptr<const Network> Network::load(const std::string& path) {
    std::ifstream file(path, std::ios::binary);
    std::string bytes(2 * (sizeof(Network) + sizeof(FogLayer)),
                      '\0');  // enough to tell that a file is too long
    file.read(bytes.data(), std::ssize(bytes));
    if (!file.is_open() || file.bad()) {
        throw InputError("cannot read {}: {}", quote(path), last_system_error());
    }
    const std::span whole(reinterpret_cast<const unsigned char*>(bytes.data()),
                          static_cast<std::size_t>(file.gcount()));
    return at_place(path, [&] { return parse(whole); });
}

const Network& Network::embedded() {
    static const std::unique_ptr<Network> network = parse(embedded_network_file());
    return *network;
}

}  // namespace fogbow
