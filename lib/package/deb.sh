#!/bin/sh
# Makes build/loam_VERSION_ARCH.deb, from the top of a tree that has been built.
set -eu
umask 022
version=$(build/loam --version | cut -d ' ' -f 2)
arch=$(dpkg --print-architecture)
work=build/deb
root=$work/debian/loam

rm -rf $work
lib/package/install.sh /usr "$root" >/dev/null
strip "$root/usr/bin/loam"
gzip -9n "$root/usr/share/man/man1/loam.1"
mkdir "$root/DEBIAN"
: >$work/debian/control
depends=$(cd $work && dpkg-shlibdeps -O debian/loam/usr/bin/loam 2>shlibdeps.log)

# GEOS and libcurl are loaded on demand, so dpkg-shlibdeps does not see them.
cat >"$root/DEBIAN/control" <<CONTROL
Package: loam
Version: $version
Architecture: $arch
Maintainer: Loam's developers
Installed-Size: $(du -sk "$root/usr" | cut -f 1)
Depends: ${depends#shlibs:Depends=}, libgeos-c1v5 | libgeos-c1t64, libcurl3-gnutls | libcurl3t64-gnutls
Section: games
Priority: optional
Description: MUD server
 Loam runs a text game that players reach with a MUD client, telnet or a browser.
CONTROL

# An upgrade reboots a service that is running. If that is refused, the old version goes on.
cat >"$root/DEBIAN/postinst" <<'SCRIPT'
#!/bin/sh
set -e
if [ "$1" = configure ] && [ -d /run/systemd/system ]; then
    systemctl daemon-reload
    if systemctl is-active --quiet loam; then
        systemctl reload loam || echo "loam: the old version still runs. See: journalctl -u loam" >&2
    fi
fi
SCRIPT
cat >"$root/DEBIAN/prerm" <<'SCRIPT'
#!/bin/sh
set -e
if [ "$1" = remove ] && [ -d /run/systemd/system ]; then
    systemctl disable --now loam
fi
SCRIPT
chmod +x "$root/DEBIAN/postinst" "$root/DEBIAN/prerm"
dpkg-deb --root-owner-group --build "$root" "build/loam_${version}_$arch.deb"
