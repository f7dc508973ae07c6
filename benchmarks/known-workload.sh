# shellcheck shell=bash
# Sourced by the Unit Rate and System Load benchmarks: builds known-workload.c as $workload in a scratch folder.
set -euo pipefail
export LC_ALL=C
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
workload=$scratch/known-workload
cc -O2 -Wall -Wextra -Werror -pthread -I"$root/native-gl/include" "$root/benchmarks/known-workload.c" -o "$workload"
missed=0

# measure BENCHMARK ARGUMENT...: runs it on this machine and prints its series as JSON.
measure() {
    rm -rf "$scratch/out"
    "$root/bin/devbench" run "$@" --device local --out "$scratch/out" >"$scratch/log" 2>&1 || {
        cat "$scratch/log" >&2
        return 1
    }
    jq -c '.series[0]' "$scratch/out/results.json"
}

# row TEXT ERROR LIMIT: prints a table row, and remembers whether the error is beyond the limit.
row() {
    if [[ $(jq -n "$2 | fabs < $3") == true ]]; then
        echo "$1"
    else
        echo "$1  MISSED"
        missed=1
    fi
}

finish() {
    exit "$missed"
}
