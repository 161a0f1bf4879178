"""Trains a small flow-matching network on an exported split, and saves what `raven import --follow` charts.

Usage: train.py TRAIN.npy TEST.npy OUT
"""

import sys
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

STEPS = 1200
EVERY = 300
WIDTH = 48
SAMPLES = 512
SOLVER_STEPS = 20
MEAN = torch.tensor([1.5, 2.5, 2.5]).view(3, 1, 1)
DEVIATION = torch.tensor([2.5, 3.5, 3.5]).view(3, 1, 1)


def load(path: str) -> Tensor:
    """A split in grid layout (N,3,9,9), normalised as in the paper."""
    return (torch.from_numpy(np.load(path)).float() - MEAN) / DEVIATION


def velocity(network: nn.Module, x: Tensor, time: Tensor) -> Tensor:
    """Where x is heading, on its way from noise at time 0 to data at time 1."""
    heading: Tensor = network(torch.cat([x, time.view(-1, 1, 1, 1).expand(-1, 1, 9, 9)], dim=1))
    return heading


def draw(network: nn.Module, known: Tensor, mask: Tensor) -> Tensor:
    """Fills in the cells where the mask is false."""
    noise = torch.randn_like(known)
    x = noise
    with torch.no_grad():
        for step in range(SOLVER_STEPS):
            time = step / SOLVER_STEPS
            x = torch.where(mask, time * known + (1 - time) * noise, x)
            x = x + velocity(network, x, torch.full((len(x),), time)) / SOLVER_STEPS
    return torch.where(mask, known, x)


def save_draws(network: nn.Module, puzzles: Tensor, out: Path, step: int) -> None:
    nothing = torch.zeros(9, 9, dtype=torch.bool)
    torch.save(draw(network, torch.zeros(SAMPLES, 3, 9, 9), nothing), out / "samples" / f"step-{step}.pt")
    all_but_the_last_panel = ~nothing
    all_but_the_last_panel[6:, 6:] = False
    torch.save(draw(network, puzzles, all_but_the_last_panel), out / "completions" / f"step-{step}.pt")


def main(train_file: str, test_file: str, out: Path) -> None:
    torch.set_num_threads(1)
    torch.default_generator.manual_seed(0)
    data, puzzles = load(train_file), load(test_file)[:400]
    network = nn.Sequential(
        nn.Conv2d(4, WIDTH, 3, padding=1), nn.SiLU(), nn.Conv2d(WIDTH, WIDTH, 1), nn.SiLU(), nn.Conv2d(WIDTH, 3, 1)
    )
    optimiser = torch.optim.AdamW(network.parameters(), lr=5e-3)
    for folder in ("samples", "completions"):
        (out / folder).mkdir(parents=True, exist_ok=True)

    with open(out / "loss.csv", "w", buffering=1) as losses:
        print("step,loss", file=losses)
        save_draws(network, puzzles, out, 0)
        for step in range(1, STEPS + 1):
            clean = data[torch.randint(len(data), (32,))]
            noise, time = torch.randn_like(clean), torch.rand(len(clean), 1, 1, 1)
            loss = (velocity(network, time * clean + (1 - time) * noise, time) - (clean - noise)).square().mean()
            optimiser.zero_grad()
            torch.autograd.backward(loss)
            optimiser.step()
            print(f"{step},{loss.item()}", file=losses)
            if step % EVERY == 0:
                save_draws(network, puzzles, out, step)


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2], Path(sys.argv[3]))
