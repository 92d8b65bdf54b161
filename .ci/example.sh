#!/usr/bin/env bash
# The example crate gets every command for its own game, reduction and gadget set. Usage: example.sh BINARY
set -euo pipefail
heap=$(realpath "$1")
cd "$(mktemp -d)"
trap 'rm -rf "$PWD"' EXIT
fails() { "$@" >printed && return 1 || [ $? = 1 ]; }

"$heap" verify heap-geography --seed 1
"$heap" generate heap --seed 2 -o case
"$heap" show heap case -o case.svg
grep -q circle case.svg
"$heap" gadgets check moves
mkdir broken
printf 'edge in a\nedge a out\n' >broken/move.txt
fails "$heap" gadgets check moves --tiles broken
grep -q "after in a out" printed
fails "$heap" verify heap-geography --seed 1 --tiles broken --html report.html
grep -q "Mismatch in heap-geography" report.html
