# With an installed keel:  cmake -B build --toolchain "$(keel-config --cmake-toolchain)"
# With none:               cmake -B build -DKEEL_GIT_URL=URL
# Then:                    cmake --build build && ctest --test-dir build
cmake_minimum_required(VERSION 3.19)

set(KEEL_DEVICE lm3s6965evb CACHE STRING "The board or the part")

# Fetched ahead of project(), keel brings its toolchain file.
if(KEEL_GIT_URL)
    include(FetchContent)
    FetchContent_Declare(keel GIT_REPOSITORY "${KEEL_GIT_URL}" GIT_TAG main)
    FetchContent_MakeAvailable(keel)
endif()

project(ticker C CXX)

if(NOT KEEL_GIT_URL)
    find_package(keel 0.2 REQUIRED)
endif()

add_subdirectory(vendor)
add_subdirectory(board)

add_executable(ticker main.cpp)
target_link_libraries(ticker PRIVATE board keel::keel)

enable_testing()
add_test(NAME ticker COMMAND ticker)
