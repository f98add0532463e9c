"""The lines that explain a rating, read from the steps' own reasons. `explain` and the army sheet both show these."""

import re
from dataclasses import dataclass
from functools import cache

from xlrules.engine import BLANK, Column, Extension, join, when, words
from xlrules.engine.kinds import WHOLE
from xlrules.model.system import System

# What stands for the reason of a result that the DM overrode, and for a figure that is blank.
OVERRIDDEN, BLANK_FIGURE = "overridden", "blank"


@dataclass(frozen=True)
class Phrase:
    """Words and figures. An `optional` one is left out if any of its figures is blank."""

    pieces: tuple[str | Column, ...]
    optional: bool

    @property
    def figures(self) -> list[Column]:
        return [piece for piece in self.pieces if isinstance(piece, Column)]


@dataclass(frozen=True, eq=False)
class Explained:
    """A result, or one of the `parts` that make it up."""

    step: Column
    reason: tuple[Phrase, ...]
    override: Column | None
    parts: tuple["Explained", ...]

    @property
    def figures(self) -> list[Column]:
        return [figure for phrase in self.reason for figure in phrase.figures]

    @property
    def counted(self) -> Column | None:
        """The figure that its reason opens with. While both are 0 the line is idle, and not worth showing."""
        first = next((piece for phrase in self.reason for piece in phrase.pieces), None)
        return first if isinstance(first, Column) and not first.kind.is_text else None


@cache
def strength_line(system: System) -> Explained:
    """How today's strength came about. It is blank, and so left out, except in a campaign."""
    campaign, steps = system.campaign, Extension(system.roster, "strength_line")
    changes = (
        (" − ", campaign.dead, " dead"),
        (" + ", campaign.recruits, " recruits"),
        (" − ", campaign.wounded_away, " wounded away"),
    )
    terms = (words(heads > 0, join(sign, heads.grouped(), noun)) for sign, heads, noun in changes)
    reason = steps.text_step("strength_sum", join(campaign.at_first.grouped(), " on the roster", *terms))
    is_shown = campaign.log.has_begun & (campaign.at_first > 0)
    strength = steps.step("strength_today", when(is_shown, campaign.strength, BLANK), WHOLE)
    return Explained(strength, (Phrase((reason,), optional=False),), None, ())


@cache
def explained(system: System) -> list[Explained]:
    """Today's strength, and then the roster's results in order."""
    roster = system.roster
    columns = {one.key: one for table in (roster, system.house_rules) for one in table.columns.values()}

    def phrase(text: str, optional: bool) -> Phrase:
        """A column's key in braces stands for its value."""
        pieces = re.split(r"\{(\w+)\}", text)
        return Phrase(
            tuple(columns[one] if at % 2 else one for at, one in enumerate(pieces) if one), optional
        )

    results = [strength_line(system)]
    parts: list[Explained] = []
    for step in roster.columns.values():
        is_result = step in roster.results and step not in system.campaign.results
        if step.role != "step" or not (step.help or is_result):
            continue
        # Square brackets mark the optional phrases.
        texts = enumerate(re.split(r"\[([^\]]*)\]", step.help))
        reason = tuple(phrase(text, optional=at % 2 == 1) for at, text in texts if text)
        override = roster.columns.get(f"{step.name}_override")
        if is_result:
            results.append(Explained(step, reason, override, tuple(parts)))
            parts = []
        else:
            parts.append(Explained(step, reason, override, ()))
    return results
