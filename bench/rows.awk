# Turns a profile that keel-run saved into lines of "ROW cycles VALUE". workload.h says which
# functions make a row.
$1 == "function" && $8 ~ /^(call|worst|whole)_/ {
    own = $8 ~ /^whole_/ ? 0 : $7
    row = $8
    sub(/^[a-z]+_/, "", row)
    sub(/__.*/, "", row)
    calls[row] += $2
    cycles[row] += $8 ~ /^worst_/ ? $6 * $2 - own : $4 - own
}

END {
    for (row in calls) {
        # Where an instruction or a header does the work, there is no call to measure.
        if (cycles[row]) {
            printf "%s cycles %.1f\n", row, cycles[row] / calls[row]
        }
    }
}
