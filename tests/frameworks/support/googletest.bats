#!/usr/bin/env bats
# shellcheck source=tests/frameworks/support/common.bash
. "$BATS_TEST_DIRNAME/common.bash"

# Compiling GoogleTest is the dear part, so the example's build serves every test.
setup_file() {
    cp -r "$checkout/examples/googletest" "$BATS_FILE_TMPDIR/my project"
    cd "$BATS_FILE_TMPDIR/my project" || return
    rm -rf build
    cat >>ramp_test.cpp <<'END'
TEST(Kinds, Regex) { EXPECT_THAT("gear 12", testing::MatchesRegex("gear \\d+")); }
TEST(Kinds, File) { EXPECT_NE(std::fopen("CMakeCache.txt", "r"), nullptr); }
class Each : public testing::TestWithParam<double> {};
TEST_P(Each, IsSmall) { EXPECT_LT(GetParam(), 2); }
INSTANTIATE_TEST_SUITE_P(Kinds, Each, testing::Values(0.5, 1.5));
TEST(Bad, Compares) { ASSERT_EQ(6 * 7.5, 43); }
TEST(Bad, MissesACall) { MockMotor motor; EXPECT_CALL(motor, drive(1)); }
TEST(Bad, Crashes) { std::abort(); }
END
    build
}

setup() { cd "$BATS_FILE_TMPDIR/my project" || return; }

@test "ctest discovers GoogleTest's cases, and each writes a JUnit file" {
    run -0 ctest --test-dir build --exclude-regex Bad
    [[ $output == *'0 tests failed out of 6'* ]]
    grep '<testsuites tests="1" failures="0"' build/junit/Ramp.StopsAtTheTarget.xml
}

@test "a failed assertion, a missed call and a crash each fail their own case" {
    run ! ctest --test-dir build --tests-regex Bad --output-on-failure
    [[ $output == *'3 tests failed out of 3'* && $output == *'keel-run: panic'* ]]
    grep 'Which is: 45' build/junit/Bad.Compares.xml
    grep 'never called' build/junit/Bad.MissesACall.xml
}

@test "a report goes to the current folder, or to a new one" {
    keel-run build/ramp_test.elf -- '--gtest_filter=Ramp.*' --gtest_output=xml
    keel-run build/ramp_test.elf -- '--gtest_filter=Ramp.*' "--gtest_output=xml:Bob's/new reports/"
    grep '<testsuites tests="2" failures="0"' test_detail.xml
    grep '<testsuites tests="2" failures="0"' "Bob's/new reports/"ramp_test*.xml
}
