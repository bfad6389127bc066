#include "fogbow/review/diagram.hpp"

#include <algorithm>
#include <cmath>

#include "fogbow/base/text.hpp"

namespace fogbow {

std::span<const unsigned char> embedded_piece_set();

namespace {

constexpr int cell = 45;  // the size that the pieces are drawn for

// By whether a square is seen, then whether it is light.
constexpr std::array<std::array<std::string_view, 2>, 2> square_colours{
    {{"#46505c", "#535e6b"}, {"#b58863", "#f0d9b5"}}};

/// Takes the colour off the end of a mark.
std::uint32_t take_colour(std::string_view& mark) {
    constexpr std::array<std::uint32_t, 4> named{0x15781B, 0xC62828, 0x1E5AC8, 0xE6B400};
    const std::size_t colon = mark.find(':');
    if (colon == std::string_view::npos) return named[0];
    const std::string_view colour = mark.substr(colon + 1);
    mark = mark.substr(0, colon);
    if (!colour.starts_with('#')) return named[parse_choice(colour, {"green", "red", "blue", "yellow"})];
    std::uint32_t rgb = 0;
    const char* const end = colour.data() + colour.size();
    if (colour.size() != 7 || std::from_chars(colour.data() + 1, end, rgb, 16).ptr != end) {
        throw InputError("{} is not a colour of the form #rrggbb", quote(colour));
    }
    return rgb;
}

std::string id_of(Piece piece) {
    return fmt::format("{}-{}", name_of(piece.color), name_of(piece.type));
}

class Drawing {
public:
    explicit Drawing(const Diagram& diagram)
        : diagram_(diagram), turn_((diagram.view.side() == Black) != diagram.flipped ? 63 : 0) {}

    std::string draw() {
        for (const Square square : Squares(all_squares)) fill(square, colour_of(square, false), 1);
        for (const Square square : Squares(~diagram_.view.visible())) draw_heat(square);
        for (const Tint& tint : diagram_.tints) fill(tint.square, fmt::format("#{:06x}", tint.rgb), 0.5);
        draw_coordinates();
        const Placement& pieces = diagram_.view.pieces();
        for (const Square square : Squares(pieces.occupied())) place(pieces.piece_on(square), square, 1);
        for (const Arrow& arrow : diagram_.arrows) draw_arrow(arrow);

        const std::string title = escape_markup(diagram_.title.empty() ? "A chess board" : diagram_.title);
        return fmt::format(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" "
            "width=\"{0}\" "
            "height=\"{0}\" viewBox=\"0 0 {1} {1}\" role=\"img\" font-family=\"sans-serif\" "
            "font-size=\"9\">\n"
            "<title>{2}</title>\n"
            "<desc>{3}. Drawn by Fogbow, with pieces by Colin M. L. Burnett (GPL-2.0-or-later).</desc>\n"
            "<defs>\n{4}</defs>\n{5}</svg>\n",
            diagram_.pixels, 8 * cell, title, diagram_.view.to_string(), definitions_, body_);
    }

private:
    int x_of(Square square) const { return cell * file_of(square ^ turn_); }
    int y_of(Square square) const { return cell * (7 - rank_of(square ^ turn_)); }

    std::string_view colour_of(Square square, bool for_text) const {
        const bool is_seen = has(diagram_.view.visible(), square);
        if (for_text && !is_seen) return "#aab4c0";
        return square_colours[is_seen ? 1 : 0][has(light_squares, square) != for_text ? 1 : 0];
    }

    void fill(Square square, std::string_view colour, double opacity) {
        body_ += fmt::format(
            "<rect x=\"{}\" y=\"{}\" width=\"{}\" height=\"{}\" fill=\"{}\"{} "
            "shape-rendering=\"crispEdges\"/>\n",
            x_of(square), y_of(square), cell, cell, colour, opacity_attribute(opacity));
    }

    static std::string opacity_attribute(double opacity) {
        return opacity < 1 ? fmt::format(" opacity=\"{:.2f}\"", opacity) : "";
    }

    void place(Piece piece, Square square, double opacity) {
        const std::string opening = fmt::format("<g id=\"{}\">", id_of(piece));
        if (definitions_.find(opening) == std::string::npos) {
            const std::string set(embedded_piece_set().begin(), embedded_piece_set().end());
            const std::size_t start = set.find(opening);
            definitions_ += set.substr(start, set.find('\n', start) + 1 - start);
        }
        body_ += fmt::format("<use xlink:href=\"#{}\" x=\"{}\" y=\"{}\"{}/>\n", id_of(piece), x_of(square),
                             y_of(square), opacity_attribute(opacity));
    }

    void write(int x, int y, std::string_view anchor, std::string_view colour, std::string_view text) {
        body_ += fmt::format("<text x=\"{}\" y=\"{}\" text-anchor=\"{}\" fill=\"{}\">{}</text>\n", x, y,
                             anchor, colour, text);
    }

    /// The glow is the chance of any piece, and the figure is the likeliest one.
    void draw_heat(Square square) {
        constexpr double least_shown = 0.03;
        double chance = 0;
        HiddenPiece likeliest{square, NoPiece, 0};
        for (const HiddenPiece& piece : diagram_.heat) {
            if (piece.square != square) continue;
            chance += piece.chance;
            if (piece.chance > likeliest.chance) likeliest = piece;
        }
        if (chance < least_shown) return;
        fill(square, "#9b7bff", 0.7 * std::sqrt(chance));
        place({opposite(diagram_.view.side()), likeliest.type}, square, 0.15 + (0.5 * likeliest.chance));
        write(x_of(square) + cell - 2, y_of(square) + 9, "end", "#fff",
              fmt::format("{:.0f}", 100 * std::min(chance, 1.0)));
    }

    void draw_coordinates() {
        for (int i = 0; i < 8; ++i) {
            const Square bottom = square_at(i, 0) ^ turn_;
            const Square left = square_at(0, i) ^ turn_;
            write(x_of(bottom) + cell - 2, (8 * cell) - 2, "end", colour_of(bottom, true),
                  square_name(bottom).substr(0, 1));
            write(1, y_of(left) + 9, "start", colour_of(left, true), square_name(left).substr(1));
        }
    }

    void draw_arrow(const Arrow& arrow) {
        const double dx = x_of(arrow.to) - x_of(arrow.from);
        const double dy = y_of(arrow.to) - y_of(arrow.from);
        const double length = std::sqrt((dx * dx) + (dy * dy));
        body_ += fmt::format(
            "<path d=\"M8-3.5H{0:.1f}V-10L{1:.1f} 0L{0:.1f} 10V3.5H8z\" fill=\"#{2:06x}\" opacity=\"0.8\" "
            "transform=\"matrix({3:.4f} {4:.4f} {5:.4f} {3:.4f} {6} {7})\"/>\n",
            length - 20, length - 4, arrow.rgb, dx / length, dy / length, 0 - (dy / length),
            x_of(arrow.from) + (cell / 2.0), y_of(arrow.from) + (cell / 2.0));
    }

    const Diagram& diagram_;
    int turn_;  // what turns a square's number to its place in the picture
    std::string definitions_;
    std::string body_;
};

}  // namespace

Tint Tint::parse(std::string_view text) {
    const std::uint32_t rgb = take_colour(text);
    const std::optional<Square> square = parse_square(text);
    if (!square) throw InputError("{} is not a square from a1 to h8", quote(text));
    return {*square, rgb};
}

Arrow Arrow::parse(std::string_view text) {
    const std::uint32_t rgb = take_colour(text);
    const std::optional<Square> from = parse_square(text.substr(0, 2));
    const std::optional<Square> to = text.size() == 4 ? parse_square(text.substr(2)) : std::nullopt;
    if (!from || !to || from == to) {
        throw InputError("{} is not two different squares, as in e2e4", quote(text));
    }
    return {*from, *to, rgb};
}

std::string to_svg(const Diagram& diagram) {
    return Drawing(diagram).draw();
}

}  // namespace fogbow
