#!/usr/bin/env bats
# Building keel is the dear part, so one build serves both the archive and FetchContent.

@test "the source archive builds and installs by itself, under FetchContent" {
    local source=$BATS_TEST_DIRNAME/../.. archive
    cd "$BATS_TEST_TMPDIR"
    archive=$(make -sC "$source" dist)
    tar -xzf "$source/$archive"
    mv "$(basename "$archive" .tar.gz)" unpacked
    [[ ! -e unpacked/build && ! -e unpacked/.git ]]

    printf '%s\n' 'include(CheckFunctionExists)' 'check_function_exists(keel_heap_used HAVE_KEELS)' \
        >>unpacked/examples/cmake/CMakeLists.txt
    git -C unpacked init -q -b main
    git -C unpacked add --force .
    git -C unpacked -c user.name=test -c user.email=test@example.invalid commit -qm archive

    # No keel is on PATH, and the environment names the firmware's compiler.
    PATH=${PATH//\/build\/root\/bin/\/nothing}
    CC=arm-none-eabi-gcc cmake -S unpacked/examples/cmake -B build -DKEEL_GIT_URL="file://$PWD/unpacked" \
        '-DKEEL_MAKE_ARGUMENTS=ARCHS=armv7m;PROFILES=fast;CFLAGS=-O0'
    grep -x HAVE_KEELS:INTERNAL=1 build/CMakeCache.txt
    cmake --build build
    ctest --test-dir build --verbose | grep -q 'handler counted 10 ticks'
}
