#!/bin/sh
# fuzz.sh NAME PROGRAM SECONDS
# Runs one fuzz target in a folder beside PROGRAM, which keeps its corpus, log and findings.
set -eu

name=$1 program=$2 seconds=$3
seeds=$PWD/tests/fuzz/$name
work=$program.work
mkdir -p "$work/corpus"
cd "$work"

# libFuzzer writes only to the first folder that it is given.
set -- corpus
if [ -d "$seeds" ]; then set -- "$@" "$seeds"; fi
if [ -f "$seeds.dict" ]; then set -- "$@" "-dict=$seeds.dict"; fi

export UBSAN_OPTIONS="print_stacktrace=1:${UBSAN_OPTIONS:-}" XDG_DATA_HOME="$work/data"
if "$program" -max_total_time="$seconds" -timeout=30 -artifact_prefix="$work/" "$@" >log 2>&1; then
    echo "  ok    fuzz $name ($(grep -a '^Done' log))"
else
    tail -n 80 log
    echo "  FAIL  fuzz $name. To see it again: $program $work/FILE"
    exit 1
fi
