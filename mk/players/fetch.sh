#!/bin/sh
# fetch.sh FOLDER PACKAGE...
# Unpacks Debian's source packages as FOLDER/PACKAGE. It needs no root: apt is given a private list,
# made from the system's own entries, and checks the signatures as usual.
set -eu

if ! command -v apt-get >/dev/null; then
    echo "The players are built from Debian's source packages, so this needs apt-get." >&2
    echo "Build them on Debian or Ubuntu, or in a container of one." >&2
    exit 1
fi

mkdir -p "$1"
folder=$(cd "$1" && pwd)
shift
work=$(mktemp -d "$folder/apt.XXXXXX")
trap 'rm -rf "$work"' EXIT
cd "$work"
mkdir -p lists/partial cache parts

# shellcheck disable=SC2016
apt-get indextargets --format '$(ORIGIN) deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' \
    'Identifier: Packages' | sed -n 's/^\(Debian\|Ubuntu\) //p' | sort -u >sources.list
if [ ! -s sources.list ]; then
    echo "apt knows no archive of Debian's or Ubuntu's. Run: sudo apt-get update" >&2
    exit 1
fi

private_apt() {
    apt-get -q -o Dir::Etc::SourceList="$work/sources.list" -o Dir::Etc::SourceParts="$work/parts" \
        -o Dir::State::Lists="$work/lists" -o Dir::Cache="$work/cache" "$@" >log 2>&1
}

fail() {
    cat log >&2
    echo "Cannot get Debian's source package $1." >&2
    exit 1
}

private_apt update || fail lists
for package in "$@"; do
    private_apt source --only-source --download-only "$package" || fail "$package"
    dpkg-source --no-check -x "$package"_*.dsc "$package" >>log 2>&1 || fail "$package"
    echo "  GET   $package"
    rm -rf "${folder:?}/$package"
    mv "$package" "$folder"
done
