"""Kit counts only where every word about it is understood."""

import pytest

from tests.support import results
from xlrules.games.mymics.importers.grids import divisions_from_text
from xlrules.rosters.rating import rate

# Leadership 11, experience 11, training 36 and equipment 10 make a BFR of 68, and spears add 20%: BR 82.
WATCH = """Division Name: Watch
Division Commander: Reeve (F10, 12 Tactics, 12 Ldr)
1st Banner: 200 infantry (F1), chain mail, spear. 10 Sergeants (F3).
Training Factor: 36
"""


def armed(words):
    return WATCH.replace("spear", words)


def followed_by(sentence):
    return WATCH.replace("(F3).", f"(F3). {sentence}")


def br(text):
    return results(rate(divisions_from_text(text, "army.txt")))[0]["br"]


def heads_with(column, text):
    headings, *rows = divisions_from_text(text, "army.txt")[1].rows
    rows = [dict(zip(headings, row, strict=True)) for row in rows]
    return sum(row["count"] for row in rows if row.get(column))


@pytest.mark.parametrize(
    ("words", "archers"),
    [
        *(("1 in 4 carries", 50), ("3 out of 4 have", 150), ("one in ten has", 20), ("twenty have", 20)),
        *(("every fifth man has", 40), ("three quarters have", 150), ("a tenth carry", 20)),
        *(("one man in five has", 40), ("1/4 have", 50), ("half the men have", 100), ("only 30 have", 30)),
        *(("of whom 40 carry", 40), ("two-fifths of them have", 80), ("10 per cent have", 20)),
    ],
)
def test_a_fraction_arms_that_many(words, archers):
    assert heads_with("missile", armed(f"spear, {words} longbows")) == archers


@pytest.mark.parametrize(
    ("text", "rating"),
    [
        (armed("spear, 1 in 4 carries a longbow"), 92),  # 68 + 20% + 15%.
        *((armed(words), 76) for words in ("poor quality spears", "crude spears", "spears of poor quality")),
        *((armed(words), 88) for words in ("superior spears", "spears (masterwork)", "spears, good weapons")),
        (WATCH + "Weapon Quality: superior", 88),
        # Chain mail moves 9. Leather and a shield move 12, which adds 10%.
        (WATCH.replace("chain mail", "AC 5"), 82),
        (WATCH.replace("chain mail", "AC 6, shield"), 88),
        (WATCH.replace("36", "36 (50% replacements)"), 60),  # Training is halved, for a BFR of 50.
        (WATCH + "Replacements: 60%", 49),  # Training is quartered, for a BFR of 41.
    ],
)
def test_shares_quality_and_replacements_are_read(text, rating):
    assert br(text) == rating


@pytest.mark.parametrize(
    ("sentence", "column", "heads"),
    [
        ("The Captain (F5) rides a griffon.", "mount", 1),
        ("Their captain carries a magic sword.", "enchanted_weapons", 0),
        ("Only the sergeants are mounted on riding horses.", "mount", 10),
        ("Officers ride light war horses.", "mount", 10),
        ("Each sergeant also carries a shield and a mace.", "shield", 10),
        ("1 Captain (F5). The captain has a sword +1.", "enchanted_weapons", 1),
    ],
)
def test_an_officers_kit_is_not_the_troops(sentence, column, heads):
    text = followed_by(sentence)
    assert (br(text), heads_with(column, text)) == (82, heads)


@pytest.mark.parametrize(
    "text",
    [
        *map(armed, ("spear (ash, iron-shod)", "long Thyatian spears", "spear, red cloaks, leather boots")),
        *map(armed, ("spear, pack horses carry the baggage", "spear, raised in Kelvin")),
        armed("spear, officers ride horses"),
        *map(followed_by, ("Their emblem is a pegasus.", "Known as the Black Shields.", "They sing well.")),
        WATCH.replace("chain mail", "blue tabards over fine chain mail"),
        WATCH.replace("36", "36 (no replacements)"),
        WATCH + "Note: founded in AC 1000.",
        WATCH + "No veterans.",
        WATCH.replace("mail, spear", "mail w/ spear"),
        WATCH + "Motto: Sword and shield",
        WATCH + "Heroes: 1 F5 (Aleena), 1 F4 on a griffon",
    ],
)
def test_harmless_words_leave_the_rating_alone(text):
    assert br(text) == 82


def test_heraldry_and_materials_are_not_kit():
    text = armed("spear, leather-covered shields painted with a red griffon, long yew bows")
    assert br(text) == br(armed("spear, shields, longbows")) > 82


def test_of_two_missiles_the_longer_counts_whichever_comes_first():
    # A second weapon makes a BFR of 73, and spears and longbows add 50%.
    assert br(armed("spear, javelins, longbows")) == br(armed("spear, longbows, javelins")) == 110


UNCLEAR_KIT = [
    *("a man with a longbow", "one horse", "the troops on horses have bows", "all with bows are mounted"),
    *("a golden griffon on their shields", "a sword on the shield", "leather", "shields (left at home)"),
    *("a handful have longbows", "scouts carry longbows", "sword or longbow", "sword/longbow", "20 longbows"),
    *("horses eaten in the siege", "have traded their shields for longbows", "4 ballistae (destroyed)"),
    *("less than half have longbows", "shields with a griffon", "horse plumes"),
    *("sword (+1 to hit from training)", "too poor for shields", "AC 2 against missiles", "50 riding horses"),
    *("the elves carry longbows", "longbows on order", "rusty swords", "trained to fight griffons"),
]


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        *((armed(f"spear, {words}"), 3, words) for words in UNCLEAR_KIT),
        (armed("spear, longbows, when available"), 3, "when available"),
        (armed("spear, 75% have shields, 50% have slings"), 3, "50%"),
        (armed("spear, half have slings; shields"), 3, "shields"),
        (armed("superior spears, daggers"), 1, "average and superior weapons"),
        (armed("spear, 25% are clerics"), 3, "are clerics"),
        (armed("spear. The rest have longbows"), 3, "The rest"),
        (WATCH.replace("infantry", "cavalry"), 3, "cavalry"),
        (WATCH.replace("infantry", "bowmen"), 3, "bowmen"),
        (WATCH.replace("(F3)", "(F3), mounted on horses"), 3, "mounted on horses"),
        (followed_by("1 Captain (F5). Rides a griffon."), 3, "Rides a griffon"),
        (followed_by("All are elves."), 3, "All are elves"),
        (followed_by("A further 100 join in wartime."), 3, "A further 100"),
        (WATCH + "Heroes: a dragon", 5, "a dragon"),
        (followed_by("Half are dead."), 3, "Half are dead"),
        (followed_by("Their emblem is a sword and shield."), 3, "shield"),
        (followed_by("Officers ride horses. They carry lances."), 3, "Officers ride horses"),
        (followed_by("The captain has ordered longbows."), 3, "has ordered longbows"),
        (WATCH.replace("(F1)", "(F1, on leave)"), 3, "on leave"),
        (WATCH.replace("Ldr)", "Ldr), killed last spring"), 2, "Reeve"),
        (WATCH.replace("36", "36 (halved)"), 4, "(halved)"),
        (WATCH + "Heroes: 2 M9 (both dead)", 5, "2 M9 (both dead)"),
        (WATCH + "Heroes: 2 M9 (on loan to Thyatis)", 5, "(on loan to Thyatis)"),
        (WATCH + "Equipment: longbows for all", 5, "Equipment: longbows for all"),
        (WATCH + "2nd Banner: as the first", 5, "as the first"),
        (WATCH + "2nd Banner (destroyed): 50 men (F1)", 5, "2nd Banner (destroyed)"),
        (WATCH + "Training: 6 months", 5, "6 months"),
    ],
)
def test_unknown_words_about_the_rating_stop_it_and_are_quoted(text, line, words):
    assert br(text) is None
    notices = divisions_from_text(text, "army.txt")[0].notices
    assert any(one.startswith(f'line {line}: "{words}') and "is not rated" in one for one in notices)


@pytest.mark.parametrize(
    "leader",
    [
        *(
            f"F10, {skill}, 12 Ldr"
            for skill in ("-2 Tactics", "12.5 Tactics", "12/14 Tactics", "10+2 Tactics")
        ),
        *(
            f"F10, {skill}"
            for skill in ("Tactics 12.5", "Tactics (14 or so)", "Tactics -2", "9 Tactics, 12 Tactics")
        ),
        "F10/M12, 12 Tactics",
    ],
)
def test_part_of_a_leaders_figure_is_never_taken_for_all_of_it(leader):
    assert br(WATCH.replace("F10, 12 Tactics, 12 Ldr", leader)) is None


@pytest.mark.parametrize(
    "skills", ["12 Tactics/12 Ldr", "Tactics 12, +12 Ldr", "+12 Tactics, 12 Ldr, 18 Str"]
)
def test_a_leaders_skills_may_be_parted_in_any_way(skills):
    assert br(WATCH.replace("12 Tactics, 12 Ldr", skills)) == 82


@pytest.mark.parametrize("training", ["about 36", "36\nTraining Factor: 12"])
def test_a_training_factor_in_doubt_gives_no_rating(training):
    assert br(WATCH.replace("36", training)) is None


def test_the_troops_of_several_banners_together_are_not_counted_for_each():
    assert br(WATCH.replace("1st Banner:", "1st - 3rd Banners: together")) is None
