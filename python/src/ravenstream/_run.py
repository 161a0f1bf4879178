"""One run of a lab."""

from __future__ import annotations

import base64
import functools
import html
import importlib.util
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import safetensors.numpy

from . import _matrices
from ._arguments import as_text, files
from ._errors import RunError
from ._matrices import Matrices
from ._waiting import Progress, looks

if TYPE_CHECKING:
    import pandas as pd

    from ._lab import Lab
    from ._module import Network

_TEXT_COLUMNS = ("run", "evaluator", "recipe", "name", "labels", "solver")
_WHOLE_COLUMNS = ("version", "count", "total", "meanFromStep")
_REAL_COLUMNS = ("value", "low", "high")


class Run:
    """A run, whether trained here, logged or imported. Every property asks for its present state."""

    __module__ = "ravenstream"

    def __init__(self, lab: Lab, name: str) -> None:
        self.lab = lab
        self.name = name

    @property
    def info(self) -> dict[str, Any]:
        """What `raven runs --json` gives."""
        return dict(self._call("describe"))

    @property
    def state(self) -> str:
        """One of queued, training, evaluating, paused, interrupted, finished and failed."""
        return str(self.info["state"])

    @property
    def checkpoints(self) -> list[int]:
        """The steps that have weights or samples."""
        return list(self.info["checkpoints"])

    def wait(self, timeout: float | None = None, *, progress: bool = True) -> Run:
        """Works on the run until it is trained, and all that is drawn or logged is scored. Ctrl-C ends only the wait.

        Raises RunError if it fails or is paused, and TimeoutError after `timeout` seconds.
        """
        return self._wait(timeout, progress, jobs=None)

    def metrics(self, name: str | None = None) -> pd.DataFrame:
        """Every figure and scalar so far, with the columns of `raven export --metrics`.

        With a name, such as "c3", only that figure's rows without labels, or else that scalar's.
        """
        # It takes half a second to import, which a script that only logs is spared.
        import pandas as pd

        with files() as own:
            self._call("metrics", out=own.path("metrics.csv"))
            frame = pd.read_csv(
                own.path("metrics.csv"),
                dtype={
                    **dict.fromkeys(_TEXT_COLUMNS, str),
                    **dict.fromkeys((*_WHOLE_COLUMNS, *_REAL_COLUMNS), float),
                    "step": "int64",
                    "final": bool,
                },
                keep_default_na=False,
                na_values={column: ["", "NaN"] for column in (*_WHOLE_COLUMNS, *_REAL_COLUMNS)},
                float_precision="round_trip",
            ).astype(dict.fromkeys(_WHOLE_COLUMNS, "Int64"))
        if name is None:
            return frame
        named = frame[frame["name"] == name]
        whole = named[named["labels"] == ""]
        return (named[named["labels"] == "source=logged"] if whole.empty else whole).reset_index(drop=True)

    def samples(self, step: int | None = None, *, recipe: str | None = None) -> Matrices:
        """A checkpoint's generated matrices; by default the last one's, by the first recipe."""
        return self._drawn("samples", step, recipe)

    def completions(self, step: int | None = None, *, recipe: str | None = None) -> Matrices:
        """Likewise its test puzzles, each with the model's last panel in place."""
        return self._drawn("completions", step, recipe)

    def module(self, step: int | None = None, *, which: str | None = None) -> Network:
        """The network as a `torch.nn.Module` on the CPU, by default with the last checkpoint's weights.

        `which` is "raw" or "averaged"; by default, those that the run samples from.
        """
        if importlib.util.find_spec("torch") is None:
            raise ModuleNotFoundError("run.module() needs PyTorch; pip install torch", name="torch")
        from . import _module

        with files() as own:
            weights = own.path("weights.safetensors")
            description = self._call("module", step=_optional(step), which=which, out=weights)
            return _module.load(description, Path(weights), self._encode)

    def replay(
        self, *recipes: str, every: int = 1, steps: Iterable[int | str] | int | str = (), count: int | None = None
    ) -> Replay:
        """Draws from old checkpoints by new recipes, such as "ddim:steps=5,10", as `raven replay` does."""
        listed = [step for step in as_text(steps).split(",") if step != "none"]
        self._call("replay", recipes=recipes, every=as_text(every), steps=listed, count=_optional(count))
        return Replay(self)

    def pause(self) -> Run:
        self._call("pause")
        return self

    def resume(self) -> Run:
        """Lifts a pause, and gives whatever failed another try."""
        self._call("resume")
        return self

    def delete(self) -> None:
        """Removes the run for good, with its checkpoints, samples, figures and log."""
        self._call("delete")

    def __repr__(self) -> str:
        return f"<run {self._call('summary')}>"

    def _repr_html_(self) -> str:
        # As images, the charts' ids cannot clash, and their text is inert.
        curves = "".join(
            f"<img alt='A learning curve' src='data:image/svg+xml;base64,{base64.b64encode(svg.encode()).decode()}'>"
            for svg in self._call("curves")
        )
        summary = html.escape(self._call("summary"))
        return f"<p>{summary}</p><div style='display:flex;flex-wrap:wrap;gap:8px;align-items:start'>{curves}</div>"

    def _wait(self, timeout: float | None, progress: bool, jobs: bool | None) -> Run:
        with Progress(progress, self._repr_html_) as shown:
            ask = functools.partial(self.lab._server().send, "advance", run=self.name, jobs=jobs)
            for now in looks(ask, timeout, f"the run '{self.name}'"):
                shown.show(now["summary"], now["over"])
                if now["over"]:
                    break
        self.lab._raise_failures()
        if now["problems"]:
            raise RunError("\n".join(now["problems"]))
        return self

    def _drawn(self, kind: str, step: int | None, recipe: str | None) -> Matrices:
        with files() as own:
            self._call(kind, step=_optional(step), recipe=recipe, out=own.path("matrices.npy"))
            return _matrices.load(own.path("matrices.npy"))

    def _encode(self, matrices: Any) -> dict[str, Any]:
        with files() as own:
            self._call(
                "encode", samples=own.put("matrices", matrices), values="raw", out=own.path("inputs.safetensors")
            )
            return safetensors.numpy.load_file(own.path("inputs.safetensors"))

    def _call(self, call: str, **arguments: Any) -> Any:
        return self.lab._server().call(call, run=self.name, **arguments)


class Replay:
    """A replay that is under way."""

    __module__ = "ravenstream"

    def __init__(self, run: Run) -> None:
        self.run = run

    def wait(self, timeout: float | None = None, *, progress: bool = True) -> Run:
        """Returns the run, once its checkpoints so far are drawn from and scored. It trains nothing."""
        return self.run._wait(timeout, progress, jobs=True)

    def __repr__(self) -> str:
        return f"<replay of {self.run.name}>"


def _optional(number: Any) -> str | None:
    return None if number is None else as_text(number)
