#!/bin/bash
# Measures Loam beside the floor server and TinyMUX. README.md in this folder has the method and
# the settings. Progress goes to standard error, and the figures, as Markdown, to standard output.
set -euo pipefail
shopt -s inherit_errexit
export LC_ALL=C
cd "$(dirname "$0")/../.."

parts=${BENCH_PARTS:-boot idle play crowd}
servers=${BENCH_SERVERS:-floor tinymux loam}
seconds=${BENCH_SECONDS:-8}
rounds=${BENCH_ROUNDS:-3}
players=${BENCH_PLAYERS:-900}
crowd=${BENCH_CROWD:-10000}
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

# SERVER LABEL MUDLOAD-OPTIONS STAGE...: plays the stages against the running server, and records
# each one's figures. A bot or an answer that Loam loses ends the run.
play() {
    local name=$1 label=$2 options stage figures figure value
    read -ra options <<<"$3"
    shift 3
    say "$name: $*$label"
    # In the background, so that a signal is acted on at once.
    build/bench/mudload --pid "$server" "${options[@]}" "$port" "tests/bench/$name.profile" "$@" \
        >"$work/stages" &
    generator=$!
    wait "$generator" || fail "no bot could play on $name"
    generator=''
    for stage; do
        read -r figures
        [[ $name != loam || $figures =~ \"bots\":${stage%:*},.*\"timeouts\":0,\"disconnects\":0, ]] ||
            fail "Loam lost bots or answers at $stage$label: $figures"
        tr -d '{}"' <<<"$figures" | tr ',:' '\n ' | while read -r figure value; do
            [[ $value == null ]] || record "$name" "$stage$label" "$figure" "$value"
        done
    done <"$work/stages"
}

mudload_options() {
    if [[ $1 == loam ]]; then echo "--secs $seconds --gmcp"; else echo "--secs $seconds"; fi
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
    play loam " idle" "--secs 1" 1:3600000 "$crowd:3600000"
    stop loam
}

part_play() {
    local round name
    for ((round = 0; round < rounds; round++)); do
        for name in $servers; do
            "start_$name"
            play "$name" "" "$(mudload_options "$name")" "$players:1000" "$players:max"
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
    local name round stages=()
    for ((round = 0; round < rounds; round++)); do stages+=("$crowd:1000"); done
    for name in floor loam; do
        wants "$name" || continue
        "start_$name"
        play "$name" "" "$(mudload_options "$name")" "${stages[@]}"
        stop "$name"
    done
    wants loam || return 0
    start_loam
    : >"$work/checkpoints"
    keep_checkpointing &
    checkpointer=$!
    play loam " with checkpoints" "$(mudload_options loam)" "${stages[@]}"
    : >"$work/enough"
    wait "$checkpointer" || fail "a checkpoint failed"
    checkpointer=''
    record loam checkpoints count "$(wc -l <"$work/checkpoints")"
    stop loam
}

for number in "$seconds" "$rounds" "$players" "$crowd"; do
    [[ $number =~ ^[1-9][0-9]*$ ]] || fail "a BENCH_ setting must be a whole number, not \"$number\""
done
for name in $servers; do
    [[ $name =~ ^(floor|tinymux|loam)$ ]] || fail "BENCH_SERVERS takes floor, tinymux and loam, not $name"
done
for part in $parts; do
    [[ $part =~ ^(boot|idle|play|crowd)$ ]] || fail "BENCH_PARTS takes boot, idle, play and crowd, not $part"
done
ulimit -n "$(ulimit -Hn)"
if [[ $parts =~ idle|crowd ]] && (($(ulimit -n) < crowd + 100)); then
    fail "$crowd bots need more than the $(ulimit -n) descriptors allowed; lower BENCH_CROWD"
fi

world=''
: >"$work/figures"
if wants loam; then import_world; fi
for part in $parts; do "part_$part"; done

echo "Medians of $rounds, with stages of $seconds s${world:+, on $world}."
echo "$(nproc) cores: $(awk -F ': ' '/^model name/ { print $2; exit }' /proc/cpuinfo)."
awk -F '\t' -v players="$players" -v crowd="$crowd" -f tests/bench/report.awk "$work/figures"
