#!/bin/bash
# Measures other players' p99 while 100 questions wait on a model that takes ten seconds, and prints
# it as Markdown. It needs build/loam and build/bench/model.
set -euo pipefail
shopt -s inherit_errexit
export LC_ALL=C
cd "$(dirname "$0")/../.."

seconds=$((2 * ${BENCH_SECONDS:-8}))
work=$(mktemp -d)
# shellcheck source=tests/bench/servers.sh
source tests/bench/servers.sh
model='' askers=''
trap 'kill $model $askers 2>/dev/null || true; stop_server || true; rm -rf "$work"' EXIT
trap 'exit 130' INT TERM HUP

mkdir "$work/town"
awk 'BEGIN {
    print "{\"format\": 1, \"id\": \"town\", \"name\": \"The Town\", \"start\": \"r1\", \"rooms\": {"
    for (n = 1; n <= 300; n++)
        printf "%s\"r%d\": {\"num\": %d, \"name\": \"A Forge\", \"description\": \"Hot.\"}\n", (n > 1 ? "," : ""), n, n
    print "}, \"mobs\": {\"smith\": {\"name\": \"a smith\"}}, \"spawns\": ["
    for (n = 1; n <= 300; n++)
        printf "%s{\"mob\": \"smith\", \"in\": \"r%d\"}\n", (n > 1 ? "," : ""), n
    print "]}"
}' >"$work/town/town.json"
cp docs/*.md "$work/town"
cat >"$work/town/town.q" <<'RULES'
<q:rules>
  <q:knowledge name="manual"><q:source path="." /></q:knowledge>
  <q:npc mob="smith"><q:agent knowledge="manual" /></q:npc>
</q:rules>
RULES
{
    grep -v '^cmd' tests/bench/loam-talk.profile
    echo 'cmd 1 | ask smith how is a room saved? | is thinking'
} >"$work/ask.profile"

build/bench/model >"$work/requests" &
model=$!
sleep 1
LOAM_LLM_BASE_URL="http://127.0.0.1:$(head -n 1 "$work/requests")/v1"
[[ $LOAM_LLM_BASE_URL =~ :[0-9]+/v1$ ]] || fail "the model did not start"
export LOAM_LLM_BASE_URL
unset LOAM_LLM_API_KEY

# LABEL OPTION...: the talkers are measured once every asker has a question waiting.
measure() {
    local figures
    start_loam "$work/town" --set world.scatter=on "${@:2}"
    build/loam bots --port "$port" --profile "$work/ask.profile" --players 100 --every 10s \
        --secs $((seconds + 20)) >/dev/null &
    askers=$!
    sleep 12
    figures=$(build/loam bots --port "$port" --profile tests/bench/loam-talk.profile --players 200 \
        --every 1s --secs "$seconds" --json)
    wait "$askers" || fail "the bots could not ask"
    askers=''
    [[ $figures =~ \"lost\":0[,}] ]] || fail "Loam lost answers: $figures"
    ! grep 'gave no answer\|fallback' "$work/server.log" >&2 || fail "a question got no answer"
    stop_server || fail "Loam did not stop cleanly"
    [[ $figures =~ \"p99_ms\":([0-9.]+) ]] || fail "the bots said: $figures"
    echo "| $1 | ${BASH_REMATCH[1]} | $(($(wc -l <"$work/requests") - 1)) |"
}

printf '%s\n' "| 200 players talk while 100 ask | Their p99 in ms | Requests to the model |" "|---|---|---|"
measure "With no model" --no-minds
measure "With a model that takes ten seconds"
