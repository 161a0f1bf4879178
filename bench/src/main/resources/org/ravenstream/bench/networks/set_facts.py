"""The set model's fixed tables, and the facts that its background network is told. Sets are bit masks."""

from itertools import product
from math import comb

import torch
from torch import Tensor

IMPOSSIBLE = -1e4
FACTS = 107
UNIVERSE = [9, 7, 10, 10]
EVERYTHING = torch.tensor([(1 << values) - 1 for values in UNIVERSE])
BITS = 1 << torch.arange(10)
SIZE = torch.tensor([mask.bit_count() for mask in range(1024)])
LOWEST = torch.tensor([(mask & -mask).bit_length() - 1 for mask in range(1024)]).clamp_min(0)

# A class of sets is one value, or else a size and a number of members shared with the row's first set.
CLASSES = [(1, 0)] * 10 + [(size, shared) for size in range(2, 10) for shared in range(size + 1)]
# How many values are in the first set alone, in the second alone, and in both.
OVERLAPS = [
    (first, second, both)
    for first, second, both in product(range(11), repeat=3)
    if 1 <= first + both <= 9 and 1 <= second + both <= 9 and first + second + both <= 10
]
# Set experts lead with shape, size, colour or position; value experts with number, shape, size or colour.
SET_LEADS = [1, 2, 3, 0]
HAS_VALUE = torch.tensor([[v > 0 if lead == 0 else v < UNIVERSE[lead] for v in range(10)] for lead in range(4)])
PAIR_COUNTS = torch.tensor(
    [
        [float(comb(UNIVERSE[lead], a + b + c) * comb(a + b + c, c) * comb(a + b, a)) for a, b, c in OVERLAPS]
        for lead in SET_LEADS
    ]
)


def _answers(role: int, in_first: int, bound: int, kind: int) -> float:
    size, shared = CLASSES[kind]
    values = UNIVERSE[role % 4]
    if not (bound if role % 4 == 0 else 1) <= size <= (bound if role >= 4 else 9):
        return 0
    if size == 1:
        return kind < values
    return comb(in_first, shared) * comb(values - in_first, size - shared) if in_first <= values else 0


LOG_ANSWER_COUNTS = (
    torch.tensor([float(_answers(*at)) for at in product(range(8), range(11), range(10), range(len(CLASSES)))])
    .log()
    .clamp_min(IMPOSSIBLE)
    .view(-1, len(CLASSES))
)
_SHIFTS = 7 * torch.arange(7)
_DESCRIPTION = torch.where(SIZE == 1, 11 + LOWEST, SIZE)


def questions(tokens: Tensor, panel: int) -> Tensor:
    """Each role's question about a panel, as one number. Tokens are (..., panel, attribute), and roles the last axis."""
    sizes = SIZE[tokens]
    fewest = sizes[..., 1:].amax(-1, keepdim=True)
    bounds = torch.cat([fewest, torch.zeros_like(sizes[..., 1:]), sizes[..., :1].expand_as(sizes)], -1)
    first, second = (tokens[..., other, :].tile(2) * (other < panel) for other in range(2))
    facts = [
        3 * torch.arange(8) + panel,
        24 + _DESCRIPTION[first],
        45 + _DESCRIPTION[second],
        66 + SIZE[first & second],
        77 + bounds[..., panel, :],
        87 + bounds[..., 0, :] * (panel > 0),
        97 + bounds[..., 1, :] * (panel > 1),
    ]
    return (torch.stack(torch.broadcast_tensors(*facts), -1) << _SHIFTS).sum(-1)  # type: ignore[no-untyped-call, unused-ignore]


def unpack(asked: Tensor) -> tuple[Tensor, Tensor]:
    """The facts of some questions, and the log counts of the sets that can answer them."""
    facts = (asked[:, None] >> _SHIFTS) & 127
    in_first = torch.where(facts[:, 1] >= 35, 1, facts[:, 1] - 24)
    situations = (facts[:, 0] // 3 * 11 + in_first) * 10 + facts[:, 4] - 77
    return facts, LOG_ANSWER_COUNTS.index_select(0, situations)


def regions(first: Tensor, second: Tensor, everything: Tensor) -> Tensor:
    return torch.stack([everything & ~first & ~second, first & ~second, second & ~first, first & second], -1)
