#!/bin/sh
# demo.sh LIFE: runs a few famous seeds, showing each command before its result.
set -eu

PATH=$(cd "$(dirname "$1")" && pwd):$PATH

show() {
    printf '\n%s\n$ %s\n' "$1" "$2"
    sh -c "$2"
}

show "The Gosper glider gun, after 90 ticks:" \
    "life testdata/gun.rle -ticks 90 -format cells | grep -v '^!'"
show "The same gun after 2^50 ticks:" \
    "life testdata/gun.rle -ticks 2^50 -format none -stats -"
show "What becomes of the five cells of the R-pentomino:" \
    "life testdata/r-pentomino.lif -census -format none"
printf '\nNext, try:  %s -watch testdata/gun.rle\n            %s -help\n' "$1" "$1"
