"""GPT-2 over a matrix's slots, with a head for each channel."""

import torch
import torch.nn.functional as F
from case import Case, Tensors
from torch import Tensor


class Gpt2:
    def __init__(self, case: Case) -> None:
        self.case = case
        self.width, self.depth, self.heads = (case.integer(key) for key in ("width", "depth", "heads"))

    def prepare(self, cells: Tensor) -> Tensors:
        return {"tokens": cells.view(-1, 81, 3).long() + 1}

    def randomness(self, count: int) -> Tensors:
        return {}

    def _dense(self, name: str, x: Tensor) -> Tensor:
        return F.linear(x, self.case.weights[name + ".weight"].T, self.case.weights[name + ".bias"])

    def _norm(self, name: str, x: Tensor) -> Tensor:
        return F.layer_norm(x, [self.width], self.case.weights[name + ".weight"], self.case.weights[name + ".bias"])

    def loss(self, batch: Tensors, dropout: bool) -> Tensor:
        weights, tokens = self.case.weights, batch["tokens"]
        p = self.case.decimal("dropout") if dropout else 0.0
        slots = [F.embedding(tokens[:, :-1, i], weights[f"sep_word_embed.embedding{i + 1}.weight"]) for i in range(3)]
        start = weights["context_embed.weight"].expand(len(tokens), 1, -1)
        h = F.dropout(torch.cat([start, torch.cat(slots, -1)], 1) + weights["gpt2.wpe.weight"][:81], p)
        for i in range(self.depth):
            name = f"gpt2.h.{i}"
            qkv = self._dense(f"{name}.attn.c_attn", self._norm(f"{name}.ln_1", h)).view(
                *h.shape[:2], 3, self.heads, -1
            )
            q, k, v = qkv.permute(2, 0, 3, 1, 4).unbind(0)
            attended = F.scaled_dot_product_attention(q, k, v, dropout_p=p, is_causal=True)
            h = h + F.dropout(self._dense(f"{name}.attn.c_proj", attended.transpose(1, 2).flatten(2)), p)
            hidden = F.gelu(self._dense(f"{name}.mlp.c_fc", self._norm(f"{name}.ln_2", h)), approximate="tanh")
            h = h + F.dropout(self._dense(f"{name}.mlp.c_proj", hidden), p)
        states = self._norm("gpt2.ln_f", h).flatten(0, 1).chunk(3, -1)
        logits = [self.case.linear(f"multi_lmhead.lmhead{i + 1}", states[i]) for i in range(3)]
        return torch.stack([F.cross_entropy(logits[i], tokens[..., i].flatten()) for i in range(3)]).sum()
