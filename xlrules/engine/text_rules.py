"""Long rules over one text, which Python works out once for each distinct text and not for each row."""

from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any, TypeVar

import numpy as np

from xlrules.engine.evaluation import Values
from xlrules.engine.expressions import Condition, Number, Text
from xlrules.engine.formulas import formula
from xlrules.engine.one_row import quickest
from xlrules.engine.operations import ATOM, Array, Operation
from xlrules.engine.tables import Table

Rule = TypeVar("Rule", Text, Number, Condition)
_text = Table("one_text").given_text("text")


def text_rule(build: Callable[[Text], Rule]) -> Callable[[Text], Rule]:
    """Makes one operation of the rule that `build` gives. That rule may read nothing but its text."""

    @cache
    def fused() -> tuple[Rule, Operation]:
        rule = build(_text)

        @lru_cache(maxsize=256)
        def results(texts: tuple[str, ...]) -> Array:
            values = quickest(Values({_text: texts}, {_text.table: len(texts)}), _text.table)
            return np.broadcast_to(values.of(rule), len(texts))

        def function(column: Array) -> Any:
            texts = column.ravel().tolist()
            places = {text: place for place, text in enumerate(dict.fromkeys(texts))}
            return results(tuple(places))[list(map(places.__getitem__, texts))].reshape(column.shape)

        return rule, Operation(formula(rule, lambda _: "{0}", ATOM), function, needs=(ATOM,))

    def applied(text: Text) -> Rule:
        rule, operation = fused()
        return type(rule)(operation, text)

    return applied
