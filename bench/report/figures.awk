# Reads files with the columns of docs/performance.tsv, and compares their figures.
# A key is "PART.ROW.UNIT". A pattern is a regular expression for whole keys.
BEGIN {
    FS = OFS = "\t"
    PEERS = "newlib-nano,newlib,picolibc,picolibc-release"
    places = split("m3 m0 arm7 m4f host", core, " ")
    cores = 3 # those of the summary
}

FILENAME ~ /[.]tsv$/ {
    if ($1 == "part") {
        split($0, column)
    } else if ($1 !~ /^#/) {
        for (i = 5; i <= NF; i++) {
            if (column[i] != "gain" && $i != "") {
                note($1 "." $2 "." $3, $4, column[i], $i)
            }
        }
    }
    next
}

function note(key, on, runtime, value) {
    if (!(key in is_key)) {
        is_key[key]
        keys[++key_count] = key
    }
    figure[key, on, runtime] = value
}

function fail(message) {
    print "bench: " message >"/dev/stderr"
    failed = 1
    exit 1
}

END {
    if (failed) {
        exit 1
    }
}

function matches(key, pattern) {
    return key ~ "^(" pattern ")$"
}

function more_is_better(key) {
    return key ~ /[.]largest$/
}

# The best figure of the runtimes in a list with commas, or "".
function best(key, on, runtimes,    i, name, value, found) {
    for (i = split(runtimes, name, ","); i; i--) {
        value = figure[key, on, name[i]]
        if (value != "" && (found == "" || (more_is_better(key) ? value + 0 > found + 0 : value + 0 < found + 0))) {
            found = value
        }
    }
    return found
}

# How many times better `ours` is than the best of `theirs`, or "".
function gain(key, on, ours, theirs,    a, b) {
    a = best(key, on, ours)
    b = best(key, on, theirs)
    return a + 0 == 0 || b == "" ? "" : more_is_better(key) ? a / b : b / a
}

# The geometric mean of the gains, or of the figures if `theirs` is "". It also sets `least` and `most`.
function mean(pattern, on, ours, theirs,    i, value, sum, count) {
    for (i = 1; i <= key_count; i++) {
        if (matches(keys[i], pattern)) {
            value = theirs == "" ? best(keys[i], on, ours) : gain(keys[i], on, ours, theirs)
            if (value != "") {
                value += 0
                least = !count || value < least ? value : least
                most = !count || value > most ? value : most
                sum += log(value)
                count++
            }
        }
    }
    if (!count) {
        fail("nothing measured " pattern " on " on " with " ours)
    }
    return count == 1 ? least : exp(sum / count)
}

function number(value,    text) {
    text = sprintf("%.0f", value)
    while (text ~ /[0-9][0-9][0-9][0-9]/) {
        sub(/[0-9][0-9][0-9]($|,)/, ",&", text)
    }
    return text
}
