#!/bin/sh
# Runs a job in shards under GNU parallel, and merges them. Run it again to redo those that failed or were cut short.
# Each job has a folder of its own in shards/, so a changed flag or input file starts afresh.
# usage: shards-parallel.sh SHARDS solve|place FLAGS...
set -u
count=$1
shift
id=$(gridstamp "$@" --shard id) || exit
folder=shards/$(echo "$id" | tr -d '"')-$count
mkdir -p "$folder"
# shellcheck disable=SC2016 # the inner shell expands these
seq 0 $((count - 1)) |
	parallel --joblog "$folder/log" --resume --resume-failed --quote \
		sh -c 'gridstamp "$@" >"$0" && ! grep -q \"stopped\": "$0"' "$folder/{}.jsonl" \
		"$@" --threads 1 --shard "{}/$count"
gridstamp merge "$folder"/*.jsonl
