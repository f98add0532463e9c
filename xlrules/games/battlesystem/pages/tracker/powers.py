"""A row's breath or spell, read from the attacker's Area or from Spells: its dice, its DC, and how many it catches."""

from xlrules.engine import BLANK, Number, Text, join, total, when, when_first, words, words_first
from xlrules.engine import operations as op
from xlrules.engine.notation import before, before_last, behind, holds, trimmed
from xlrules.engine.text_rules import text_rule
from xlrules.games.battlesystem.pages.tracker import entries, fighters
from xlrules.games.battlesystem.pages.tracker.entries import attacker, is_area, table, target
from xlrules.games.battlesystem.rules import areas, house_rules, spells, units
from xlrules.games.battlesystem.rules.casting import CANTRIP_LEVELS, DC_OVER_BONUS
from xlrules.games.battlesystem.rules.cover import SAVE_HELPED, behind_cover
from xlrules.games.battlesystem.rules.kinds import NONE
from xlrules.games.battlesystem.rules.notation import ABILITIES
from xlrules.games.battlesystem.rules.notation.areas import GROUND, NUMBER_WORDS, USUAL_WIDTH, round_ground

_FOOT = "-foot"


@text_rule
def _number(word: Text) -> Number:
    """The whole number that the word is, or else 0."""
    return Number(op.TERM_COUNT, words(Text(op.WITHOUT_DIGITS, word).equals(""), word))


def _next_word(text: Text, mark: Text | str) -> Text:
    return before(join(behind(text, mark), " ").swapped(",", " ").swapped(":", " "), " ")


def _word_before(text: Text, mark: str) -> Text:
    head = before(text, mark)
    return words(holds(text, mark), head.without_first(before_last(head, " ").length + 1))


@text_rule
def _spelt_alike(text: Text) -> Text:
    """Spells lengths as in "20-foot", targets as in "2 targets", and a single die as in "1d6"."""
    swaps = {
        **dict.fromkeys((" foot", "-feet", " ft.", "-ft.", " ft", "-ft", " feet"), _FOOT),
        **{f"{digit}'": f"{digit}{_FOOT}" for digit in (0, 5)},
        " creature": " target",
        **{f"{word} target": f"{number} target" for number, word in enumerate(NUMBER_WORDS, 1)},
        **{f" d{digit}": f" 1d{digit}" for digit in (1, 2, 4, 6, 8)},
    }
    for old, new in swaps.items():
        text = text.swapped(old, new)
    return text


@text_rule
def _from_first_digit(text: Text) -> Text:
    marked = text
    for digit in "123456789":
        marked = marked.swapped(digit, "0")
    return text.without_first(before(marked, "0").length)


_picked = entries.spell_row > 0
spell_name = spells.listing.names.at(entries.spell_row)
_own = table.text_step(
    "own_area",
    words(_picked, spell_name, words(is_area, trimmed(before(fighters.text(attacker, units.area), ";")))),
)
_spell = table.step("listed_spell", spells.row_named(_own))
_with_save = join(spells.with_figures(_own, _spell), words(_spell > 0, join(", ", spells.save.at(_spell))))
_text = table.text_step(
    "power", words(Text(op.NAME_KEY, _own).equals(NONE), "", _spelt_alike(Text(op.NAME_KEY, _with_save)))
)
_casting = table.text_step(
    "casting", Text(op.NAME_KEY, words(_picked, fighters.text(attacker, units.spells)))
)

is_known = _text.given
_head, _title = before(_text, ","), before(before(_own, ","), "(")
# A remark in brackets, such as its recharge, may come between its name and its dice.
damage = trimmed(_from_first_digit(join(before(_head, "("), behind(_head, ")"))))
name = trimmed(_title.first(_title.length - _from_first_digit(_title).length))
negates = holds(_text, "negates")

_shape = table.text_step("shape", before(behind(_text, _FOOT), ",").swapped("square", "cube"))
_size = table.step("size_in_feet", _number(_word_before(_text, _FOOT)))
_width = table.step(
    "width_in_feet", when(holds(_shape, _FOOT), _number(_word_before(_shape, _FOOT)), USUAL_WIDTH)
)
_ground = when_first(
    [(holds(_shape, form), ground(_size, _width)) for form, ground in GROUND.items()],
    round_ground(_size),
)
_on_the_ground = areas.most_caught(_ground, areas.squares_filled(fighters.size(target)), house_rules.crowding)
_targets = table.text_step("targets_as_written", _word_before(_text, " target"))
# The most creatures that it catches, or 0 if its shape cannot be read.
catches = table.step("catches", when(_size > 0, _on_the_ground, _number(_targets)))

# A cone is taken out, so that it is not read as Constitution.
_details = behind(_text, ",").swapped(" cone", "")
_saves = [holds(_details, f" {ability}") for ability in ABILITIES]
ability = table.text_step("save_ability", words_first(list(zip(_saves, ABILITIES, strict=True))))
table.check(
    _picked & ~ability.given & (entries.saved > 0), "That spell has no save: clear Saved.", entries.saved
)
_said = table.text_step(
    "dc_as_written",
    words(
        holds(_text, "dc ") | _picked,
        _next_word(join(_text, " ", _casting), "dc "),
        _next_word(behind(_details, join(" ", ability)), " "),
    ),
)
_spell_bonus = table.step("spell_bonus", _number(_next_word(_casting, "+")))
# The DC of its save, or 0 if that is not known.
dc = table.step(
    "dc", when(_number(_said) > 0, _number(_said), when(_spell_bonus > 0, _spell_bonus + DC_OVER_BONUS))
)
attack_bonus = when(_spell_bonus > 0, _spell_bonus, dc - DC_OVER_BONUS)
table.check(
    entries.is_single & _picked & dc.equals(0),
    "The attacker has no spell DC or bonus. Type it under Spells on Units.",
)

_level = table.step("caster_level", _number(_next_word(_casting, "caster level ")))
_steps = table.step(
    "cantrip_steps",
    when(
        spells.more_damage.at(_spell).given & spells.level.at(_spell).equals(0),
        total(*(when(_level >= one) for one in CANTRIP_LEVELS)),
    ),
)
limit = words(holds(_text, "recharge "), join(", recharge ", _next_word(_text, "recharge ").swapped(")", "")))


def at_casters_level(dice: Text) -> Text:
    """Adds the dice that a cantrip gains, so that a 5th-level caster's "1d10 fire" is "2d10 fire"."""
    more = spells.more_damage.at(_spell)
    is_one_die_again = join(more, " ").equals(dice.first(more.length + 1)) & dice.first(2).equals("1d")
    return words_first(
        [(_steps.equals(0), dice), (is_one_die_again, join(_steps + 1, dice.without_first(1)))],
        join(dice, " plus ", words(_steps > 1, join(_steps, " × ")), more),
    )


def d20_to_save(cover: Number) -> Number:
    """Gives the lowest d20 on which the target saves, or a blank if there is no save or its DC is not known."""
    own = total(*(when(ability.equals(one), fighters.number(target, units.saves[one])) for one in ABILITIES))
    return when(
        ability.given & (dc > 0), dc - behind_cover(own, when(ability.equals(SAVE_HELPED), cover)), BLANK
    )
