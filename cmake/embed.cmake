# Writes OUTPUT, a source file whose function fogbow::FUNCTION() returns the bytes of INPUT.
file(READ "${INPUT}" hex HEX)
string(REGEX REPLACE "(................................)" "\\1\n" hex "${hex}")
string(REGEX REPLACE "([0-9a-f][0-9a-f])" "0x\\1," bytes "${hex}")
file(WRITE "${OUTPUT}" "#include <span>

namespace fogbow {

std::span<const unsigned char> ${FUNCTION}() {
    static const unsigned char bytes[] = {
${bytes}
    };
    return bytes;
}

}
")
