#!/bin/sh
# check_types.sh FOLDER    type-checks a game against lua_bindings/definitions
# check_types.sh --prove   fails unless the check refuses a call with a wrong type
set -eu

luals=${LUALS:-lua-language-server}
if ! command -v "$luals" >/dev/null; then
    echo "$luals is missing. Put it on PATH, or run:" >&2
    echo "  micromamba create -y -p build/tools -c conda-forge lua-language-server" >&2
    exit 1
fi

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
# The project's settings, with a path to the definitions that holds in any folder.
sed "s|\"lua_bindings/definitions\"|\"$PWD/lua_bindings/definitions\"|" .luarc.json >"$work/luarc.json"

check() {
    "$luals" --check "$1" --checklevel=Warning --configpath "$work/luarc.json" \
        --logpath "$work/log" --metapath "$work/meta" >"$work/report" 2>&1 &&
        grep -q 'no problems found' "$work/report"
}

if [ "$1" = --prove ]; then
    mkdir "$work/game"
    echo 'input.down(5)' >"$work/game/main.lua"
    if ! check "$work/game" && grep -q param-type-mismatch "$work/report"; then exit 0; fi
    echo "lua-language-server did not refuse a wrong type:"
elif check "$PWD/$1"; then
    exit 0
fi
# Without the progress bar and the colours.
tr '\r' '\n' <"$work/report" | sed "s/$(printf '\033')\[[0-9;]*m//g" |
    grep -v -e '^ *$' -e '^[>=][>=]* ' -e '^Initializing'
exit 1
