"""Writes out a DM's shorthand for actions in a stat block's own words, where it has only one meaning."""

import re
from dataclasses import replace
from functools import lru_cache

from xlrules.games.battlesystem.importers.abbreviations import spelt_out
from xlrules.games.battlesystem.importers.attacks import ATTACK, read_attack
from xlrules.games.battlesystem.importers.entries import is_multiattack
from xlrules.games.battlesystem.importers.stat_block import Entry, StatBlock
from xlrules.games.battlesystem.importers.wording import TYPE, plain, short_name
from xlrules.games.battlesystem.rules.notation.saves import ABILITY
from xlrules.rosters.files.prose import CARDINALS

_COUNT = rf"[2-9]|{'|'.join(list(CARDINALS)[1:9])}"
_BARE_BONUS = re.compile(r"^[-+]\d\d?(?=, (?:(?:reach|range) [^,]{1,15}, )?(?:\d+ \()?\d+d\d)")
_A_ROUND = r"(?: (?:per|a|each) (?:round|turn))?"
_SO_MANY_ATTACKS = re.compile(rf"(?:({_COUNT}) attacks|attacks (twice|(?:{_COUNT}) times)){_A_ROUND}\.?")
_COUNT_IN_NAME = re.compile(r"^([2-9]) ?[x×] (?=\w)| \(?(?:[x×] ?([2-9])|([2-9])(?: ?[x×]| attacks))\)?$")
_COUNT_AT_THE_END = re.compile(
    rf"(?<=\.)\s+(?:(?:it|he|she|the [\w -]+) makes this attack|attacks) (twice|(?:{_COUNT}) times){_A_ROUND}\.?$",
    re.I,
)
_FEET = r"[- ]?(?:ft|foot|feet|')"
_BARE_RECHARGE = re.compile(r"(?<=\()(?=[2-5] ?[-–] ?6\)$)")
_ALWAYS_HITS = re.compile(
    r"(?i)^(?:automatic hit|auto-hits?|(?:automatically|always) hits)[.,] (?=(range)|reach)"
)
# An area is these four parts, in any order.
_PARTS_OF_AN_AREA = tuple(
    map(
        re.compile,
        (
            rf"(?P<size>\d{{1,3}}){_FEET}[- ](?P<shape>cone|line|cube|sphere|radius)"
            rf"|(?:for )?(?P<whom>one|1|all|each)(?: (?:target|creature|enemy|enemie)s?)?"
            rf" within (?P<reach>\d{{1,3}}){_FEET}",
            rf"dc ?(?P<dc>\d\d?) (?P<ability>{ABILITY})(?: save| saving throw)?",
            rf"(?P<damage>(?:\d+ \()?\d+d\d+(?: ?[-+] ?\d+)?\)? {TYPE})(?: damage)?(?: on a failed save)?",
            r"half(?: damage)? on (?:a )?(?:save|success|successful save)|(?:save )?for half|save halves"
            r"|(?P<negates>negates|no damage on (?:a )?(?:save|success))",
        ),
    )
)


def with_shorthand_written_out(block: StatBlock) -> StatBlock:
    actions = list(map(_in_full, block.actions))
    if not any(map(is_multiattack, actions)):
        actions = _with_multiattack(actions)
    return block if actions == block.actions else replace(block, actions=actions)


@lru_cache(maxsize=4096)
def _in_full(action: Entry) -> Entry:
    name, text = action.name, _BARE_BONUS.sub(r"\g<0> to hit", spelt_out(action.text))
    if name.endswith("6)"):
        name = _BARE_RECHARGE.sub("Recharge ", name)
    text = _ALWAYS_HITS.sub(lambda far: f"{'Ranged' if far[1] else 'Melee'} Attack: automatic hit, ", text)
    return Entry(name, _area_in_full(text))


def _area_in_full(text: str) -> str:
    """As in "30 ft cone, DC 14 Dex, 8d6 fire, half on save"."""
    if "Hit:" in text or len(text) > 120:
        return text
    rest, figures = plain(text), dict[str, str]()
    for part in _PARTS_OF_AN_AREA:
        if not (found := part.search(rest)):
            return text
        rest, figures = rest.replace(found[0], "", 1), figures | found.groupdict()
    if re.search(r"\w", rest):
        return text
    if figures["shape"]:
        shape = figures["shape"].replace("sphere", "radius").replace("radius", "radius sphere")
        whom = f"Each creature in a {figures['size']}-foot {shape}"
    else:
        whom = (
            f"{'One' if figures['whom'] in ('one', '1') else 'Each'} creature within {figures['reach']} feet"
        )
    half = "" if figures["negates"] else ", or half as much damage on a successful one"
    save = f"DC {figures['dc']} {figures['ability']} saving throw"
    return f"{whom} must make a {save}, taking {figures['damage']} damage on a failed save{half}."


def _with_multiattack(actions: list[Entry]) -> list[Entry]:
    """A number of attacks may have a line of its own, or go with one attack."""
    counted = [(place, read) for place, entry in enumerate(actions) if (read := _count_of(entry))]
    if len(counted) != 1:
        return actions
    [(place, (entry, count))] = counted
    others = actions[:place] + actions[place + 1 :]
    if entry is None:
        return [Entry("Multiattack", f"It makes {count} attacks."), *others]
    # Beside "Claws (x2)", a bite may be a third attack or a choice.
    own, *rest = map(read_attack, [entry, *others])
    if not own or (own.melee and any(one and one.melee and one.always_ready for one in rest)):
        return actions
    multiattack = Entry("Multiattack", f"It makes {count} {short_name(entry.name)} attacks.")
    return [multiattack, *others[:place], entry, *others[place:]]


def _count_of(entry: Entry) -> tuple[Entry | None, str] | None:
    """The number of attacks that an entry gives, and the attack without it, if it is one."""
    name, text = entry
    if not name and (found := _SO_MANY_ATTACKS.fullmatch(plain(text))):
        rest = None
    elif (found := _COUNT_IN_NAME.search(name)) and ATTACK.match(text):
        rest = Entry(name.replace(found[0], ""), text)
    elif text.rstrip(".").endswith(("twice", "times", "round", "turn")) and (
        found := _COUNT_AT_THE_END.search(text)
    ):
        rest = Entry(name, text[: found.start()])
    else:
        return None
    return rest, found[found.lastindex or 0].lower().removesuffix(" times").replace("twice", "two")
