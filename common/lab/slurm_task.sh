#!/bin/sh
# One task of the job array that `build/lab grade --slurm` sends.    slurm_task.sh TASKS COMMAND...
# SBATCH_PARTITION, SBATCH_ACCOUNT, SBATCH_TIMELIMIT and their kin override these settings.
#SBATCH --job-name=layergemm
#SBATCH --cpus-per-task=1
#SBATCH --mem=1G
#SBATCH --time=60
tasks=$1
shift
exec "$@" --jobs 1 --share "$SLURM_ARRAY_TASK_ID/$tasks"
