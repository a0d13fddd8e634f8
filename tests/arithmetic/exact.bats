#!/usr/bin/env bats
# A sample of `make test-arithmetic`.

@test "every routine agrees with the host's arithmetic, on each core and in each profile" {
    "$BATS_TEST_DIRNAME/support/sweep" 1500 1 {armv7m,armv6m,armv4t}-fast
    "$BATS_TEST_DIRNAME/support/sweep" 100 2 {armv7m,armv6m,armv4t,thumbv4t}-small thumbv4t-fast armv6m-pic
}
