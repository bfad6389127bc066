# Bundles the pages of web/ into ${web_output}. The build folder gets its own copy of the two packages that
# this takes, so building never writes to the source tree.
find_program(NPM npm REQUIRED)

set(web_source "${PROJECT_SOURCE_DIR}/web")
set(web_output "${PROJECT_BINARY_DIR}/web")
file(MAKE_DIRECTORY "${web_output}")
file(GLOB_RECURSE web_files CONFIGURE_DEPENDS web/src/*)

add_custom_command(
    OUTPUT "${web_output}/packages.stamp"
    COMMAND "${CMAKE_COMMAND}" -E copy "${web_source}/package.json" "${web_source}/package-lock.json" .
    COMMAND "${NPM}" ci --omit=dev --ignore-scripts --no-audit --no-fund --loglevel=error
    COMMAND "${CMAKE_COMMAND}" -E touch packages.stamp
    DEPENDS web/package.json web/package-lock.json
    WORKING_DIRECTORY "${web_output}"
    COMMENT "Fetching chessground and esbuild"
    VERBATIM)

set(web_pages app report)
foreach(page IN LISTS web_pages)
    list(APPEND web_entries "${page}=${web_source}/src/${page}/main.ts")
    list(APPEND web_bundles "${web_output}/${page}.js" "${web_output}/${page}.css")
endforeach()

add_custom_command(
    OUTPUT ${web_bundles}
    COMMAND "${CMAKE_COMMAND}" -E env "NODE_PATH=${web_output}/node_modules"
            node_modules/.bin/esbuild ${web_entries} --outdir=. --bundle --minify --target=es2020 --log-level=warning
    DEPENDS "${web_output}/packages.stamp" ${web_files}
    WORKING_DIRECTORY "${web_output}"
    COMMENT "Bundling the pages"
    VERBATIM)
