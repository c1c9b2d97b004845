#!/usr/bin/env bash
# What the scripts in this folder share. Source it from the root of a checkout.

cargo fuzz --version >/dev/null 2>&1 || cargo install --quiet --locked --debug cargo-fuzz

host=$(rustc --print host-tuple)

# build TARGET: compiles a target and prints its path. The code under test has no memory to
# misuse, so a sanitiser would only slow it and ask for a nightly compiler. Nor has it magic numbers
# for traced comparisons to find.
build() {
    local features=
    [[ $1 != @(analysis|files) ]] || features=analysis
    cargo fuzz build --sanitizer none --no-trace-compares --debug-assertions --codegen-units 16 \
        --target "$host" ${features:+--features "$features"} "$1" >&2 || return
    echo "${CARGO_TARGET_DIR:-fuzz/target}/$host/release/$1"
}

# fuzz BINARY CORPUS [FLAG…]: fails if the fuzzer finds a fault, which it saves in fuzz/artifacts.
fuzz() {
    local binary=$1 corpus=$2
    shift 2
    mkdir -p "$corpus" fuzz/artifacts
    "$binary" "$corpus" -max_len=640 -len_control=0 -timeout=60 -print_funcs=0 \
        -artifact_prefix="fuzz/artifacts/${binary##*/}-" -print_final_stats=1 -verbosity=0 "$@"
}

# plant PATCH [FLAG…]: the patches have no context, so that they outlive changes nearby.
plant() {
    git apply --unidiff-zero "$@"
}
