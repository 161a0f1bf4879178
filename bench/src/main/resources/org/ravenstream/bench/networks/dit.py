"""DiT with a patch of one slot, and its hybrid loss."""

import math

import torch
import torch.nn.functional as F
from case import Case, Tensors, to_pictures
from torch import Tensor

BETA = torch.linspace(1e-4, 0.02, 1000, dtype=torch.float64)
ALPHA_BAR = (1 - BETA).cumprod(0)
_BEFORE = F.pad(ALPHA_BAR[:-1], (1, 0), value=1)
_POSTERIOR = (BETA * (1 - _BEFORE) / (1 - ALPHA_BAR))[[1, *range(1, 1000)]]
_BY_TIMESTEP = torch.stack(
    [ALPHA_BAR.sqrt(), (1 - ALPHA_BAR).sqrt(), BETA * _BEFORE.sqrt() / (1 - ALPHA_BAR), BETA.log(), _POSTERIOR.log()]
).float()
_FREQUENCIES = 10_000 ** (-torch.arange(128) / 128)


def _normal_cdf(z: Tensor) -> Tensor:
    return 0.5 * (1 + torch.tanh(math.sqrt(2 / math.pi) * (z + 0.044715 * z**3)))


class Dit:
    def __init__(self, case: Case) -> None:
        self.case = case
        self.width, self.depth, self.heads = (case.integer(key) for key in ("width", "depth", "heads"))

    def prepare(self, cells: Tensor) -> Tensors:
        return {"x0": to_pictures(cells)}

    def randomness(self, count: int) -> Tensors:
        device = self.case.device
        return {"t": torch.randint(1000, (count,), device=device), "noise": torch.randn(count, 3, 9, 9, device=device)}

    def predict(self, x: Tensor, t: Tensor) -> Tensor:
        """The noise and the variance, as six channels. One time may serve the whole batch."""
        weights, linear = self.case.weights, self.case.linear
        angles = t[:, None] * _FREQUENCIES
        time = linear("t_embedder.mlp.0", torch.cat([angles.cos(), angles.sin()], -1))
        c = F.silu(linear("t_embedder.mlp.2", F.silu(time)) + weights["y_embedder.embedding_table.weight"])[:, None]
        patches = weights["x_embedder.proj.weight"].flatten(1)
        h = F.linear(x.flatten(2).mT.contiguous(), patches, weights["x_embedder.proj.bias"]) + weights["pos_embed"]
        for i in range(self.depth):
            name = f"blocks.{i}"
            m = linear(f"{name}.adaLN_modulation.1", c).chunk(6, -1)
            qkv = linear(f"{name}.attn.qkv", self._modulate(h, m[0], m[1])).view(*h.shape[:2], 3, self.heads, -1)
            q, k, v = qkv.permute(2, 0, 3, 1, 4).unbind(0)
            attended = F.scaled_dot_product_attention(q, k, v)
            h = h.addcmul(m[2], linear(f"{name}.attn.proj", attended.transpose(1, 2).flatten(2)))
            hidden = F.gelu(linear(f"{name}.mlp.fc1", self._modulate(h, m[3], m[4])), approximate="tanh")
            h = h.addcmul(m[5], linear(f"{name}.mlp.fc2", hidden))
        shift, scale = linear("final_layer.adaLN_modulation.1", c).chunk(2, -1)
        return linear("final_layer.linear", self._modulate(h, shift, scale)).mT.reshape(-1, 6, 9, 9)

    def _modulate(self, h: Tensor, shift: Tensor, scale: Tensor) -> Tensor:
        return shift.addcmul(F.layer_norm(h, [self.width], eps=1e-6), 1 + scale)

    def loss(self, batch: Tensors, dropout: bool) -> Tensor:
        x0, t, noise = batch["x0"], batch["t"].long(), batch["noise"]
        signal, sigma, of_clean, log_beta, log_posterior = _BY_TIMESTEP[:, t, None, None, None]
        xt = signal * x0 + sigma * noise
        prediction, variance = self.predict(xt, t.float()).float().chunk(2, 1)
        error = of_clean * (x0 - (xt - sigma * prediction.detach()) / signal)
        log_variance = log_posterior.lerp(log_beta, (variance + 1) / 2)
        log_ratio = log_posterior - log_variance
        divergence = (log_ratio.exp() - log_ratio - 1 + error.square() * (-log_variance).exp()) / 2
        precision = (-log_variance / 2).exp()
        upper, lower = _normal_cdf((error + 1 / 255) * precision), _normal_cdf((error - 1 / 255) * precision)
        mass = torch.where(x0 < -0.999, upper, torch.where(x0 > 0.999, 1 - lower, upper - lower))
        nats = torch.where(t[:, None, None, None] == 0, -mass.clamp_min(1e-12).log(), divergence)
        return ((prediction - noise).square() + nats / math.log(2)).mean()
