# What the device tests share.
load ../support/boards
bats_require_minimum_version 1.5.0

export SUPPORT=$BATS_TEST_DIRNAME/support

setup() {
    cd "$BATS_TEST_TMPDIR" || return
}

# usage: holds TEXT WORDS...   Each of WORDS is in TEXT, however many spaces align it there.
holds() {
    local words squeezed
    squeezed=$(tr -s ' ' <<<"$1")
    for words in "${@:2}"; do
        [[ $squeezed == *"$words"* ]] || { echo "no '$words' in: $1" && return 1; }
    done
}

# usage: describes "TARGET [OPTION...]" WORDS...
describes() {
    local target description
    read -ra target <<<"$1"
    description=$(keel-config "${target[@]}" --describe)
    holds "$description" "${@:2}"
}

# usage: fails_with WORDS COMMAND...   The command fails, and prints only its complaint.
fails_with() {
    local complaint status=0
    complaint=$("${@:2}" 2>&1 >printed) || status=$?
    ((status == 1)) || { echo "status $status from: ${*:2}" && return 1; }
    [[ ! -s printed ]]
    holds "$complaint" "$1"
}

# usage: refuses WORDS ARGUMENT...
refuses() {
    fails_with "$1" keel-config "${@:2}" --describe
}

# usage: address_of IMAGE SYMBOL
address_of() {
    echo $((0x$(arm-none-eabi-nm "$1" | awk -v name="$2" '$3 == name { print $1 }')))
}

# usage: words_of IMAGE OFFSET COUNT   Prints words of the flash image, in decimal.
words_of() {
    arm-none-eabi-objcopy -O binary "$1" "$1.bin"
    od -An -v -tu4 -w4 -j "$(($2))" -N "$((4 * $3))" "$1.bin" | tr -d ' '
}

# usage: in_vector IMAGE INTERRUPT HANDLER
in_vector() {
    local table=$(($(address_of "$1" __keel_vectors) - $(address_of "$1" __image_start)))
    (($(words_of "$1" $((table + 4 * (16 + $2))) 1) == ($(address_of "$1" "$3") | 1)))
}

# usage: with_handlers TARGET NAME...   Links main.elf, which has a function of each name.
with_handlers() {
    local name
    echo 'volatile int last; int main(void) { return last; }' >main.c
    for name in "${@:2}"; do
        echo "void $name(void) { last = __LINE__; }" >>main.c
    done
    firmware "$1" main.elf main.c
}
