"""The tables that a battle is fought with. A DM can edit them, and add to most.

Source: the War Machine, in TSR's D&D Companion Set and Rules Cyclopedia.
"""

from typing import NamedTuple

from xlrules.engine import (
    FlagColumn,
    Listing,
    Number,
    NumberColumn,
    Text,
    TextColumn,
    choose,
    fixed_listing,
    when,
)
from xlrules.engine import operations as op
from xlrules.engine.kinds import SHARE, SIGNED, Kind, decimal, whole
from xlrules.engine.notation import holds
from xlrules.engine.tables import Span
from xlrules.model.bands import require_distinct
from xlrules.model.editable import editable_list

_POINTS = whole(0, 1000)
SIGNED_SHARE = Kind("share", -1, 1, number_format="+0%;-0%;0%")


modifiers = editable_list(
    "modifiers",
    "name points kind spellings",
    ("home ground", 10, "morale", "home; own dominion"),
    ("beat this foe before", 10, "morale", "beat before; beaten before; beat foe before"),
    ("foe on the march", 30, "morale", "on the march; enemy on the march"),
    ("an ally routed", -10, "morale", "ally routed"),
    ("very favourable", 25, "environment", "favourable; favorable; very favorable"),
    ("very unfavourable", -25, "environment", "unfavourable; unfavorable; very unfavorable"),
    ("night with infravision", 20, "terrain", "infravision"),
    ("high ground", 20, "terrain", "higher ground"),
    ("halflings in fields or woods", 20, "terrain", "halflings; halflings in fields; halflings in woods"),
    ("elves in woods", 10, "terrain", "elves"),
    ("dwarves in hills or mountains", 20, "terrain", "dwarves; dwarves in hills; dwarves in mountains"),
    (
        "mounted in bad ground",
        -20,
        "terrain",
        "mounted in mountains; mounted in woods; mounted at a stronghold",
    ),
    ("mire", -20, "footing", "marsh; mud"),
    ("snow or sand", -10, "footing", "snow; sand"),
    ("native or equipped", 0, "sure footing", "native; equipped"),
    ("holding", 10, "defence", "defending; defender"),
    ("defile, pass or bridge", 50, "defence", "defile; pass; bridge"),
    ("behind deep water", 40, "defence", "deep water; river"),
    ("rough ground or a wall", 20, "defence", "rough ground; wall; hills; mountains"),
    ("stronghold", 50, "defence", "in a stronghold; castle"),
    ("wholly immune", 150, "immunity", "immune"),
    ("1% of the force immune", 50, "immunity", "partly immune; some immune"),
    ("immune to 80% of attacks", 50, "immunity", "mostly immune"),
    ("moderate fatigue", -10, "fatigue", "moderately fatigued"),
    ("serious fatigue", -30, "fatigue", "seriously fatigued"),
    spare=8,
)
modifier_names = Listing(
    modifiers.text("name", "The name that the drop-downs offer.", required=True),
    modifiers.text("spellings", "Other names for it, parted by semicolons.", label="Other names"),
)
modifier_points = modifiers.number("points", SIGNED, "Added to the side's BR.", required=True)
_KINDS = ["morale", "terrain", "footing", "sure footing", "defence", "environment", "immunity", "fatigue"]
modifier_kind = choose(
    modifiers,
    "kind",
    fixed_listing("modifier_kinds", dict.fromkeys(_KINDS, "") | {"defence": "defense"}),
    "Sure footing cancels footing, and fliers weaken defence. A side has one environment, immunity and fatigue.",
    "terrain",
)
is_footing = modifiers.flag_step("is_footing", modifier_kind.is_("footing"))
is_sure_footing = modifiers.flag_step("is_sure_footing", modifier_kind.is_("sure footing"))
is_defence = modifiers.flag_step("is_defence", modifier_kind.is_("defence"))
is_fatigue = modifiers.flag_step("is_fatigue", modifier_kind.is_("fatigue"))
one_only = modifiers.flag_step(
    "one_only", modifier_kind.is_("environment") | modifier_kind.is_("immunity") | is_fatigue
)


class NamedModifier:
    """A modifier that the rules know by its name. Its points are 0 if the DM has taken it off the list."""

    def __init__(self, name: str) -> None:
        self.name, key = name, op.loose_key(name).rstrip(";")
        self.is_it = modifiers.flag_step(f"is_{key}", holds(modifier_names.keys, f";{key};"))
        self.points = modifier_points.at(Number(op.POSITION, 1, Span(self.is_it)))


STRONGHOLD = NamedModifier("stronghold")
BEAT_BEFORE, ALLY_ROUTED = NamedModifier("beat this foe before"), NamedModifier("an ally routed")
MODERATE_FATIGUE, SERIOUS_FATIGUE = NamedModifier("moderate fatigue"), NamedModifier("serious fatigue")

deeds = editable_list(
    "deeds",
    "name points kind repeats spellings",
    ("knows the enemy's plan", 50, "information", 0, "plan; enemy plan; spy"),
    ("thorough scouting", 20, "information", 0, ""),
    ("some scouting", 10, "information", 0, ""),
    ("false information", -25, "information", 0, "misled"),
    ("an ambush", 40, "surprise", 0, "ambush"),
    ("camp guards silenced", 20, "surprise", 0, "guards silenced"),
    ("enemy leader removed", 30, "removal", 0, "leader removed"),
    ("enemy officer removed", 10, "removal", 1, "officer removed"),
    ("PC leader's heroics succeed", 20, "heroics", 0, "leader succeeds"),
    ("PC leader's heroics fail", -20, "heroics", 0, "leader fails"),
    ("level 9 PC's heroics succeed", 10, "heroics", 1, "hero succeeds"),
    ("level 9 PC's heroics fail", -10, "heroics", 1, "hero fails"),
    spare=3,
)
deed_names = Listing(
    deeds.text("name", "The name that the drop-downs offer.", required=True),
    deeds.text("spellings", "Other names for it, parted by semicolons.", label="Other names"),
)
deed_points = deeds.number("points", SIGNED, "Added to the BR of the characters' side.", required=True)
_deed_kind = choose(
    deeds,
    "kind",
    fixed_listing("deed_kinds", dict.fromkeys(["information", "surprise", "removal", "heroics"], "")),
    "A side has only one for information.",
    "heroics",
)
deed_repeats = deeds.flag("repeats", "Yes if a side may pick it again, for another officer or character.")
is_information = deeds.flag_step("is_information", _deed_kind.is_("information"))

numbers = editable_list(
    "numbers",
    "ratio_up_to points",
    *{1: 0, 1.5: 15, 2: 30, 3: 45, 4: 60, 5: 70, 6: 80, 7: 90, 10: 100, 15: 110, 20: 120, 30: 130}.items(),
    spare=3,
)
ratio_up_to = numbers.number(
    "ratio_up_to", decimal(1, 1000), "The larger side over the smaller.", required=True
)
ratio_points = numbers.number("points", _POINTS, "Added to the larger side's BR.", required=True)
require_distinct(ratio_up_to)

_HOLDS = "holds the field"
results = editable_list(
    "combat_results",
    "difference winner_casualties loser_casualties winner_fatigue loser_fatigue winner_location loser_location",
    (1, 0.0, 0.1, "none", "none", _HOLDS, "retreats"),
    (9, 0.0, 0.2, "none", "none", _HOLDS, "retreats"),
    (16, 0.1, 0.2, "none", "moderate", _HOLDS, "retreats"),
    (25, 0.1, 0.3, "none", "moderate", _HOLDS, "retreats 1"),
    (31, 0.2, 0.4, "moderate", "serious", "retreats", "retreats"),
    (39, 0.0, 0.3, "none", "serious", _HOLDS, "retreats 2"),
    (51, 0.2, 0.5, "moderate", "serious", "advances 1", "retreats 3"),
    (64, 0.3, 0.6, "moderate", "serious", "advances 1", "retreats 3"),
    (81, 0.1, 0.5, "none", "serious", "advances 3", "retreats 2"),
    (91, 0.0, 0.3, "none", "routed", "advances 3", "routed"),
    (101, 0.2, 0.7, "none", "routed", "advances 3", "routed"),
    (121, 0.1, 0.7, "none", "routed", "advances 3", "routed"),
    (151, 0.1, 1.0, "none", "destroyed", "advances 5", "destroyed"),
    spare=3,
)
difference = results.number("difference", whole(1, 1000), "The least difference for this row.", required=True)
winner_casualties = results.number("winner_casualties", SHARE, "The share that the winner loses.")
loser_casualties = results.number("loser_casualties", SHARE, "The share that the loser loses.")
_FATIGUES = "none, moderate, serious, routed or destroyed"
_PLACES = "in terrain units. It leaves the field if this says that it retreats, is routed or is destroyed"
winner_fatigue = results.text("winner_fatigue", f"How tired the winner is: {_FATIGUES}.")
loser_fatigue = results.text("loser_fatigue", f"How tired the loser is: {_FATIGUES}.")
winner_location = results.text("winner_location", f"Where the winner ends, {_PLACES}.")
loser_location = results.text("loser_location", f"Where the loser ends, {_PLACES}.")
require_distinct(difference)


class Fate(NamedTuple):
    """What each row of the combat results does to the winner, or to the loser."""

    leaves: FlagColumn
    routs: FlagColumn
    # 0 for none, 1 for moderate fatigue and 2 for serious.
    fatigue: NumberColumn


def _fate(who: str, fatigue: TextColumn, location: TextColumn) -> Fate:
    tired, place = (Text(op.NAME_KEY, one) for one in (fatigue, location))
    routs = results.flag_step(f"{who}_routs", holds(place, "rout") | holds(place, "destroy"))
    level = when(routs | holds(tired, "serious"), 2, when(holds(tired, "moderate")))
    leaves = results.flag_step(f"{who}_leaves", routs | holds(place, "retreat"))
    return Fate(leaves, routs, results.step(f"{who}_fatigue_level", level))


WINNER, LOSER = (
    _fate("winner", winner_fatigue, winner_location),
    _fate("loser", loser_fatigue, loser_location),
)

TACTICS = ("attack+", "attack", "envelop", "trap", "hold", "withdraw")
tactic_names = fixed_listing(
    "tactic_names",
    dict.fromkeys(TACTICS, "") | {"attack+": "attack plus; all-out attack", "envelop": "envelope"},
)
_AGAINST = [tactic.replace("+", "_plus") for tactic in TACTICS]
tactics = editable_list(
    "tactics",
    " ".join(
        ["tactic", "passive", *(f"{what}_against_{one}" for what in ("br", "casualties") for one in _AGAINST)]
    ),
    ("attack+", 0, *(0, 0, 10, 0, 0, 20), *(0.2, 0.2, 0, 0.2, 0.2, 0)),
    ("attack", 0, *(-20, 0, 0, 0, 0, 10), *(0, 0.1, 0.1, 0.1, 0, 0)),
    ("envelop", 0, *(0, -10, 0, 0, 20, 10), *(0.1, 0, 0, -0.1, 0, 0)),
    ("trap", 0, *(20, 10, -20, 0, -20, 0), *(0, 0, 0, 0, 0, -0.1)),
    ("hold", 1, *(-25, 0, 0, 0, 0, 0), *(0, -0.1, 0.2, -0.1, 0, 0)),
    ("withdraw", 1, *(0, 0, 0, 0, 0, 0), *(0.3, 0.2, -0.1, -0.1, 0, 0)),
    spare=0,
)
tactic = choose(tactics, "tactic", tactic_names, "This side's tactic.", required=True)
passive = tactics.flag("passive", "There is no battle when both sides' tactics are passive.")
tactic_points = [
    tactics.number(f"br_against_{key}", SIGNED, f"Added to its BR if the enemy picks {name}.")
    for key, name in zip(_AGAINST, TACTICS, strict=True)
]
tactic_casualties = [
    tactics.number(
        f"casualties_against_{key}", SIGNED_SHARE, f"Added to its casualties if the enemy picks {name}."
    )
    for key, name in zip(_AGAINST, TACTICS, strict=True)
]

quick = editable_list(
    "quick_ratings", "hit_dice points", *{0: 20, 1: 30, 3: 40, 5: 55, 7: 65, 9: 80}.items(), spare=2
)
quick_hit_dice = quick.number(
    "hit_dice", whole(0, 100), "From these hit dice up; 0 is under 1.", required=True
)
quick_points = quick.number("points", _POINTS, "Added to the Quick BR.", required=True)
require_distinct(quick_hit_dice)

TABLES = (modifiers, deeds, numbers, results, tactics, quick)
