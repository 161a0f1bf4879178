"""The EDM UNet with the padded resampling of the paper's code, and its loss."""

import math
from collections.abc import Callable

import torch
import torch.nn.functional as F
from case import Case, Tensors, to_pictures
from torch import Tensor

_HALF_POWER = math.sqrt(0.5)


def _down(x: Tensor) -> Tensor:
    return F.avg_pool2d(x, 3, 3, 1)


def _up(x: Tensor) -> Tensor:
    tripled: Tensor = F.interpolate(x, scale_factor=3)
    return tripled[..., 1:-1, 1:-1]


class UNet:
    def __init__(self, case: Case) -> None:
        self.case = case
        self.depth = case.integer("depth")
        half = case.integer("width") // 2
        self.frequencies = 10_000 ** (-torch.arange(half) / (half - 1))

    def prepare(self, cells: Tensor) -> Tensors:
        return {"x0": to_pictures(cells)}

    def randomness(self, count: int) -> Tensors:
        mean, deviation = self.case.decimal("sigma.log-mean"), self.case.decimal("sigma.log-deviation")
        sigma = (mean + deviation * torch.randn(count, 1, 1, 1, device=self.case.device)).exp()
        return {"sigma": sigma, "noise": torch.randn(count, 3, 9, 9, device=self.case.device)}

    def _convolve(self, name: str, x: Tensor) -> Tensor:
        weight = self.case.weights[name + ".weight"]
        return F.conv2d(x, weight, self.case.weights[name + ".bias"], padding=weight.shape[-1] // 2)

    def _norm(self, name: str, x: Tensor) -> Tensor:
        weights = self.case.weights
        return F.group_norm(x, min(32, x.shape[1] // 4), weights[name + ".weight"], weights[name + ".bias"], 1e-6)

    def _block(
        self, name: str, x: Tensor, embedding: Tensor, p: float, resample: Callable[[Tensor], Tensor] = lambda x: x
    ) -> Tensor:
        h = self._convolve(f"{name}.conv0", resample(F.silu(self._norm(f"{name}.norm0", x))))
        h = h + self.case.linear(f"{name}.affine", embedding)[..., None, None]
        h = self._convolve(f"{name}.conv1", F.dropout(F.silu(self._norm(f"{name}.norm1", h)), p))
        if f"{name}.skip.weight" in self.case.weights:
            x = self._convolve(f"{name}.skip", resample(x))
        h = (h + x) * _HALF_POWER
        if f"{name}.qkv.weight" not in self.case.weights:
            return h
        qkv = self._convolve(f"{name}.qkv", self._norm(f"{name}.norm2", h)).view(len(h), 1, h.shape[1], 3, -1)
        q, k, v = qkv.permute(3, 0, 1, 4, 2).contiguous().unbind(0)
        attended = F.scaled_dot_product_attention(q, k, v)
        return (h + self._convolve(f"{name}.proj", attended.mT.reshape(h.shape))) * _HALF_POWER

    def _predict(self, x: Tensor, time: Tensor, p: float) -> Tensor:
        angles = time[:, None] * self.frequencies
        waves = torch.cat([angles.sin(), angles.cos()], -1)
        embedding = F.silu(self.case.linear("map_layer1", F.silu(self.case.linear("map_layer0", waves))))
        skips = [self._convolve("enc.9x9_conv", x)]
        for side in (9, 3, 1):
            if side < 9:
                skips.append(self._block(f"enc.{side}x{side}_down", skips[-1], embedding, p, _down))
            for i in range(self.depth):
                skips.append(self._block(f"enc.{side}x{side}_block{i}", skips[-1], embedding, p))
        h = self._block("dec.1x1_in1", self._block("dec.1x1_in0", skips[-1], embedding, p), embedding, p)
        for side in (1, 3, 9):
            if side > 1:
                h = F.interpolate(self._block(f"dec.{side}x{side}_up", h, embedding, p, _up), side, mode="bilinear")
            for i in range(self.depth + 1):
                h = self._block(f"dec.{side}x{side}_block{i}", torch.cat([h, skips.pop()], 1), embedding, p)
        return self._convolve("dec.9x9_aux_conv", F.silu(self._norm("dec.9x9_aux_norm", h)))

    def loss(self, batch: Tensors, dropout: bool) -> Tensor:
        x0, sigma, data = batch["x0"], batch["sigma"], self.case.decimal("sigma.data")
        scale = (sigma.square() + data**2).rsqrt()
        x = x0 + sigma * batch["noise"]
        target = (x0 - (data * scale).square() * x) / (sigma * data * scale)
        p = self.case.decimal("dropout") if dropout else 0.0
        return F.mse_loss(self._predict(scale * x, sigma.log().flatten() / 4, p), target)
