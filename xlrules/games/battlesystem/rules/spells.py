"""The common damage spells of the SRD 5.1, as a list that a DM may edit and extend."""

from functools import lru_cache

from xlrules.engine import Condition, Listing, Number, Text, Values, any_of, join, words
from xlrules.engine import operations as op
from xlrules.engine.dice import Dice, parse_dice
from xlrules.engine.kinds import whole
from xlrules.engine.notation import before, behind, holds, trimmed
from xlrules.engine.tables import Span
from xlrules.errors import XlrulesError, quoted
from xlrules.games.battlesystem.rules.kinds import LONG_TEXT
from xlrules.games.battlesystem.rules.notation import ABILITIES, Spell, parse_damage, parse_shape
from xlrules.model.editable import editable_list
from xlrules.model.pages import Page, list_block

_ONE = "one target"
_ATTACK, _ALWAYS_HITS = "attack", "none"

table = editable_list(
    "damage_spells",
    "name level damage shape save attacks more_damage more_attacks",
    ("acid splash", 0, "1d6 acid", "2 targets", "Dex negates", 0, "1d6", 0),
    ("chill touch", 0, "1d8 necrotic", _ONE, _ATTACK, 1, "1d8", 0),
    ("eldritch blast", 0, "1d10 force", _ONE, _ATTACK, 1, "", 1),
    ("fire bolt", 0, "1d10 fire", _ONE, _ATTACK, 1, "1d10", 0),
    ("poison spray", 0, "1d12 poison", _ONE, "Con negates", 0, "1d12", 0),
    ("produce flame", 0, "1d8 fire", _ONE, _ATTACK, 1, "1d8", 0),
    ("ray of frost", 0, "1d8 cold", _ONE, _ATTACK, 1, "1d8", 0),
    ("sacred flame", 0, "1d8 radiant", _ONE, "Dex negates", 0, "1d8", 0),
    ("shocking grasp", 0, "1d8 lightning", _ONE, _ATTACK, 1, "1d8", 0),
    ("vicious mockery", 0, "1d4 psychic", _ONE, "Wis negates", 0, "1d4", 0),
    ("burning hands", 1, "3d6 fire", "15-foot cone", "Dex half", 0, "1d6", 0),
    ("guiding bolt", 1, "4d6 radiant", _ONE, _ATTACK, 1, "1d6", 0),
    ("inflict wounds", 1, "3d10 necrotic", _ONE, _ATTACK, 1, "1d10", 0),
    ("magic missile", 1, "3d4+3 force", _ONE, _ALWAYS_HITS, 0, "1d4+1", 0),
    ("thunderwave", 1, "2d8 thunder", "15-foot cube", "Con half", 0, "1d8", 0),
    ("acid arrow", 2, "4d4 acid", _ONE, _ATTACK, 1, "1d4", 0),
    ("scorching ray", 2, "2d6 fire", _ONE, _ATTACK, 3, "", 1),
    ("shatter", 2, "3d8 thunder", "10-foot sphere", "Con half", 0, "1d8", 0),
    ("call lightning", 3, "3d10 lightning", "5-foot sphere", "Dex half", 0, "1d10", 0),
    ("fireball", 3, "8d6 fire", "20-foot sphere", "Dex half", 0, "1d6", 0),
    ("lightning bolt", 3, "8d6 lightning", "100-foot line", "Dex half", 0, "1d6", 0),
    ("blight", 4, "8d8 necrotic", _ONE, "Con half", 0, "1d8", 0),
    ("ice storm", 4, "2d8 bludgeoning plus 4d6 cold", "20-foot cylinder", "Dex half", 0, "1d8", 0),
    ("cone of cold", 5, "8d8 cold", "60-foot cone", "Con half", 0, "1d8", 0),
    ("flame strike", 5, "4d6 fire plus 4d6 radiant", "10-foot cylinder", "Dex half", 0, "1d6", 0),
    ("chain lightning", 6, "10d8 lightning", "4 targets", "Dex half", 0, "", 0),
    ("circle of death", 6, "8d6 necrotic", "60-foot sphere", "Con half", 0, "2d6", 0),
    ("disintegrate", 6, "10d6+40 force", _ONE, "Dex negates", 0, "3d6", 0),
    ("freezing sphere", 6, "10d6 cold", "60-foot sphere", "Con half", 0, "1d6", 0),
    ("harm", 6, "14d6 necrotic", _ONE, "Con half", 0, "", 0),
    ("finger of death", 7, "7d8+30 necrotic", _ONE, "Con half", 0, "", 0),
    ("fire storm", 7, "7d10 fire", "200-foot line", "Dex half", 0, "", 0),
    ("sunburst", 8, "12d6 radiant", "60-foot sphere", "Con half", 0, "", 0),
    ("meteor swarm", 9, "20d6 fire plus 20d6 bludgeoning", "80-foot sphere", "Dex half", 0, "", 0),
    spare=8,
)
# Formulas only copy these entries on to cards, so they are plain text, which `spells_in` checks.
_name = table.text("name", "The spell's name, as a unit's Area or Spells gives it.", required=True)
level = table.number("level", whole(0, 9), "A cantrip is level 0.")
_damage = table.text("damage", "At its own level, as in 8d6 fire.", LONG_TEXT, required=True)
_shape = table.text("shape", "As in 20-foot sphere, 60-foot cone or one target.", required=True)
save = table.text("save", "As in Dex half or Wis negates. Or attack, or none.", required=True)
table.number("attacks", whole(0, 20), "How many attack rolls it makes.")
more_damage = table.text(
    "more_damage", "The dice added by each higher slot, or each step of a cantrip.", LONG_TEXT
)
table.number("more_attacks", whole(0, 20), "The attack rolls added likewise.")


listing = Listing(_name)


def is_an_attack(row: Number) -> Condition:
    return Text(op.NAME_KEY, save.at(row)).equals(_ATTACK)


def _name_in(area: Text) -> Text:
    return Text(op.KEPT, trimmed(before(before(area, ","), "(")))


def row_named(area: Text) -> Number:
    """The row of the spell that an area names with no dice of its own, or 0."""
    return Number(op.KEPT, Number(op.FIND_WHOLE, listing.key(_name_in(area)), Span(listing.keys)))


def with_figures(area: Text, row: Number | None = None) -> Text:
    """An area that is only a spell's name, as in "fireball, DC 15", with that spell's dice and any missing shape."""
    name, row = _name_in(area), row_named(area) if row is None else row
    has_shape = any_of(holds(area, word) for word in ("foot", "feet", "ft", "'", "target", "creature"))
    figures = join(name, " ", _damage.at(row), words(~has_shape, join(", ", _shape.at(row))))
    return words(row > 0, join(figures, behind(area, name)), area)


def spells_in(values: Values) -> dict[str, Spell]:
    """The list as the DM has it, by names in lower case."""
    rows = zip(*(values.column(field).tolist() for field in table.fields), strict=True)
    return {row[0].lower(): _spell(*row) for row in rows if row[0]}


def usual_spells() -> dict[str, Spell]:
    """The list before any edits, by names in lower case."""
    spells = [_spell(*row.values()) for row in table.rows]
    return {spell.name: spell for spell in spells}


@lru_cache(maxsize=256)
def _spell(
    name: str,
    level: float,
    damage: str,
    shape: str,
    save: str,
    attacks: float,
    more: str,
    more_attacks: float,
) -> Spell:
    ability, _, outcome = save.lower().partition(" ")
    saves = ability[:3] in ABILITIES and outcome in ("", "half", "negates")
    try:
        if not saves and save.lower() not in (_ATTACK, _ALWAYS_HITS):
            raise XlrulesError(f"{quoted(save)} is not a save. Type one as in Dex half, or attack, or none.")
        return Spell(
            name.lower(),
            int(level),
            parse_damage(damage),
            parse_shape(shape),
            ability[:3] if saves else "",
            outcome == "negates",
            max(1, int(attacks)) if ability == _ATTACK else 0,
            parse_dice(more) if more else Dice(),
            int(more_attacks),
        )
    except XlrulesError as error:
        raise XlrulesError(f"{table.title}, {quoted(name)}: {error}") from None


def page() -> Page:
    note = (
        "The Tracker and xlrules battle read this list. Fire storm and meteor swarm have one shape"
        " that covers the same ground as all of theirs. The figures are the SRD 5.1's: see Bestiary for its notice."
    )
    return Page(
        "Spells",
        "The damage spells that count in a battle. Change any, or add your own.",
        [20, 7, 32, 17, 13, 9, 10, 9],
        [list_block("Damage spells", table.fields, note)],
    )
