#!/bin/bash
# Runs a RadarDesk plan as a Slurm job array, one shard a task; past 1,000 shards, where Slurm's arrays end by
# default, a task also takes every thousandth shard after its own. In the plan's folder:
#   sbatch shards.sbatch
#   sbatch --gpus=1 --time=8:00:00 --array=2,5-7 shards.sbatch
# Set RADARDESK to the command if radardesk is not on the nodes' PATH. Arguments go on to "shard run".
#SBATCH --job-name=radardesk
#SBATCH --array=0-@LAST_TASK@
#SBATCH --cpus-per-task=2
#SBATCH --mem=2G
#SBATCH --output=shard-%a.log
#SBATCH --requeue

export RADARDESK_THREADS="$SLURM_CPUS_PER_TASK"
for index in $(seq "$SLURM_ARRAY_TASK_ID" @ARRAY_SIZE@ @LAST_SHARD@); do
  "${RADARDESK:-radardesk}" shard run . --index "$index" "$@" || exit
done
