cmake_minimum_required(VERSION 3.24)
project(careful_bot CXX)

# An installed Fogbow is used if there is one. Otherwise FOGBOW_GIT_URL names a repository to build it from.
include(FetchContent)
FetchContent_Declare(fogbow GIT_REPOSITORY "${FOGBOW_GIT_URL}" GIT_TAG main FIND_PACKAGE_ARGS)
FetchContent_MakeAvailable(fogbow)

add_executable(careful_bot careful_bot.cpp)
target_link_libraries(careful_bot PRIVATE fogbow::fogbow)
