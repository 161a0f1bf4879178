import base64
import re

import numpy as np
import pandas as pd
import pytest
import safetensors.torch
import torch
from conftest import TINY, curve, eventually, raven

import ravenstream as rs


def test_metrics_are_the_exports_and_count_the_samples(lab, trained, tmp_path):
    raven("export", trained.name, "--metrics", tmp_path / "all.csv", "--data", lab.data)
    exported = pd.read_csv(tmp_path / "all.csv", float_precision="round_trip")

    frame = trained.metrics()

    assert list(frame.columns) == list(exported.columns)
    pd.testing.assert_frame_equal(frame[["step", "name", "value"]], exported[["step", "name", "value"]])
    assert (trained.state, trained.checkpoints) == ("finished", [0, 2, 4, 8])
    assert trained.samples().shape == (32, 3, 9, 9)
    assert curve(trained, "well-formed")[4] == rs.score(trained.samples(4), values="raw")["well-formed"]


def test_the_module_has_the_exported_weights_and_takes_gradients(lab, trained, real, tmp_path):
    raven("export", trained.name, "--weights", tmp_path / "w.safetensors", "--step", 4, "--data", lab.data)
    weights = safetensors.torch.load_file(tmp_path / "w.safetensors")

    module = trained.module(step=4)

    torch.testing.assert_close(dict(module.state_dict()), weights, rtol=0, atol=0)
    assert any(not torch.equal(weights[name], last) for name, last in trained.module().state_dict().items())
    x = module.encode(real[:3]).requires_grad_()
    module(x, 500).noise.square().sum().backward()
    assert x.grad.abs().sum() > 0
    assert all(len(layer) == 3 for layer in module.hidden(x, 500).values())


def test_a_replay_adds_figures_of_old_checkpoints(trained):
    run = trained.replay("ddim:steps=3,5", every=3, count=16).wait()

    rows = run.metrics("valid")
    replayed = rows[rows["solver"].str.contains("steps=[35]")]
    assert replayed.groupby("recipe")["step"].apply(sorted).tolist() == [[0, 8], [0, 8]]
    assert len(run.samples(8, recipe="ddim:steps=5")) == 16


def test_an_evaluator_scores_past_samples_and_then_live_ones(lab, trained, real):
    @rs.evaluator
    def my_objects(matrix):
        return {"objects": (matrix[0] >= 0).sum(), "all_valid": all(matrix.rules), "never": None}

    evaluation = lab.evaluate(my_objects).wait()

    past = trained.metrics("objects").query("step == 4")
    assert past["value"].tolist() == pytest.approx([(trained.samples(4)[:, 0] >= 0).sum() / 16])
    with lab.log("later", per_rule=8) as log:
        log.samples(3, np.concatenate([real[:30], np.random.default_rng(0).integers(-1, 7, (10, 3, 9, 9))]))
    later = lab.run("later").wait()
    valid = sum(all(rows) for rows in later.samples().rules)
    assert later.metrics("all_valid")[["evaluator", "count", "total"]].values.tolist() == [["my-objects", valid, 40]]
    assert 30 <= valid < 40
    assert later.metrics("never").empty
    evaluation.stop()


def test_an_evaluator_that_raises_says_where_and_its_correction_starts_afresh(lab, trained):
    broken = lab.evaluate(rs.evaluator(lambda matrix: {"mended": 1 / 0}, name="fragile"))

    with pytest.raises(rs.RunError, match="'fragile' raised ZeroDivisionError") as failure:
        broken.wait()
    assert isinstance(failure.value.__cause__, ZeroDivisionError)

    lab.evaluate(rs.evaluator(lambda matrix: {"mended": 2}, name="fragile")).wait().stop()
    assert set(trained.wait().metrics("mended")["value"]) == {2}


def test_a_run_is_paused_resumed_and_deleted(lab):
    run = lab.train("long", "dit-tiny", settings=TINY, steps=10**6)
    with pytest.raises(TimeoutError):
        run.wait(timeout=0.1)

    with pytest.raises(rs.RunError, match="long: paused"):
        run.pause().wait()
    run.resume()
    eventually(lambda: run.state == "training")
    run.delete()

    assert "long" not in [other.name for other in lab.runs()]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda lab, run: lab.train("b", model="dit-tinny"), "dit-tiny"),
        (lambda lab, run: lab.train("b", model="dit-tiny", widht=3), "width"),
        (lambda lab, run: lab.train(run.name, model="dit-tiny"), "exists with other settings"),
        (lambda lab, run: lab.run("nobody"), "nobody"),
        (lambda lab, run: run.samples(3), r"no samples at step 3; give one of \[0, 2, 4, 8\]"),
        (lambda lab, run: run.module(step=3), "step 3"),
        (lambda lab, run: run.replay("dim"), "ddim"),
        (lambda lab, run: lab.evaluate(lambda matrix: 1), "<lambda>.* malformed"),
    ],
)
def test_bad_input_is_an_exception_with_the_commands_message(lab, trained, call, message):
    with pytest.raises(rs.InputError, match=message):
        call(lab, trained)


def test_a_run_shows_its_state_and_curves_and_its_name_stays_text(trained):
    page = trained._repr_html_()

    charts = [base64.b64decode(image).decode() for image in re.findall("base64,(.*?)'", page)]
    assert "&lt;b&gt;a&lt;/b&gt;: finished, step 8/8" in page
    assert len(charts) >= 2
    assert any("C3" in chart for chart in charts)
