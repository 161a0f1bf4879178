"""Arrays of matrices that know their rules, and show their pictures."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from ._arguments import files
from ._server import WITHOUT_LAB

GRID = (3, 9, 9)
_SHOWN = 6

#: For each of a matrix's three rows, the ids of the rules that it follows.
RowRules = list[set[int]]


@dataclass(frozen=True)
class Pictures:
    """Drawings of matrices with their rows' rules, which a notebook shows."""

    svgs: list[str]
    total: int

    def __repr__(self) -> str:
        return f"<pictures of {len(self.svgs)} of {self.total} matrices>"

    def _repr_html_(self) -> str:
        rest = f"<p>{len(self.svgs)} of {self.total} matrices</p>" if self.total > len(self.svgs) else ""
        return f"<div style='display:flex;flex-wrap:wrap;gap:12px'>{''.join(self.svgs)}</div>{rest}"


def show(x: Any, count: int = _SHOWN, *, layout: str | None = None, values: str | None = None) -> Pictures:
    """Draws the first matrices of an array or a tensor."""
    with files() as own:
        drawn = WITHOUT_LAB.get().call("draw", samples=own.put("x", x), count=count, layout=layout, values=values)
    return Pictures(drawn["svgs"], drawn["total"])


def rules(x: Any, *, layout: str | None = None, values: str | None = None) -> list[RowRules]:
    """For each matrix, the ids of the rules that each of its rows follows."""
    with files() as own:
        found = WITHOUT_LAB.get().call("rules", samples=own.put("x", x), layout=layout, values=values)
    return [[set(row) for row in rows] for rows in found]


class Matrices(np.ndarray[Any, np.dtype[np.int8]]):
    """An int8 array in grid layout: (N, 3, 9, 9), or (3, 9, 9) for one matrix.

    The axis of 3 is shape, size and colour, and -1 marks an empty slot. What is computed from it is a plain array.
    """

    __module__ = "ravenstream"
    _rules: RowRules | None = None

    @property
    def nested(self) -> NDArray[np.int8]:
        """The same cells by row, panel, slot and attribute: (..., 3, 3, 9, 3)."""
        cells = np.asarray(self).reshape(-1, 3, 3, 3, 3, 3)  # (N, attribute, row, y, panel, x)
        return cells.transpose(0, 2, 4, 3, 5, 1).reshape(*self.shape[:-3], 3, 3, 9, 3)

    @property
    def rules(self) -> Any:
        """The ids of the rules that each row follows, as three sets; for several matrices, a list of those."""
        if self._rules is not None:
            return self._rules
        found = rules(self, values="raw")
        return found[0] if self.shape == GRID else found

    def _repr_html_(self) -> str | None:
        is_drawable = self.shape[-3:] == GRID and self.ndim <= 4 and self.size and self.dtype == np.int8
        return show(self, values="raw")._repr_html_() if is_drawable else None

    def __array_wrap__(self, array: Any, context: Any = None, return_scalar: bool = False, /) -> Any:
        return np.asarray(array)[()]

    def __reduce_ex__(self, protocol: SupportsIndex, /) -> Any:
        return np.asarray(self).__reduce_ex__(protocol)


def load(path: str) -> Matrices:
    array: NDArray[np.int8] = np.load(path)
    return array.view(Matrices)


def with_rules(grid: NDArray[np.int8], rows: list[list[int]]) -> Matrices:
    matrix = grid.view(Matrices)
    matrix._rules = [set(row) for row in rows]
    return matrix
