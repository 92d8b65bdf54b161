#!/bin/bash
#SBATCH --array=1-32
#SBATCH --cpus-per-task=2
#SBATCH --mem-per-cpu=4G
#SBATCH --time=60
#SBATCH --signal=B:TERM@120
set -eu

# EDIT: Reductio's repository, and the full hash of a commit. A seed gives the same cases only within one commit.
REDUCTIO_GIT=https://example.org/reductio.git
REDUCTIO_REV=COMMIT
PROOF=my_proof.py

# Run `bash shards.sbatch install` once, on a machine that has Rust and a network.
if [ "${1-}" = install ]; then
    python3 -m venv reductio-venv
    exec reductio-venv/bin/pip install --force-reinstall "git+$REDUCTIO_GIT@$REDUCTIO_REV#egg=reductio-games"
fi
PATH=$PWD/reductio-venv/bin:$PATH

# Each job may take --memory for the instance and as much to solve it. The cases end ten minutes before the job does,
# which leaves time to shrink. Should Slurm's limit come first, its signal still gets a partial report.
exec reductio verify "$PROOF" --seed 7 --time 3000 --memory 1800 --jobs "$SLURM_CPUS_PER_TASK" \
    --shard "$SLURM_ARRAY_TASK_ID/$SLURM_ARRAY_TASK_COUNT" --format json >"shard-$SLURM_ARRAY_TASK_ID.json"
