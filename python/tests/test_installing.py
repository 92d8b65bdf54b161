"""Installing from git, by hand and by the templates as they are copied.

Set REDUCTIO_GIT and REDUCTIO_REV to install something other than this checkout's last commit.
"""

from __future__ import annotations

import json
import os
import re
import shutil
import sys
import venv
from pathlib import Path
from typing import Any

import pytest
import yaml
from commands import ROOT, bash, documented

TEMPLATES = ROOT / "docs/ci"
# A stand-in for Slurm, which runs an array of two tasks and then the wrapped command.
SBATCH = """sbatch() {
    if [ "$1" = --parsable ]; then
        for task in 1 2; do SLURM_CPUS_PER_TASK=1 SLURM_ARRAY_TASK_ID=$task SLURM_ARRAY_TASK_COUNT=2 bash "$2"; done
        echo 1
    else
        bash -c "${@: -1}"
    fi
}"""


@pytest.fixture
def origin(monkeypatch: pytest.MonkeyPatch) -> dict[str, str]:
    """Where to install from. No `reductio` is on the path until then."""
    folders = os.environ["PATH"].split(os.pathsep)
    monkeypatch.setenv("PATH", os.pathsep.join(it for it in folders if not Path(it, "reductio").exists()))
    return {
        "REDUCTIO_GIT": os.environ.get("REDUCTIO_GIT", ROOT.as_uri()),
        "REDUCTIO_REV": os.environ.get("REDUCTIO_REV") or bash("git rev-parse HEAD", {}, ROOT).strip(),
    }


@pytest.fixture
def repository(run: Any) -> Path:
    """An author's files: a proof, and a gadget with its snapshot."""
    shutil.copytree(ROOT / "examples/rules", "repository/rules")
    Path("repository/mended").mkdir()
    shutil.copy(ROOT / "examples/gadgets/push-1-fork.toml", "repository/mended")
    shutil.copy(ROOT / "examples/proofs/sat_vertex_cover.py", "repository/my_proof.py")
    assert run("reductio gadgets check repository/mended --snapshots repository/snapshots --accept")[0] == 0
    return Path("repository")


def run_job(job: dict[str, Any], variables: dict[str, str], folder: Path, shard: str) -> None:
    """Runs every command of a job, with local stand-ins for GitHub's actions."""
    folder.mkdir()
    for step in json.loads(json.dumps(job["steps"]).replace("${{ matrix.shard }}", shard)):
        action, options = step.get("uses", "").partition("@")[0], step.get("with", {})
        if action == "actions/checkout":
            shutil.copytree("repository", folder, dirs_exist_ok=True)
        elif action == "actions/setup-python":
            environment = folder.with_suffix(".venv").resolve()
            venv.create(environment, with_pip=True)
            variables = variables | {"PATH": f"{environment}/bin{os.pathsep}{os.environ['PATH']}"}
        elif action == "actions/upload-artifact":
            artifact = Path("artifacts", options["name"])
            artifact.mkdir(parents=True)
            for file in (it for pattern in options["path"].split() for it in folder.glob(pattern) if it.is_file()):
                shutil.copy(file, artifact)
        elif action == "actions/download-artifact":
            for artifact in Path("artifacts").glob(options.get("name", "*")):
                shutil.copytree(artifact, folder, dirs_exist_ok=True)
        else:
            bash(step["run"].replace("--time 1200", "--cases 40"), variables | step.get("env", {}), folder)


def run_workflow(text: str, edits: dict[str, str]) -> None:
    workflow = yaml.safe_load(text)
    assert edits.keys() <= workflow["env"].keys()
    for name, job in workflow["jobs"].items():
        for shard in job.get("strategy", {}).get("matrix", {}).get("shard", [1]):
            run_job(job, workflow["env"] | edits | {"GITHUB_RUN_ID": "1"}, Path(f"{name}-{shard}"), str(shard))


def test_every_job_of_the_workflow_runs(repository: Path, origin: dict[str, str]) -> None:
    run_workflow((TEMPLATES / "reductio.yml").read_text(), origin | {"GADGETS": "mended"})
    assert "500 cases" in Path("artifacts/report/junit.xml").read_text()
    assert "push-1-fork" in Path("artifacts/report/gadgets.xml").read_text()
    assert "40 cases" in Path("artifacts/nightly-report/junit.xml").read_text()


def test_the_tutorials_workflow_fails_on_an_unused_snapshot_alone(repository: Path, origin: dict[str, str]) -> None:
    [workflow] = re.findall(r"```yaml\n(.*?)```", (ROOT / "docs/gadget-tutorial.md").read_text(), re.DOTALL)
    run_workflow(workflow, origin)
    shutil.rmtree("gadgets-1")
    shutil.rmtree("gadgets-1.venv")
    (repository / "snapshots/gone.snap").write_text("")
    with pytest.raises(AssertionError, match="gone.snap: an orphan"):
        run_workflow(workflow, origin)


def test_the_slurm_script_runs_in_less_time_and_memory_than_it_asks(repository: Path, origin: dict[str, str]) -> None:
    script = (TEMPLATES / "shards.sbatch").read_text()
    asked = dict(re.findall(r"^#SBATCH --([\w-]+)=(\d+)", script, re.MULTILINE))
    used = dict(re.findall(r" --(time|memory) (\d+)", script))
    assert 60 * int(asked["time"]) > int(used["time"])
    assert 1024 * int(asked["mem-per-cpu"]) > 2 * int(used["memory"])
    for name, value in origin.items():
        script = re.sub(f"(?m)^{name}=.*", f"{name}={value}", script)
    (repository / "shards.sbatch").write_text(script.replace(f"--time {used['time']}", "--cases 40"))
    commands = [documented("docs/ci.md", start) for start in ("bash shards.sbatch", "sbatch")]
    merged = bash("\n".join([SBATCH, *commands]), {}, repository)
    assert "agrees" in merged
    merged = bash("reductio-venv/bin/reductio merge shard-*.json --format json", {}, repository)
    assert json.loads(merged)["reductions"][0]["cases"] == 40


def test_the_module_finds_its_binary_in_a_target_folder(repository: Path, origin: dict[str, str]) -> None:
    variables = origin | {"PYTHON": sys.executable, "PYTHONPATH": "packages"}
    bash(f'"$PYTHON" -m {documented("docs/ci.md", "pip install ")} --target packages', variables)
    assert list(Path("packages").glob("reductio_games-*.dist-info"))
    # Without `site`, the copy that runs these tests is out of sight.
    bash(""" "$PYTHON" -S -c 'import reductio; reductio.assert_sound("repository/my_proof.py", cases=40)' """, variables)
    assert bash('echo p cnf 0 0 | "$PYTHON" -S -m reductio solve sat -', variables).startswith("yes")
    assert bash('"$PYTHON" -S -m reductio solve sat missing || echo $?', variables) == "2\n"
