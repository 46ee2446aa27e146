#!/bin/bash
# The rule machine beside Lua 5.4, doing the same work. Run it at the top of the tree, with
# build/loam built. Loam's time is all that its loop's thread spends on the typed commands, their
# sockets and their journal included. It fails if the two disagree on a result.
set -euo pipefail

TURNS=200000
TIMES=40
ROUNDS=5
WORKS=(
    "sum:Adding up"
    "whole:Whole numbers: + - * // %"
    "fractions:Fractions"
    "branches:Conditions"
    "reads:Reading an entity's fields"
    "writes:Writing an entity's field"
    "herd:Reading the fields of 100 entities in turn"
    "records:Reading a record's members"
    "calls:Calling a function"
)

scratch=$(mktemp -d)
coproc SERVER {
    exec build/loam run tests/bench/machine.q --data "$scratch/data" --port 0 --web-port off \
        --set limits.exempt=127.0.0.1 2>"$scratch/log"
}
server=$SERVER_PID
trap 'kill "$server" && wait "$server"; rm -rf "$scratch"' EXIT
read -r -t 20 ready <&"${SERVER[0]}" || { cat "$scratch/log" >&2; exit 1; }
exec 3<>"/dev/tcp/127.0.0.1/${ready##*:}"
printf 'create Bench benchpass1\r\n' >&3

cpu_nanoseconds() {
    cut -d ' ' -f 1 "/proc/$server/schedstat"
}

# Prints the result and the CPU nanoseconds, as machine.lua does.
run_in_loam() {
    local start line result answered=0
    start=$(cpu_nanoseconds)
    for ((sent = 0; sent < TIMES; sent++)); do
        printf '%s %d\r\n' "$1" "$TURNS"
    done >&3
    while ((answered < TIMES)); do
        LC_ALL=C read -r -t 20 line <&3 || { cat "$scratch/log" >&2; return 1; }
        if [[ $line =~ result\ (-?[0-9]+) ]]; then
            result=${BASH_REMATCH[1]}
            answered=$((answered + 1))
        fi
    done
    echo "$result $(($(cpu_nanoseconds) - start))"
}

echo "| Work, in nanoseconds a turn (best of $ROUNDS) | Loam | Lua 5.4 | No slower |"
echo "|---|---|---|---|"
for work in "${WORKS[@]}"; do
    for ((round = 0; round < ROUNDS; round++)); do
        echo "$(run_in_loam "${work%%:*}") $(lua5.4 tests/bench/machine.lua "${work%%:*}" $TURNS $TIMES)"
    done | awk -v title="${work#*:}" -v turns=$((TURNS * TIMES)) '
        NF != 4 || $1 != $3 { print title ": the results differ: " $0 > "/dev/stderr"; exit 1 }
        NR == 1 || $2 < loam { loam = $2 }
        NR == 1 || $4 < lua { lua = $4 }
        END { printf "| %s | %.1f | %.1f | %s |\n", title, loam / turns, lua / turns, loam <= lua ? "met" : "MISSED" }'
done
