#!/bin/sh
# windows_zip.sh PLAYERS WINDOWS_BUILD ZIP
# Makes the one download for Windows: stance.exe, the players that it packs with, the samples, the
# manual, and the libraries and headers for C games.
set -eu

players=$1 build=$2
zip=$(cd "$(dirname "$3")" && pwd)/$(basename "$3")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
top=$work/$(basename "$zip" .zip)
mkdir -p "$top/lib" "$top/include/lua"

cp -R "$players/windows/." "$top"
cp -R "$players" "$top/players"
cp -R README.md LICENSE docs samples scripts lua_bindings/definitions "$top"
cp src/include/*.h "$top/include"
for header in lua luaconf lualib lauxlib; do
    cp "$build/libraries/include/$header.h" "$top/include/lua"
done
cp "$build"/stance.dll "$build"/stance.def "$build"/libstance*.a "$build/libraries/liblua.a" "$top/lib"

find "$top" -exec touch -d 2000-01-01 {} +
rm -f "$zip"
cd "$work"
find "${top##*/}" -type f | LC_ALL=C sort | zip -q -X "$zip" -@
