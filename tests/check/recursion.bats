#!/usr/bin/env bats
# Everyday C++ whose calls form cycles gets a bound, with one fact at most.
# shellcheck disable=SC2016,SC2154
load support/common

# usage: idiom NAME LEVEL [FACT]   It needs just that fact, and then stays within its bound.
idiom() {
    local seen
    OPTIONS=--stack=8K firmware lm3s6965evb t.elf "$support/idioms.cpp" "$support/probe.S" -w \
        -DIDIOM="$1" "$2" -lstdc++_nano
    if (($# > 2)); then
        [[ $(query 'keys %{{map { $_->{remedy} =~ /fact .([^\x27]*)/, 1 } @{$r->{findings}}}}') == "$3 DEPTH" ]]
    fi
    echo "${3:+$3 3}" >facts
    finds "" --facts=facts
    read -r _ seen _ < <(keel-run t.elf | grep '^stack-seen')
    ((seen <= $(query '$e{Reset_Handler}{depth_without_panic}' --facts=facts)))
}

@test "shared objects inside shared objects need no fact" {
    for level in -O0 -O2; do idiom nested_shared $level; done
}

@test "stable sorting and merging need no fact" {
    idiom stable_sort -Os
}

@test "shared objects that can own their own kind need one" {
    idiom shared_list -Os "nesting std::shared_ptr"
    idiom shared_chain_reaction -O2 "nesting std::shared_ptr"
}

@test "a std::function that calls another needs one" {
    idiom nested_function -O0 "nesting std::function"
}

@test "decorators, lists and trees need one, which names the program's class" {
    idiom decorator -O2 "nesting Sensor"
    idiom unique_list -O0 "nesting Node"
    idiom map_of_maps -Os "nesting Folder"
}

@test "a remedy names a template or an operator in one word that a fact accepts" {
    program lm3s6965evb main.cpp <<'END'
volatile int sink;
namespace { template <class T, int n> struct Walker {
    [[gnu::noipa]] const char *operator()(T depth) const { if (depth) (*this)(depth - 1); sink = n; return ""; }
}; }
template <class T> [[gnu::noipa]] unsigned long descend(T depth) { return depth ? descend(depth - 1) * sink : 0; }
int main() { Walker<unsigned char, 2>()(sink); return descend<long long>(sink); }
END
    finds "recursion recursion"
    grep -oP "fact '\K[^']*" report | sort | sed 's/DEPTH/4/' >facts
    [[ $(<facts) == $'recursion Walker::operator() 4\nrecursion descend 4' ]]
    finds "" --facts=facts
}
