"""A list of traits, as in "Pack Tactics; Regeneration 10 (acid, fire)"."""

import re
from dataclasses import dataclass
from functools import lru_cache

from xlrules.engine.dice import Dice, parse_dice
from xlrules.errors import XlrulesError, quoted
from xlrules.games.battlesystem.rules.notation.damage import DAMAGE_TYPES
from xlrules.games.battlesystem.rules.notation.lists import parted

PACK_TACTICS, RECKLESS, UNDEAD_FORTITUDE = "Pack Tactics", "Reckless", "Undead Fortitude"
MARTIAL_ADVANTAGE, SNEAK_ATTACK, SWARM = "Martial Advantage", "Sneak Attack", "Swarm"
RELENTLESS, REGENERATION = "Relentless", "Regeneration"
MAGIC_WEAPONS, SUNLIGHT_SENSITIVITY = "Magic Weapons", "Sunlight Sensitivity"

# This follows the name of a trait whose prose is not what that name usually means.
OWN_TERMS = "(on its own terms)"
# Each of these makes a creature's weapon attacks magical.
MAGICAL_ATTACKS = (MAGIC_WEAPONS, "Angelic Weapons", "Hellish Weapons")
_PLAIN = (PACK_TACTICS, RECKLESS, UNDEAD_FORTITUDE, SUNLIGHT_SENSITIVITY, *MAGICAL_ATTACKS)
_WITH_DICE = (MARTIAL_ADVANTAGE, SNEAK_ATTACK, SWARM)
_WITH_AMOUNT = {RELENTLESS: "Relentless 7", REGENERATION: "Regeneration 10 (acid, fire)"}
_RULED = {name.lower(): name for name in (*_PLAIN, *_WITH_DICE, *_WITH_AMOUNT)}
_NAME_AND_FIGURES = re.compile(rf"({'|'.join(_RULED)})\b[.:]? ?((?:[(+]|d?\d).*)?")
_HOW_OFTEN = re.compile(r" ?\((?:1/turn|recharges after [^()]*)\)")

# Senses, ways of moving and ways of life, which cannot change a stand-up fight.
_CANNOT_MATTER = re.compile(
    r"keen .*|.*camouflage|.*telepathy|speak with .*|.* nature|.* sense|sense .*|.* walk|.* glide"
    r"|amphibious|limited amphibiousness|water breathing|hold breath|echolocation|mimicry|false appearance"
    r"|spider climb|web walker|standing leap|running leap|sure-footed|beast of burden|siege monster|tunneler"
    r"|illumination|variable illumination|labyrinthine recall|immutable form|devil's sight|ethereal sight"
    r"|amorphous|shapechanger|shape-shift|change shape|rejuvenation|.* restoration|hellish rejuvenation"
    r"|divine awareness|inscrutable|shielded mind|faultless tracker|iron scent|detect|detect life|training"
    r"|telepathic bond|wakeful|compression|jumper|transparent|shadow stealth|familiar|fey ancestry"
)


@dataclass(frozen=True)
class Trait:
    """`dice` are the extra damage, or a swarm's lesser damage. `amount` is hp regained, or Relentless's limit."""

    name: str
    dice: Dice | None = None
    amount: int | None = None
    # The damage types that stop Regeneration.
    stopped_by: tuple[str, ...] = ()

    @property
    def has_rule(self) -> bool:
        """A trait that was named without the figure that its rule needs has none."""
        return self.name in _PLAIN or self.dice is not None or self.amount is not None

    @property
    def can_matter(self) -> bool:
        """Whether it should be named when it is left out of a fight."""
        bare = self.name.lower().replace("’", "'").partition(" (")[0]
        return self.name.endswith(OWN_TERMS) or not _CANNOT_MATTER.fullmatch(bare)

    def __str__(self) -> str:
        figures = [str(figure) for figure in (self.dice, self.amount) if figure is not None]
        stoppers = f" ({', '.join(self.stopped_by)})" if self.stopped_by else ""
        return " ".join([self.name, *figures]) + stoppers


@lru_cache(maxsize=1024)
def parse_traits(text: str) -> tuple[Trait, ...]:
    """Commas part a list too, if it has no semicolon and names a trait that has a rule."""
    entries = parted(text)
    if len(entries) == 1 and any(_NAME_AND_FIGURES.fullmatch(one.lower()) for one in parted(text, ",")):
        entries = parted(text, ",")
    return tuple(map(_trait, entries))


def _trait(typed: str) -> Trait:
    found = _NAME_AND_FIGURES.fullmatch(_HOW_OFTEN.sub("", typed.lower()).rstrip("."))
    if not found or (found[2] and _RULED[found[1]] in _PLAIN):
        return Trait(typed)
    name, figures = _RULED[found[1]], found[2]
    if not figures:
        return Trait(name)
    if figures.startswith("(") and not re.search(r"\d", figures):  # A remark may limit it, so it has no rule.
        return Trait(typed)
    if name in _WITH_DICE:
        return Trait(name, dice=parse_dice(re.sub(r"^\((.*)\)$", r"\1", figures)))
    amount = re.fullmatch(r"\(?(\d{1,4})(?: hp| hit points| damage)?\)?(?: \((.*)\))?", figures)
    stoppers = re.findall(r"\b(?!or\b|and\b)\w+", amount[2] or "") if amount else []
    if not amount or set(stoppers) - set(DAMAGE_TYPES) or (stoppers and name != REGENERATION):
        raise XlrulesError(f"{quoted(typed)} is not understood. Write it as in {_WITH_AMOUNT[name]}.")
    return Trait(name, amount=int(amount[1]), stopped_by=tuple(stoppers))
