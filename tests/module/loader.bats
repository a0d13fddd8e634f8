#!/usr/bin/env bats
# The parts of the module code that can also run on the host.
# shellcheck source=tests/module/support/common.bash
. "$BATS_TEST_DIRNAME/support/common.bash"

@test "no damaged image makes the loader touch memory that is not its own" {
    host_test fuzz "$support/fuzz.c" "$checkout"/module/device/loader/{check,search,place,find}.c
    subject lm3s6965evb build "$PWD/build/subject.kmod"
    echo "seed ${FUZZ_SEED:-1}"
    ./fuzz "${FUZZ_ROUNDS:-100000}" "${FUZZ_SEED:-1}" build/subject.kmod
}
