"""A plain training loop: fused Adam, and a moving average of the weights."""

from collections.abc import Callable
from typing import Protocol

import torch
from case import Case, Compiler, Tensors
from torch import Tensor


class Network(Protocol):
    def prepare(self, cells: Tensor) -> Tensors:
        """What the loss needs of each matrix."""

    def randomness(self, count: int) -> Tensors:
        """What it needs anew at each step."""

    def loss(self, batch: Tensors, dropout: bool) -> Tensor: ...


def steps(case: Case, network: Network, compiler: Compiler) -> Callable[[], Tensor]:
    """Takes some steps at each call, and returns their mean loss."""
    cells, size, count = case.inputs["cells"], case.integer("batch"), case.integer("count")
    data = network.prepare(cells)
    named = {name: weight for name, weight in case.weights.items() if weight.requires_grad}
    weights = list(named.values())
    averaged = [weight.detach().clone() for weight in weights]
    groups: dict[float, list[Tensor]] = {}
    for name, weight in named.items():
        groups.setdefault(case.decimal("experts.rate" if name.startswith("experts.") else "rate"), []).append(weight)
    optimiser = torch.optim.Adam(
        [{"params": group, "lr": rate} for rate, group in groups.items()],
        betas=(0.9, case.decimal("adam.beta2")),
        eps=case.decimal("adam.epsilon"),
        fused=True,
    )
    loss_of = compiler(network.loss)

    def advance() -> Tensor:
        total = torch.zeros((), device=case.device)
        for _ in range(count):
            indices = torch.randint(len(cells), (size,), device=case.device)
            batch = {name: values[indices] for name, values in data.items()} | network.randomness(size)
            with torch.autocast(case.device.type, torch.bfloat16, enabled=case.settings["precision"] == "bf16"):
                loss = loss_of(batch, True)
            loss.backward()  # type: ignore[no-untyped-call, unused-ignore]
            if case.settings["replace-nan-gradients"] == "true":
                for weight in weights:
                    assert weight.grad is not None
                    weight.grad.nan_to_num_(0, 1e5, -1e5)
            optimiser.step()
            optimiser.zero_grad()
            with torch.no_grad():
                torch._foreach_lerp_(averaged, weights, 1 - case.decimal("average.decay"))
                total += loss
        return total / count

    return advance
