#!/usr/bin/env bats
# doctest, which needs iostreams, static constructors, files and a clock.
# shellcheck source=tests/programs/support/common.bash
. "$BATS_TEST_DIRNAME/common.bash"

@test "doctest's examples give the same report as on the host, on the console and in a file" {
    cd "$BATS_TEST_TMPDIR"
    examples=$debian/doctest/examples/all_features
    program=("$examples"/{templated_test_cases,enums,namespace1,namespace2}.cpp main.cpp
        -I"$debian/doctest" -DDOCTEST_CONFIG_NO_{EXCEPTIONS_BUT_WITH_ALL_ASSERTS,MULTITHREADING,POSIX_SIGNALS})
    printf '%s\n' '#define DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN' '#include <doctest/doctest.h>' >main.cpp
    c++ -w -fno-rtti -fno-exceptions "${program[@]}" -o reference
    build a.elf "${program[@]}" -Wno-psabi -lstdc++_nano

    # Some of the examples fail, to show how that looks.
    options=(--success --no-colors --order-by=name)
    run -1 ./reference "${options[@]}" --out=expected
    run -1 keel-run a.elf --timeout=300 -- "${options[@]}" --out=actual
    diff expected actual
    run -1 keel-run a.elf --timeout=300 -- "${options[@]}"
    [ "$output" = "$(<expected)" ]
}
