cmake_minimum_required(VERSION 3.22)
project(fogbow VERSION 0.1.0 LANGUAGES CXX)

option(FOGBOW_TESTS "Build the tests" OFF)
option(FOGBOW_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(FOGBOW_FUZZ "Build the fuzzers, with Clang" OFF)
option(FOGBOW_WARNINGS_AS_ERRORS "Fail the build on a warning" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

find_package(Boost 1.81 CONFIG REQUIRED)
find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(hwy REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(SQLite3 REQUIRED)
find_package(TBB REQUIRED)
find_package(Threads REQUIRED)
find_path(UTF8CPP_INCLUDE_DIR utf8.h PATH_SUFFIXES utf8cpp REQUIRED)

# Fused multiply-adds round differently, and every processor must play the same moves.
add_compile_options(-ffp-contract=off -fno-math-errno -Wall -Wextra -Wshadow -Wno-missing-field-initializers)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    add_compile_options(-Wno-restrict) # GCC 12 sees overlaps in plain std::string code
endif()
if(FOGBOW_WARNINGS_AS_ERRORS)
    add_compile_options(-Werror)
endif()
if(FOGBOW_SANITIZE)
    add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS)
    add_link_options(-fsanitize=address,undefined)
endif()

if(FOGBOW_FUZZ)
    add_compile_options(-fsanitize=fuzzer-no-link)
endif()

function(embed target file function)
    cmake_path(ABSOLUTE_PATH file BASE_DIRECTORY "${PROJECT_SOURCE_DIR}")
    add_custom_command(
        OUTPUT ${function}.cpp
        COMMAND "${CMAKE_COMMAND}" "-DINPUT=${file}" -DFUNCTION=${function} -DOUTPUT=${function}.cpp
                -P "${PROJECT_SOURCE_DIR}/cmake/embed.cmake"
        DEPENDS ${file} cmake/embed.cmake
        VERBATIM)
    target_sources(${target} PRIVATE ${function}.cpp)
endfunction()

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS src/fogbow/*.cpp)
set(site_sources ${library_sources})
list(FILTER site_sources INCLUDE REGEX "/src/fogbow/(pages|server)/[^/]*$")
list(REMOVE_ITEM library_sources ${site_sources})

add_library(fogbow_core STATIC ${library_sources})
set_source_files_properties(src/fogbow/base/http_client.cpp PROPERTIES COMPILE_OPTIONS -O1) # slow to optimise
embed(fogbow_core networks/default.nnue embedded_network_file)
embed(fogbow_core networks/moves.txt embedded_move_model_file)
embed(fogbow_core assets/pieces.svg embedded_piece_set)
target_include_directories(fogbow_core PUBLIC src)
target_include_directories(fogbow_core SYSTEM PRIVATE "${UTF8CPP_INCLUDE_DIR}")
target_link_libraries(fogbow_core PUBLIC fmt::fmt nlohmann_json::nlohmann_json PRIVATE Boost::headers hwy::hwy TBB::tbb Threads::Threads)

# What shows in a browser is apart from the core, which therefore needs no Node.js.
include(cmake/web.cmake)
add_library(fogbow_site STATIC ${site_sources})
embed(fogbow_site web/src/app/index.html embedded_app_page)
embed(fogbow_site "${web_output}/app.js" embedded_app_script)
embed(fogbow_site "${web_output}/app.css" embedded_app_style)
embed(fogbow_site "${web_output}/report.js" embedded_report_script)
embed(fogbow_site "${web_output}/report.css" embedded_report_style)
target_link_libraries(fogbow_site PUBLIC fogbow_core PRIVATE Boost::headers SQLite::SQLite3 Threads::Threads)
target_compile_options(fogbow_site PRIVATE -O1)

file(GLOB cli_sources CONFIGURE_DEPENDS src/cli/*.cpp)
add_executable(fogbow ${cli_sources})
target_link_libraries(fogbow PRIVATE fogbow_site CLI11::CLI11)
set_source_files_properties(src/cli/main.cpp PROPERTIES COMPILE_DEFINITIONS FOGBOW_VERSION="${PROJECT_VERSION}")
# Nothing in the commands is hot, and their libraries are slow to optimise.
target_compile_options(fogbow PRIVATE -O1)

if(FOGBOW_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
