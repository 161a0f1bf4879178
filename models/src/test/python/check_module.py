"""Holds the Python module to what Java's engine computed. PythonModuleTest gives it a folder of recordings."""

from __future__ import annotations

import copy
import json
import pickle
import sys
import unittest
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import safetensors.torch
import torch
from ravenstream._module import Network, load
from torch.nn.functional import cross_entropy

TOLERANCE = 1e-5
PROBE_TIME = 0.75

#: The set model's layers are computed beside its output.
READ_ONLY = ("set", "set-conditional")


class Case:
    """One recording, with a fresh module."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.folder = Path(sys.argv[1], name)
        self.description = json.loads((self.folder / "description.json").read_text("utf-8"))
        inputs = self.read("inputs")
        self.module: Network = load(self.description, self.folder / "weights.safetensors", lambda _: inputs)
        self.arguments: dict[str, Any] = {
            one["name"]: inputs if one["kind"] == "tokens" else inputs[one["name"]]
            for one in self.description["inputs"]
        }

    def read(self, name: str) -> dict[str, torch.Tensor]:
        return safetensors.torch.load_file(self.folder / f"{name}.safetensors")

    def outputs(self, **changed: Any) -> dict[str, torch.Tensor]:
        result = self.module(**self.arguments | changed)
        return {self.module.output_names[0]: result} if isinstance(result, torch.Tensor) else result._asdict()

    def total(self, **changed: Any) -> Any:
        """The number whose gradients Java took."""
        directions = self.read("directions")
        return sum((output * directions[name]).sum() for name, output in self.outputs(**changed).items())


def for_every_case(check: Callable[[ModuleTest, Case], None]) -> Callable[[ModuleTest], None]:
    def test(self: ModuleTest) -> None:
        for folder in sorted(Path(sys.argv[1]).iterdir()):
            with self.subTest(folder.name):
                check(self, Case(folder.name))

    return test


def difference(actual: Mapping[str, torch.Tensor], expected: Mapping[str, torch.Tensor]) -> float:
    """The largest, as a share of the expected value where that is above 1. NaN counts as infinite."""
    assert {name: one.shape for name, one in actual.items()} == {name: one.shape for name, one in expected.items()}
    shares = [(actual[name] - one).abs() / one.abs().clamp(min=1) for name, one in expected.items()]
    return max((float(share.detach().nan_to_num(torch.inf).max()) for share in shares), default=0)


class ModuleTest(unittest.TestCase):
    def assert_close(self, actual: Mapping[str, torch.Tensor], expected: Mapping[str, torch.Tensor]) -> None:
        self.assertLessEqual(difference(actual, expected), TOLERANCE)

    @for_every_case
    def test_outputs_and_layers_are_javas(self, case: Case) -> None:
        outputs = difference(case.outputs(), case.read("outputs"))
        layers = difference(case.module.hidden(**case.arguments), case.read("layers"))
        print(f"{case.name}: outputs differ by {outputs:.1e}, layers by {layers:.1e}")
        self.assertLessEqual(max(outputs, layers), TOLERANCE)

    @for_every_case
    def test_a_recording_depends_on_its_inputs(self, case: Case) -> None:
        for name, output in case.read("outputs").items():
            if output.dim() > 0:
                self.assertGreater(difference({name: output[0]}, {name: output[1]}), 100 * TOLERANCE, name)

    @for_every_case
    def test_layers_are_those_that_probes_read(self, case: Case) -> None:
        if (case.folder / "probed.safetensors").exists():
            time = {name: PROBE_TIME for name in ("t", "sigma") if name in case.arguments}
            layers = case.module.hidden(**case.arguments | time)
            self.assert_close({name: one[:2] for name, one in layers.items()}, case.read("probed"))

    @for_every_case
    def test_gradients_are_javas(self, case: Case) -> None:
        case.total().backward()
        expected = case.read("gradients")
        actual = {name: one.grad for name, one in case.module.named_parameters() if one.grad is not None}
        # A gradient is a long sum, whose rounding goes with the size of its terms and not of its result.
        scale = max(float(one.abs().max()) for one in expected.values())
        self.assertGreater(scale, 0)
        self.assert_close(*({name: one / scale for name, one in both.items()} for both in (actual, expected)))

    def test_gradients_reach_the_input(self) -> None:
        for name, key in [("dit", "x"), ("sit-panels", "t"), ("edm", "x"), ("edm", "sigma"), ("sran", "pixels")]:
            with self.subTest(name, key=key):
                case = Case(name)
                case.module.double()
                point = case.arguments[key].double().requires_grad_()
                (gradient,) = torch.autograd.grad(case.total(**{key: point}), point)
                step = 1e-8 * gradient / gradient.norm()
                rise = case.total(**{key: point + step}) - case.total(**{key: point - step})
                self.assertAlmostEqual(rise.item() / 2e-8 / gradient.norm().item(), 1, places=4)

    def test_the_training_loss_follows_from_the_outputs(self) -> None:
        def of_set_model(case: Case, training: dict[str, torch.Tensor]) -> torch.Tensor:
            return -case.outputs()["log_joint"][:2].logsumexp(-1).mean()

        def of_edm(case: Case, training: dict[str, torch.Tensor]) -> torch.Tensor:
            clean, sigma = case.arguments["x"][:2], training["sigma"]
            denoised = case.module(clean + sigma * training["noise"], sigma, training["labels"])
            return torch.square((denoised - clean) / training["cOut"]).mean()

        def of_joint_head(case: Case, training: dict[str, torch.Tensor]) -> torch.Tensor:
            shape, size, colour = (case.arguments["slots"][:2].long() + 1).unbind(-1)
            return cross_entropy(case.outputs()["logits"][:2, :-1].mT, (shape * 11 + size) * 11 + colour)

        def of_three_heads(case: Case, training: dict[str, torch.Tensor]) -> torch.Tensor:
            classes, outputs = case.arguments["slots"][:2].long() + 1, case.outputs()
            heads = [outputs[f"{channel}_logits"][:2, :-1].mT for channel in ("shape", "size", "colour")]
            return torch.stack([cross_entropy(*pair) for pair in zip(heads, classes.unbind(-1))]).sum()

        losses = {
            "set-conditional": of_set_model,
            "edm-conditional": of_edm,
            "gpt2": of_joint_head,
            "mamba": of_joint_head,
            "gpt2-conditional": of_three_heads,
        }
        for name, loss in losses.items():
            with self.subTest(name):
                case = Case(name)
                training = case.read("training")
                self.assert_close({"loss": loss(case, training)}, {"loss": training["loss"]})

    @for_every_case
    def test_the_state_is_the_checkpoint(self, case: Case) -> None:
        self.assertEqual(difference(case.module.state_dict(), case.read("weights")), 0)
        trained = {one["name"] for one in case.description["parameters"] if one["trainable"]}
        self.assertEqual({name for name, _ in case.module.named_parameters()}, trained)

        case.module.load_state_dict({name: 0.9 * one for name, one in case.read("weights").items()})
        self.assertGreater(difference(case.outputs(), case.read("outputs")), 100 * TOLERANCE)

    @for_every_case
    def test_hooks_see_every_layer(self, case: Case) -> None:
        seen: dict[str, torch.Tensor] = {}
        for name in case.module.layer_names:
            case.module.layers[name].register_forward_hook(lambda _, __, out, name=name: seen.update({name: out}))
        total = case.total()
        self.assert_close(seen, case.read("layers"))
        if seen and case.name not in READ_ONLY:
            self.assertTrue(all(one.any() for one in torch.autograd.grad(total, list(seen.values()))))

    @for_every_case
    def test_a_hook_changes_what_follows_or_is_refused(self, case: Case) -> None:
        for name in case.module.layer_names[:1] + case.module.layer_names[-1:]:
            with case.module.layers[name].register_forward_hook(lambda _, __, out: torch.zeros_like(out)):
                if case.name in READ_ONLY:
                    self.assertRaisesRegex(RuntimeError, "can only be read", case.outputs)
                else:
                    self.assertGreater(difference(case.outputs(), case.read("outputs")), 100 * TOLERANCE)

    @for_every_case
    def test_a_copy_computes_the_same_even_in_training_mode(self, case: Case) -> None:
        case.module = pickle.loads(pickle.dumps(copy.deepcopy(case.module))).train()
        self.assert_close(case.outputs(), case.read("outputs"))

    def test_a_named_result_is_pickled_as_a_tuple(self) -> None:
        case = Case("dit")
        result = case.module(**case.arguments)
        noise, variance = pickle.loads(pickle.dumps(result))
        self.assert_close({"noise": noise, "variance": variance}, case.read("outputs"))

    def test_encode_gives_the_first_argument(self) -> None:
        for name, key in [("dit", "x"), ("gpt2", "slots"), ("set", "tokens"), ("masked-sets", "tokens")]:
            case = Case(name)
            self.assert_close(case.outputs(**{key: copy.deepcopy(case.module).encode([])}), case.read("outputs"))
        self.assertEqual(Case("gpt2").module.encode([]).dtype, torch.int64)

    def test_a_prefix_of_the_slots_gives_a_prefix_of_the_logits(self) -> None:
        for case in Case("gpt2"), Case("mamba"):
            for length in 0, 5:
                logits = case.outputs(slots=case.arguments["slots"][:, :length])
                self.assert_close(logits, {"logits": case.read("outputs")["logits"][:, : length + 1]})

    def test_numpy_arrays_and_lists_serve_as_tensors(self) -> None:
        case = Case("dit-conditional")
        reversed_twice = case.arguments["x"].flip(0).numpy()[::-1]
        outputs = case.outputs(x=reversed_twice, t=case.arguments["t"].tolist(), labels=[39, 0, 7])
        self.assert_close(outputs, case.read("outputs"))

    def test_vmap_gives_each_matrix_its_own_gradient(self) -> None:
        case = Case("mamba")
        weights, slots = dict(case.module.named_parameters()), case.arguments["slots"]

        def gradient(matrix: torch.Tensor) -> Any:
            return torch.func.grad(lambda w: torch.func.functional_call(case.module, w, matrix[None]).mean())(weights)

        self.assert_close({name: one[1] for name, one in torch.vmap(gradient)(slots).items()}, gradient(slots[1]))

    def test_a_wrong_call_says_how_to_call(self) -> None:
        x, slots = torch.zeros(3, 3, 9, 9), torch.zeros(3, 81, 3)
        calls: list[tuple[str, tuple[Any, ...], type[Exception], str]] = [
            ("dit", (x,), TypeError, "missing a required argument: 't'"),
            ("dit", (x, 1, 0), TypeError, "too many positional arguments"),
            ("dit", (slots, 1), ValueError, r"x has the shape \(3, 81, 3\)"),
            ("dit", (x[:0], 1), ValueError, r"x has the shape \(0, 3, 9, 9\)"),
            ("dit", (x.char(), 1), TypeError, "x has whole numbers"),
            ("dit", (x, [1, 2]), ValueError, "t has 2 numbers for a batch of 3"),
            ("dit", (x, "late"), TypeError, "t is a str"),
            ("dit-conditional", (x, 1), TypeError, "missing a required argument: 'labels'"),
            ("gpt2-conditional", (slots, 40), ValueError, "labels has the value 40"),
            ("gpt2", (torch.zeros(3, 82, 3),), ValueError, "slots has the shape"),
            ("gpt2", (slots + 7,), ValueError, "slots has the value 7"),
            ("gpt2", (slots - 2,), ValueError, "slots has the value -2"),
            ("gpt2", (slots + 0.5,), ValueError, "slots has the value 0.5"),
            ("set", (x,), TypeError, "not this network's tokens"),
            ("set", (Case("masked-sets").arguments["tokens"],), TypeError, "not this network's tokens"),
            ("arii", (torch.zeros(1, 16, 80, 80),), ValueError, "pixels has the shape"),
        ]
        for name, arguments, kind, cause in calls:
            with self.subTest(name, cause=cause), self.assertRaisesRegex(kind, cause + r".* is called as module\("):
                Case(name).module(*arguments)

    def test_other_misuse_is_explained(self) -> None:
        case = Case("dit")
        with self.assertRaisesRegex(KeyError, "give one of 0, 1"):
            case.module.layers[2]
        with self.assertWarnsRegex(UserWarning, "never runs"):
            case.module.get_submodule("blocks.0").register_forward_hook(print)
        with self.assertRaisesRegex(RuntimeError, "no run to encode"):
            pickle.loads(pickle.dumps(case.module)).encode([])
        with self.assertRaisesRegex(ValueError, "has no tensor x_embedder"):
            load(case.description, Case("gpt2").folder / "weights.safetensors")
        case.module.half()
        self.assertRaisesRegex(TypeError, "use torch.autocast", case.outputs)

    def test_a_line_can_only_call_an_operator(self) -> None:
        case = Case("dit")
        for line in "v0 = print(1)", "v0 = torch.__class__(1)", "v0 = torch.add(print(1), 1)", "import os":
            with self.subTest(line), self.assertRaisesRegex(ValueError, "no plain call"):
                load(case.description | {"lines": [line]}, case.folder / "weights.safetensors")


if __name__ == "__main__":
    torch.set_num_threads(1)
    unittest.main(argv=sys.argv[:1])
