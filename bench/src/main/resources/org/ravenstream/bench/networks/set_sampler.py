"""Draws whole batches from the set model: the choice, the lead, the background, and then an arrangement."""

from collections.abc import Callable

import torch
from case import Case, Compiler
from set_facts import BITS, CLASSES, EVERYTHING, OVERLAPS, PAIR_COUNTS, SET_LEADS, SIZE, questions, regions
from set_model import HAS_TRIPLE, LEFT_ROLES, SetModel
from torch import Tensor

_MEMBERS = ((torch.arange(1024)[:, None] & BITS) > 0).float()
_ORDERED_MEMBERS = _MEMBERS.argsort(dim=1, descending=True, stable=True)
_CLASSES, _OVERLAPS, _SET_LEADS = torch.tensor(CLASSES), torch.tensor(OVERLAPS), torch.tensor(SET_LEADS)
_IS_LAYOUT = torch.arange(8) % 4 == 0
_FIRST_STAGE = _IS_LAYOUT == (torch.arange(8) >= 4)


def _choose(weights: Tensor, count: int = 1) -> Tensor:
    """Draws from each row, as (row, count)."""
    return _search(weights.cumsum(1), count)


def _search(cumulative: Tensor, count: int = 1) -> Tensor:
    targets = torch.rand(len(cumulative), count) * cumulative[:, -1:]
    return torch.searchsorted(cumulative, targets, right=True).clamp_max(cumulative.shape[1] - 1)


def _subset(sets: Tensor, sizes: Tensor) -> Tensor:
    """So many members of each set, chosen uniformly in one pass over the ten values."""
    chosen, wanted, left = torch.zeros_like(sets), sizes.clone(), SIZE[sets]
    for value, uniform in enumerate(torch.rand(10, *sets.shape)):
        member = sets >> value & 1
        taken = member * (uniform * left < wanted)
        chosen |= taken << value
        wanted -= taken
        left -= member
    return chosen


def _value_rows(case: Case, leads: Tensor, experts: Tensor) -> Tensor:
    triples = _choose(case.weights["experts.triples"].T.softmax(1)[experts] * HAS_TRIPLE[leads], 3)
    single: Tensor = 1 << torch.stack([triples // 100, triples // 10 % 10, triples % 10], -1)
    return single - (leads == 0).long()[:, None, None]


def _set_rows(case: Case, leads: Tensor, experts: Tensor) -> Tensor:
    starts = _choose(case.weights["experts.overlaps"].softmax(1)[experts] * PAIR_COUNTS[leads], 3)
    first_alone, second_alone, in_both = _OVERLAPS[starts].unbind(-1)
    everything = EVERYTHING[_SET_LEADS[leads]][:, None].expand(-1, 3)
    both = _subset(everything, in_both)
    first = both | _subset(everything & ~both, first_alone)
    second = both | _subset(everything & ~first, second_alone)
    chances = (
        case.weights["experts.odds"].sigmoid().T[experts][:, None, None] @ _MEMBERS[regions(first, second, everything)]
    )
    third = torch.zeros_like(first)
    while (unfit := (SIZE[third] < 1) | (SIZE[third] > 9)).any():
        own = chances[unfit][:, 0]
        third[unfit] = ((torch.rand_like(own) < own) * BITS).sum(-1)
    return torch.stack([first, second, third], -1)


def _arrange(tokens: Tensor) -> Tensor:
    panels = tokens.view(-1, 4)
    occupied, sets = _MEMBERS[panels[:, 0], None, :9], panels[:, 1:, None]
    ranks = (torch.rand(len(panels), 3, 9) - occupied).argsort(-1).argsort(-1)
    places = torch.where(ranks < SIZE[sets], ranks, (torch.rand(ranks.shape) * SIZE[sets]).long())
    return torch.where(occupied > 0, _ORDERED_MEMBERS[sets, places], -1).mT.reshape(-1, 243).float()


def ancestral(case: Case, compiler: Compiler) -> Callable[[], Tensor]:
    model, count, value_experts = SetModel(case), case.integer("count"), case.integer("experts.values")
    probabilities = compiler(lambda distinct: model.background(distinct)[0].exp())

    def answer(tokens: Tensor, panel: int, wanted: Tensor) -> None:
        matrix, row, role = wanted[:, None].expand(-1, 3, -1).nonzero().unbind(1)
        asked = questions(tokens, panel)[matrix, row, role]
        distinct, rows = asked.unique(return_inverse=True)  # type: ignore[no-untyped-call, unused-ignore]
        kinds = _search(probabilities(distinct).cumsum(1)[rows])[:, 0]
        size, shared = _CLASSES[kinds].unbind(1)
        first = tokens[matrix, row, 0, role % 4] * (panel > 0)
        several = _subset(first, shared) | _subset(EVERYTHING[role % 4] & ~first, size - shared)
        tokens[matrix, row, panel, role % 4] = torch.where(size == 1, 1 << kinds.clamp_max(9), several)

    @torch.inference_mode()
    def draw() -> Tensor:
        prior = model.prior()
        choices = prior.flatten().multinomial(count, replacement=True)
        leads, experts = choices // prior.shape[1], choices % prior.shape[1]
        by_value = experts < value_experts
        tokens = torch.zeros(count, 3, 3, 4, dtype=torch.long)
        (these,), (those,) = by_value.nonzero(as_tuple=True), (~by_value).nonzero(as_tuple=True)
        tokens[these, :, :, leads[these]] = _value_rows(case, leads[these], experts[these])
        tokens[those, :, :, _SET_LEADS[leads[those]]] = _set_rows(case, leads[those], experts[those] - value_experts)
        left = LEFT_ROLES[leads + ~by_value]
        for panel in range(3):
            answer(tokens, panel, left & _FIRST_STAGE)
            answer(tokens, panel, left & ~_FIRST_STAGE)
        return _arrange(tokens)

    return draw
