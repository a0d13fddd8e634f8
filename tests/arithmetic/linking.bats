#!/usr/bin/env bats
# shellcheck source=tests/support/boards.bash
. "$BATS_TEST_DIRNAME/../support/boards.bash"

everything=$BATS_TEST_DIRNAME/support/everything.c

setup() { cd "$BATS_TEST_TMPDIR" || return; }

# The image runs, has a bound, and was linked without libgcc's arithmetic.
is_all_keels() {
    keel-run a.elf
    keel-check a.elf --brief
    grep -q 'libgcc\.a(_powisf2\.o)\|libgcc\.a(_divdc3\.o)' a.map
    ! grep -E 'libgcc\.a\((_arm_|_aeabi_|_fix|_float|_u?divsi3|[a-z]+[sd]f)' a.map
}

@test "keel defines all of a member of libgcc or none of it, in every multilib" {
    local root gcc variant folder
    root=$(dirname "$(command -v keel-config)")/../lib/keel
    gcc=$(dirname "$(arm-none-eabi-gcc -print-libgcc-file-name)")
    for folder in $(arm-none-eabi-gcc -print-multi-lib | cut -d';' -f1); do
        case $folder in
        . | thumb/nofp) variant=armv4t ;;
        thumb/v6-m/* | thumb/v8-m.base/*) variant=armv6m ;;
        thumb/v*-m*) variant=armv7m ;;
        *) continue ;;
        esac
        arm-none-eabi-nm -gPA --defined-only "$root/$variant-fast/libkeel.a" "$gcc/$folder/libgcc.a" 2>/dev/null |
            awk '/libkeel\.a/ { keels[$2]; next }
                $2 in keels { shared[$1]; count++; next }
                { missing[$1] = $2 }
                END {
                    for (member in shared) if (member in missing) { print member, missing[member]; bad = 1 }
                    exit bad || count < 20
                }'
    done
}

@test "the program, libm and libgcc all get keel's arithmetic, with and without LTO" {
    for board in $(select_boards each-library); do
        firmware "$board" a.elf "$everything" -lm -Wl,-Map=a.map
        is_all_keels
        OPTIONS=--small firmware "$board" a.elf "$everything" -flto -lm -Wl,-Map=a.map
        is_all_keels
    done
}

@test "so they do under each float ABI, where the FPU has no doubles" {
    [[ $(select_boards mps2-an386) ]] || skip
    for abi in soft softfp hard; do
        OPTIONS=--float-abi=$abi firmware mps2-an386 a.elf "$everything" -lm -Wl,-Map=a.map
        is_all_keels
    done
}

@test "so they do with clang and lld" {
    local keel
    for board in $(select_boards lm3s6965evb microbit mps2-an386); do
        eval "keel=($(keel-config "$board" --compiler=clang --cflags --libs))"
        clang-19 -Os -flto -I"$BATS_TEST_DIRNAME/.." "$everything" "${keel[@]}" -lm -Wl,-Map=a.map -o a.elf
        is_all_keels
    done
}

@test "a program's own routine takes the place of keel's, as a boot ROM's would" {
    cat >a.c <<'END'
volatile float two = 2;
unsigned __aeabi_fadd(unsigned left, unsigned right) { return 0x42280000; }
int main(void) { return two + two != 42 || two - 1.5f != 0.5f; }
END
    for board in $(select_boards each-library); do
        firmware "$board" a.elf a.c -ffp-contract=off
        keel-run a.elf
    done
}

@test "the report of a division by zero leads back to the function that divided" {
    for type in int unsigned 'long long' 'unsigned long long'; do
        echo "volatile $type zero; __attribute__((noipa)) int share(void) { return 7 / zero + 1; }
            int main(void) { return share() + 1; }" >a.c
        for board in $(select_boards microbit versatilepb); do
            firmware "$board" a.elf a.c
            run keel-run a.elf
            [[ $status == 70 && $output == *"division by zero"*share* ]]
        done
    done
}
