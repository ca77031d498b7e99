#!/bin/sh
# run_tests.sh PROGRAM_OR_SPEC...
# Runs cmocka suites, Lua specs and Node.js tests, JOBS at a time. Prints a line for each, the whole output of
# those that fail, and the totals.
set -eu

if [ "${1:-}" = --one ]; then
    log=$2/$(echo "$3" | tr / -)
    case $3 in
    *.lua) runner=${LUA:-lua5.4} ;;
    *.js) runner=node ;;
    *.exe) runner=wine ;;
    *) runner="env" ;;
    esac
    bound=$(command -v timeout >/dev/null && echo "timeout ${TEST_SECONDS:-600}" || true)
    started=$(date +%s)
    status=0
    $bound "$runner" "$3" >"$log.out" 2>&1 </dev/null || status=$?
    # A crash, a leak or a suite that ran nothing is a failure, whatever was counted.
    awk -v status=$status '
        /^\[       OK \]/ { passed++ }
        /^\[  FAILED  \] [0-9]+ test/ { failed += $4 }
        /^\[  SKIPPED \] [0-9]+ test/ { skipped += $4 }
        /^[^ ]+ pass [0-9]+$/ { passed = $3 }
        /^[^ ]+ fail [0-9]+$/ { failed = $3 }
        /^skip  / { skipped++ }
        /^[0-9]+ passed, [0-9]+ failed$/ { passed = $1; failed = $3 }
        END {
            if (failed == 0 && (status != 0 || passed == 0)) failed = 1
            print passed + 0, failed + 0, skipped + 0
        }
    ' "$log.out" >"$log.count"
    read -r passed failed skipped <"$log.count"
    if [ "$failed" -eq 0 ]; then
        printf '  ok    %s (%d tests, %s%d s)\n' "$3" "$passed" \
            "$([ "$skipped" -eq 0 ] || echo "$skipped skipped, ")" $(($(date +%s) - started))
    else
        printf '  FAIL  %s (status %d)\n%s\n' "$3" $status \
            "$(grep -av -e '^\[       OK \]' -e '^ok ' "$log.out" | sed 's/^/        /')"
    fi
    exit 0
fi

if [ $# -eq 0 ]; then
    echo "run_tests.sh: there are no tests to run" >&2
    exit 1
fi

logs=$(mktemp -d)
trap 'rm -rf "$logs"' EXIT

# Tests never see the user's display, speakers or saved games.
unset DISPLAY WAYLAND_DISPLAY
export SDL_AUDIODRIVER=dummy XDG_DATA_HOME="$logs/data"
# A sanitizer's status must differ from the player's 1 for a fault in a script.
export ASAN_OPTIONS="exitcode=99:allocator_may_return_null=1:${ASAN_OPTIONS:-}"
export UBSAN_OPTIONS="exitcode=99:print_stacktrace=1:${UBSAN_OPTIONS:-}"

printf '%s\n' "$@" | xargs -n 1 -P "${JOBS:-$(getconf _NPROCESSORS_ONLN)}" "$0" --one "$logs"
cat "$logs"/*.count | awk '
    { passed += $1; failed += $2; skipped += $3 }
    END {
        printf "%d passed, %d failed%s\n", passed, failed, skipped ? ", " skipped " skipped" : ""
        exit failed > 0
    }'
