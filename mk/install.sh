#!/bin/sh
# install.sh install|uninstall PART...
# Each part lists its files once, for both verbs. mk/install.mk passes the folders and the version.
set -eu
umask 022

player() {
    put 755 "$BUILD/stance" "$BINDIR"
}

library() {
    put 644 "$BUILD/libstance.a" "$LIBDIR"
    put 644 "$BUILD/libstance-debug.a" "$LIBDIR"
    put 755 "$BUILD/libstance.so.$VERSION" "$LIBDIR"
    put link "$SONAME" "$LIBDIR" "libstance.so.$VERSION"
    put link libstance.so "$LIBDIR" "$SONAME"
    for package in stance stance-debug stance-lua; do
        put filled "mk/$package.pc" "$LIBDIR/pkgconfig"
    done
    put filled mk/stance-config.cmake "$LIBDIR/cmake/stance"
    put filled mk/stance-config-version.cmake "$LIBDIR/cmake/stance"
    for header in src/include/*.h; do put 644 "$header" "$INCLUDEDIR"; done
    for file in lua_bindings/definitions/*.lua; do put 644 "$file" "$DATADIR/stance/definitions"; done
}

# Prints a template with each @NAME@ replaced by that variable.
fill() {
    awk '{
        for (done = ""; match($0, /@[A-Z_]+@/); $0 = substr($0, RSTART + RLENGTH))
            done = done substr($0, 1, RSTART - 1) ENVIRON[substr($0, RSTART + 1, RLENGTH - 2)]
        print done $0
    }' "$1"
}

# put MODE|link|filled FILE FOLDER [LINK'S TARGET]
put() {
    target=$DESTDIR$3/${2##*/}
    # A program that is running keeps the old file.
    rm -f "$target"
    [ "$verb" = install ] || return 0
    echo "  PUT   $target"
    mkdir -p "$DESTDIR$3"
    case $1 in
    link) ln -s "$4" "$target" ;;
    filled) fill "$2.in" >"$target" ;;
    *) install -m "$1" "$2" "$target" ;;
    esac
}

verb=$1
shift
for part in "$@"; do $part; done

if [ "$verb" = uninstall ]; then
    for folder in "$DATADIR/stance/definitions" "$DATADIR/stance" "$LIBDIR/cmake/stance"; do
        rmdir "$DESTDIR$folder" 2>/dev/null || true
    done
fi

# The loader finds a library in the system's folders only through its cache.
case $DESTDIR:$LIBDIR in
:/usr/*) if [ "$(id -u)" -eq 0 ] && command -v ldconfig >/dev/null; then ldconfig; fi ;;
esac
