#!/bin/sh
# fuzz.sh NAME PROGRAM seconds N   explores for that long, from the seeds and all it has found before
# fuzz.sh NAME PROGRAM runs N      tries that many inputs from the seeds alone, the same each time
# Runs one fuzz target in a folder beside PROGRAM, which keeps its corpus, log and findings.
set -eu

name=$1 program=$2 unit=$3 amount=$4
seeds=$PWD/tests/fuzz/$name
work=$program.work
rm -rf "$work/seeds"
mkdir -p "$work/corpus" "$work/seeds"
cd "$work"
if [ -d "$seeds" ]; then cp "$seeds"/* seeds; fi

if [ "$unit" = seconds ]; then
    # libFuzzer writes only to the first folder that it is given.
    set -- -max_total_time="$amount" corpus seeds
else
    # Nothing may depend on a folder's order, or on what the library compares or allocates. Leaks
    # are still found, at the exit.
    list=$(find seeds -type f | LC_ALL=C sort | paste -s -d , -)
    set -- -runs="$amount" -seed=1 -len_control=0 -use_cmp=0 -use_memmem=0 -detect_leaks=0 \
        ${list:+"-seed_inputs=$list"}
fi
if [ -f "$seeds.dict" ]; then set -- "$@" "-dict=$seeds.dict"; fi

export UBSAN_OPTIONS="print_stacktrace=1:${UBSAN_OPTIONS:-}" XDG_DATA_HOME="$work/data"
if "$program" -timeout=120 -artifact_prefix="$work/" "$@" >log 2>&1; then
    echo "  ok    fuzz $name ($(grep -a '^Done' log))"
else
    tail -n 80 log
    echo "  FAIL  fuzz $name. To see it again: $program $work/FILE"
    exit 1
fi
