#!/bin/bash
# Submit with `sbatch reduce.sbatch`, from a folder that every node sees.
#SBATCH --ntasks=4
#SBATCH --gpus-per-task=1
#SBATCH --time=8:00:00
#SBATCH --requeue
#SBATCH --output=reduce.log
#SBATCH --open-mode=append
set -eu

# The same command resumes, so a job that is preempted or requeued needs nothing else.
reduce input.mlir --oracle crash.sh --run-dir input.mlir.reduce \
  --launcher 'srun --exact --nodes=1 --ntasks=1' --jobs "$SLURM_NTASKS" \
  --retry-for 1h --max-time 465m

if grep -q '"ending" *: *"budget_spent"' input.mlir.reduce/result.json; then
  scontrol requeue "$SLURM_JOB_ID"
  # Slurm now ends this script. Ending by itself first could count as having completed.
  sleep 60
fi
