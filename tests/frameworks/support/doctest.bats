#!/usr/bin/env bats
# shellcheck source=tests/frameworks/support/common.bash
. "$BATS_TEST_DIRNAME/common.bash"

@test "ctest discovers doctest's cases, and each writes a JUnit file" {
    cd "$BATS_TEST_TMPDIR"
    # The rest of /usr/include is the host's.
    mkdir include && ln -s /usr/include/doctest include
    project_with '
        add_executable(tests tests.cpp)
        target_include_directories(tests PRIVATE include)
        target_compile_definitions(tests PRIVATE DOCTEST_CONFIG_NO_POSIX_SIGNALS
            DOCTEST_CONFIG_NO_EXCEPTIONS_BUT_WITH_ALL_ASSERTS)
        target_compile_options(tests PRIVATE -Wno-psabi)
        target_link_libraries(tests PRIVATE keel::keel stdc++_nano m c_nano)
        include(/usr/lib/cmake/doctest/doctest.cmake)
        doctest_discover_tests(tests JUNIT_OUTPUT_DIR .)
        doctest_discover_tests(tests TEST_SUFFIX " on the console" EXTRA_ARGS --no-intro)'
    cat >tests.cpp <<'END'
#define DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN
#include <doctest/doctest.h>
TEST_CASE("one that holds") { CHECK(0.1 + 0.2 == doctest::Approx(0.3)); }
TEST_CASE("one that fails") { REQUIRE(6 * 7 == 43); }
END
    build
    run ! ctest --test-dir build
    [[ $output =~ holds\ \.+\ +Passed && $output == *'2 tests failed out of 4'* ]]
    [[ $output =~ holds\ on\ the\ console\ \.+\ +Passed ]]
    grep 'failures="0" tests="1"' build/*holds.xml
    grep '<failure message="42 == 43"' build/*fails.xml
}
