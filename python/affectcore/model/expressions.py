"""Classes of expression, with their probabilities."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from .. import elm
from .._base.fitted import Fitted
from ..network import Dense
from ..tables.columns import Column, Kind, Role
from ..tables.rows import Rows
from .protocol import Block, Output, Setup


@dataclass(frozen=True, eq=False, repr=False)
class Expressions(Fitted):
    """`head` maps features to a logit for each of `classes`.

    `relative` does so for features from which the person's own neutral ones were subtracted.
    """

    classes: tuple[str, ...]
    head: Dense
    relative: Dense | None = None


class ExpressionsOutput(Output):
    """The likeliest class, and the probability of each."""

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        assert setup.model.expressions
        self._expressions = setup.model.expressions

    @classmethod
    def applies(cls, setup: Setup) -> bool:
        return setup.model.expressions is not None

    @classmethod
    def columns(cls, setup: Setup) -> list[Column]:
        assert setup.model.expressions
        classes = setup.model.expressions.classes
        return [
            Column("expression", Role.CATEGORY, Kind.TEXT),
            *(Column(f"p_{name}", Role.CLASS_PROBABILITY, about=name) for name in classes),
        ]

    def push(self, block: Block) -> Rows:
        classes = self._expressions.classes
        logits = block.read_out(self._expressions.head, self._expressions.relative)
        probabilities = elm.softmax(logits.astype(float))
        return {
            "expression": np.array(classes, object)[logits.argmax(1)],
            **{f"p_{name}": probabilities[:, index] for index, name in enumerate(classes)},
        }
