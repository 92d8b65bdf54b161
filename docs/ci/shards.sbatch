#!/bin/bash
#SBATCH --array=1-32
#SBATCH --cpus-per-task=2
#SBATCH --mem-per-cpu=4G
#SBATCH --time=60
#SBATCH --signal=B:TERM@120
# Each job may take --memory for the instance and as much to solve it. The cases end ten minutes before the job does,
# which leaves time to shrink. Should Slurm's limit come first, its signal still gets a partial report.
exec reductio verify qbf-ostle --seed 7 --time 3000 --memory 1800 --jobs "$SLURM_CPUS_PER_TASK" \
    --shard "$SLURM_ARRAY_TASK_ID/$SLURM_ARRAY_TASK_COUNT" --format json >"shard-$SLURM_ARRAY_TASK_ID.json"
