#!/bin/sh
# One task of a Slurm array runs one shard. The count stays the same when only some tasks are run again.
# The 6 GiB hold the 4 GiB that gridstamp's tables may take by default, with their garbage and buffers.
# usage: mkdir -p shards; sbatch --array 0-15 shards.sbatch 16 solve|place FLAGS...
#SBATCH --job-name gridstamp
#SBATCH --cpus-per-task 1
#SBATCH --mem 6G
#SBATCH --output shards/%a.jsonl
#SBATCH --error shards/%a.log
count=$1
shift
exec gridstamp "$@" --threads "${SLURM_CPUS_PER_TASK:-1}" --shard "$SLURM_ARRAY_TASK_ID/$count"
