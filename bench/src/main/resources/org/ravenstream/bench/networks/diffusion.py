"""DDIM and the Twisted Diffusion Sampler, on noise that is given so that results can be compared."""

import math
from collections.abc import Callable
from itertools import pairwise

import torch
from case import Case, Compiler, to_cells, to_pictures
from dit import ALPHA_BAR, Dit
from torch import Tensor


def _level(t: int) -> tuple[float, float]:
    """The scales of the signal and the noise."""
    return (1, 0) if t < 0 else (math.sqrt(ALPHA_BAR[t]), math.sqrt(1 - ALPHA_BAR[t]))


def ddim(case: Case, compiler: Compiler) -> Callable[[], Tensor]:
    predict = compiler(Dit(case).predict)
    steps = case.integer("solver.steps")
    timesteps = [k * 1000 // steps for k in range(steps - 1, -2, -1)]

    @torch.inference_mode()
    def draw() -> Tensor:
        x = case.inputs["solver.noise"][0]
        for t, after in pairwise(timesteps):
            (signal, noise), (next_signal, next_noise) = _level(t), _level(after)
            epsilon = predict(x, torch.tensor([float(t)]))[:, :3]
            x = next_signal / signal * (x - noise * epsilon) + next_noise * epsilon
        return to_cells(x)

    return draw


def tds(case: Case, compiler: Compiler) -> Callable[[], Tensor]:
    predict = compiler(Dit(case).predict)
    steps, particles = case.integer("solver.steps"), case.integer("solver.particles")
    variance = case.decimal("solver.tau-squared")
    low, high = map(float, case.settings["solver.clip"].split(".."))
    noises, offsets = case.inputs["solver.noise"], case.inputs["solver.offsets"]
    y = to_pictures(case.inputs["solver.puzzles"])
    shown = torch.ones(9, 9)
    shown[6:, 6:] = 0
    timesteps = [round(999 * k / (steps - 1)) for k in reversed(range(steps))]

    def evaluate(x: Tensor, t: int) -> list[Tensor]:
        """x, its clean estimate, its spread, the twist's gradient and the log twist."""
        signal, noise = _level(t)
        zeta = (noise / signal) ** 2
        x = x.detach().requires_grad_()
        epsilon, spread = predict(x, torch.tensor([float(t)])).chunk(2, 1)
        clean = (x - noise * epsilon) / signal
        log_twist = (shown * (y - clean)).square().sum((1, 2, 3)) * -(zeta + variance) / (2 * zeta * variance)
        (gradient,) = torch.autograd.grad(log_twist.sum(), x)
        return [part.detach() for part in (x, clean, (spread + 1) / 2, gradient, log_twist)]

    def resample(swarm: list[Tensor], log_weights: Tensor, k: int) -> list[Tensor]:
        cumulative = log_weights.view(-1, particles).softmax(1).cumsum(1)
        places = (offsets[k][:, None] + torch.arange(particles)) / particles
        within = torch.searchsorted(cumulative, places).clamp_max(particles - 1)
        ancestors = (within + torch.arange(0, len(log_weights), particles)[:, None]).flatten()
        return [part[ancestors] for part in swarm]

    def complete() -> Tensor:
        swarm = evaluate(noises[0], timesteps[0])
        swarm = resample(swarm, swarm[4], 0)
        for k in range(1, steps):
            x, clean, spread, gradient, log_twist = swarm
            (signal, noise), (next_signal, next_noise) = _level(timesteps[k - 1]), _level(timesteps[k])
            beta, shrinkage = 1 - (signal / next_signal) ** 2, (next_noise / noise) ** 2
            of_clean = beta * next_signal / noise**2
            twisted = (clean + noise**2 / signal * gradient).clamp(low, high)
            deviation = ((math.log(beta) + (1 - spread) * math.log(shrinkage)) / 2).exp()
            z = noises[k]
            moved = evaluate(of_clean * twisted + shrinkage * math.sqrt(1 - beta) * x + deviation * z, timesteps[k])
            z_of_model = z + of_clean * (twisted - clean) / deviation
            log_ratio = (z.square() - z_of_model.square()).sum((1, 2, 3)) / 2
            swarm = resample(moved, log_ratio + moved[4] - log_twist, k)
        return to_cells(swarm[1].lerp(y, shown))

    return complete
