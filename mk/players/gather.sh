#!/bin/sh
# gather.sh SYSTEM SOURCES PLAYERS
# Puts beside a player what `stance pack` ships with it: fonts, licences, and the web's page.
set -eu

system=$1 sources=$2 own=$3/$1
rm -rf "$own/licenses"
mkdir -p "$own/licenses" "$own/fonts"

for font in DejaVuSans DejaVuSans-Bold DejaVuSansMono; do
    cp "/usr/share/fonts/truetype/dejavu/$font.ttf" "$own/fonts"
done

licence() {
    name=$1
    shift
    cat "$@" >"$own/licenses/$name.txt"
}

licence Stance LICENSE
licence Lua "$sources/lua5.4/debian/copyright"
licence SDL "$sources/libsdl2/LICENSE.txt" "$sources/libsdl2/debian/copyright"
# Debian's lists name the decoders inside these too.
licence SDL_image "$sources/libsdl2-image/LICENSE.txt" "$sources/libsdl2-image/debian/copyright"
licence SDL_mixer "$sources/libsdl2-mixer/LICENSE.txt" "$sources/libsdl2-mixer/debian/copyright"
licence SDL_ttf "$sources/libsdl2-ttf/LICENSE.txt"
licence FreeType "$sources/freetype/docs/FTL.TXT" "$sources/freetype/debian/copyright"
licence libdeflate "$sources/libdeflate/COPYING"
licence musl "$sources/musl/COPYRIGHT"
licence DejaVu /usr/share/doc/fonts-dejavu-core/copyright

case $system in
windows) licence MinGW-w64 /usr/share/doc/mingw-w64-common/copyright ;;
web)
    licence Emscripten /usr/share/doc/emscripten/copyright
    rm -rf "$own/page" "$own/editor"
    cp -R src/player/web/index.html src/player/web/page src/player/web/editor "$own"
    cp /usr/share/doc/libjs-codemirror/copyright "$own/editor/CodeMirror-license.txt"
    editor=/usr/share/javascript/codemirror
    cat $editor/lib/codemirror.js $editor/mode/lua/lua.js $editor/addon/comment/comment.js \
        $editor/addon/edit/matchbrackets.js >"$own/editor/codemirror.js"
    cp $editor/lib/codemirror.css "$own/editor"
    ;;
esac
