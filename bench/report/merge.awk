# Adds new rows to the old figures. Prints the lines of the new table, each after four keys to sort by.
BEGIN {
    runtimes = split("keel keel-small keel-sanitize newlib-nano newlib picolibc picolibc-release picolibc-report",
                     runtime, " ")
    for (i = split(ENVIRON["PARTS"], line, "\n"); i; i--) {
        rank[substr(line[i], 1, index(line[i], ":") - 1)] = i
    }
}

# A part that has been measured again loses all of its old figures for that core.
!(($1, $4) in is_new) {
    is_new[$1, $4]
    for (i = 1; i <= key_count; i++) {
        for (j = 1; j <= runtimes && index(keys[i], $1 ".") == 1; j++) {
            delete figure[keys[i], $4, runtime[j]]
        }
    }
}

{
    note($1 "." $2 "." $3, $4, $5, $6 < 1000 && $6 != int($6) ? sprintf("%.1f", $6) : sprintf("%.0f", $6))
}

END {
    for (j = 1; j <= runtimes; j++) {
        cells = cells OFS runtime[j]
    }
    print 0, 0, 0, 0, "part", "row", "unit", "core", "gain" cells
    for (i = 1; i <= key_count; i++) {
        split(keys[i], name, ".")
        for (p = 1; p <= places; p++) {
            if (name[1] in rank && figure[keys[i], core[p], "keel"] != "") {
                cells = gain(keys[i], core[p], "keel", PEERS)
                cells = cells == "" ? "" : sprintf("%.2f", cells)
                for (j = 1; j <= runtimes; j++) {
                    cells = cells OFS figure[keys[i], core[p], runtime[j]]
                }
                print rank[name[1]], p, name[2], name[3], name[1], name[2], name[3], core[p], cells
            }
        }
    }
}
