#!/bin/bash
# Measures Loam beside the floor server and TinyMUX, in the parts named or in all of them.
# README.md in this folder has the method and the settings. Progress goes to standard error, and
# the figures, as Markdown, to standard output.
set -euo pipefail
shopt -s inherit_errexit
export LC_ALL=C
cd "$(dirname "$0")/../.."

all_parts="boot idle play crowd talk fight links realm machine wilderness minds page upkeep"
parts=${*:-$all_parts}
servers=${BENCH_SERVERS:-floor tinymux loam}
seconds=${BENCH_SECONDS:-8}
rounds=${BENCH_ROUNDS:-3}
players=${BENCH_PLAYERS:-900}
crowd=${BENCH_CROWD:-10000}
talkers=${BENCH_TALKERS:-200}
walkers=${BENCH_WALKERS:-1000}
corpus=${CORPUS:-}/open/tbamud/world

work=$(mktemp -d)
# shellcheck source=tests/bench/servers.sh
source tests/bench/servers.sh
checkpointer='' generator=''

clean_up() {
    local pid
    for pid in $checkpointer $generator; do
        kill "$pid" 2>/dev/null || true
        wait "$pid" || true
    done
    stop_server || true
    rm -rf "$work"
}
trap clean_up EXIT
trap 'exit 130' INT TERM HUP

say() {
    echo "bench: $*" >&2
}

wants() {
    [[ " $servers " == *" $1 "* ]]
}

# SERVER STAGE FIGURE VALUE. The report takes the median of a figure's values.
record() {
    printf '%s\t%s\t%s\t%s\n' "$@" >>"$work/figures"
}

rss_kib() {
    awk '$1 == "VmRSS:" { print $2 }' "/proc/$server/status"
}

cpu_ticks() {
    awk '{ print $14 + $15 }' "/proc/$server/stat"
}

stop() {
    stop_server || [[ $1 != loam ]] || fail "Loam did not stop cleanly"
}

# SERVER LABEL COUNTS PACES OPTION...: plays each count of bots at each pace (milliseconds or max;
# both lists have commas), and records each stage's figures. A bot or an answer that Loam loses ends
# the run.
run_bots() {
    local name=$1 label=$2 counts=$3 paces=$4 count pace figures figure value
    shift 4
    say "$name: $counts bots$label"
    # In the background, so that a signal is acted on at once.
    build/loam bots --json --sweep "$counts" --every "$(sed -E 's/[0-9]+/&ms/g' <<<"$paces")" \
        --secs "$seconds" "$@" >"$work/stages" &
    generator=$!
    wait "$generator" || fail "the bots could not play on $name"
    generator=''
    for count in ${counts//,/ }; do
        for pace in ${paces//,/ }; do
            read -r figures
            [[ $name != loam || $figures =~ \"bots\":$count,.*\"lost\":0, ]] ||
                fail "Loam lost bots or answers at $count:$pace$label: $figures"
            tr -d '{}"' <<<"$figures" | tr ',:' '\n ' | while read -r figure value; do
                [[ $value == null ]] || record "$name" "$count:$pace$label" "$figure" "$value"
            done
        done
    done <"$work/stages"
}

# The same, against the server that is running.
play() {
    local usual=(--profile "tests/bench/$1.profile")
    if [[ $1 == loam ]]; then usual=(); fi
    if [[ $1 == loam && $2 != " idle" ]]; then usual=(--gmcp); fi
    run_bots "${@:1:4}" --port "$port" --pid "$server" "${usual[@]}" "${@:5}"
}

each_round() {
    local round list=$1
    for ((round = 1; round < rounds; round++)); do list+=",$1"; done
    echo "$list"
}

import_world() {
    local round began ended
    if [[ ${BENCH_ROOMS:-} || ! -d $corpus ]]; then
        corpus=$work/source
        tests/bench/make-world.sh "$corpus" "${BENCH_ROOMS:-12700}"
        world="a generated world"
    else
        world="tbaMUD's stock world"
    fi
    for ((round = 0; round < rounds; round++)); do
        rm -rf "$work/areas"
        now_us began
        build/loam import "$corpus" --out "$work/areas" >"$work/summary"
        now_us ended
        record loam import us $((ended - began))
    done
    world+=" of $(grep -o 'rooms [0-9]*' "$work/summary" | cut -d ' ' -f 2) rooms"
}

part_boot() {
    local round
    wants loam || return 0
    say "loam: boots"
    for ((round = 0; round < rounds; round++)); do
        start_loam
        record loam "first boot" us "$boot_us"
        record loam "first boot" kib "$(rss_kib)"
        stop loam
        restart_loam
        record loam "later boot" us "$boot_us"
        record loam "later boot" kib "$(rss_kib)"
        stop loam
    done
}

part_idle() {
    local before began ended
    wants loam || return 0
    say "loam: nobody on"
    start_loam
    sleep 1
    before=$(cpu_ticks)
    now_us began
    sleep "$seconds"
    now_us ended
    record loam empty cpu_us $((($(cpu_ticks) - before) * 1000000 / $(getconf CLK_TCK)))
    record loam empty us $((ended - began))
    # One player first, so that what only the first login costs is not shared out among the rest.
    play loam " idle" "1,$crowd" 3600000 --secs 1
    stop loam
}

part_play() {
    local round name
    for ((round = 0; round < rounds; round++)); do
        for name in $servers; do
            "start_$name"
            play "$name" "" "$players" 1000,max
            stop "$name"
        done
    done
}

keep_checkpointing() {
    local left
    trap - EXIT
    for ((left = 10000; left > 0; left--)); do
        [[ ! -e $work/enough ]] || return 0
        build/loam admin --data "$work/data" checkpoint >/dev/null
        echo >>"$work/checkpoints"
        sleep 0.5
    done
}

part_crowd() {
    local name counts
    counts=$(each_round "$crowd")
    for name in floor loam; do
        wants "$name" || continue
        "start_$name"
        play "$name" "" "$counts" 1000
        stop "$name"
    done
    wants loam || return 0
    start_loam
    : >"$work/checkpoints"
    keep_checkpointing &
    checkpointer=$!
    play loam " with checkpoints" "$counts" 1000
    : >"$work/enough"
    wait "$checkpointer" || fail "a checkpoint failed"
    checkpointer=''
    record loam checkpoints count "$(wc -l <"$work/checkpoints")"
    stop loam
}

# NAME ROOMS MOB: an area of rooms in a row, each with the mob if one is given.
write_hall() {
    mkdir "$work/$1"
    awk -v rooms="$2" -v mob="${3:-}" 'BEGIN {
        print "{\"format\": 1, \"id\": \"hall\", \"name\": \"The Hall\", \"start\": \"r1\", \"rooms\": {"
        for (n = 1; n <= rooms; n++)
            printf "\"r%d\": {\"num\": %d, \"name\": \"A Bay\", \"description\": \"Sand covers the floor.\", " \
                "\"exits\": {\"east\": \"r%d\"}}%s\n", n, n, n % rooms + 1, n < rooms ? "," : "}"
        if (mob) {
            print ", \"mobs\": {\"foe\": " mob "}, \"spawns\": ["
            for (n = 1; n <= rooms; n++)
                printf "{\"mob\": \"foe\", \"in\": \"r%d\"}%s\n", n, n < rooms ? "," : "]"
        }
        print "}"
    }' >"$work/$1/hall.json"
}

part_talk() {
    local name
    write_hall one-room 1
    for name in tinymux loam; do
        wants "$name" || continue
        if [[ $name == loam ]]; then start_loam "$work/one-room"; else start_bare_tinymux; fi
        play "$name" " talking" "$(each_round "$talkers")" 1000 --profile "tests/bench/$name-talk.profile"
        stop "$name"
    done
}

part_fight() {
    wants loam || return 0
    write_hall arena "$players" '{"name": "an ogre", "hit_dice": "1000000", "damage": "1d2"}'
    start_loam "$work/arena"
    play loam " fighting" "$(each_round "$players")" 1000 --profile tests/bench/loam-fight.profile
    stop loam
}

# The same play by each kind of connection.
part_links() {
    local round link options
    wants loam || return 0
    openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=bench \
        -keyout "$work/key.pem" -out "$work/certificate.pem" 2>"$work/server.log" ||
        fail "openssl made no certificate"
    for ((round = 0; round < rounds; round++)); do
        for link in telnet TLS MCCP2 WebSocket; do
            start_loam "$work/areas" --web-port 0 --tls-port 0 \
                --set "tls.certificate=$work/certificate.pem" --set "tls.key=$work/key.pem"
            case $link in
            telnet) options=(--port "$port") ;;
            TLS) options=(--port "$(port_of tls)" --tls) ;;
            MCCP2) options=(--port "$port" --mccp2) ;;
            WebSocket) options=(--web-port "$(port_of web)" --page) ;;
            esac
            run_bots loam " by $link" "$players" max --pid "$server" --gmcp "${options[@]}"
            stop loam
        done
    done
}

# Its stages are twice as long, so that a 99th percentile of ticks is not simply the worst one.
part_realm() {
    local round options=(--secs $((2 * seconds)) --beasts $((10 * walkers)) --set world.seed=1)
    wants loam || return 0
    for ((round = 0; round < rounds; round++)); do
        run_bots loam " walking" "$walkers" 250 "${options[@]}"
        run_bots loam " walking, far beasts" "$walkers" 250 "${options[@]}" --far-beasts $((100 * walkers))
    done
}

# Repeats a command, with a second between, until there is a file named enough.
keep_running() {
    local left
    trap - EXIT
    for ((left = 1000; left > 0; left--)); do
        [[ ! -e $work/enough ]] || return 0
        rm -rf "$work/backup"
        "$@" >/dev/null
        sleep 1
    done
}

# LABEL COMMAND...: plays while the command is repeated.
play_during() {
    rm -f "$work/enough"
    keep_running "${@:2}" &
    checkpointer=$!
    play loam "$1" "$walkers" 1000
    : >"$work/enough"
    wait "$checkpointer" || fail "$* failed"
    checkpointer=''
}

# LINE...: types each as an admin, and prints the microseconds that the slowest took to answer.
time_edits() {
    local line began ended slowest=0
    exec 5<>"/dev/tcp/127.0.0.1/$port"
    printf 'create Editor benchpass1\r\n' >&5
    until build/loam admin --data "$work/data" grant Editor admin >/dev/null 2>&1; do sleep 0.1; done
    while read -r -t 0.5 -d $'\371' -u 5 _; do :; done
    for line in "$@"; do
        now_us began
        printf '%s\r\n' "$line" >&5
        until [[ $line == *" added"* || $line == *" removed"* ]]; do
            read -r -t 10 -d $'\371' -u 5 line || fail "an edit was not answered"
        done
        now_us ended
        slowest=$((ended - began > slowest ? ended - began : slowest))
        sleep 0.3
    done
    exec 5<&-
    echo "$slowest"
}

part_upkeep() {
    wants loam || return 0
    cp -r "$work/areas" "$work/edited"
    start_loam "$work/edited"
    play_during " rebooting" build/loam admin --data "$work/data" reboot
    stop loam
    start_loam "$work/edited"
    play_during " backed up" build/loam backup --data "$work/data" --out "$work/backup"
    record loam edit us "$(time_edits "oedit pin name a pin" "oedit pin weight 1" "redit recovery 150" \
        "dig ne bench-room" "zedit spawns add item pin" undo undo)"
    stop loam
    awk -F '\t' -v players="$walkers" '
        BEGIN { print "\n| With " players " players on | ms |\n|---|---|" }
        $2 ~ /rebooting/ && $3 == "max_ms" { print "| The slowest reply during hot reboots | " $4 " |" }
        $2 ~ /backed up/ && $3 == "p99_ms" { print "| p99 during backups | " $4 " |" }
        $2 == "edit" { print "| The slowest of seven edits, with nobody playing | " $4 / 1000 " |" }
    ' "$work/figures" >>"$work/tables"
}

# These two print tables of their own.
part_machine() {
    say "the machine, beside Lua"
    { echo && tests/bench/machine.sh; } >>"$work/tables"
}

part_page() {
    say "the page, in Chromium"
    { echo && LOAM_PROGRAM=$PWD/build/loam node tests/browser/bench.js; } >>"$work/tables"
}

part_minds() {
    say "minds"
    { echo && tests/bench/minds.sh; } >>"$work/tables"
}

part_wilderness() {
    say "the wilderness"
    { echo && tests/bench/wilderness.sh; } >>"$work/tables"
}

for number in "$seconds" "$rounds" "$players" "$crowd" "$talkers" "$walkers"; do
    [[ $number =~ ^[1-9][0-9]*$ ]] || fail "a BENCH_ setting must be a whole number, not \"$number\""
done
for name in $servers; do
    [[ $name =~ ^(floor|tinymux|loam)$ ]] || fail "BENCH_SERVERS takes floor, tinymux and loam, not $name"
done
for part in $parts; do
    [[ " $all_parts " == *" $part "* ]] || fail "there is no part \"$part\"; the parts are: $all_parts"
done
ulimit -n "$(ulimit -Hn)"
if [[ $parts =~ idle|crowd ]] && (($(ulimit -n) < crowd + 100)); then
    fail "$crowd bots need more than the $(ulimit -n) descriptors allowed; lower BENCH_CROWD"
fi

world=''
: >"$work/figures"
: >"$work/tables"
if wants loam && [[ $parts =~ boot|idle|play|crowd|links|upkeep ]]; then import_world; fi
for part in $parts; do "part_$part"; done

echo "Medians of $rounds, with stages of $seconds s${world:+, on $world}."
echo "$(nproc) cores: $(awk -F ': ' '/^model name/ { print $2; exit }' /proc/cpuinfo)."
awk -F '\t' -v players="$players" -v crowd="$crowd" -v talkers="$talkers" -v walkers="$walkers" \
    -v parts="$parts" -f tests/bench/report.awk "$work/figures"
cat "$work/tables"
