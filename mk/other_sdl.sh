#!/bin/sh
# other_sdl.sh FOLDER VERSION COMMAND...
# Runs a command with conda-forge's SDL of that version, kept in FOLDER, in place of the system's.
# From 2.32.50 on that is sdl2-compat, over SDL 3.
set -eu

libraries=$1/lib
[ -e "$libraries/libSDL2-2.0.so.0" ] || micromamba create -y -q -p "$1" -c conda-forge "sdl2=$2"
echo "With SDL $2:"
shift 2
export LD_LIBRARY_PATH="$libraries"
if ! ldd "$STANCE" | grep -qF "$libraries/libSDL2-2.0"; then
    echo "$STANCE does not load the SDL in $libraries" >&2
    exit 1
fi
exec "$@"
