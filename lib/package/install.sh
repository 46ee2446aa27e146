#!/bin/sh
# usage: install.sh PREFIX [DESTDIR], from the top of a tree that has been built.
set -eu
umask 022
prefix=$(realpath -ms "$1")
top=${2-}$prefix

mkdir -p "$top/bin" "$top/share/loam" "$top/share/doc/loam" "$top/share/man/man1" \
    "$top/lib/systemd/system"
# Files of an earlier version would be loaded with the new.
rm -rf "$top/share/loam/lib" "$top/share/loam/areas" "$top/share/doc/loam/docs"
cp -R lib areas "$top/share/loam"
rm -r "$top/share/loam/lib/package" "$top/share/loam/lib/scripts/need-packages"
cp -R README.md docs "$top/share/doc/loam"
cp LICENSE "$top/share/doc/loam/copyright"
chmod -R u=rwX,go=rX "$top/share/loam" "$top/share/doc/loam"
install build/loam "$top/bin/loam"

# The manual page has each command's own help.
commands() {
    for command in $(build/loam --help | awk '/^  loam / { print $2 }'); do
        build/loam "$command" --help | sed -e 's/\\/\\e/g; s/-/\\-/g; s/^[.'"'"']/\\\&&/' \
            -e '1 { s/^usage: /.SS /; n; s/.*/.nf/; }' -e '$ a .fi'
    done
}

fill() {
    COMMANDS=$(commands) PREFIX=$prefix VERSION=$(build/loam --version) awk '{
        while (match($0, /@[A-Z]+@/))
            $0 = substr($0, 1, RSTART - 1) ENVIRON[substr($0, RSTART + 1, RLENGTH - 2)] substr($0, RSTART + RLENGTH)
        print
    }' "$1"
}

fill lib/package/loam.1.in >"$top/share/man/man1/loam.1"
fill lib/package/loam.service >"$top/lib/systemd/system/loam.service"
echo "Installed $top/bin/loam"
