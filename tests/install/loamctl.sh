#!/bin/bash
# A game's life under loam init and loamctl.
set -euo pipefail
. tests/support/shell.sh

work=$(mktemp -d)
game="$work/my game"
ctl=$game/loamctl
trap '"$ctl" stop >/dev/null; rm -rf "$work"' EXIT
options=(--port 0 --web-port off --set accounts.hash_cost=cheapest)

port() { grep -o '[0-9]*$' "$game/.run/ready"; }
server_pid() { cat "$game/data/lock"; }

build/loam-asan init "$game" >/dev/null
diff -r areas "$game/areas"
expect 'has files in it' "$(outcome build/loam-asan init "$game")"
expect '^status 3' "$(outcome "$ctl" status)"
expect '^status 2' "$(outcome "$ctl" dance)"

# A fault in the settings is shown, and nothing goes on trying.
cp "$game/loam.conf" "$work/sound.conf"
sed -i 's/^#compress = on/compress = flase/' "$game/loam.conf"
refusal=$(outcome "$ctl" start "${options[@]}")
expect 'loam.conf:[0-9]*: net.compress must be on or off.*Did you mean' "$refusal"
expect '^status 1' "$refusal"
expect 'is not running' "$(outcome "$ctl" status)"
sed 's/^#name = Loam/name = Alder Mill/' "$work/sound.conf" >"$game/loam.conf"

# A stale pid file that names a living process neither stops a start nor gets that process killed.
echo $$ >"$game/.run/pid"
expect 'is not running' "$("$ctl" stop)"
expect '^loam: ready, telnet' "$("$ctl" start "${options[@]}" --fresh-world)"
expect 'Alder Mill' "$(talk "$(port)" 'create Ana testpass1' quit)"
expect 'running already' "$(outcome "$ctl" start)"
expect '^status 0' "$(outcome "$ctl" status)"
expect 'new account Ana' "$("$ctl" log)"

first=$(server_pid)
expect rebooted "$("$ctl" reboot)"
expect "^$first$" "$(server_pid)"

kill -9 "$first"
await grep -q 'starting it again in 1s' "$game/loam.log"
await "$ctl" status
expect 'Welcome back' "$(talk "$(port)" 'connect Ana testpass1' quit)"
expect '^1$' "$(grep -c 'starting the world anew' "$game/loam.log")"

# A second crash waits longer, and a stop ends the wait.
kill -9 "$(server_pid)"
await grep -q 'starting it again in 2s' "$game/loam.log"
"$ctl" stop >/dev/null
expect 'is not running' "$(outcome "$ctl" status)"

expect '^loam: ready, telnet [0-9.:]*$' "$("$ctl" restart)"
"$ctl" backup >/dev/null
expect '^Ana$' "$(sqlite3 "$game"/backups/*/loam.db 'SELECT name FROM characters')"
expect 'saved and stopped' "$("$ctl" stop)"

"$ctl" start "${options[@]}" --data "$work/other data" >/dev/null
expect '^status 0' "$(outcome "$ctl" status)"
expect 'no character' "$(outcome "$ctl" admin grant Ana admin)"
"$ctl" stop >/dev/null

expect '^none$' "$(grep -E 'ERROR: |runtime error' "$game/loam.log" || echo none)"
echo "loamctl: ok"
