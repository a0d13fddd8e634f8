# The boards that tests run on, and how to build for one. Bats files load this too.
# "versatilepb-thumb" is versatilepb in Thumb state.

# Expands groups to board names, keeping those that $BOARDS lists if it is set.
select_boards() {
    local name board
    for name; do
        case $name in
        none) ;;
        all) select_boards cortex-m arm7 ;;
        cortex-m)
            select_boards lm3s6965evb microbit mps2-an386 mps2-an500 mps2-an505 mps3-an547 \
                netduinoplus2 stm32vldiscovery
            ;;
        arm7) select_boards versatilepb versatilepb-thumb ;;
        each-library)
            if [[ ${EVERY_BOARD:-} ]]; then
                select_boards all
            else
                select_boards lm3s6965evb microbit arm7
            fi
            ;;
        *) for board in ${BOARDS:-$name}; do [[ $board != "$name" ]] || echo "$name"; done ;;
        esac
    done
}

# usage: [OPTIONS=keel-config options] firmware TARGET IMAGE ARGUMENT...
# MORE_OPTIONS adds options for a whole run of tests.
firmware() {
    local target=${1%-thumb} driver=gcc kind=--cflags state=() keel options
    [[ $1 != *-thumb ]] || state=(-mthumb)
    [[ ! " ${*:3} " =~ \.(cpp|C)\  ]] || driver=g++ kind=--cxxflags
    read -ra options <<<"${OPTIONS:-} ${MORE_OPTIONS:-}"
    keel=$(keel-config "$target" "${options[@]}" "$kind" --libs) || return
    eval "keel=($keel)"
    "arm-none-eabi-$driver" -Os -g -I"${BASH_SOURCE[0]%/*}/.." "${keel[@]}" "${state[@]}" "${@:3}" -o "$2"
}

# usage: clang_object BOARD OBJECT SOURCE [FLAGS...]
clang_object() {
    local kind=--cflags language=c state=() keel headers
    [[ $3 != *.cpp ]] || kind=--cxxflags language=c++
    [[ $1 != *-thumb ]] || state=(-mthumb)
    read -ra keel <<<"$(keel-config "${1%-thumb}" "$kind")"
    # The libraries' headers are where GCC finds them, and come after clang's own.
    mapfile -t headers < <(arm-none-eabi-gcc "${keel[@]}" "${state[@]}" -x "$language" -E -v /dev/null 2>&1 |
        sed -n 's|^ \(/.*/arm-none-eabi/include.*\)|-idirafter\1|p' | sed '/c++/s/-idirafter/-isystem/')
    clang --target=arm-none-eabi -fshort-enums -Os -w -I"${BASH_SOURCE[0]%/*}/.." "${keel[@]}" "${state[@]}" "${headers[@]}" \
        "${@:4}" -c "$3" -o "$2"
}
