"""Checks for a contingent that may not be the troops that its row gives: a total, officers, or short of kit."""

from xlrules.engine import Condition, Table, Text, any_of, join, when
from xlrules.engine import operations as op
from xlrules.engine.false_totals import check_not_a_total, has_owners_name, name_key
from xlrules.engine.notation import holds, is_among
from xlrules.games.mymics.rules import contingents as parts
from xlrules.games.mymics.rules.contingents import count, force, name, role, table

# These count as any word of a name, as in "Junior officers" and "Sgt. Bo".
_RANKS = (
    "officer",
    "offr",
    "nco",
    "corporal",
    "sergeant",
    "sgt",
    "cpl",
    "capt",
    "lieutenant",
    "captain",
    "centurion",
    "colonel",
    "decurion",
    "subaltern",
    "warleader",
    "hq",
    "headquarter",
)
# These count as a whole name, or as any word of a few people's, since "Lt cavalry" and "General levy" are troops.
# They have no final s.
_NOT_TROOPS = (
    *("commander", "leader", "general", "hero", "heroe"),
    *(
        "major",
        "marshal",
        "ensign",
        "lt",
        "tribune",
        "chief",
        "chieftain",
        "subchief",
        "warlord",
        "commandstaff",
        "commandgroup",
        "command",
        "staff",
        "champion",
        "pc",
        "npc",
    ),
)
_TITLES = ("gen", "cmdr", "col", "lord", "lady", "sir", "king", "queen", "prince", "duke", "baron")
_HAS_A_RANK, _HAS_A_TITLE = (
    op.holds_any([f";{word};" for word in words]) for words in (_RANKS, (*_NOT_TROOPS, *_TITLES))
)
_FEW = 5
_ARMED = op.holds_any(["pikemen", "spearmen", "halberdier", "swordsmen"])
_SHOOTS = op.holds_any(["archer", "bowmen", "slinger", ";bow;", "longbow", "crossbow", "shortbow"])
_RIDES = op.holds_any(
    ["cavalry", "horsemen", ";horse;", "lancer", "rider;", ";mounted;", "cataphract", "hussar", "dragoon"]
)
_DO_NOT_FIGHT = op.holds_any(["prisoner", ";mule;", "baggage", "camp;follower", "civilian"])
_THROWS_STONES = op.holds_any(["catapult", "trebuchet"])
_CASTERS = ("mage", "wizard", "sorcerer", "magic;user", "cleric", "priest", "druid", "shaman", "healer")
_CASTS = op.holds_any([f";{word};" for word in _CASTERS])
# A total may be out of date, or leave out the officers, so this share of the named rows' heads is enough.
_NEARLY_ALL = 0.75


def add_checks() -> None:
    table.fold_checks("problem_with_entries")
    by_word = name_key(
        join(
            ";",
            name.swapped(".", " ").swapped("-", " ").swapped("(", " ").swapped(")", " ").swapped(" ", ";"),
            ";",
        )
    )
    is_whole_name = is_among(name_key(name.swapped(".", " ")), tuple(f"{word};" for word in _NOT_TROOPS))
    singular = table.text_step("name_words", by_word.swapped("s;", ";"))
    has_rank = Condition(_HAS_A_RANK, singular) | ((count <= _FEW) & Condition(_HAS_A_TITLE, singular))
    table.check(
        ~role.typed.given & (is_whole_name | has_rank),
        "Role is needed: a blank means troops, but the name says otherwise.",
        role.typed,
    )
    _check_what_is_implied(singular)
    table.fold_checks("problem_with_name")

    kit = (role, parts.armour, parts.weapon, parts.second_weapon, parts.missile, parts.mount)
    has_kit = any_of(one.typed.given for one in kit)
    heads_that_are = [
        table.step(f"{which}_heads", when(condition, count))
        for which, condition in (
            ("named", name.given),
            ("equipped", has_kit),
            ("undescribed", ~name.given & ~has_kit),
        )
    ]
    named, equipped, undescribed = (one.sum_where(force.row, force.row) for one in heads_that_are)
    rows, heads, troops = (one.sum_where(force.row, force.row) for one in (table.one, count, parts.troops))
    adds_up = (rows > 2) & (
        (count * 2).equals(heads) | (parts.troops * 2).equals(troops) & (parts.troops > 0)
    )
    less_described = when(name.given, when(equipped > 0), when(~has_kit | (named > 0))) > 0
    outnumbers = ~name.given & ~has_kit & (named > 0) & (undescribed >= named * _NEARLY_ALL)
    # A sheet makes these searches only for a row with no kit, or with no name where other rows have one.
    all_named = Table("named_contingents", rows=[{}]).step("heads", heads_that_are[0].sum(), always=True)
    is_bare = ~has_kit | (~name.given & (all_named > 0))
    by_figures = when(force.given & is_bare, when((adds_up & less_described) | outnumbers)) > 0
    by_figures |= when(force.given & has_owners_name(name, force), when(adds_up)) > 0
    check_not_a_total(name, count, by_figures, "name and role")


def _check_what_is_implied(words: Text) -> None:
    """`words` is the name, with each word between semicolons and without its final s."""
    for is_implied, needed, sign in (
        (Condition(_SHOOTS, words), parts.missile.typed, "name"),
        (Condition(_RIDES, words) | parts.has_lance, parts.mount.typed, "name or lance"),
    ):
        table.check(
            (parts.troops > 0) & ~needed.given & is_implied,
            f"{needed.label} is needed, to judge by their {sign}. Pick one, or type none.",
            needed,
        )
    table.caution(
        Condition(_CASTS, words) & ~(parts.low_caster | parts.high_caster | parts.healer),
        "Their spells count only with a yes under Low caster, High caster or Healer.",
        name,
    )
    table.caution(
        (parts.troops > 0) & ~parts.weapon.typed.given & Condition(_ARMED, words),
        "A weapon in their name does not count. Pick it under Weapon.",
        parts.weapon.typed,
    )
    has_artillery = parts.artillery > 0
    table.caution(
        (has_artillery & Condition(_THROWS_STONES, words)) | (~has_artillery & holds(words, "ballist")),
        "Count is their crew, and Artillery is how many engines count. Ballistae do, but catapults do not.",
        parts.artillery,
    )
    table.caution(
        Condition(_DO_NOT_FIGHT, words),
        "They count as troops, so delete this row if they do not fight.",
        name,
    )
