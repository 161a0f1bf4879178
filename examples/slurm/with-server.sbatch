#!/bin/bash
# Usage: sbatch --array=0-N with-server.sbatch SWEEP.yaml FOLDER/embedded/cluster.properties
#SBATCH --time=04:00:00 --cpus-per-task=2 --mem=8G
#SBATCH --requeue --open-mode=append --signal=B:USR1@60

# A minute before its limit, the task goes back into the queue. Slurm then sends SIGTERM, at which raven saves.
trap 'scontrol requeue "${SLURM_ARRAY_JOB_ID}_$SLURM_ARRAY_TASK_ID"' USR1
# If this shell ended first, Slurm would kill raven at once.
trap : TERM

# Only caches go here. Each node would otherwise leave its own on the shared file system.
caches=$(mktemp -d)
trap 'rm -rf "$caches"' EXIT

raven sweep "$1" --index "$SLURM_ARRAY_TASK_ID" --properties "$2" --data "$caches" &
while kill -0 $! 2>/dev/null; do wait $!; done
wait $!
