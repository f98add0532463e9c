"""An action that makes an attack roll, in the 2014 and 2024 wordings."""

import re
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from xlrules.engine.dice import MINUS_SIGNS
from xlrules.errors import quoted
from xlrules.games.battlesystem.importers.hits import Hit, read_hit
from xlrules.games.battlesystem.importers.passage import IN_PART, SOME_CREATURES
from xlrules.games.battlesystem.importers.stat_block import Entry
from xlrules.games.battlesystem.importers.vocabulary import is_description, own_words, words_in
from xlrules.games.battlesystem.importers.wording import (
    TYPE,
    Limit,
    Omission,
    limit_in,
    plain,
    rolls_in,
    short_name,
    with_remarks,
)
from xlrules.games.battlesystem.rules.notation import Attack, Damage, range_of_weapon
from xlrules.games.battlesystem.rules.notation.attacks import MELEE, RANGED, THROWN
from xlrules.rosters.files.prose import CARDINALS

_KIND = (
    r"\b(?P<kind>melee(?:\s+weapon)?\s+or\s+ranged|ranged\s+or\s+melee|melee|ranged)"
    r"\s+(?:(?P<means>[a-z]+)\s+)?(?:attack|damage(?=:\s?\+\d+ to hit))"
    rf"(?:\s+roll)?(?:\s?:|[.,]?(?=\s?[-+{MINUS_SIGNS}]\d))"
)
_BONUS = rf"(?:\+(?=[-+]))?[-+{MINUS_SIGNS}]\s?\d{{1,3}}\b"
ATTACK = re.compile(
    rf"(?=[-+mrwa{MINUS_SIGNS}])(?:{_KIND}(?:\s*{_BONUS})?"
    rf"|(?:\b(?:weapon\s+)?attack:\s*)?{_BONUS}\s+to\s+hit\b(?!\s+with\s+spell))",
    re.I,
)
_ADDS_PROFICIENCY = re.compile(r"(?:plus|\+) ?(?:\(?\d? ?[x×]? ?pb\b|(?:[a-z']+ ){0,2}proficiency bonus)")
# Some books print the type inside the bracket, as in "13 (3d6 + 3 necrotic) damage".
_TYPE_IN_BRACKET = re.compile(rf" (?<=\d )({TYPE})(?:\)(?= damage)| damage\))")
_SAID_TWICE = re.compile(r"^([a-z ]*?\b([a-z ]*attack:)) \2")
# With no "Hit:", the hit starts at the first dice or at the first words about the target.
_UNMARKED_HIT = re.compile(
    r"\b\d+ ?\(\d*d\d|\(?\b\d*d\d|(?<=\. )(?:the|if|it)\b|\b(?:the )?target(?= must| is| makes| has|:| grappled \()"
    r"|\bdc \d"
)
_HELPLESS_TARGET = re.compile(
    r"\b(?:grappl(?:ed|ing)|prone|incapacitated|restrained|charmed|willing|unconscious|paralyzed|stunned"
    r"|frightened|swallowed|attached|stuck|adhered|sleeping|surprised|was hit|hit by|has hit"
    r"|directly (?:underneath|beneath|below)|against which)\b"
)
_ONLY_AT_TIMES = re.compile(
    r"(?:^|\. )[a-z' ]+ can (?:use|make) this (?:action|attack) only (?:if|when|while)\b"
)
# A weapon's throw may be printed as a second attack, or only have a second bonus.
_OR_RANGED = re.compile(r" or (?<=\. or )(?=ranged \w+ attack:)")
_BONUS_FROM_AFAR = re.compile(rf"\bor ({_BONUS}) to hit,? range")
_PROVISO = re.compile(r"\b(?:if|while|when)\b")
# Nearly every attack has this, and it is quicker to match than to check word by word.
_COMMONEST_AIM = re.compile(r" to hit, (?:reach|range) [\d/]+ ft, one (?:target|creature)\. ")
_USUAL_END = re.compile(r"(?<=\)),? (?:reach|range) [\d/]+ ft,? one (?:target|creature)\W*$")
# All that may stand between the bonus and the hit without being quoted.
_USUAL_AIM = re.compile(
    r"\b(?:in (?:its|the [a-z']+) space|(?:it|that it|you) can see|(?:to|on) hit|reach|ranged?"
    r"|(?<!to )\d+(?! target| creat)"
    r"|ft|feet|or|and|one|1|a|single|target|creature|tgt)\b"
)
_SEVERAL_TARGETS = re.compile(
    r"(?:,|(?<=ft)) (?:up to |one or )?(two|three|four|[2-4]) (?:targets|creatures)\W*$"
)
# What else may be said of its targets, and the remark in `traits` for it.
_OTHER_AIMS = {
    "more targets": re.compile(
        r"\b(?:two|three|four|all|each|every|[2-9]) (?!ft|feet)(?:[a-z]+ ){0,3}(?:target|creature)"
    ),
    SOME_CREATURES: re.compile(
        r"\bor (?:smaller|larger)\b|\bsmaller than\b|\bone humanoid\W*$|\bnot grappl"
        r"|\bone (?:creature|humanoid) (?:that (?:can|has)|wearing)\b|\b(?:small|medium|large) creature"
    ),
    "ignoring cover": re.compile(r"\b(?:ignores|benefit from) [a-z -]*cover"),
    "more critical hits": re.compile(r"\([^()]*\bcritical hit on"),
    "advantage at times": re.compile(r"\([^()]*\badvantage"),
    "disadvantage at times": re.compile(r"\([^()]*\bdisadvantage"),
    "another reach at times": re.compile(r"\((?:or )?[\d/]+ (?:ft|feet) "),
    "another bonus at times": re.compile(r"(?:\(|or melee weapon attack )\+\d+ (?:to hit )?with"),
}
# The longest short range of a thrown weapon in the SRD, which is the javelin's.
_LONGEST_THROW = 30
_COUNT_IN_NAME = re.compile(r"^[2-9] ?[x×] | [x×] ?[2-9]$")
_SMALL_BLADE = re.compile(r"(?i)kni[fv]e|dirk|shiv|stiletto|hatchet|cleaver")
_ALWAYS_HITS = re.compile(r"automatic hit|auto-hits?|(?:automatically|always) hits|hits automatically")
# This reaches any published AC, so it stands for an attack that needs no roll.
_SURE_BONUS = 30
_LAUNCHER = re.compile(r"(?i)\b(?:launcher|gun|cannon|shooter)$")
_LABEL = re.compile(r"see [a-z ]+|[a-z']+(?: of [a-z']+)?(?: [a-z']+)?")
_NOT_IN_A_LABEL = re.compile(r"\b(?:plus|minus|pb|with|in|on|at|vs|area|\w+ed|\w+ing)\b")


@dataclass(frozen=True, eq=False)
class AttackAction:
    """A bonus that cannot be read stays as text, for the table's checker to report."""

    name: str
    bonus: int | str
    hit: Hit
    melee: bool
    range: str
    is_spell: bool
    limit: Limit
    # Whether its target must first be grappled, prone or the like.
    needs_opening: bool
    # One throw of a melee weapon, if its bonus or damage differs from a blow's.
    from_afar: Attack | None = None
    # How many targets one use rolls against.
    targets: int = 1

    @property
    def ranged(self) -> bool:
        return self.range != MELEE

    @cached_property
    def usual_damage(self) -> float:
        """The mean damage of a hit against a target that makes half of its saves."""
        damage = self.hit.damage
        if not isinstance(damage, Damage):
            return 0
        saved = (part.dice.mean * (0.5 if part.save.negates else 0.75) for part in damage.parts if part.save)
        return damage.dice.mean + sum(saved)

    @cached_property
    def harms(self) -> bool:
        return bool(self.usual_damage) or str(self.hit.damage) != "0"

    @property
    def always_ready(self) -> bool:
        return self.limit.every_round and not self.needs_opening

    @property
    def left_out(self) -> list[str]:
        return with_remarks(self.name, self.hit.left_out)

    def made(self, count: int) -> Attack | None:
        """So many of this attack, or None if its bonus or damage could not be read."""
        if isinstance(self.bonus, int) and isinstance(self.hit.damage, Damage):
            return Attack(self.name, count, self.bonus, self.hit.damage, self.range)
        return None


def read_attack(entry: Entry, owner: str = "") -> AttackAction | None:
    """None for an action that makes no attack roll of its own. `owner` is the monster's name."""
    words = entry.text.lower()
    if "attack" not in words and "hit" not in words:  # This is far quicker than the patterns below.
        return None
    # Many monsters share an attack that does not speak of them, so they share its reading, which no caller may change.
    is_named = not owner.isascii() or any(word in plain(entry.text) for word in own_words(owner))
    return _read_whole(entry, owner if is_named else "")


@lru_cache(maxsize=4096)
def _read_whole(entry: Entry, owner: str) -> AttackAction | None:
    text = plain(entry.text)
    if text.count("attack:") > 1:
        text = _SAID_TWICE.sub(r"\1", text)
    first, *second = _OR_RANGED.split(text, maxsplit=1)
    if second:
        blow, shot = _read(entry.name, first, owner), _read(entry.name, second[0], owner)
        if blow and shot and not blow.ranged and shot.made(1):
            blow.hit.left_out += shot.hit.left_out
            blow.hit.remarks.add(shot.hit.remarks)
            return _with_throw(replace(blow, range=shot.range), shot.bonus, shot.hit.damage)
    return _read(entry.name, text, owner)


def _with_throw(attack: AttackAction, bonus: int | str, damage: Damage | str) -> AttackAction:
    if (bonus, damage) == (attack.bonus, attack.hit.damage):
        return attack
    return replace(attack, from_afar=replace(attack, bonus=bonus, hit=Hit(damage)).made(1))


def _read(heading: str, text: str, owner: str) -> AttackAction | None:
    opening = ATTACK.search(text)
    if not opening:
        return None
    name = short_name(heading) or "Attack"
    bonus, rest = _bonus(opening[0], text[opening.end() :])
    always_hits = isinstance(bonus, str) and _ALWAYS_HITS.fullmatch(bonus)
    bonus = _SURE_BONUS if always_hits else bonus
    aim, hit_text = _aim_and_hit(rest)
    kind = _kind_by_reach(opening["kind"] or (RANGED if re.match(r"\W*range", rest) else MELEE), aim)
    if "reach" not in aim and "/" in aim and range_of_weapon(name) == RANGED:  # A crossbow is never thrown.
        kind = RANGED
    is_spell = opening["means"] in ("spell", "magical")
    reach = _range(name, kind, aim, is_spell)
    hit_text = _TYPE_IN_BRACKET.sub(r") \1", hit_text).replace("plus hit:", "plus")
    hit = read_hit(name, hit_text, owner, can_be_thrown=MELEE in kind and reach != MELEE)
    targets = "" if _COMMONEST_AIM.fullmatch(aim) else re.sub(r"\([^()]*\)|\b(?:not|isn't)\b.*", "", aim)
    # A whole sentence before the roll may set it up, as a summons does.
    lead, limit = text[: opening.start()], limit_in(heading)
    needs_opening = bool(_HELPLESS_TARGET.search(lead + targets) or _PROVISO.search(lead))
    needs_opening |= " only " in hit_text and bool(_ONLY_AT_TIMES.search(hit_text))
    for words in filter(None, [limit.unread, "" if not lead or is_description(words_in(lead)) else lead]):
        is_label = words == limit.unread and _is_label(words)
        (hit.remarks.unused if is_label else hit.remarks.partly_used)(name, words)
        hit.left_out.append(IN_PART)
    if always_hits:
        hit.remarks.notices.append(
            Omission(f"its {name} always hits, and counts as {bonus:+}, which misses on a 1.")
        )
    if _COUNT_IN_NAME.search(name):
        hit.remarks.notices.append(f"the number in {quoted(name)} is not read. Give it in a Multiattack.")
    several = _SEVERAL_TARGETS.search(aim)
    if not needs_opening:
        _account_for_aim(name, aim[: several.start()] if several else aim, owner, hit)
    if ("pb" in rest or "proficiency" in rest) and _ADDS_PROFICIENCY.search(rest):
        hit.remarks.notices.append(f"its {name} adds a proficiency bonus, which is not counted.")
    count = CARDINALS.get(several[1]) or int(several[1]) if several else 1
    attack = AttackAction(
        name, bonus, hit, MELEE in kind, reach, is_spell, limit, needs_opening, targets=count
    )
    second_bonus = _BONUS_FROM_AFAR.search(aim)
    return _with_throw(
        attack, _bonus(second_bonus[1], "")[0] if second_bonus else bonus, hit.from_afar or hit.damage
    )


@lru_cache(maxsize=1024)
def _kind_by_reach(kind: str, aim: str) -> str:
    """Where "melee" or "ranged" disagrees with the distances that follow it, the distances are right."""
    if kind == MELEE and re.match(r"(?: to hit)?,? (?:range )?\d+/\d+", aim):
        return RANGED
    if kind == MELEE and re.search(r"\breach \d+ ft,? or range \d\d", aim):
        return f"{MELEE} or {RANGED}"
    if kind == RANGED and re.match(r"(?: to hit)?,? reach (?:5|10) ft, one (?:target|creature)\.", aim):
        return MELEE
    return kind


def _account_for_aim(name: str, aim: str, owner: str, hit: Hit) -> None:
    unknown = "" if _COMMONEST_AIM.fullmatch(aim) else _USUAL_AIM.sub("", words_in(aim, owner)).strip()
    if not unknown:
        return
    quoted = re.sub(r"^(?:[ ,/'\d]|to hit|reach|ranged?|ft|feet|or\b)*", "", aim)
    quoted = _USUAL_END.sub("", quoted)
    known = [remark for remark, words in _OTHER_AIMS.items() if words.search(aim)]
    if known or _is_label(unknown):
        hit.remarks.unused(name, quoted)
    else:
        hit.remarks.partly_used(name, quoted)
    hit.left_out += known or [IN_PART]


def _is_label(words: str) -> bool:
    """Whether the words are a name, a cross-reference or a misprint, which can set no terms and add no bonus."""
    return bool(_LABEL.fullmatch(words)) and is_description(words) and not _NOT_IN_A_LABEL.search(words)


def _bonus(opening: str, rest: str) -> tuple[int | str, str]:
    """The bonus to hit, and the text that follows it."""
    if signed := re.search(_BONUS, opening):
        return int(signed[0].replace(" ", "").removeprefix("+")), rest
    typed = re.split(r" to hit|[,.]", rest)[0].strip()
    bonus = int(typed) if re.fullmatch(r"\d{1,3}", typed) else typed or "missing"
    return bonus, rest.partition(typed)[2] if typed else rest


def _aim_and_hit(text: str) -> tuple[str, str]:
    """Parts the reach and targets from what a hit does."""
    aim, mark, hit = text.partition("hit:")
    if mark and not re.search(r"\dd\d|damage|\(", aim):
        return aim, hit
    rolls = rolls_in(text)
    first_roll = rolls[0].start if rolls else len(text)
    if marked := re.search(r"\bh?it ?:|(?<!to )\bhit\b\.?(?= \d)", text[: first_roll + 2]):
        return text[: marked.start()], text[marked.end() :]
    # A remark on the roll, such as "(with advantage if the target is prone)", is part of the aim.
    remark = re.match(r"[^.()]* \((?!escape|dc)[^()]*\)", text[:first_roll])
    unmarked = _UNMARKED_HIT.search(text, remark.end() if remark else 0)
    start = min(first_roll, unmarked.start() if unmarked else len(text))
    return text[:start], text[start:]


@lru_cache(maxsize=1024)
def _range(name: str, kind: str, aim: str, is_spell: bool) -> str:
    if kind == MELEE:
        return THROWN if re.search(r"\brange \d+(?: ft)?/\d|\d/\d+ range", aim) else MELEE
    # A spear launcher or a spear of magic is no weapon to hold.
    is_held = kind != RANGED or not (is_spell or _LAUNCHER.search(name))
    if is_held and range_of_weapon(name) == THROWN:
        return THROWN
    if kind == RANGED:
        return RANGED
    # A bolt of magic that works in melee too has one range. A thrown weapon has two, or only its short one.
    only = re.search(r"\branged? (\d{1,4})\b(?!(?: ft)? ?/)", aim)
    is_weapon = not is_spell and (range_of_weapon(name) == MELEE or _SMALL_BLADE.search(name))
    return RANGED if only and not (is_weapon and int(only[1]) <= _LONGEST_THROW) else THROWN
