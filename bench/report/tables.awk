# Reads the figures, and then docs/math.md for its functions and their errors.
function cycles(row, on, runtime) {
    return sprintf("%.0f", figure[row ".cycles", on, runtime])
}

function print_operation(row,    c, r, runtime, line) {
    split("keel newlib-nano", runtime, " ")
    line = "| " substr(row, index(row, ".") + 1)
    for (c = 1; c <= cores; c++) {
        for (r = 1; r in runtime; r++) {
            line = line " | " cycles(row, core[c], runtime[r]) "/" cycles(row "_worst_ordinary", core[c], runtime[r])
            line = line "/" cycles(row "_worst", core[c], runtime[r])
        }
    }
    gsub("_", " ", line)
    gsub(" 0/0/0", "", line)
    print line " |"
}

function print_program(row, label,    c) {
    row = "programs." row ".cycles"
    for (c = 1; c <= cores; c++) {
        label = label " | " number(best(row, core[c], "keel")) " | " number(best(row, core[c], "newlib-nano"))
    }
    print "| " label " |"
}

split($0, cell, / *[|] */) > 4 && cell[2] ~ /^`/ {
    row = "math." substr(cell[2], 2, length(cell[2]) - 2)
    functions = functions "| " cell[2] " | " cell[3]
    for (c = 1; core[c] != "host"; c++) {
        functions = functions " | " cycles(row, core[c], "keel") "/" cycles(row "_worst", core[c], "keel")
    }
    functions = functions " | " cycles(row, "m3", "newlib") ", " cycles(row, "m4f", "newlib") " |\n"
}

END {
    print "docs/arithmetic.md:\n"
    for (i = 1; i <= key_count; i++) {
        if (keys[i] ~ /^arithmetic[.]/ && keys[i] !~ /_worst/) {
            print_operation(substr(keys[i], 1, length(keys[i]) - length(".cycles")))
        }
    }
    print ""
    print_program("kalman_float", "Kalman filter, float")
    print_program("kalman_double", "Kalman filter, double")
    print_program("stray_doubles", "stray doubles")
    printf "\ndocs/math.md:\n\n%s", functions
}
