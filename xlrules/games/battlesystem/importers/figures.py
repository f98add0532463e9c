"""The figures at the head of a stat block, as cells."""

import re
from difflib import get_close_matches
from functools import lru_cache

from xlrules.engine.dice import lowered
from xlrules.errors import XlrulesError, quoted
from xlrules.games.battlesystem.importers.labelled import BEARS_ON_A_FIGHT
from xlrules.games.battlesystem.importers.stat_block import ABILITIES, StatBlock
from xlrules.games.battlesystem.importers.values import SIZE_OF_LETTER
from xlrules.games.battlesystem.importers.vocabulary import is_description
from xlrules.games.battlesystem.importers.wording import Remarks, forms_in
from xlrules.games.battlesystem.rules.kinds import SIZES
from xlrules.games.battlesystem.rules.notation import DAMAGE_TYPES, parse_defences
from xlrules.games.battlesystem.rules.notation.defences import NOT_COUNTED
from xlrules.games.battlesystem.rules.notation.lists import parted
from xlrules.rosters.grid import Cell

SIZE = rf"(?:{'|'.join(SIZES)})"
_CHOICE_OF_SIZES = re.compile(rf"\b{SIZE}(?:(?:,? or |, ){SIZE})*\b")
_FRACTIONS = {"1/8": 0.125, "⅛": 0.125, "1/4": 0.25, "¼": 0.25, "1/2": 0.5, "½": 0.5}
# No unit has weapons of these, so an exception for them never applies.
_RARE_METAL = r"(?:(?:cold[- ])?iron|moongilded|living wood)"
# Other publishers' spellings of the SRD's words.
_DEFENCE_SPELLINGS = {
    r"&amp;|&": "and",
    r"\bnomagical\b": "nonmagical",
    r"\bnon-?magic(?:al)? b/p/s(?: attacks| weapons)?": "bludgeoning, piercing, and slashing from nonmagical attacks",
    r"\bb/p/s\b": "bludgeoning, piercing, and slashing",
    r",? non-?(silvered|adamantine) (?:weapons|attacks)": r" attacks that aren't \1",
    r"(?<=[a-z])- (?=[a-z])": "",
    rf"\b{_RARE_METAL} or (?=silvered)|(?<=silvered) or {_RARE_METAL}": "",
    rf" (?:not made (?:with|w/)|that aren't(?: made (?:of|with))?) ?{_RARE_METAL}(?: weapons)?": "",
    r"^(piercing|slashing|bludgeoning) weapons that are nonmagical": r"\1 from nonmagical attacks",
    r"\((?:granted by [^()]*|from stoneskin)\)": "",
    r"\bnon magical\b": "nonmagical",
    r" condition immunities ": "; ",
    r"\bnon-?magic(?:al)? ((?:bludgeoning|piercing|slashing|and|[, ])+) attacks": r"\1 from nonmagical attacks",
    r"\bnonmagical/non-?silver(?:ed)? weapons": "nonmagical attacks that aren't silvered",
    r"(?<=slashing) from (?:weapons|attacks)$": "",
    r"\bwith (?=nonmagical weapons)": "from ",
    r"\bor (?=slashing)": "and ",
    r"\bw/ ?": "with ",
    r"^(?:false|null|n/a)$": "",
}
# By difflib's measure, this is the likeness of a word of seven letters to one with a letter more.
_ONE_LETTER_OFF = 0.93
_FROM_MAGIC_WEAPONS = re.compile(r"(?i) from magic(?:al)? (?:weapons|attacks)(?=;|$)")
# A number outside the brackets, after the first, is another total, something to add, or a stray digit.
_OTHER_HIT_POINTS = re.compile(r"(?:\)| or )[^()]*\b\d+\b(?![^()]*\))|^\d+ \d+\b")
_GROWS_WITH_A_LEVEL = re.compile(r"(?:\+|plus) \d+ (?:for each|per) (?:[a-z]+ )?level")
_OTHER_AC = re.compile(r"(?s)\d+\b(.*(?:(?<![-+\d])\d\d\b|\d (?:when|while|if|against|vs)\b).*)")
# A second AC that holds only at times leaves the first as the usual one.
_AC_AT_TIMES = re.compile(
    r"(?i)(?<=, )\d\d (?:(?:against|versus|vs\.?) [a-z]+ attacks|[a-z]+ form only)(?=\)?$)"
)
# All that a speed may say without a notice. No rule uses a burrowing, climbing or swimming speed.
_SPEED_WORDS = re.compile(
    r"(?:walk|bur(?:row)?|climb|swimm?|hover)(?:ing|s)?|speed|f(?:ee)?t|m(?:et(?:re|er)s)?\b|and|can|true|false|[\W\d]"
)
# A word and then a number in the bracket, as in "(then 100 more)".
_MORE_HIT_POINTS = re.compile(r"\d+ ?\([^()]*[a-z]{3}:? \d+\b")
_HIT_POINTS_AND_DICE = re.compile(r"\d ?\(\d+d\d")
_SPEED_IN_A_FORM = re.compile(
    r"(?:^|[(,;] ?)(\d+) ft\.?(?:,? (?:and )?(?:(?:climb|swim|fly) \d+ ft\.?|\d+ ft\.? climb))*"
    r" in ([a-z ,]+?) forms?\b"
)
_FLYING_SPEED = re.compile(
    r"(?i)\b(?:fly(?:ing)?|flies|flight)(?: speed)?:? ?(\d{1,3})(?!\d)"
    r"|\b(\d{1,3}) ?(?:ft\.?|feet|')? \(?fly(?:ing)?\b(?!(?: speed)?:? ?\d)"
)
# A lower score beside a bonus to hit points is the first digit of a longer one.
_LEAST_WHOLE_SCORE = 3
_ABOUT_WEAPONS = re.compile(r"bludgeoning|piercing|slashing|magic|weapon|attack")


def head_cells(block: StatBlock, form: str, remarks: Remarks) -> dict[str, Cell]:
    """`form` is the form of a shapechanger that its attacks are from."""
    fly = _FLYING_SPEED.search(block.speed)
    has_dice = re.search(r"\d ?[dD]\d", block.hp)
    immunities = _defences(block.immunities)
    # Where other weapons cannot hurt it at all, to resist magic weapons is to resist every weapon.
    is_proof = immunities and immunities.endswith(
        "bludgeoning, piercing, and slashing from nonmagical attacks"
    )
    resistances = _FROM_MAGIC_WEAPONS.sub("", block.resistances) if is_proof else block.resistances
    ac = _whole(ac_of_form(block.ac, form))
    hp = block.hp if _GROWS_WITH_A_LEVEL.search(block.hp) else _whole(block.hp)
    for label, figure in {"AC": ac, "hit points": hp}.items():
        if isinstance(figure, str):
            remarks.notices.append(f"it has no figure for its {label}: {quoted(figure)}. Type one.")
    if isinstance(hp, int) and _OTHER_HIT_POINTS.search(block.hp):
        remarks.partly_used("hit points", block.hp)
    _quote_remarks(block, form, remarks)
    is_misplaced = _HIT_POINTS_AND_DICE.search(block.speed)
    if is_misplaced:
        remarks.notices.append(
            f"its speed, {quoted(block.speed)}, looks like hit points. Check both figures."
        )
    if re.search(r"\d ?m(?:et(?:re|er)s)?\b", block.speed):
        remarks.notices.append(f"its speed, {quoted(block.speed)}, is in metres. Type it in feet.")
    return {
        "name": block.name,
        "ac": ac,
        "hp": hp,
        "hit_dice": _hit_dice(block.hit_dice or (block.hp if has_dice else "")),
        "cr": challenge(block.cr),
        "speed": None if is_misplaced else walking_speed(_speed_of_form(block.speed, form)),
        "fly": (int(fly[1] or fly[2]) or None) if fly else None,
        "creature_size": size_in(block.size) or None,
        **{f"{ability}_save": _save(block, ability, remarks) for ability in ABILITIES},
        "resistances": _defences(resistances),
        "immunities": immunities,
        "vulnerabilities": _defences(block.vulnerabilities),
    }


def _quote_remarks(block: StatBlock, form: str, remarks: Remarks) -> None:
    """Quotes what stands beside a figure, if it could change a fight."""
    if BEARS_ON_A_FIGHT.search(_AC_AT_TIMES.sub("", block.ac)):
        remarks.partly_used("AC", block.ac)
    elif _AC_AT_TIMES.search(block.ac) and not form:
        remarks.unused("AC", block.ac)
    elif (other := _OTHER_AC.match(block.ac)) and "form" not in block.ac.lower():
        remarks.unused("AC", " ".join(other[1].split()))
    if BEARS_ON_A_FIGHT.search(block.hp) or _MORE_HIT_POINTS.match(block.hp):
        remarks.partly_used("hit points", block.hp)
    speed = _FLYING_SPEED.sub("", block.speed).lower()
    if BEARS_ON_A_FIGHT.search(speed):
        remarks.partly_used("speed", block.speed)
    elif "form" not in speed and _SPEED_WORDS.sub("", speed):
        # As with an AC, the figure before a bracket is the usual one. A limit on flight leaves that in doubt.
        is_sure = not (_SPEED_WORDS.sub("", re.sub(r"\([^()]*\)", "", speed)) or flies_at_times(block.speed))
        (remarks.unused if is_sure else remarks.partly_used)("speed", block.speed)
    if re.search(r"\w", block.size) and not size_in(block.size):
        remarks.notices.append(f"its size, {quoted(block.size)}, was not understood, and is left blank.")


def size_in(text: str) -> str:
    """Of a choice, this gives the largest. Level Up's titanic counts as the largest size that has a rule."""
    words = SIZE_OF_LETTER.get(text.strip().upper(), text).lower()
    sizes = _CHOICE_OF_SIZES.search(words.replace("titanic", "gargantuan"))
    return max(re.findall(SIZE, sizes[0]), key=SIZES.index) if sizes else ""


def flies_at_times(speed: str) -> bool:
    """Whether its flying speed has a proviso, such as "(owl form only)"."""
    flight = re.search(r"\bfly(?:ing)?:? ?\d+((?:\([^()]*\)|[^,;])*)", speed, re.I)
    return bool(flight and re.search(r"\b(?:only|forms?|while|when|if|in|with|requires|see)\b", flight[1]))


def modifier(score: int) -> int:
    return (score - 10) // 2


def proficiency(cr: str) -> int:
    """The bonus is 2 up to a challenge rating of 4, and rises by 1 with each 4 after that."""
    return 2 + max(0, int(float(str(challenge(cr) or 0))) - 1) // 4


def ac_of_form(text: str, form: str) -> str:
    """Picks from "11 in humanoid form, 12 in wolf or hybrid form", even if a file cuts off the last letter."""
    for ac, forms in re.findall(
        r"\b(\d\d?)(?: \([^()]*\)| natural armor)? \(?(?:while |when )?in ([a-z ,/]+?) for(?:ms?\b|$)",
        text.lower(),
    ):
        if form in forms_in(forms):
            return str(ac)
    return text


def _speed_of_form(text: str, form: str) -> str:
    """Picks from "30 ft. (40 ft., climb 30 ft. in bear or hybrid form)"."""
    speeds = _SPEED_IN_A_FORM.findall(text.lower()) if form else []
    return next((speed for speed, forms in speeds if form in forms_in(forms)), text)


def challenge(text: str) -> Cell:
    """No fight needs the challenge rating, so one that cannot be read is left blank."""
    found = re.match(r"(?:(1 ?[/⁄] ?[248]|[⅛¼½])|\d{1,2}(?:\.\d{1,3})?)(?![\w/⁄])", text)
    if not found:
        return None
    rating = _FRACTIONS[found[1].replace(" ", "").replace("⁄", "/")] if found[1] else float(found[0])
    return int(rating) if rating.is_integer() else rating


def _whole(text: str) -> Cell:
    """The leading number, unless it starts a sum such as "11 + the spell's level"."""
    found = re.match(r"(\d{1,3}(?:,\d{3})|\d{1,9})(?:\.0)?(?![\w/]|[.,]\d| ?[-+×]| plus [a-z])", text)
    return int(found[1].replace(",", "")) if found else text or None


def _hit_dice(text: str) -> int | None:
    counts = re.findall(r"\b(\d{1,3}) ?[dD]\d", text) or re.findall(r"^\d{1,3}$", text)
    return sum(map(int, counts)) or None


def walking_speed(text: str) -> int | None:
    if found := re.search(r"(?:^|\bwalk(?:ing)?:? ?)(\d{1,3})(?!\d)", text, re.I):
        return int(found[1])
    return 0 if re.match("fly|swim|burrow|climb", text, re.I) else None


def _bonus_a_die(block: StatBlock) -> int:
    """What its hit points add for each die, which is its Constitution modifier. It is 0 unless that is plain."""
    dice = re.search(r"\b([1-9]\d{0,2})d\d+ ?\+ ?(\d{1,4})\b", f"{block.hit_dice} {block.hp}")
    return int(dice[2]) // int(dice[1]) if dice and int(dice[2]) % int(dice[1]) == 0 else 0


def _save(block: StatBlock, ability: str, remarks: Remarks) -> int | None:
    score, printed = block.scores.get(ability), block.saves.get(ability)
    if score is None:
        return printed
    if ability == "con" and printed is None and score < _LEAST_WHOLE_SCORE and (bonus := _bonus_a_die(block)):
        remarks.notices.append(
            f"its Con of {score} does not fit its hit points, which give a save of {bonus:+}."
        )
        return bonus
    # Open5e's Tome of Beasts 3 has only the first digit of each save from +10 up.
    if printed == 1 < modifier(score) and (whole := modifier(score) + proficiency(block.cr)) >= 10:
        remarks.notices.append(
            f"its {ability.title()} save of +1 has lost a digit. Its scores give {whole:+}."
        )
        return whole
    if printed == 0 < modifier(score):  # A file may have 0 where it has lost the figure.
        remarks.notices.append(f"its {ability.title()} save of +0 is less than its score of {score} gives.")
    return modifier(score) if printed is None else printed


@lru_cache(maxsize=4096)
def _defences(typed: str) -> str | None:
    """A clause that is not understood is marked as not counted, so that it never stops the row."""
    text = " ".join(lowered(typed[:500]).replace("’", "'").split()).replace("((", "(").replace("))", ")")
    metals = re.findall(rf"\b{_RARE_METAL}", text)
    for spelling, usual in _DEFENCE_SPELLINGS.items():
        text = re.sub(spelling, usual, text)
    text = re.sub(r"[a-z]{7,}", lambda word: _respelt(word[0]), text)
    clauses = [part for clause in parted(text.strip("-. ")) for part in _clauses(clause)]
    clauses += [f"{NOT_COUNTED} except {metal} weapons" for metal in metals if metal not in text]
    return str(parse_defences("; ".join(clauses))) or None


@lru_cache(maxsize=256)
def _respelt(word: str) -> str:
    """Mends a damage type that has one letter too many or too few, such as "lighting"."""
    return next(iter(get_close_matches(word, DAMAGE_TYPES, 1, _ONE_LETTER_OFF)), word)


def _clauses(clause: str) -> list[str]:
    if _is_understood(clause):
        return [clause]
    # A proviso on weapons governs the whole run of physical types before it. Any other may govern them all.
    items = parted(clause, ",")
    weapons = [item for item in items if _ABOUT_WEAPONS.search(item)]
    others = [item for item in items if item not in weapons]
    has_proviso = re.search(r"\b(?:while|when|either|only|if|unless|forms?)\b", clause) or any(
        re.search(r"\bor\b|\(", item) or not is_description(item)
        for item in others
        if not _is_understood(item)
    )
    groups = [clause] if has_proviso else [", ".join(weapons), *others]
    return [one if _is_understood(one) else f"{NOT_COUNTED} {re.sub(r'[();]', '', one)}" for one in groups]


def _is_understood(clause: str) -> bool:
    try:
        return not parse_defences(clause).left_out
    except XlrulesError:
        return False
