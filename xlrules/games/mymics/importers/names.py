"""Whether a name in a write-up is that of people who fight, and what else it says of them."""

import re
from dataclasses import replace

from xlrules.games.mymics.importers.equipment import Equipment
from xlrules.games.mymics.importers.groups import OFFICER, Group
from xlrules.games.mymics.importers.kit_words import is_engine
from xlrules.games.mymics.importers.passage import BODIES
from xlrules.games.mymics.importers.ranks import Rank, people_in
from xlrules.rosters.grid import Cell

_FIGHTERS = (
    r"infantry|cavalry|foot|horse|troop|trooper|soldier|warrior|m[ae]n|\w*(?:pike|spear|axe|sword|bow|bill|horse|guard"
    r"|militia|tribe|clan|yeo|foot|sea|line)s?m[ae]n|m[ae]n[- ]at[- ]arms|archer|slinger|skirmisher|\w*rider|lancer"
    r"|halberdier|knight|squire|\w*guard|scout|marine|sailor|crew|militia|lev(?:y|ies)|peasant|recruit|conscript"
    r"|volunteer|regular|irregular|veteran|elite|mercenar(?:y|ies)|legionar(?:y|ies)|legionnaire|auxiliar(?:y|ies)"
    r"|berserker|raider|hoplite|hussar|dragoon|engineer|sapper|artiller(?:y|ist)|gunner|champion|acolyte|adept"
    r"|apprentice|caster|spellcaster|warden|retainer|(?:standard[- ])?bearer|drummer|musician|trumpeter|herald"
)
_OF_FIGHTERS = re.compile(rf"\b(?:{_FIGHTERS}|{OFFICER})s?\b(?: of .*)?$", re.I)
_SO_MANY = re.compile(rf"\b\d+ (?:[a-z]+ )?(?:{_FIGHTERS})s?\b|\ban? (?:{BODIES}) of\b", re.I)
_OF_A_BODY = re.compile(
    rf"\b(?:{BODIES}|{_FIGHTERS}|banner|wing|flank|cent(?:re|er|ury)|van|rear|reserve|column|line|body|batt?alion"
    r"|batter(?:y|ies)|brigade|corps|legion|phalanx|host|horde|warband|detachment|contingent|retinue|escort|flight"
    r"|fleet|section|force|pike|spear|bow|crossbow|longbow|lance|sword|axe|shield)s?\b",
    re.I,
)
NOT_FIGHTING = (
    r"casualties|losses|dead|killed|wounded|injured|sick|missing|deserters|prisoners|captives|captured|hostages"
    r"|enem(?:y|ies)|opponents|rivals|foes|camp followers|civilians|refugees|non-?combatants?|reinforcements|wanted"
)
# Capitals are left out, since "Dead Rabbits" is only a name.
_SAID_NOT_TO_FIGHT = re.compile(
    rf"\b(?:{NOT_FIGHTING})\b(?![- ](?:slay|hunt|kill))|\b(?:mules|oxen|donkeys|servants|porters|cooks)$"
)
_FOES_OF_A_RACE = re.compile(r"\b(?:elf|dwarf) (?:slayer|killer|hunter|bane|friend|hater)s?\b", re.I)
_MAY_LEAD = re.compile(r"(?:bearer|champion|warden|herald)s?$", re.I)
_FLIERS = re.compile(r"\b(?:flying|winged)\b", re.I)
_SAY_IF_THEY_FIGHT = "List only those who fight with the force, each with their weapons or AC"


def names_a_body(label: str) -> bool:
    """Whether a label with no number, such as "Left Wing" or "Archers", is plainly that of some troops."""
    return bool(_OF_A_BODY.search(label) or _names_fighters(label))


def opens_with_troops(text: str) -> bool:
    return bool(_SO_MANY.match(text.lstrip()))


def counts_fighters(text: str) -> bool:
    return bool(_SO_MANY.search(text))


def names_other_soldiers(name: str, troops: str) -> bool:
    """Whether a name such as "elite guards", or "ogres" among orcs, is that of another kind of troops."""
    is_another_people = people_in(name) not in ("", people_in(troops))
    return is_another_people or bool(_OF_FIGHTERS.search(name) and not _MAY_LEAD.search(name))


def _names_fighters(name: str) -> bool:
    return bool(_OF_FIGHTERS.search(name) or Rank().called(name).kind or people_in(name))


def says_they_fly(name: str) -> bool:
    return bool(_FLIERS.search(name))


def name_doubts(group: Group, kit: Equipment, is_main: bool) -> dict[str, Cell]:
    """Reports any doubt about some people's name, and gives it as a cell. `kit` is all that they have."""
    advice = _advice_on_name(group, kit, is_main)
    return {"level": replace(group.prose, text=group.name).doubted(advice)} if advice else {}


def _advice_on_name(group: Group, kit: Equipment, is_main: bool) -> str:
    is_armed = kit.weapons or kit.has_ac or {"armour", "missile"} & kit.cells.keys()
    is_known = is_armed or group.has_title or _names_fighters(group.name) or (is_main and group.rank.kind)
    is_a_thing = is_engine(group.name) and not group.rank.kind
    if not is_known or is_a_thing or _SAID_NOT_TO_FIGHT.search(group.name):
        return _SAY_IF_THEY_FIGHT
    if re.search(r"\d|\b(?:level|lvl)\b", group.name, re.I):
        return "Give their class and level in brackets, as in 200 infantry (F2)"
    if _FOES_OF_A_RACE.search(group.name) and group.rank.kind not in ("elf", "dwarf"):
        return 'Call them "elven" or "dwarven" if they are so, and otherwise rename them'
    if (flying := _FLIERS.search(group.name)) and not (kit.denied or kit.has_flying_mount):
        is_a_title = flying[0].istitle() or re.search(rf"\b(?:column|{BODIES})\b", group.name, re.I)
        if is_a_title or kit.cells.get("mount"):
            return 'If they fly unaided, write "flying infantry", and otherwise rename them'
    return ""
