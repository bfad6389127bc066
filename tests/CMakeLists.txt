find_package(GTest REQUIRED)
include(GoogleTest)

file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS *_test.cpp support/*.cpp)
add_executable(fogbow_tests ${test_sources})
target_include_directories(fogbow_tests PRIVATE .)
target_link_libraries(fogbow_tests PRIVATE fogbow_site GTest::gmock GTest::gtest_main)
target_compile_options(fogbow_tests PRIVATE -O1)
set_source_files_properties(support/environment.cpp PROPERTIES COMPILE_DEFINITIONS
    "FOGBOW_PROGRAM=\"$<TARGET_FILE:fogbow>\";FOGBOW_SOURCE=\"${PROJECT_SOURCE_DIR}\"")
add_dependencies(fogbow_tests fogbow)
gtest_discover_tests(fogbow_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)

# Every build compiles the fuzzers, and the `fuzz` preset links them.
add_custom_target(fuzzers)
foreach(name games arguments)
    if(FOGBOW_FUZZ)
        add_executable(fuzz_${name} fuzz/${name}.cpp support/reading.cpp)
        target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
    else()
        add_library(fuzz_${name} OBJECT fuzz/${name}.cpp)
    endif()
    target_include_directories(fuzz_${name} PRIVATE .)
    target_link_libraries(fuzz_${name} PRIVATE fogbow_core)
    add_dependencies(fuzzers fuzz_${name})
endforeach()

# These two skip themselves where Python lacks python-chess or PyTorch. FOGBOW_PYTHON names the interpreter.
add_executable(random_positions crosscheck/random_positions.cpp)
target_link_libraries(random_positions PRIVATE fogbow_core)
if(NOT FOGBOW_SANITIZE)
    set(python "${CMAKE_CURRENT_SOURCE_DIR}/support/python-with")
    add_test(NAME PythonChess.AgreesOnMovesFenAndSan
        COMMAND "${python}" chess "${CMAKE_CURRENT_SOURCE_DIR}/crosscheck/compare.py" $<TARGET_FILE:random_positions> 100000)
    add_test(NAME Trainer.PassesItsTests
        COMMAND "${python}" torch -m unittest discover -s "${CMAKE_CURRENT_SOURCE_DIR}/training")
    set_tests_properties(PythonChess.AgreesOnMovesFenAndSan Trainer.PassesItsTests PROPERTIES
        SKIP_RETURN_CODE 77 COST 100 ENVIRONMENT "PYTHONPATH=${PROJECT_SOURCE_DIR}/training")
endif()

set(draw "${PROJECT_SOURCE_DIR}/docs/images/draw")
add_test(NAME Docs.DiagramsAreCurrent COMMAND "${draw}" $<TARGET_FILE:fogbow> --check)
add_test(NAME Docs.DiagramsAreRefusedForViewsThatAgree COMMAND "${draw}" true --check)
set_tests_properties(Docs.DiagramsAreRefusedForViewsThatAgree PROPERTIES PASS_REGULAR_EXPRESSION "differ by: nothing")

# The server is tested from outside, as its clients meet it.
foreach(topic leaks limits play site storage)
    add_test(NAME Server.${topic} COMMAND python3 -B -m unittest test_${topic} WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}/server")
    set_tests_properties(Server.${topic} PROPERTIES COST 50 ENVIRONMENT "FOGBOW=$<TARGET_FILE:fogbow>")
endforeach()
add_test(NAME Arena.outsiders COMMAND python3 -B -m unittest test_outsiders WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}/arena")
set_tests_properties(Arena.outsiders PROPERTIES COST 50 ENVIRONMENT "FOGBOW=$<TARGET_FILE:fogbow>")
if(NOT FOGBOW_SANITIZE)
    add_test(NAME Browser.PlaysAndReviews COMMAND "${PROJECT_SOURCE_DIR}/web/tests/run" $<TARGET_FILE:fogbow>)
    set_tests_properties(Browser.PlaysAndReviews PROPERTIES SKIP_RETURN_CODE 77 COST 200)
endif()
