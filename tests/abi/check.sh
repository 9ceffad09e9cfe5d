#!/bin/bash
# check.sh BUILD COMMIT
#
# What was compiled against the release COMMIT must work with today's shared library in BUILD.
# abidiff compares the two libraries. Then the release's own command and example, which use nearly
# all of its interface, are linked to the release's library and run with today's in its place.
set -euo pipefail

build=$(realpath "$1")
release=$build/release-$2

if [[ ! -x $release/command ]]; then
    rm -rf "$release"
    mkdir -p "$release"
    git archive "$2" | tar -x -C "$release"
    env -u MAKEFLAGS make -s -C "$release" -j"$(nproc)" BUILD=build CFLAGS='-O0 -g' CURSES=no \
        WERROR=no build/liblife.so build/obj/command.a build/obj/cmd/life/main.o >/dev/null
    (
        cd "$release"
        cc -Iinclude examples/glider.c -Lbuild -llife -o example
        cc build/obj/cmd/life/main.o build/obj/command.a -Lbuild -llife -lyaml -ljansson -lm \
            -pthread -o command
    )
fi

# Only types of the public headers count, and additions are allowed.
abidiff --no-added-syms --fail-no-debug-info --leaf-changes-only \
    --suppressions tests/abi/private.abignore "$release/build/liblife.so" "$build/liblife.so"

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# Runs all jobs in a folder of that name, with the library of that folder.
run_jobs() (
    export LD_LIBRARY_PATH=$2
    ldd "$release/command" | grep -F "$2/liblife.so" >/dev/null
    mkdir "$scratch/$1"
    cd "$scratch/$1"
    data=$release/testdata
    life() { "$release/command" -quiet "$@"; }
    "$release/example" >example.txt
    life "$data/acorn.rle" -ticks 5206 -output ash.mc -stats ash.csv -every 1000
    life "$data/gun.rle" -ticks 60 -rule B3/S23:K80*,60 -outdir frames -format rle -output gun.rle
    life "$data/circuit.ww" -ticks 9 -checkpoint ../"$1".checkpoint -output circuit.ww
    life "$data"/{acorn.rle,pulsar.rle,glider.lif} -census -report reports.json
    life -soups 50 -seed 1 -shard 1/2 -report ../"$1"-1.json
    life -soups 50 -seed 1 -shard 2/2 -report ../"$1"-2.json
    life -merge ../"$1"-[12].json -report census.json
    life -random 64x64 -seed 1 -rule 345/2/4 -engine hashlife -ticks 40 >soup.rle
    # A failure must leave the released error struct readable: status, file and line.
    echo -e '#Life 1.06\n1 1\n2 x' >bad.lif
    life bad.lif 2>&1 | cut -d ' ' -f 1-2 >failure.txt || echo "status $?" >>failure.txt
)

run_jobs 'then' "$release/build"
run_jobs now "$build"
diff -r "$scratch/then" "$scratch/now"
echo "Programs compiled against $2 give the same results with this library."
