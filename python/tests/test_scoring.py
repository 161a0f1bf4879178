import json
import pickle

import numpy as np
import pytest
import torch
from conftest import raven

import ravenstream as rs

MEAN = torch.tensor([1.5, 2.5, 2.5]).view(3, 1, 1)
DEVIATION = torch.tensor([2.5, 3.5, 3.5]).view(3, 1, 1)


@pytest.fixture(scope="module")
def mixed(real):
    """Every other matrix has another's last row."""
    x = np.array(real)
    x[::2, :, 6:] = np.random.default_rng(0).permutation(x[::2, :, 6:])
    return x


def test_shares_are_those_of_the_command(mixed, real, tmp_path):
    np.save(tmp_path / "x.npy", mixed)
    np.save(tmp_path / "train.npy", real)
    counts = json.loads(raven("check", tmp_path / "x.npy", "--against", tmp_path / "train.npy", "--json"))

    shares = rs.score(mixed, against=real)

    assert 0.5 <= shares["c3"] == counts["c3"] / counts["matrices"] < 0.7
    assert shares["valid"] == counts["validRows"] / counts["rows"]
    assert shares["c3-novel"] == counts["c3Novel"] / counts["matrices"]
    assert shares["copies-matrix"] == counts["memorized"]["matrix"] / counts["matrices"]


def test_any_layout_and_kind_of_array_scores_the_same(mixed):
    nested = mixed.view(rs.Matrices).nested
    tensor = torch.from_numpy(mixed)
    forms = [
        (nested, {}),
        (nested.reshape(-1, 81, 3), {}),
        (np.asfortranarray(mixed), {}),
        (mixed.tolist(), {}),
        (list(mixed), {}),
        (tensor.split(100), {}),
        (tensor.bfloat16().requires_grad_(), {}),
        (tensor.permute(0, 2, 3, 1), {"layout": "grid-last"}),
        ((tensor - MEAN) / DEVIATION, {"values": "normalised"}),
    ]

    assert [rs.score(x, **how) for x, how in forms] == [rs.score(mixed)] * len(forms)


def test_generated_matrices_are_the_commands_and_follow_their_labels(tmp_path):
    raven(
        "generate", "--split", "train", "--per-rule", 3, "--seed", 5, "--held-out", "none", "--out", tmp_path / "x.npy"
    )

    x, labels = rs.generate(per_rule=3, seed=5, held_out=[], labels=True)

    assert np.array_equal(x, np.load(tmp_path / "x.npy"))
    assert set(labels) == set(range(40))
    assert all(label in set.intersection(*rows) for label, rows in zip(labels, x.rules, strict=True))
    assert x[7].rules == x.rules[7]


def test_completions_are_scored_against_the_test_split():
    test = np.array(rs.generate(split="test"))[:200]
    copied = test.copy()
    copied[:, :, 6:, 6:] = test[:, :, 6:, 3:6]

    right, copying = rs.score(completions=test), rs.score(completions=copied)

    assert right["completion"] == 1
    assert copying["completion"] == right["completion-copy"] < 0.3


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: rs.score(np.ones((4, 5))), r"^x .*\(4, ?5\)"),
        (lambda: rs.score(np.full((2, 3, 9, 9), np.nan)), "^x: in matrix 0"),
        (lambda: rs.score(np.full((2, 3, 9, 9), 0.5)), "still normalised"),
        (lambda: rs.score(np.ones((2, 3, 9, 9)), layout="gird"), "grid"),
        (lambda: rs.score("samples.npy"), "x is a str"),
        (lambda: rs.score(), "nothing to score"),
        (lambda: rs.generate(per_rul=3), "per-rule"),
        (lambda: rs.generate(per_rule=-1), "per-rule"),
    ],
)
def test_bad_input_is_an_exception_with_the_commands_message(call, message):
    with pytest.raises(rs.InputError, match=message) as refused:
        call()

    assert "org.ravenstream" not in str(refused.value)


def test_a_matrix_shows_its_picture_and_is_otherwise_an_array(real):
    assert real[0]._repr_html_().count("<svg") == 1
    assert f"6 of {len(real)} matrices" in real._repr_html_()
    assert real[0, 0]._repr_html_() is None
    assert type(real + 1) is np.ndarray
    assert type(real.max()) is np.int8
    assert type(pickle.loads(pickle.dumps(real))) is np.ndarray
    assert torch.from_numpy(real).shape == (280, 3, 9, 9)
