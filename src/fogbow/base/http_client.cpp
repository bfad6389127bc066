#include "fogbow/base/http_client.hpp"

#include <boost/asio/connect.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/http/write.hpp>

#include "fogbow/base/text.hpp"

namespace fogbow {

namespace asio = boost::asio;
namespace http = boost::beast::http;

HttpClient::HttpClient(const std::string& url) {
    constexpr std::string_view scheme = "http://";
    const std::size_t path = std::min(url.find('/', scheme.size()), url.size());
    if (!url.starts_with(scheme) || path == scheme.size() || url.find_first_of(" @?#") != std::string::npos) {
        throw InputError("{} is not a plain address such as http://127.0.0.1:7364", quote(url));
    }
    authority_ = url.substr(scheme.size(), path - scheme.size());
    base_path_ = url.substr(path, url.find_last_not_of('/') + 1 - path);
    const std::size_t colon = authority_.ends_with(']') ? std::string::npos : authority_.rfind(':');
    host_ = authority_.substr(0, colon);
    std::erase_if(host_, [](char letter) { return letter == '[' || letter == ']'; });
    port_ = colon == std::string::npos
                ? "80"
                : std::to_string(parse_in_range(authority_.substr(colon + 1), 1, 65535));
}

std::optional<HttpClient::Answer> HttpClient::post(const std::string& path, std::string body,
                                                   const Headers& headers, Deadline deadline) const {
    constexpr unsigned http_1_1 = 11;
    http::request<http::string_body> request(http::verb::post, base_path_ + path, http_1_1, std::move(body));
    request.set(http::field::host, authority_);
    request.set(http::field::content_type, "application/json");
    for (const auto& [name, value] : headers) request.set(name, value);
    request.keep_alive(false);
    request.prepare_payload();

    boost::beast::flat_buffer buffer;
    http::response_parser<http::string_body> parser;
    parser.body_limit(max_reply_bytes);
    asio::io_context io;
    asio::ip::tcp::socket socket(io);
    std::optional<boost::system::error_code> outcome;
    const auto note = [&](boost::system::error_code error, const auto& /*result*/) { outcome = error; };
    const auto finishes = [&] {
        io.restart();
        // In short spells, so that a stop request is noticed.
        while (!outcome && !deadline.passed()) io.run_for(std::chrono::milliseconds(10));
        if (outcome && *outcome) {
            throw InputError("the exchange with {} failed: {}", authority_, outcome->message());
        }
        return std::exchange(outcome, std::nullopt).has_value();
    };

    boost::system::error_code lookup;
    const auto endpoints = asio::ip::tcp::resolver(io).resolve(host_, port_, lookup);
    if (lookup) throw InputError("{} cannot be found: {}", quote(host_), lookup.message());
    asio::async_connect(socket, endpoints, note);
    if (!finishes()) return std::nullopt;
    http::async_write(socket, request, note);
    if (!finishes()) return std::nullopt;
    http::async_read(socket, buffer, parser, note);
    if (!finishes()) return std::nullopt;
    return Answer{parser.get().result_int(), std::move(parser.get().body())};
}

}  // namespace fogbow
