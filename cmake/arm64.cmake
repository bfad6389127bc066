# Builds for 64-bit ARM on Debian, with the libraries' :arm64 packages, and runs the result under QEMU.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(CMAKE_CXX_COMPILER aarch64-linux-gnu-g++)
set(CMAKE_CROSSCOMPILING_EMULATOR qemu-aarch64)

# Only Boost's headers are used, and the host's serve any processor.
file(GLOB Boost_DIR /usr/lib/*/cmake/Boost-*)
