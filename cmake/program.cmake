# The program: the commands, the server and its pages.
find_package(CLI11 REQUIRED)
find_package(SQLite3 REQUIRED)
include(cmake/web.cmake)

file(GLOB site_sources CONFIGURE_DEPENDS src/fogbow/pages/*.cpp src/fogbow/server/*.cpp)
add_library(fogbow_site STATIC)
fogbow_sources(fogbow_site ${site_sources})
set_source_files_properties(src/fogbow/server/http_server.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
fogbow_embed(fogbow_site web/src/app/index.html embedded_app_page)
fogbow_embed(fogbow_site "${web_output}/app.js" embedded_app_script)
fogbow_embed(fogbow_site "${web_output}/app.css" embedded_app_style)
fogbow_embed(fogbow_site "${web_output}/report.js" embedded_report_script)
fogbow_embed(fogbow_site "${web_output}/report.css" embedded_report_style)
target_link_libraries(fogbow_site PUBLIC fogbow_core PRIVATE Boost::headers SQLite::SQLite3 Threads::Threads)

file(GLOB cli_sources CONFIGURE_DEPENDS src/cli/*.cpp)
add_executable(fogbow)
fogbow_sources(fogbow ${cli_sources})
set_source_files_properties(src/cli/main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_link_libraries(fogbow PRIVATE fogbow_site CLI11::CLI11)

# Nothing in these is hot, and their libraries are slow to optimise.
target_compile_options(fogbow_site PRIVATE -O1)
target_compile_options(fogbow PRIVATE -O1)
