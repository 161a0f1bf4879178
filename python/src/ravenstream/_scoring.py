"""The calls that need no lab and no broker."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Literal, overload

import numpy as np
from numpy.typing import NDArray

from . import _matrices
from ._arguments import as_settings, as_text, files
from ._errors import InputError
from ._matrices import Matrices
from ._server import WITHOUT_LAB


def score(
    x: Any = None,
    *,
    against: Any = None,
    completions: Any = None,
    particles: int = 1,
    layout: str | None = None,
    values: str | None = None,
    settings: Mapping[str, Any] | None = None,
    **dataset: Any,
) -> dict[str, float]:
    """Scores matrices as `raven check` does, and returns shares by name, such as "valid" and "c3".

    Args:
        x: an array or a tensor, in any layout.
        against: the training set, to count copies of.
        completions: answers to the first puzzles of the test split, with `particles` adjacent ones to each.
        layout: settles a shape that fits two layouts.
        values: "normalised", "shifted" or "raw", where the numbers do not show their scale.
        settings: the dataset's, such as {"data.seed": 1}. Those without a dot can be keywords, such as held_out.
    """
    if x is None and (completions is None or against is not None):
        raise InputError("nothing to score; give the samples" + ("" if against is not None else ", or completions"))
    with files() as own:
        shares: dict[str, float] = WITHOUT_LAB.get().call(
            "score",
            samples=own.put("x", x),
            against=own.put("against", against),
            completions=own.put("completions", completions),
            particles=as_text(particles),
            layout=layout,
            values=values,
            settings=as_settings(settings, dataset),
        )
    return shares


@overload
def generate(
    per_rule: int | None = None, *, split: str = "train", labels: Literal[False] = False, **dataset: Any
) -> Matrices: ...


@overload
def generate(
    per_rule: int | None = None, *, split: str = "train", labels: Literal[True], **dataset: Any
) -> tuple[Matrices, NDArray[np.int64]]: ...


def generate(
    per_rule: int | None = None,
    *,
    split: str = "train",
    labels: bool = False,
    seed: int | None = None,
    objects: str | None = None,
    settings: Mapping[str, Any] | None = None,
    **dataset: Any,
) -> Matrices | tuple[Matrices, NDArray[np.int64]]:
    """A split of a dataset, as `raven generate --split` writes it, and as a run with those settings sees it.

    Args:
        per_rule: training matrices for each rule that is not held out; by default 4000.
        split: "train", "control", "test" or "probe".
        labels: whether to return each matrix's rule too.
        seed: the generator's, which a run calls data.seed.
        objects: "many" or "one" in a panel.
        dataset: further settings, such as rules="0-6" or held_out=[].
    """
    given = as_settings(settings, {"per-rule": per_rule, "data.seed": seed, "data.objects": objects, **dataset})
    with files() as own:
        WITHOUT_LAB.get().call("generate", split=split, settings=given, out=own.path("split.npy"))
        matrices = _matrices.load(own.path("split.npy"))
        return (matrices, np.load(own.path("split.rules.npy")).astype(np.int64)) if labels else matrices
