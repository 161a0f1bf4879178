"""The tests use a real `raven`: the one that RAVEN_COMMAND names, or else this checkout's."""

import os
import subprocess
import sys
import textwrap
import time
from pathlib import Path

import pytest

import ravenstream as rs

os.environ.setdefault("RAVEN_COMMAND", str(Path(__file__).parents[2] / "raven"))
for variable in ("RANK", "LOCAL_RANK", "SLURM_JOB_ID", "SLURM_PROCID", "RAVEN_DATA"):
    os.environ.pop(variable, None)

TINY = {
    "per-rule": 4,
    "steps": 8,
    "batch": 4,
    "checkpoint.first": 2,
    "data.test-per-rule": 1,
    "sample.shard-size": 16,
    "generate.steps": 2,
    "generate.count": 16,
    "generate.final-count": 32,
    "complete.count": 0,
    "complete.final-count": 0,
}


@pytest.fixture(scope="session")
def lab(tmp_path_factory):
    with rs.open(tmp_path_factory.mktemp("lab") / "my data", device="cpu") as opened:
        yield opened


@pytest.fixture(scope="session")
def trained(lab):
    return lab.train("<b>a</b>", model="dit-tiny", settings=TINY).wait()


@pytest.fixture(scope="session")
def real():
    return rs.generate(per_rule=8)


def raven(*arguments):
    done = subprocess.run(
        [os.environ["RAVEN_COMMAND"], *map(str, arguments)], capture_output=True, text=True, check=False
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def script(source, *arguments, **environment):
    """Starts another Python, in a process group of its own as a shell would."""
    return subprocess.Popen(
        [sys.executable, "-c", "import sys, ravenstream as rs\n" + textwrap.dedent(source), *map(str, arguments)],
        env={**os.environ, **environment},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
    )


def finish(process):
    out, err = process.communicate(timeout=240)
    assert process.returncode == 0, err
    return out, err


def processes_on(data):
    found = []
    for file in Path("/proc").glob("[0-9]*/cmdline"):
        try:
            if str(data).encode() in file.read_bytes():
                found.append(file.parent.name)
        except OSError:
            continue
    return found


def eventually(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.2)


def curve(run, name):
    rows = run.metrics(name)
    return dict(zip(rows["step"], rows["value"], strict=True)) if rows["step"].is_unique else "several curves"
