#!/usr/bin/env bats
# Runs the manual. In each page, a fenced block that names a file is saved under that name, an `sh`
# block is run, and a `c` or `cpp` block with no name is compiled. A `shell` block holds commands
# that cannot run inside the suite, and .ci/run must have each of them.

# Splits a page into numbered blocks, and lists "NUMBER LANGUAGE [FILE]" for each.
split_page() {
    awk '/^ *```/ {
            if (block) { close(block); block = ""; next }
            sub(/^ *```/, ""); block = ".block" ++count; printf "" >block
            print block, ($0 ? $0 : "untagged"); next
        }
        block { print >block }' "$1"
}

run_page() {
    local block language file c cxx
    read -ra c <<<"$(keel-config lm3s6965evb --cflags)"
    read -ra cxx <<<"$(keel-config lm3s6965evb --cxxflags)"
    while read -r block language file; do
        echo "$1: $block ($language $file)"
        if [[ $file ]]; then
            mkdir -p "$(dirname "$file")" && cp "$block" "$file"
            continue
        fi
        case $language in
        sh) bash -euo pipefail "$block" </dev/null ;;
        c) arm-none-eabi-gcc "${c[@]}" -Werror=implicit-function-declaration -fsyntax-only -x c "$block" ;;
        cpp) arm-none-eabi-g++ "${cxx[@]}" -fsyntax-only -x c++ "$block" ;;
        text) ;;
        shell) ! sed "s/ *#.*//" "$block" | grep -vxFf "$KEEL_SOURCE/.ci/run" ;;
        *) false ;;
        esac || return
    done < <(split_page "$1" >.blocks && cat .blocks)
}

@test "every command and sample in the manual works" {
    export KEEL_SOURCE=$PWD
    for page in ${PAGES:-README.md docs/*.md}; do
        mkdir -p "$BATS_TEST_TMPDIR/$page"
        (cd "$BATS_TEST_TMPDIR/$page" && run_page "$KEEL_SOURCE/$page")
    done
}

# Lists a page's anchors as GitHub makes them from its headings.
anchors() {
    awk '/^ *```/ { fenced = !fenced } !fenced && sub(/^#+ /, "")' "$1" |
        tr 'A-Z ' 'a-z-' | tr -cd 'a-z0-9_\n-'
}

# usage: resolves FILE[#ANCHOR]
resolves() {
    [[ -e ${1%%#*} ]] && { [[ $1 != *#* ]] || anchors "${1%%#*}" | grep -qxF -- "${1#*#}"; }
}

@test "every link in the manual leads to a file and a heading" {
    for page in README.md CHANGELOG.md docs/*.md; do
        while read -r target; do
            echo "$page: $target"
            [[ $target != '#'* ]] || target=${page##*/}$target
            resolves "$(dirname "$page")/$target"
        done < <(grep -oP '\]\(\K(?!http)[^)]+' "$page")
    done
}

@test "every page that the source names exists" {
    while read -r target; do
        echo "$target"
        resolves "$target"
    done < <(grep -rhoIP --exclude-dir=build --exclude-dir=.git '\bdocs/[a-z-]+\.md(#[a-z0-9-]+)?' . | sort -u)
}

@test "the README lists every page" {
    for page in docs/*.md; do
        grep -qF "]($page)" README.md
    done
}
