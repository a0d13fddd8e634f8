# cmake -B build --toolchain "$(keel-config --cmake-toolchain)"
# cmake --build build && ctest --test-dir build
cmake_minimum_required(VERSION 3.19)
project(ramp C CXX)

# With Google Mock, an image is too large for the smaller boards.
set(KEEL_DEVICE mps2-an386 CACHE STRING "The board")
set(KEEL_OPTIONS --stack=64K)
find_package(keel REQUIRED)

# newlib declares POSIX's functions only on request, and has no regcomp, so GoogleTest uses its own
# regular expressions.
add_compile_definitions(_DEFAULT_SOURCE GTEST_HAS_POSIX_RE=0)
add_compile_options(-Wno-psabi)
set(GOOGLETEST_SOURCE /usr/src/googletest CACHE PATH "GoogleTest's source")
add_subdirectory("${GOOGLETEST_SOURCE}" googletest EXCLUDE_FROM_ALL)

add_executable(ramp_test ramp_test.cpp)
target_link_libraries(ramp_test PRIVATE GTest::gmock_main keel::keel stdc++_nano m c_nano)

enable_testing()
include(GoogleTest)
gtest_discover_tests(ramp_test XML_OUTPUT_DIR "${CMAKE_BINARY_DIR}/junit")
