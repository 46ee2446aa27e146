# shellcheck shell=bash
# Starts and stops the server under test, for run.sh. One runs at a time: $server is its process
# id, $port its port and $boot_us the time that it took to be ready. Its files are under $work.

: "${work:?}"
server='' port='' boot_us='' leads_group='' ready=''

fail() {
    echo "bench: $*" >&2
    if [[ -s $work/server.log ]]; then
        echo "bench: the server's log ends:" >&2
        tail -n 5 "$work/server.log" >&2
    fi
    exit 1
}

now_us() {
    printf -v "$1" %s "${EPOCHREALTIME/./}"
}

# Runs a command that prints a ready line, and waits for that.
start_until_ready() {
    local line began ended
    rm -f "$work/ready"
    mkfifo "$work/ready"
    now_us began
    "$@" >"$work/ready" 2>"$work/server.log" &
    server=$!
    exec 3<"$work/ready"
    read -r -t 120 line <&3 || fail "$1 did not say that it was ready"
    now_us ended
    [[ $line =~ ready,\ telnet\ 127\.0\.0\.1:([0-9]+) ]] || fail "$1 said: $line"
    port=${BASH_REMATCH[1]} ready=$line
    # shellcheck disable=SC2034 # run.sh reads it.
    boot_us=$((ended - began))
}

# The port that the ready line gives after this word.
port_of() {
    [[ ${ready,,} =~ $1\ [^\ ]*127\.0\.0\.1:([0-9]+) ]] || fail "there is no $1 port in: $ready"
    echo "${BASH_REMATCH[1]}"
}

# Ends the server, and returns its exit status.
stop_server() {
    local pid=$server tries
    [[ $pid ]] || return 0
    server=''
    # TinyMUX may never finish stopping, and has programs of its own that would outlive it.
    if [[ $leads_group ]]; then
        leads_group=''
        kill -KILL -- "-$pid" "$pid" 2>/dev/null || true
        wait "$pid" 2>/dev/null
        return
    fi
    kill "$pid" 2>/dev/null || true
    for ((tries = 0; tries < 1200; tries++)); do
        kill -0 "$pid" 2>/dev/null || break
        sleep 0.05
    done
    ((tries < 1200)) || kill -KILL "$pid"
    wait "$pid"
}

start_floor() {
    start_until_ready build/bench/floor 0 epoll
}

# Both take a world, or else run the imported one. More options may follow it.
restart_loam() {
    start_until_ready build/loam run "${1:-$work/areas}" --bench --data "$work/data" --port 0 \
        --web-port off "${@:2}"
}

start_loam() {
    rm -rf "$work/data"
    restart_loam "$@"
}

# ---- TinyMUX, as Debian packages it ----

readonly TINYMUX_BIN=/usr/lib/tinymux/game/bin TINYMUX_SHARE=/usr/share/tinymux/game GRID=100

# Has the wizard run the commands on standard input, and prints the replies.
tinymux_do() {
    local line
    { cat && echo "think [add(1,1)]-done"; } >&4
    while read -r -t 60 line <&4; do
        [[ $line != 2-done* ]] || return 0
        echo "$line"
    done
    fail "TinyMUX stopped answering while its world was built"
}

# Digs a row of rooms, and prints the number of the first.
tinymux_dig_row() {
    local x
    for ((x = 0; x < GRID; x++)); do echo "@dig A Plain"; done | tinymux_do |
        awk -v wanted="$GRID" '/created as room/ { gsub(/[^0-9]/, ""); n[++made] = $0 }
            END { if (made != wanted || n[made] - n[1] != wanted - 1) exit 1; print n[1] }' ||
        fail "TinyMUX did not dig a row of rooms with consecutive numbers"
}

# A grid that wraps around, and in Limbo a `scatter` command that leads to a random room of it.
tinymux_build_grid() {
    local first x y row text
    text=$(printf 'Level grass runs out to the edge of the sky here. %.0s' 1 2 3 4 5)
    printf '%s\n' "connect wizard potrzebie" | tinymux_do >/dev/null
    first=$(tinymux_dig_row)
    for ((y = 1; y < GRID; y++)); do tinymux_dig_row >/dev/null; done
    for ((y = 0; y < GRID; y++)); do
        row=$((first + y * GRID))
        for ((x = 0; x < GRID; x++)); do
            printf '%s\n' "@tel #$((row + x))" "@desc here=$text" \
                "@open north=#$((first + (y + 1) % GRID * GRID + x))" \
                "@open south=#$((first + (y + GRID - 1) % GRID * GRID + x))" \
                "@open east=#$((row + (x + 1) % GRID))" \
                "@open west=#$((row + (x + GRID - 1) % GRID))"
        done | tinymux_do >"$work/replies"
        [[ $(grep -c '^Linked' "$work/replies") == $((4 * GRID)) ]] ||
            fail "TinyMUX did not link every exit of row $y"
    done
    printf '%s\n' "@tel #0" "@create Scatterer" "@set Scatterer=INHERIT" "@set Scatterer=!NO_COMMAND" \
        "&DO Scatterer=\$scatter:@tel %#=#[add($first,rand($((GRID * GRID))))]" "drop Scatterer" |
        tinymux_do >/dev/null
}

# Whether the server itself, and no other program, listens on its port of 127.0.0.1.
server_listens() {
    local socket
    socket=$(awk -v address="$(printf '0100007F:%04X' "$port")" \
        '$2 == address && $4 == "0A" { print $10 }' /proc/net/tcp)
    [[ $socket && $(readlink "/proc/$server/fd/"*) == *"socket:[$socket]"* ]]
}

start_bare_tinymux() {
    local game=$work/tinymux tries
    [[ -x $TINYMUX_BIN/netmux ]] || fail "install Debian's tinymux, or set BENCH_SERVERS='floor loam'"
    # It cannot pick a free port, so it gets the one that the floor server has just given up.
    start_floor
    stop_server || true
    rm -rf "$game"
    cp -RL "$TINYMUX_SHARE" "$game"
    ln -s "$TINYMUX_BIN" "$game/bin"
    {
        grep -v '^port ' "$TINYMUX_SHARE/netmux.conf"
        printf '%s\n' "port $port" "ip_address 127.0.0.1" "hostnames no" "pcreate_per_hour 100000" \
            "command_quota_max 1000000" "command_quota_increment 1000000"
    } >"$game/netmux.conf"
    (cd "$game" && LD_LIBRARY_PATH=bin exec setsid bin/netmux -c netmux.conf -p netmux.pid -e -) \
        >"$work/server.log" 2>&1 &
    server=$! leads_group=yes
    for ((tries = 0; ; tries++)); do
        ! server_listens || break
        if ((tries == 600)) || ! kill -0 "$server" 2>/dev/null; then fail "TinyMUX did not start"; fi
        sleep 0.05
    done
}

start_tinymux() {
    start_bare_tinymux
    exec 4<>"/dev/tcp/127.0.0.1/$port"
    tinymux_build_grid
    exec 4>&-
}
