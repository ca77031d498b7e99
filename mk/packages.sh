#!/bin/sh
# Knows what each group of targets needs from the system, and which package brings it.
#
#   packages.sh install GROUP...   installs what is missing on Debian and Ubuntu; elsewhere it
#                                  prints the command to run, and fails
#   packages.sh explain GROUP...   only prints what is missing, and that command
#   packages.sh lua-module         prints pkg-config's name for Lua 5.4
#   packages.sh lua-program        prints the name of the Lua 5.4 interpreter
#   packages.sh musl-archive       prints the path of musl's libc.a, if there is one
set -eu

# ImageMagick is told by mogrify, since other programs are named convert too.
# group  how to tell it is there     Debian              Fedora            Arch        Homebrew
needs() {
    cat <<'TABLE'
library  compiler                    build-essential     gcc               gcc         gcc
library  pkg_config                  pkg-config          pkgconf           pkgconf     pkgconf
library  lua_module                  liblua5.4-dev       lua-devel         lua         lua@5.4
player   module:sdl2                 libsdl2-dev         SDL2-devel        sdl2        sdl2
player   module:SDL2_ttf             libsdl2-ttf-dev     SDL2_ttf-devel    sdl2_ttf    sdl2_ttf
player   module:SDL2_image           libsdl2-image-dev   SDL2_image-devel  sdl2_image  sdl2_image
player   module:SDL2_mixer           libsdl2-mixer-dev   SDL2_mixer-devel  sdl2_mixer  sdl2_mixer
player   module:libdeflate           libdeflate-dev      libdeflate-devel  libdeflate  libdeflate
player   font                        fonts-dejavu-core   dejavu-sans-fonts ttf-dejavu  font-dejavu
embed    module:sdl2                 libsdl2-dev         SDL2-devel        sdl2        sdl2
test     module:cmocka               libcmocka-dev       libcmocka-devel   cmocka      cmocka
test     lua_program                 lua5.4              lua               lua         lua@5.4
test     program:dot                 graphviz            graphviz          graphviz    graphviz
test     program:unzip               unzip               unzip             unzip       unzip
test     file:/usr/share/i18n/locales/de_DE locales      glibc-locale-source glibc     -
window   program:Xvfb                xvfb                xorg-x11-server-Xvfb xorg-server-xvfb -
window   program:xdotool             xdotool             xdotool           xdotool     xdotool
window   program:xwd                 x11-apps            xwd               xorg-xwd    -
window   program:xprop               x11-utils           xprop             xorg-xprop  -
window   program:setxkbmap           x11-xkb-utils       setxkbmap         xorg-setxkbmap -
window   program:mogrify             imagemagick         ImageMagick       imagemagick imagemagick
window   program:xclip               xclip               xclip             xclip       xclip
lint     program:clang-format        clang-format        clang-tools-extra clang       clang-format
lint     program:clang-tidy          clang-tidy          clang-tools-extra clang       llvm
lint     program:luacheck            lua-check           luacheck          luacheck    luacheck
lint     file:/usr/share/mingw-w64/include/windows.h mingw-w64-common - -  -
clang    program:clang               clang               clang             clang       llvm
clang    clang_runtime               libclang-rt-dev     compiler-rt       compiler-rt llvm
package  program:cmake               cmake               cmake             cmake       cmake
package  program:c++                 g++                 gcc-c++           gcc         gcc
package  module:luajit               libluajit-5.1-dev   luajit-devel      luajit      luajit
package  module:lua5.1               liblua5.1-0-dev     compat-lua-devel  lua51       -
package  module:lua5.3               liblua5.3-dev       -                 lua53       -
package  program:git                 git                 git               git         git
maths    musl_archive                musl-dev            musl-libc-static  musl        -
sources  program:dpkg-source         dpkg-dev            dpkg-dev          dpkg        dpkg
players  program:cmake               cmake               cmake             cmake       cmake
players  program:zip                 zip                 zip               zip         zip
players  program:unzip               unzip               unzip             unzip       unzip
players  program:x86_64-w64-mingw32-gcc-posix gcc-mingw-w64-x86-64-posix mingw64-gcc mingw-w64-gcc mingw-w64
players  program:emcc                emscripten          -                 emscripten  emscripten
players  file:/usr/share/javascript/codemirror libjs-codemirror -          -           -
wine     program:wine                wine                wine              wine        -
wine     file:/usr/lib/wine/wine64   wine64              -                 -           -
browser  program:chromium            chromium            chromium          chromium    -
browser  program:npm                 npm                 npm               npm         node
animation program:mogrify            imagemagick         ImageMagick       imagemagick imagemagick
ci       program:gcc                 gcc                 gcc               gcc         gcc
ci       program:python3             python3             python3           python      python
ci       program:mogrify             imagemagick         ImageMagick       imagemagick imagemagick
ci       program:xauth               xauth               xorg-x11-xauth    xorg-xauth  -
TABLE
}

program() { command -v "$1" >/dev/null; }
module() { ${PKG_CONFIG:-pkg-config} --exists "$1" 2>/dev/null; }
file() { [ -e "$1" ] || [ "$(uname)" != Linux ]; }
pkg_config() { program "${PKG_CONFIG:-pkg-config}"; }
compiler() { program make && echo '#include <stdio.h>' | ${CC:-cc} -E - >/dev/null 2>&1; }
clang_runtime() { ls "$(clang --print-runtime-dir 2>/dev/null)"/*fuzzer* >/dev/null 2>&1; }

# musl's C library, whose maths the player takes.
musl_archive() {
    for path in "/usr/lib/$(uname -m)-linux-musl/libc.a" "/usr/$(uname -m)-linux-musl/lib64/libc.a" \
        /usr/lib/musl/lib/libc.a; do
        if [ -e "$path" ]; then echo "$path" && return; fi
    done
    return 1
}

font() {
    find /usr/share/fonts /usr/local/share/fonts /Library/Fonts "${HOME:-}/Library/Fonts" \
        -name DejaVuSans.ttf 2>/dev/null | grep -q .
}

lua_module() {
    for name in lua5.4 lua-5.4 lua54 lua; do
        if module "$name >= 5.4 $name < 5.5"; then echo $name && return; fi
    done
    return 1
}

lua_program() {
    for name in lua5.4 lua54 lua; do
        if $name -v 2>/dev/null | grep -q '^Lua 5\.4'; then echo $name && return; fi
    done
    return 1
}

system() {
    if program apt-get; then echo debian
    elif program dnf; then echo fedora
    elif program pacman; then echo arch
    elif program brew; then echo brew
    else echo other
    fi
}

missing() {
    needs | while read -r group probe debian fedora arch brew; do
        case " $* " in *" $group "*) ;; *) continue ;; esac
        if "${probe%%:*}" "${probe#*:}" >/dev/null </dev/null; then continue; fi
        case $(system) in
        fedora) echo "$fedora" ;;
        arch) echo "$arch" ;;
        brew) echo "$brew" ;;
        *) echo "$debian" ;;
        esac
    done | grep -vx -- - | sort -u | paste -s -d ' ' -
}

explain() {
    case $(system) in
    debian) echo "Missing packages. Run: sudo apt-get install $1" ;;
    fedora) echo "Missing packages. Run: sudo dnf install $1" ;;
    arch) echo "Missing packages. Run: sudo pacman -S --needed $1" ;;
    brew) echo "Missing packages. Run: brew install $1" ;;
    other) echo "Missing packages. Install your system's match for these of Debian's: $1" ;;
    esac
}

install() {
    packages=$(missing "$@")
    [ -n "$packages" ] || return 0
    sudo=$([ "$(id -u)" -eq 0 ] || echo sudo)
    if [ "$(system)" != debian ] || ! program "${sudo:-apt-get}"; then
        explain "$packages" >&2
        exit 1
    fi
    echo "Installing missing packages${sudo:+ with sudo}: $packages"
    # One broken source of packages need not be the one that has ours.
    $sudo apt-get update -q || true
    # shellcheck disable=SC2086
    $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -q -y --no-install-recommends $packages
}

verb=${1:-}
[ $# -eq 0 ] || shift
case $verb in
install) install "$@" ;;
explain) packages=$(missing "$@") && [ -z "$packages" ] || explain "$packages" ;;
lua-module) lua_module || echo lua5.4 ;;
lua-program) lua_program || echo lua5.4 ;;
musl-archive) musl_archive || true ;;
*) echo "usage: packages.sh install|explain GROUP... | lua-module | lua-program | musl-archive" >&2 && exit 2 ;;
esac
