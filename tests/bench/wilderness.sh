#!/bin/bash
# Measures the wilderness, and prints each figure beside its target as Markdown. It needs build/loam
# and build/bench/wilderness.
set -euo pipefail
shopt -s inherit_errexit
export LC_ALL=C
cd "$(dirname "$0")/../.."

seconds=${BENCH_SECONDS:-8}
roamers=${BENCH_ROAMERS:-2000}
work=$(mktemp -d)
# shellcheck source=tests/bench/servers.sh
source tests/bench/servers.sh
trap 'stop_server || true; rm -rf "$work"' EXIT
trap 'exit 130' INT TERM HUP
ulimit -n "$(ulimit -Hn)"

# NAME SIZE COUNT: a world with COUNT regions of 24 corners and COUNT paths of 30 in its middle 2,048
# tiles square. One region in ten is some hundreds of tiles across.
make_world() {
    mkdir "$work/$1"
    awk -v size="$2" -v count="$3" '
    function draw(most) { state = state * 16807 % 2147483647; return state % most }
    BEGIN {
        state = 7
        split("geographic sector transform geographic", region_types, " ")
        split("road dirt-road river stream geographic", path_types, " ")
        printf "{\"format\": 1, \"id\": \"wilds\", \"name\": \"The Wilds\", \"start\": \"0,0\",\n"
        printf "\"wilderness\": {\"num\": 0, \"size\": %d, \"seed\": 7},\n\"regions\": {", size
        for (i = 0; i < count; i++) {
            x = draw(2048) - 1024; y = draw(2048) - 1024; reach = i % 10 ? 10 + draw(50) : 200
            printf "%s\n\"r%d\": {\"name\": \"Region %d\", \"type\": \"%s\", \"terrain\": \"forest\", ",
                i ? "," : "", i, i, region_types[i % 4 + 1]
            printf "\"elevation\": 5, \"priority\": %d, \"shape\": \"POLYGON((%d %d", i % 3, x + reach, y
            for (k = 1; k < 24; k++) {
                far = reach * (60 + draw(40)) / 100
                printf ", %.2f %.2f", x + far * cos(k * 0.2618), y + far * sin(k * 0.2618)
            }
            printf ", %d %d))\"}", x + reach, y
        }
        printf "},\n\"paths\": {"
        for (i = 0; i < count; i++) {
            x = draw(2048) - 1024; y = draw(2048) - 1024; east = draw(17) - 8; north = draw(17) - 8
            printf "%s\n\"p%d\": {\"name\": \"Path %d\", \"type\": \"%s\", \"shape\": \"LINESTRING(%d %d",
                i ? "," : "", i, i, path_types[i % 5 + 1], x, y
            for (k = 1; k < 30; k++) {
                x += east + draw(11) - 5; y += north + draw(11) - 5
                printf ", %d %d", x, y
            }
            printf ")\"}"
        }
        print "}}"
    }' >"$work/$1/wilds.json"
}

# FIGURE VALUE UNIT [LIMIT]
row() {
    awk -v figure="$1" -v value="$2" -v unit="$3" -v limit="${4:-}" 'BEGIN {
        printf "| %s | %s %s | %s |\n", figure, value, unit,
            limit == "" ? "" : "at most " limit " " unit (value + 0 > limit + 0 ? ": **missed**" : "")
    }'
}

# EXPRESSION
figure() {
    awk "BEGIN { printf \"%.1f\", $1 }"
}

median() {
    sort -n | awk '{ all[NR] = $1 } END { print all[int((NR + 1) / 2)] }'
}

resident_kib() {
    awk '$1 == "VmRSS:" { print $2 }' "/proc/$server/status"
}

measure_steps() {
    local -A us
    local name value
    build/bench/wilderness "$work/busy" >"$work/steps" || fail "the steps could not be timed"
    while read -r name value; do us[$name]=$value; done <"$work/steps"
    row "A step on cached chunks, among 1,000 regions and 1,000 paths" "${us[cached]}" µs 30
    row "The same, with its layout for a terminal" "${us[laid_out]}" µs
    row "A step with only new chunks around it" "${us[new]}" µs 1000
    row "The worst of 400 such" "${us[new_worst]}" µs 1000
}

# WORLD FIGURE
measure_image() {
    local began ended
    for _ in 1 2 3; do
        now_us began
        build/loam map "$work/$1" wilds --out "$work/map.png" >"$work/server.log" 2>&1 ||
            fail "loam map failed"
        now_us ended
        echo $(((ended - began) / 1000))
    done >"$work/times"
    row "$2" "$(median <"$work/times")" ms 500
}

# WORLD: sets $ms and $mib.
measure_boot() {
    : >"$work/times"
    for _ in 1 2 3 4 5; do
        start_loam "$work/$1"
        echo "$boot_us" >>"$work/times"
        mib=$(figure "$(resident_kib) / 1024")
        stop_server || fail "Loam did not stop cleanly"
    done
    ms=$(figure "$(median <"$work/times") / 1000")
}

measure_boots() {
    local ms mib small_ms small_mib
    measure_boot small
    small_ms=$ms small_mib=$mib
    row "Boot of a 256-tile wilderness" "$ms" ms
    row "Its memory" "$mib" MiB
    measure_boot huge
    # Within the noise of starting a process and syncing a new database.
    row "Boot of a 16,384-tile wilderness" "$ms" ms "$(figure "$small_ms * 1.2 + 2")"
    row "Its memory" "$mib" MiB "$(figure "$small_mib + 0.5")"
}

# NAME LINE: a figure from a line of `loam bots --json`.
member() {
    sed -E "s/.*\"$1\":([0-9.]+).*/\\1/" <<<"$2"
}

# The bots are scattered over the whole map. After their paced stage they run flat out, twice: the
# first time fills the cache of chunks, and if memory is bounded the second adds none.
measure_roaming() {
    local paced first second
    start_loam "$work/roamed"
    build/loam bots --port "$port" --pid "$server" --profile tests/bench/wilderness.profile --gmcp \
        --players "$roamers" --every 1s,max,max --secs "$seconds" --json >"$work/runs" ||
        fail "no bot could roam"
    stop_server || fail "Loam did not stop cleanly"
    { read -r paced && read -r first && read -r second; } <"$work/runs"
    [[ $(member bots "$paced") == "$roamers" && $(grep -c '"lost":0[,}]' "$work/runs") == 3 ]] ||
        fail "Loam lost bots or answers: $(cat "$work/runs")"
    row "p99 of $roamers bots that each take a step a second, 16,384 tiles" \
        "$(member p99_ms "$paced")" ms 10
    row "Processor time for each, with GMCP, sockets and journal" "$(member cpu_us_per_cmd "$paced")" µs
    row "Their steps when flat out" "$(member cmds_per_s "$second")" "a second"
    row "Memory after $(member answered "$first") such steps" "$(member rss_mb "$first")" MiB
    row "After $(member answered "$second") more" "$(member rss_mb "$second")" MiB \
        "$(figure "$(member rss_mb "$first") * 1.1")"
}

make_world busy 2048 1000
make_world plain 2048 0
make_world small 256 0
make_world huge 16384 0
make_world roamed 16384 1000

printf '%s\n' "| The wilderness | Measured | Target |" "|---|---|---|"
measure_steps
measure_image plain "An image of 2,048 by 2,048 tiles"
measure_image busy "The same, with those regions and paths"
measure_boots
measure_roaming
