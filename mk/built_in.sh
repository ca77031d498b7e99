#!/bin/sh
# built_in.sh FILE...: prints the C table that src/player/assets/built_in.h declares.
set -eu

echo '/* Written by mk/built_in.sh. */'
echo '#include "assets/built_in.h"'
index=0
for file in "$@"; do
    echo "static const unsigned char bytes_$index[] = {"
    bytes=$(od -An -v -tu1 "$file")
    echo "$bytes" | sed 's/[0-9][0-9]*/&,/g'
    echo '0};'
    index=$((index + 1))
done

echo 'const BuiltInFile built_in_files[] = {'
index=0
for file in "$@"; do
    path=${file#lua_bindings/}
    echo "{\"${path#src/player/}\", bytes_$index, sizeof bytes_$index - 1},"
    index=$((index + 1))
done
echo '{NULL, NULL, 0}};'
