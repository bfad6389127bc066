# Writes OUTPUT, a source file whose function embedded_network_file() returns the bytes of INPUT.
file(READ "${INPUT}" hex HEX)
string(REGEX REPLACE "(................................)" "\\1\n" hex "${hex}")
string(REGEX REPLACE "([0-9a-f][0-9a-f])" "0x\\1," bytes "${hex}")
file(WRITE "${OUTPUT}" "#include \"fogbow/eval/network.hpp\"

std::span<const unsigned char> fogbow::embedded_network_file() {
    static const unsigned char bytes[] = {
${bytes}
    };
    return bytes;
}
")
