"""How a game wants a roster's sheet laid out: what it opens on, and what is folded away."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from xlrules.engine import Condition


@dataclass(frozen=True)
class Supplier:
    """Where a roster's blank fields get their figures. The figure for a field NAME is the step NAME_in_use."""

    # It ends a heading, as in "AC from bestiary".
    name: str
    # Holds on the rows that it supplies.
    applies: Condition
    # Narrower conditions, by a field's name, for figures that may also come from somewhere else.
    only_where: Mapping[str, Condition] = field(default_factory=dict)
    # Holds on the rows where part of the source could not be counted, so that no figure from it is shown.
    in_doubt: Condition | None = None
    # The label of a folded group for its figures. Without one, each stands beside its field.
    group: str = ""


@dataclass(frozen=True)
class RosterLayout:
    """Fields that a sheet does not open on are folded away, in a group for each section."""

    # The names of the fields and results that most rows need. Without any, it opens on the first section.
    # Required fields, the head count and the leading results are always in sight.
    opening: Sequence[str] = ()
    # A group's label, by section, where that is not the section's own. Sections with one label share a group.
    group_labels: Mapping[str, str] = field(default_factory=dict)
    supplier: Supplier | None = None
