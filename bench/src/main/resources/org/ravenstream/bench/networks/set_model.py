"""The set model's likelihood. Its inputs are worked out once for the whole dataset."""

import torch
import torch.nn.functional as F
from case import Case, Tensors
from set_facts import (
    EVERYTHING,
    FACTS,
    HAS_VALUE,
    IMPOSSIBLE,
    LOWEST,
    OVERLAPS,
    PAIR_COUNTS,
    SET_LEADS,
    SIZE,
    questions,
    regions,
    unpack,
)
from torch import Tensor

# Which roles of the background each lead leaves: number, shape, size, colour, position.
LEFT_ROLES = torch.tensor(
    [[role >= 4 for role in range(8)]]
    + [[role < 4 and role != lead for role in range(8)] for lead in (1, 2, 3)]
    + [[role > 4 for role in range(8)]]
)
_LEFT_QUESTIONS = LEFT_ROLES.T.repeat(9, 1).float()
_HAS_TRIPLE = (HAS_VALUE[:, :, None, None] & HAS_VALUE[:, None, :, None] & HAS_VALUE[:, None, None, :]).flatten(1)
HAS_TRIPLE = _HAS_TRIPLE.float()
_OVERLAP_INDEX = torch.zeros(11, 11, 11, dtype=torch.long)
_OVERLAP_INDEX[torch.tensor(OVERLAPS).unbind(1)] = torch.arange(len(OVERLAPS))
_TINY = torch.finfo().tiny


class SetModel:
    def __init__(self, case: Case) -> None:
        self.case = case
        self.width, self.depth = case.integer("width"), case.integer("depth")
        self.borrowing = case.decimal("experts.borrowing")

    def prepare(self, cells: Tensor) -> Tensors:
        slots = cells.view(-1, 3, 3, 9, 3).long()
        layout = ((slots[..., 0] >= 0) << torch.arange(9)).sum(-1, keepdim=True)
        values = ((slots[..., None] == torch.arange(10)).any(3) << torch.arange(10)).sum(-1)
        tokens = torch.cat([layout, values], -1)
        sizes = SIZE[tokens]
        shared = SIZE[tokens & tokens[:, :, :1]] * (torch.arange(3) > 0)[:, None]
        scalars = torch.cat([sizes[..., :1], LOWEST[tokens[..., 1:]]], -1)
        single = (sizes == 1).all(2) | (torch.arange(4) == 0)
        first, second, third = tokens[..., SET_LEADS].unbind(2)
        parts = regions(first, second, EVERYTHING[SET_LEADS])
        return {
            "asked": torch.stack([questions(tokens, panel) for panel in range(3)], 2).flatten(1),
            "classes": torch.where(sizes == 1, LOWEST[tokens], 7 + sizes * (sizes + 1) // 2 + shared)
            .tile(2)
            .flatten(1),
            "triples": torch.where(single, (scalars * torch.tensor([[100], [10], [1]])).sum(2), 1000),
            "starts": _OVERLAP_INDEX[SIZE[parts[..., 1:]].unbind(-1)],
            "thirds": SIZE[torch.cat([parts & third[..., None], parts & ~third[..., None]], -1)].sum(1).float(),
        }

    def randomness(self, count: int) -> Tensors:
        return {}

    def background(self, distinct: Tensor) -> tuple[Tensor, Tensor]:
        """The log-probability of each class of answers, and the log count of its sets."""
        facts, log_counts = unpack(distinct)
        linear = self.case.linear
        h = linear("background.facts", torch.zeros(len(facts), FACTS, device=facts.device).scatter_(1, facts, 1.0))
        for i in range(self.depth):
            hidden = linear(f"background.{i}.expand", F.layer_norm(h, [self.width])).relu()
            h = h + linear(f"background.{i}.contract", hidden)
        return (linear("background.head", F.layer_norm(h, [self.width])) + log_counts).log_softmax(-1), log_counts

    def prior(self) -> Tensor:
        """As (lead, expert)."""
        learned = self.case.weights["choices"].flatten().softmax(0).view(4, -1)
        return learned.lerp(learned.mean(0), self.borrowing)

    def loss(self, batch: Tensors, dropout: bool) -> Tensor:
        weights = self.case.weights
        distinct, rows = batch["asked"].unique(return_inverse=True)  # type: ignore[no-untyped-call, unused-ignore]
        log_classes, log_counts = self.background(distinct)
        at = (rows * log_counts.shape[1] + batch["classes"]).flatten()
        left = (log_classes.flatten().index_select(0, at) - log_counts.take(at)).view(-1, 72) @ _LEFT_QUESTIONS

        triples = weights["experts.triples"].log_softmax(0)
        values = F.embedding(batch["triples"], F.pad(triples, (0, 0, 0, 1), value=IMPOSSIBLE)).sum(1)
        values = values - 3 * (HAS_TRIPLE @ triples.exp() + _TINY).log() + left[:, :4, None]

        overlaps, odds = weights["experts.overlaps"].log_softmax(1).T, weights["experts.odds"]
        sets = F.embedding(batch["starts"], overlaps).sum(1) - 3 * (PAIR_COUNTS @ overlaps.exp() + _TINY).log()
        sets = sets + batch["thirds"] @ F.logsigmoid(torch.cat([odds, -odds])) + left[:, 1:, None]

        joint = (torch.cat([values, sets], -1) + (self.prior() + _TINY).log()).flatten(1)
        best = joint.detach().amax(1)
        return -((joint - best[:, None]).clamp_min(-30).logsumexp(1) + best).mean()
