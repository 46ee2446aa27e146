#!/bin/bash
# Installs Loam from the tarball and from the package, and plays each as a user who is not root.
set -euo pipefail
. tests/support/shell.sh

work=$(mktemp -d)
chmod 755 "$work"
as_user=()
[ "$(id -u)" -ne 0 ] || as_user=(setpriv --reuid=65534 --regid=65534 --clear-groups)

clean_up() {
    for game in "$work"/*/home/game; do
        [ ! -x "$game/loamctl" ] || "${as_user[@]}" "$game/loamctl" stop >/dev/null
    done
    rm -rf "$work"
}
trap clean_up EXIT

try() {
    local name=$1 prefix=$2 home=$work/$1/home ready ports server
    mkdir -p "$home"
    [ "$(id -u)" -ne 0 ] || chown 65534 "$home"
    cd "$home"

    "${as_user[@]}" timeout 60 "$prefix/bin/loam" run --port 0 --web-port 0 >ready 2>log &
    server=$!
    await test -s ready
    expect "running $prefix/share/loam/areas" "$(cat log)"
    read -r -a ports < <(grep -o ':[0-9][0-9]*' ready | tr -d : | xargs)
    expect Exits: "$(talk "${ports[0]}" 'create Ana testpass1' quit)"
    expect '^HTTP/1.1 200' "$(talk "${ports[1]}" 'GET / HTTP/1.1' 'Host: 127.0.0.1' 'Connection: close' '')"
    kill "$server"
    wait "$server"
    expect '^none$' "$(find data/areas -perm /077 | grep . || echo none)"

    "${as_user[@]}" "$prefix/bin/loam" init game >/dev/null
    ready=$("${as_user[@]}" game/loamctl start --port 0 --web-port off)
    expect Exits: "$(talk "${ready##*:}" 'create Bo testpass1' quit)"
    expect rebooted "$("${as_user[@]}" game/loamctl reboot)"
    expect stopped "$("${as_user[@]}" game/loamctl stop)"

    expect 'loam backup --data DIR' "$(man --warnings -l "$prefix"/share/man/man1/loam.1* 2>warnings)"
    expect '^0$' "$(wc -c <warnings)"
    cd "$OLDPWD"
    echo "installed from the $name: ok"
}

mkdir "$work/tarball" "$work/package"
tar -xf build/loam-*.tar.gz -C "$work/tarball"
make -s -C "$work"/tarball/loam-* install PREFIX="$work/tarball/prefix" CFLAGS=-O0 >/dev/null
rm -r "$work"/tarball/loam-*
try tarball "$work/tarball/prefix"
expect '^none$' "$(systemd-analyze verify --man=no "$work/tarball/prefix/lib/systemd/system/loam.service" 2>&1 | grep loam || echo none)"

dpkg-deb --extract build/loam_*.deb "$work/package"
expect libtelnet "$(dpkg-deb --field build/loam_*.deb Depends)"
try package "$work/package/usr"
