#!/usr/bin/env bats
# cJSON's own unit tests, some of which read their inputs from files.
# shellcheck source=tests/programs/support/common.bash
. "$BATS_TEST_DIRNAME/common.bash"

@test "cJSON passes its tests" {
    cd "$debian/cjson/tests"
    objects=("$BATS_TEST_TMPDIR"/{unity,utilities}.o)
    build "${objects[0]}" -c unity/src/unity.c -DUNITY_INCLUDE_DOUBLE
    build "${objects[1]}" -c ../cJSON_Utils.c
    mapfile -t programs < <(grep -l RUN_TEST ./*.c)
    ((${#programs[@]} >= 20))
    for program in "${programs[@]}"; do
        build "$BATS_TEST_TMPDIR/a.elf" "$program" "${objects[@]}" -DUNITY_INCLUDE_DOUBLE
        run keel-run "$BATS_TEST_TMPDIR/a.elf" --timeout=300 </dev/null
        echo "$program: $output"
        [[ $status == 0 && $output == *' Tests 0 Failures'* ]]
    done
}
