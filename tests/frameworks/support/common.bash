# What the tests of the frameworks share. `make test-frameworks` fetches what they need.

bats_require_minimum_version 1.5.0

# shellcheck disable=SC2034 # for the includer
checkout=$BATS_TEST_DIRNAME/../../..

# usage: project_with CMAKE_COMMANDS   Writes a project for a board with room for any framework.
project_with() {
    cat >CMakeLists.txt <<END
cmake_minimum_required(VERSION 3.19)
project(tests C CXX)
set(KEEL_DEVICE mps2-an386)
set(KEEL_OPTIONS --stack=64K)
find_package(keel REQUIRED)
enable_testing()
$1
END
}

build() {
    cmake -B build --toolchain "$(keel-config --cmake-toolchain)"
    cmake --build build
}
