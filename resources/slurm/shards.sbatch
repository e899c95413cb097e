#!/bin/bash
# Runs a RadarDesk plan as a Slurm job array, one shard a task. In the plan's folder:
#   sbatch shards.sbatch
#   sbatch --gpus=1 --time=8:00:00 --array=2,5-7 shards.sbatch
# Set RADARDESK to the command if radardesk is not on the nodes' PATH. Arguments go on to "shard run".
#SBATCH --job-name=radardesk
#SBATCH --array=0-0
#SBATCH --cpus-per-task=2
#SBATCH --mem=2G
#SBATCH --output=shard-%a.log
#SBATCH --requeue

export RADARDESK_THREADS="$SLURM_CPUS_PER_TASK"
exec "${RADARDESK:-radardesk}" shard run . --index "$SLURM_ARRAY_TASK_ID" "$@"
