#include <gmock/gmock.h>

#include "fogbow/review/diagram.hpp"
#include "support/environment.hpp"
#include "support/games.hpp"

namespace fogbow::test {
namespace {

using testing::HasSubstr;

using testing::Not;

TEST(Diagram, OfAViewIsTheSameWhateverTheFogHides) {
    const auto draw = [](std::string_view moves) {
        return to_svg({seat_of(start_fen, moves, Black).view()});
    };
    EXPECT_EQ(draw("e4"), draw("Nf3"));
    EXPECT_THAT(draw("e4"), Not(HasSubstr("white-")));
}

TEST(Diagram, PutsItsSideAtTheBottomUnlessFlipped) {
    const View view(Black, all_squares, position_of("7k/8/8/8/8/8/8/K7 w - - 0 1").pieces());
    EXPECT_THAT(to_svg({view}), HasSubstr(R"(href="#black-king" x="0" y="315")"));
    EXPECT_THAT(to_svg({view, true}), HasSubstr(R"(href="#black-king" x="315" y="0")"));
}

TEST(Diagram, DrawsMarksAndHeat) {
    const std::string svg = to_svg({.view = View::of(Position::start(), White),
                                    .heat = {{square_at(4, 7), King, 0.75}},
                                    .tints = {Tint::parse("b1:#0a0b0c")},
                                    .arrows = {Arrow::parse("a1a3:red")}});
    EXPECT_THAT(svg, HasSubstr(R"(<rect x="45" y="315" width="45" height="45" fill="#0a0b0c")"));
    EXPECT_THAT(svg, HasSubstr("matrix(0.0000 -1.0000 1.0000 0.0000 22.5 337.5)"));
    EXPECT_THAT(svg, HasSubstr(R"(href="#black-king" x="180" y="0" opacity)"));
    EXPECT_THAT(svg, HasSubstr(">75</text>"));
}

TEST(Diagram, KeepsATitleText) {
    EXPECT_THAT(to_svg({.title = "</title><script>\"&\x01"}),
                HasSubstr("<title>&#60;/title&#62;&#60;script&#62;&#34;&#38;</title>"));
    EXPECT_THAT(error_of([] { Tint::parse("e4:#\"/><a>"); }), HasSubstr("not a colour"));
    EXPECT_THAT(error_of([] { Arrow::parse("e4e4"); }), HasSubstr("two different squares"));
}

}  // namespace
}  // namespace fogbow::test
