# Fills page.in with the figures. A pattern that matches several rows gives their geometric mean.
#   @row PATTERN LABEL             a line of the summary's table
#   @chart PATTERN OURS LABEL      bars in the chart, for which it writes the file $CHART
#   @panel TITLE                   a heading in the chart
#   @loss PATTERN LABEL | CAUSE    a line for the worst of those rows, if a peer wins any by over a tenth
#   @losses                        a line for each part that has such a loss and no @loss for it
#   {figure PATTERN CORE RUNTIME}  where RUNTIME may be "peers", or a list, for the best of them
#   {gain PATTERN CORE OURS THEIRS}, and {range ...} for the least and the most
#   {NAME}                         that environment variable

BEGIN {
    LOSS = 0.895
}

function rest(count,    text) {
    text = $0
    while (count--) {
        sub(/^[^ ]+ +/, "", text)
    }
    return text
}

function print_row(pattern, label,    i, shown, value) {
    split("keel newlib-nano newlib picolibc,picolibc-release", shown, " ")
    for (i = 1; i in shown; i++) {
        label = label " | " number(mean(pattern, "m3", shown[i], ""))
    }
    for (i = 1; i <= cores; i++) {
        value = mean(pattern, core[i], "keel", PEERS)
        label = label " | " sprintf(value < 0.995 ? "**%.2f**" : "%.2f", value)
    }
    print "| " label " |"
}

function print_loss(pattern, label, cause,    i, c, value, worst) {
    worst = LOSS
    for (i = 1; i <= key_count; i++) {
        if (!(i in is_explained) && matches(keys[i], pattern)) {
            is_explained[i]
            for (c = 1; c <= places; c++) {
                value = gain(keys[i], core[c], "keel", PEERS)
                if (value != "" && value < worst) {
                    worst = value
                }
            }
        }
    }
    if (worst < LOSS) {
        printf "| %s | %.2f | %s |\n", label, worst, cause
    }
}

function expand(text,    word, value) {
    if (split(text, word, " ") == 1) {
        return ENVIRON[text]
    }
    value = mean(word[2], word[3], word[4] == "peers" ? PEERS : word[4], word[5])
    if (word[1] == "range") {
        return sprintf("%.1f to %.1f", least, most)
    }
    return word[1] == "figure" ? number(value) : sprintf("%.2f", value)
}

{
    while (match($0, /[{][^}]+[}]/)) {
        before = substr($0, 1, RSTART - 1)
        after = substr($0, RSTART + RLENGTH)
        $0 = before expand(substr($0, RSTART + 1, RLENGTH - 2)) after
    }
    split($0, word, " ")
}

word[1] == "@row" {
    print_row(word[2], rest(2))
}

word[1] == "@panel" {
    print rest(1) >ENVIRON["CHART"]
}

word[1] == "@chart" {
    bars = rest(3)
    for (c = 1; c <= cores; c++) {
        bars = bars OFS mean(word[2], core[c], word[3], PEERS)
    }
    print bars >ENVIRON["CHART"]
}

word[1] == "@loss" {
    split(rest(2), cell, / [|] /)
    print_loss(word[2], cell[1], cell[2])
}

word[1] == "@losses" {
    for (k = 1; k <= key_count; k++) {
        split(keys[k], name, ".")
        print_loss(name[1] "[.].*", "Other rows of `" name[1] "`", "Not yet examined.")
    }
}

!/^@/
