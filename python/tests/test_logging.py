import json
import math
import os
import signal
import stat

import numpy as np
import pytest
import torch
from conftest import curve, eventually, finish, processes_on, raven, script

import ravenstream as rs

NOISE = np.random.default_rng(0).integers(-1, 7, (40, 3, 9, 9))


def test_what_is_logged_is_scored_while_the_log_is_open(lab, real):
    with lab.log("live", per_rule=8) as log:
        log.scalars(0, {"=a/损失": 2, "NA": math.nan}, loss=torch.tensor(1.5, requires_grad=True), c3=0.25, none=None)
        log.samples(0, NOISE)
        log.samples(np.int64(10), torch.from_numpy(real))
        log.completions(10, rs.generate(split="test")[:50])
        run = lab.run("live")
        eventually(lambda: len(run.metrics("completion")) == 1)
        assert run.state == "training"

    frame = run.wait().metrics()

    own = frame[frame["evaluator"] == "trainer"]
    assert own.set_index("name")["value"].dropna().to_dict() == {"loss": 1.5, "=a/损失": 2, "c3": 0.25}
    assert "NA" in set(own["name"])
    assert curve(run, "valid") == {0: rs.score(NOISE)["valid"], 10: 1}
    assert curve(run, "c3")[10] == 1
    assert curve(run, "c3-novel")[10] == 0
    assert curve(run, "completion") == {10: 1}
    assert np.array_equal(run.samples(0), NOISE)
    assert np.array_equal(run.samples(), real)
    assert run.checkpoints == [0, 10]


def test_a_killed_script_loses_nothing_and_its_resumption_gives_one_curve(lab):
    loop = """
        import os, numpy as np
        first, last = int(sys.argv[2]), int(sys.argv[3])
        log = rs.open(sys.argv[1]).log("killed", per_rule=8)
        for step in range(first, last):
            log.scalars(step, loss=first + step, lr=-first)
            if step % 10 == 0:
                log.samples(step, np.random.default_rng(first + step).integers(-1, 7, (4, 3, 9, 9)))
        os.kill(os.getpid(), 9)
    """
    nowhere = {"RAVEN_COMMAND": "/no/such/raven"}
    assert script(loop, lab.data, 0, 35, **nowhere).wait() == -signal.SIGKILL
    run = lab.run("killed").wait()
    assert curve(run, "loss") == {step: step for step in range(35)}
    assert run.checkpoints == [0, 10, 20, 30]
    for journal in lab.data.glob("journals/*/journal.jsonl"):
        if (journal.parent / "name").read_text() == "killed":
            with journal.open("ab") as cut:
                cut.write(b'{"step": 35, "scalars": {"lo')

    script(loop, lab.data, 15, 25, **nowhere).wait()

    run.wait()
    assert curve(run, "loss") == {step: step + 15 * (step >= 15) for step in range(25)}
    assert curve(run, "lr") == {step: -15 * (step >= 15) for step in range(25)}
    assert list(curve(run, "valid")) == [0, 10, 20]
    assert np.array_equal(run.samples(20), np.random.default_rng(35).integers(-1, 7, (4, 3, 9, 9)))


def test_a_job_starts_no_process_and_a_command_takes_its_log_in_once(tmp_path):
    data = tmp_path / "data"
    job = """
        with rs.open(sys.argv[1]).log("job", per_rule=2) as log:
            for step in range(3):
                log.scalars(step, loss=step)
    """
    finish(script(job, data, SLURM_JOB_ID="1"))
    assert [path.name for path in data.iterdir()] == ["journals"]
    assert stat.S_IMODE(data.stat().st_mode) == 0o700

    with rs.open(data) as lab:
        assert curve(lab.run("job"), "loss") == {0: 0, 1: 1, 2: 2}
        raven("rename", "job", "renamed", "--data", data)
        with lab.log("renamed", live=False) as log:
            log.scalars(3, loss=3)
        with lab.log("unseen", per_rule=2, live=False) as log:
            log.scalars(0, loss=7)

        assert [run["name"] for run in json.loads(raven("runs", "--json", "--data", data))] == ["renamed", "unseen"]
        assert curve(lab.run("renamed"), "loss") == {0: 0, 1: 1, 2: 2, 3: 3}

        lab.run("renamed").delete()
        assert [run.name for run in lab.runs()] == ["unseen"]
        assert len(list(data.glob("journals/*"))) == 1
    assert processes_on(data) == []


def test_a_script_that_just_ends_leaves_figures_and_no_process(tmp_path):
    finish(script("rs.open(sys.argv[1]).log('a', per_rule=2).samples(5, rs.generate(2))", tmp_path))

    assert processes_on(tmp_path) == []
    with rs.open(tmp_path) as lab:
        assert lab.run("a").info["figures"]["c3"] == 1


@pytest.mark.parametrize("variable", ["RANK", "LOCAL_RANK", "NODE_RANK", "SLURM_PROCID"])
def test_only_rank_0_logs(variable, tmp_path, monkeypatch):
    monkeypatch.setenv(variable, "1")
    lab = rs.open(tmp_path / "data")

    with lab.log("mine") as log:
        log.scalars(0, loss=1)
        log.samples(0, NOISE)
    assert not lab.data.exists()

    lab.log("mine", rank=0, live=False).close()
    assert lab.data.exists()


def test_forked_workers_find_their_own_ranks_and_a_signal_handler_may_log(lab):
    source = """
        import os, signal
        log = rs.open(sys.argv[1]).log("forked", per_rule=8, live=False)
        for rank in range(2):
            if os.fork() == 0:
                os.environ["RANK"] = str(rank)
                log.scalars(step=0, loss=rank)
                os._exit(0)
            os.wait()
        signal.signal(signal.SIGUSR1, lambda *_: log.scalars(2, loss=2))
        append = log._journal.append

        def interrupted(entry):
            log._journal.append = append
            signal.raise_signal(signal.SIGUSR1)
            append(entry)

        log._journal.append = interrupted
        log.scalars(1, loss=1)
    """
    finish(script(source, lab.data))

    assert curve(lab.run("forked"), "loss") == {0: 0, 1: 1, 2: 2}


def test_a_log_keeps_its_training_set_and_follows_a_change_of_model(lab, real):
    with lab.log("own", model="first", train=real[:100], live=False) as log:
        log.samples(1, real[:200])
        log.samples(2, np.full((4, 3, 9, 9), np.nan))
        log.samples(3, real[:50], values="normalized")
    assert lab.run("own").wait().info["model"] == "first"

    lab.log("own", model="second", seed=1).close()

    run = lab.run("own").wait()
    assert run.info["model"] == "second"
    assert curve(run, "c3-novel") == {1: pytest.approx(0.5, abs=0.02), 3: 0}


def test_a_name_is_logged_afresh_after_its_run_is_deleted(lab):
    for loss in (1, 2):
        with lab.log("again", per_rule=8, live=False) as log:
            for step in range(loss):
                log.scalars(step, loss=loss)
        run = lab.run("again")
        assert curve(run, "loss") == dict.fromkeys(range(loss), loss)
        run.delete()


def test_two_processes_cannot_log_to_one_run(tmp_path):
    with rs.open(tmp_path).log("mine", live=False):
        _, err = script("rs.open(sys.argv[1]).log('mine', live=False)", tmp_path).communicate()

    assert "ravenstream.InputError: another process is logging to 'mine'" in err


def test_a_refused_array_holds_nothing_back_and_can_be_explained_later(lab, real):
    with lab.log("unclear", per_rule=8) as log:
        log.samples(1, real)
        log.samples(2, (real - np.array([1.5, 2.5, 2.5])[:, None, None]) / np.array([2.5, 3.5, 3.5])[:, None, None])
    run = lab.run("unclear")

    with pytest.raises(rs.RunError, match="the array of step 2 looks still normalised"):
        run.wait()
    assert curve(run, "c3") == {1: 1}

    lab.log("unclear", values="normalised").close()
    assert curve(run.wait(), "c3") == {1: 1, 2: 1}


def test_a_wrong_setting_can_be_corrected_without_losing_the_log(lab):
    with lab.log("typo", per_rul=8) as log:
        log.scalars(1, loss=2)
    with pytest.raises(rs.InputError, match="per-rule"):
        lab.run("typo")

    lab.log("typo", per_rule=8).close()

    assert curve(lab.run("typo"), "loss") == {1: 2}


def test_mistakes_raise_but_a_full_disk_only_warns(tmp_path, caplog):
    with rs.open(tmp_path).log("mine", live=False) as log:
        for step, loss, message in [(-1, 1, "whole number"), (0.5, 1, "whole"), (1, torch.ones(2), r"loss .* \(2,\)")]:
            with pytest.raises(rs.InputError, match=message):
                log.scalars(step, loss=loss)
        with open("/dev/full", "wb") as full:
            os.dup2(full.fileno(), log._journal._lines.fileno())
        log.scalars(1, loss=1)

    assert "No space left" in caplog.text
    with pytest.raises(rs.InputError, match="closed"):
        log.scalars(2, loss=1)
