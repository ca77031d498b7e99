#!/bin/sh
# playground.sh STANCE FOLDER
# Packs the tutorial's game, Ember Road and every sample as the pages of one site, which share
# their player. The first is the site's index.html.
set -eu

stance=$1 site=$2
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir "$work/games"
"$stance" new "$work/games/tutorial" >/dev/null
cp -R scripts "$work/games/ember_road"
names="tutorial ember_road"
for main in samples/*/main.lua; do
    cp -R "${main%/*}" "$work/games"
    names="$names $(basename "${main%/*}")"
done

rm -rf "$site"
for name in $names; do
    "$stance" pack "$work/games/$name" --for web --tools --out "$work/pack.zip" >/dev/null
    unzip -q -o "$work/pack.zip" -d "$site"
    mv "$site/game.zip" "$site/$name.zip"
    sed "s/data-game=\"game.zip/data-games=\"$names\" data-game=\"$name.zip/" "$site/index.html" \
        >"$site/$name.html"
done
cp "$site/tutorial.html" "$site/index.html"
