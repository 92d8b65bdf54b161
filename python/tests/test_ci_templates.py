"""The files in docs/ci work as they are copied."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path

TEMPLATES = Path(__file__).parents[2] / "docs/ci"


def bash(script, variables):
    environment = {"PATH": os.environ["PATH"], **variables}
    done = subprocess.run(["bash", "-euc", script], env=environment, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr


def test_the_workflow_pins_this_version_and_needs_no_variable_but_its_own(run):
    workflow = (TEMPLATES / "reductio.yml").read_text()
    variables = dict(re.findall(r"^  ([A-Z]+): (.*)", workflow, re.MULTILINE))
    assert variables["INSTALL"].split() == ["--version", run("reductio --version")[1].split()[1]]
    [seeded] = [step for step in re.findall(r"run: \|\n((?: {10}.*\n)+)", workflow) if "--seed 1" in step]
    shutil.copy(shutil.which("reductio"), ".")
    bash(seeded, variables | {"PROBLEMS": "--from sat --to sat", "REDUCTION": "cat"})
    assert Path("junit.xml").exists()


def test_the_slurm_script_asks_for_more_time_and_memory_than_it_uses(run):
    script = (TEMPLATES / "shards.sbatch").read_text()
    asked = dict(re.findall(r"^#SBATCH --([\w-]+)=(\d+)", script, re.MULTILINE))
    used = dict(re.findall(r" --(time|memory) (\d+)", script))
    assert 60 * int(asked["time"]) > int(used["time"])
    assert 1024 * int(asked["mem-per-cpu"]) > 2 * int(used["memory"])
    for shard in "12":
        task = {"SLURM_CPUS_PER_TASK": "1", "SLURM_ARRAY_TASK_ID": shard, "SLURM_ARRAY_TASK_COUNT": "2"}
        bash(script.replace(f"--time {used['time']}", "--cases 4"), task)
    code, merged = run("reductio merge shard-1.json shard-2.json --format json")
    assert (code, json.loads(merged)["reductions"][0]["cases"]) == (0, 4)
