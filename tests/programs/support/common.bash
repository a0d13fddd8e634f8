# What the tests of other people's programs share. `make test-programs` fetches their sources.

bats_require_minimum_version 1.5.0
# shellcheck source=tests/support/boards.bash
. "$BATS_TEST_DIRNAME/../../support/boards.bash"

# shellcheck disable=SC2034 # for the includer
debian=$BATS_TEST_DIRNAME/../../../build/debian

# usage: build IMAGE ARGUMENT...
build() { OPTIONS=--stack=256K firmware mps2-an386 "$@" -w -lm -lc_nano; }
