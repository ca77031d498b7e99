#!/bin/sh
# with_wine.sh PREFIX COMMAND...
# Runs a command with a Wine of its own, which is made on first use, and ended afterwards.
set -eu

# Linux puts a program's heap at a random address. Once in some thousands of starts that covers a page
# which Windows has at a fixed one, and Wine then ends with status 1 before the program begins.
if [ -z "${HAS_FIXED_ADDRESSES:-}" ] && setarch -R true 2>/dev/null; then
    HAS_FIXED_ADDRESSES=1 exec setarch -R "$0" "$@"
fi

export WINEPREFIX="$1" WINEDEBUG=-all LC_ALL=C.UTF-8
# No offer to download .NET or a browser, no entries in the user's menus, no crash dialog, and no
# polling of the user's gamepads.
export WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe,winedbg.exe,winebus.sys,wineusb.sys='
shift
unset DISPLAY WAYLAND_DISPLAY
mkdir -p "$WINEPREFIX"

# Without a server that stays, each program would start and end all of Wine's services.
wineserver -p
trap 'wineserver -k || true' EXIT
wine wineboot --init >"$WINEPREFIX/boot.log" 2>&1 </dev/null || { cat "$WINEPREFIX/boot.log"; exit 1; }
"$@"
