#!/usr/bin/env bats
# shellcheck source=tests/frameworks/support/common.bash
. "$BATS_TEST_DIRNAME/common.bash"

@test "CppUTest runs under ctest, finds a leak, and writes JUnit files" {
    cd "$BATS_TEST_TMPDIR"
    ln -s "$checkout/build/debian/cpputest" .
    project_with '
        set(STD_CPP OFF CACHE BOOL "")
        set(TESTS OFF CACHE BOOL "")
        add_subdirectory(cpputest EXCLUDE_FROM_ALL)
        set_source_files_properties(cpputest/src/CppUTestExt/IEEE754ExceptionsPlugin.cpp
            TARGET_DIRECTORY CppUTestExt PROPERTIES HEADER_FILE_ONLY ON)
        add_executable(tests tests.cpp)
        target_include_directories(tests PRIVATE cpputest/include)
        target_compile_definitions(tests PRIVATE CPPUTEST_STD_CPP_LIB_DISABLED)
        target_link_libraries(tests PRIVATE CppUTestExt CppUTest keel::keel m c_nano)
        add_test(NAME good COMMAND tests -ojunit -g Good)
        add_test(NAME bad COMMAND tests -ojunit -g Bad)'
    cat >tests.cpp <<'END'
#include <CppUTest/CommandLineTestRunner.h>
#include <CppUTest/TestHarness.h>
#include <CppUTestExt/MockSupport.h>
TEST_GROUP(Good){};
TEST(Good, Compares) { DOUBLES_EQUAL(0.3, 0.1 + 0.2, 1e-9); }
TEST(Good, Mocks)
{
    mock().expectOneCall("drive").withParameter("speed", 3);
    mock().actualCall("drive").withParameter("speed", 3);
    mock().checkExpectations();
    mock().clear();
}
TEST_GROUP(Bad){};
TEST(Bad, Compares) { LONGS_EQUAL(43, 6 * 7); }
TEST(Bad, Leaks) { CHECK(new int); }
int main(int argc, char **argv) { return CommandLineTestRunner::RunAllTests(argc, argv); }
END
    build
    run ! ctest --test-dir build
    [[ $output =~ good\ \.+\ +Passed && $output == *'1 tests failed out of 2'* ]]
    grep 'failures="0" .* tests="2"' build/cpputest_Good.xml
    grep 'expected &lt;43' build/cpputest_Bad.xml
    grep 'Memory leak' build/cpputest_Bad.xml
}
