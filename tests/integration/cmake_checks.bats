#!/usr/bin/env bats
# What CMake's checks find, and how ctest's arguments reach an image.

bats_require_minimum_version 1.5.0

setup() {
    mkdir "$BATS_TEST_TMPDIR/my project"
    cd "$BATS_TEST_TMPDIR/my project" || return
}

# usage: configure [OPTION...] <COMMANDS   In the commands, `expect(FUNCTION YES|NO)` makes a check.
configure() {
    cat - /dev/fd/4 4<&0 >CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.19)
project(checks C)
include(CheckFunctionExists)
function(expect name answer)
    unset(found CACHE)
    check_function_exists(${name} found)
    if((found AND NOT answer) OR (answer AND NOT found))
        message(FATAL_ERROR "the check for ${name} should say ${answer}")
    endif()
endfunction()
END
    cmake -B build --toolchain "$(keel-config --cmake-toolchain)" "$@"
}

@test "a check finds what a link would, also in a language that is enabled later" {
    echo 'int part(void) { return 0; }' >part.c
    echo 'extern "C" int part(); int main() { return part(); }' >main.cpp
    configure <<'END'
expect(no_such_function NO)
expect(strlen YES)
set(KEEL_DEVICE mps2-an386)
find_package(keel REQUIRED)
expect(no_such_function NO)
expect(keel_heap_used YES)
expect(fopen NO)
set(CMAKE_REQUIRED_LIBRARIES c_nano)
expect(fopen YES)

enable_language(CXX ASM)
include(CheckCXXSourceRuns)
check_cxx_source_runs("
    #if !defined __ARM_PCS_VFP || defined __cpp_exceptions
    #error
    #endif
    int main() { delete new int; }" RUNS)
include(CheckTypeSize)
check_type_size("long long" SIZE)
if(NOT RUNS OR NOT SIZE EQUAL 8 OR CMAKE_C_IMPLICIT_LINK_DIRECTORIES)
    message(FATAL_ERROR "wrong: '${RUNS}' '${SIZE}' '${CMAKE_C_IMPLICIT_LINK_DIRECTORIES}'")
endif()
add_executable(mixed main.cpp part.c)
target_link_libraries(mixed keel::keel)
END
    cmake --build build
    keel-run build/mixed.elf
}

@test "checks need neither the project's start-up code nor its script" {
    echo 'ASSERT(DEFINED(Reset_Handler_of_mine), "no start-up code")' >mine.ld
    echo '# no rules' >my.rules
    configure <<'END'
set(KEEL_DEVICE stm32f407vg)
set(CMAKE_EXE_LINKER_FLAGS "-T \"${CMAKE_SOURCE_DIR}/mine.ld\"")
foreach(options "--no-startup;--rules=my.rules" "--use-script=mine.ld;--check" --heap-only)
    set(KEEL_OPTIONS ${options})
    expect(no_such_function NO)
    expect(printf YES)
endforeach()
END
}

@test "ctest discovers cases through keel-run, which keeps its own options" {
    cat >echo.c <<'END'
#include <stdio.h>
#include <string.h>
int main(int argc, char **argv)
{
    if (argc == 2 && !strcmp(argv[1], "--gtest_list_tests")) {
        return puts("Ramp.\n  rises") < 0;
    }
    while (*++argv) {
        printf("[%s]", *argv);
    }
    puts(".");
}
END
    echo '[-v][word][--time=1][--timeout=x][--help].' >expected
    configure <<'END'
set(KEEL_DEVICE mps2-an386)
add_executable(early echo.c)
find_package(keel REQUIRED)
add_executable(echo echo.c)
target_link_libraries(early keel::keel)
target_link_libraries(echo keel::keel)
enable_testing()
include(GoogleTest)
gtest_discover_tests(echo DISCOVERY_TIMEOUT 60)
add_test(NAME mixed COMMAND early -v --timeout 60 word --expect=../expected --time=1 -- --timeout=x --help)
add_test(NAME mismatch COMMAND echo --expect=../expected)
END
    cmake --build build
    run -0 ctest --test-dir build --verbose --exclude-regex mismatch
    [[ $output == *'[--gtest_filter=Ramp.rises]'* && $output == *'0 tests failed out of 2'* ]]
    run ! ctest --test-dir build --tests-regex mismatch
}

@test "KEEL_CLANG builds the project and its checks with clang" {
    echo 'int part(void) { return 0; }' >part.c
    echo 'extern "C" int part(); int main() { return part() + *new int(0); }' >main.cpp
    configure -DKEEL_CLANG=clang-19 <<'END'
set(KEEL_DEVICE mps2-an386)
find_package(keel REQUIRED)
expect(no_such_function NO)
expect(keel_heap_used YES)
enable_language(CXX)
add_library(part part.c)
add_executable(main main.cpp)
target_link_libraries(main keel::keel part)
END
    cmake --build build
    arm-none-eabi-readelf -p .comment build/main.elf | grep -q LLD
    keel-run build/main.elf
}
