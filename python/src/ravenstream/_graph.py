"""Runs the graph that Java traced from a network.

Its lines look like Python, but they are only parsed, and never executed: a line can call one ATen operator on literals and
earlier values, or take an element of an earlier value.
"""

from __future__ import annotations

import ast
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import torch


@dataclass(frozen=True)
class _Name:
    """An operand that stands for an earlier value."""

    name: str


@dataclass(frozen=True)
class _Step:
    """One line. With no operator, it indexes its first operand by its second."""

    result: str
    operator: str | None
    operands: list[Any]
    keywords: dict[str, Any]
    reads: frozenset[str]

    def run(self, values: dict[str, Any]) -> Any:
        operands = _resolve(self.operands, values)
        if self.operator is None:
            return operands[0][operands[1]]
        keywords = {key: _resolve(operand, values) for key, operand in self.keywords.items()}
        return getattr(torch.ops.aten, self.operator)(*operands, **keywords)


class Graph:
    """The lines that lead to some outputs, or to values that are only watched."""

    def __init__(self, lines: Iterable[str], outputs: Sequence[str], watched: Collection[str]) -> None:
        steps = [_parse(line) for line in lines]
        self._outputs = outputs
        #: The values on which the outputs depend.
        self.causes = _needed(steps, outputs)
        #: Those, and the ones that the watched values need.
        self.needs = _needed(steps, [*outputs, *watched])
        self._steps = [step for step in steps if step.result in self.needs]
        last_use = {name: step.result for step in self._steps for name in (step.result, *step.reads)}
        self._spent_after: dict[str, list[str]] = {step.result: [] for step in self._steps}
        for name, result in last_use.items():
            if name not in outputs:
                self._spent_after[result].append(name)

    def run(self, arguments: dict[str, Any], watch: Callable[[str, Any], Any]) -> list[Any]:
        """Returns the outputs. `watch` is given each value by name, and returns what later lines get in its place."""
        values = {name: watch(name, value) for name, value in arguments.items()}
        for step in self._steps:
            values[step.result] = watch(step.result, step.run(values))
            # Otherwise a pass without gradients would hold every activation until its end.
            for name in self._spent_after[step.result]:
                del values[name]
        return [values[name] for name in self._outputs]


def _needed(steps: list[_Step], results: Iterable[str]) -> set[str]:
    names = set(results)
    for step in reversed(steps):
        if step.result in names:
            names |= step.reads
    return names


def _parse(line: str) -> _Step:
    try:
        match ast.parse(line).body:
            case [ast.Assign([ast.Name(result)], ast.Subscript(ast.Name(whole), ast.Constant(int(index))))]:
                return _Step(result, None, [_Name(whole), index], {}, frozenset([whole]))
            case [ast.Assign([ast.Name(result)], ast.Call(ast.Attribute(ast.Name("torch"), operator), given, named))]:
                # The namespace has Python's own attributes too.
                if not operator.startswith("__") and hasattr(getattr(torch.ops.aten, operator, None), "overloads"):
                    reads: set[str] = set()
                    operands = [_operand(node, reads) for node in given]
                    keywords = {str(keyword.arg): _operand(keyword.value, reads) for keyword in named}
                    return _Step(result, operator, operands, keywords, frozenset(reads))
    except (SyntaxError, ValueError):
        pass
    raise ValueError(
        f"the network has a line that is no plain call of an operator of PyTorch {torch.__version__}: {line}"
    )


def _operand(node: ast.expr, reads: set[str]) -> Any:
    if isinstance(node, ast.Name):
        reads.add(node.id)
        return _Name(node.id)
    if isinstance(node, ast.List):
        return [_operand(element, reads) for element in node.elts]
    return ast.literal_eval(node)


def _resolve(operand: Any, values: dict[str, Any]) -> Any:
    if isinstance(operand, _Name):
        return values[operand.name]
    if isinstance(operand, list):
        return [_resolve(element, values) for element in operand]
    return operand
