"""Words that no pattern knows must never leave a figure standing in silence, wherever they are put."""

import pytest

from xlrules.games.battlesystem.importers.stat_block import Entry, StatBlock
from xlrules.games.battlesystem.importers.table import monster_row

AIM = "Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 5 (1d6 + 2) slashing damage"
CLAW = Entry("Claw", f"{AIM}.")
HALF = "must make a DC 13 Dexterity saving throw, taking 7 (2d6) fire damage on a failure or half as much on a success"
# A proviso is put at each "|" in turn.
PROSE = [
    (
        "actions",
        "Bite",
        "Melee Weapon Attack: +4 to hit|, reach 5 ft., one target|. Hit: 5 (1d6 + 2) piercing damage| plus 3 (1d6)"
        " fire damage|. The target| must succeed on a DC 12 Constitution saving throw| or take 3 (1d6) poison"
        " damage| and be poisoned|.",
    ),
    (
        "actions",
        "Spray (Recharge 5-6|)",
        "The glut sprays oil in a 15-foot cone. Each creature| in that area| must make a DC 13 Dexterity saving"
        " throw|, taking 7 (2d6) fire damage| on a failed save|, or half as much damage on a successful one|.",
    ),
    (
        "actions",
        "Multiattack",
        "The glut makes two| claw attacks|. It can| replace one attack| with a claw attack|.",
    ),
    (
        "actions",
        "Breaths",
        f"It uses one of the following breaths|.\nFire Breath. Each creature within 5 feet {HALF}.",
    ),
    ("legendary_actions", "Rake", "The glut moves up to its speed| and makes one claw attack|."),
    ("legendary_actions", "", "The glut can take 2 legendary actions|. It regains spent legendary actions|."),
    ("traits", "Pack Tactics", "The glut has advantage on attack rolls| if an ally is within 5 feet|."),
    ("traits", "Regeneration", "The glut regains 5 hit points| at the start of its turn|."),
    ("traits", "Magic Weapons", "The glut's weapon attacks| are magical|."),
    (
        "traits",
        "Innate Spellcasting",
        "The glut can cast the following spells| (spell save DC 13)|:\n1/day: fireball|",
    ),
]
PROVISOS = [" if the moon is full", " (moonlit nights only)", " under a full moon", " once per moon"]


def row(**sections):
    cells, notices = monster_row(StatBlock("line 1", "Glut", **sections))
    return cells | {"notices": notices}


def with_entry(section, name, text):
    sections = {"actions": [CLAW]}
    sections[section] = [Entry(name, text), *sections.get(section, [])]
    return row(**sections)


@pytest.mark.parametrize(("section", "name", "text"), PROSE)
def test_a_proviso_anywhere_is_quoted_or_its_whole_entry_is_named(section, name, text):
    usual = with_entry(section, name.replace("|", ""), text.replace("|", ""))
    assert usual["notices"] == []
    pieces = f"{name}¦{text}".split("|")
    for place in range(1, len(pieces)):
        for proviso in PROVISOS:
            changed = "".join(pieces[:place]) + proviso + "".join(pieces[place:])
            cells = with_entry(section, *changed.split("¦"))
            said = " ".join(cells["notices"]) + (cells["spells"] or "")
            short = name.partition(" (")[0]
            is_named = {short, f"{short} (on its own terms)"} & set((cells["traits"] or "").split("; "))
            is_used = cells["weapons"] or cells["traits"] == usual["traits"]
            assert "moon" in said or (is_named and not is_used), changed


@pytest.mark.parametrize(
    "words",
    [
        "Whether or not the attack hits, the target is deafened",
        "If the target is prone, it loses 3 (1d4+1) hp at the start of each of its turns",
        "It and any creature grappled by it regain hp equal to the damage",
        "The target is knocked prone and slowed",
        "Until this grapple ends, the glut can't bite another target",
    ],
)
def test_more_than_a_condition_is_quoted_and_named(words):
    cells = row(actions=[Entry("Claw", f"{AIM}. {words}.")])
    assert cells["traits"].endswith("other effect)")
    assert cells["notices"] == [f'in its Claw, "{words.lower()}" is not counted.']


def test_of_two_shapes_the_larger_counts():
    cells = row(actions=[Entry("Jet", f"It fills a 30-foot cone or a 15-foot radius. Each creature {HALF}.")])
    assert (cells["area"], cells["traits"]) == (
        "Jet 2d6 fire, 15-foot sphere, Dex 13",
        "Jet (choice of shape)",
    )


def test_a_plain_condition_is_only_named():
    words = (
        "If the target is a creature, it must succeed on a DC 12 Strength saving throw or be knocked prone."
    )
    cells = row(actions=[Entry("Claw", f"{AIM}. {words}")])
    assert (cells["traits"], cells["notices"]) == ("Claw (prone)", [])


@pytest.mark.parametrize(
    ("prose", "remark", "quoted"),
    [
        (f"Each creature in a 15-foot cone {HALF}. Devils are immune.", "other effect", "devils are immune"),
        (
            f"Each creature that isn't a devil in a 15-foot cone {HALF}.",
            "only some creatures",
            "isn't a devil",
        ),
        (f"Each creature within 15 feet and each creature in a 90-foot line {HALF}.", "in part", "15 feet"),
        (f"Each creature wearing metal within 15 feet {HALF}.", "only some creatures", "wearing metal"),
        (f"Flying creatures within 15 feet {HALF}.", "in part", "flying"),
    ],
)
def test_what_an_area_cannot_hold_is_quoted(prose, remark, quoted):
    cells = row(actions=[Entry("Spray", prose)])
    assert cells["traits"] == f"Spray ({remark})"
    assert quoted in cells["notices"][0]


@pytest.mark.parametrize(
    ("prose", "routine"),
    [
        ("It makes three attacks using its claw, bite, or both.", {"Bite": 3}),
        (
            "It makes one Bite attack or uses Wail if available, and it makes two Claw attacks.",
            {"Bite": 1, "Claw": 2},
        ),
        ("It makes two Claw attacks, makes one Claw attack and uses Wail, or uses Wail twice.", {"Claw": 2}),
        ("It makes two Claw attacks followed by one Bite attack.", {"Bite": 1, "Claw": 2}),
        ("It makes two Claw attacks. One attack can be replaced by a Bite attack.", {"Bite": 1, "Claw": 1}),
        (
            "It makes two Claw attacks. In place of one claw attack it can make a Bite attack.",
            {"Bite": 1, "Claw": 1},
        ),
    ],
)
def test_other_wordings_of_a_routine(prose, routine):
    bite = Entry("Bite", CLAW.text.replace("5 (1d6 + 2)", "2d10"))
    cells = row(actions=[Entry("Multiattack", prose), CLAW, bite, Entry("Wail", "It is loud.")])
    made = {
        cells[f"attack{slot}"]: cells[f"attacks{slot}"] for slot in ("", "_2") if f"attack{slot}" in cells
    }
    assert (made, cells["notices"]) == (routine, [])


@pytest.mark.parametrize(
    ("dice", "dc", "is_the_usual"), [("8d6", 15, True), ("6d6", 15, False), ("8d6", 17, False)]
)
def test_a_spell_that_is_printed_with_other_figures_is_named_and_not_cast(dice, dc, is_the_usual):
    fireball = Entry("Fireball (3rd-Level)", f"Each creature takes {dice} fire damage (DC {dc} Dex half).")
    cells = row(
        actions=[fireball], traits=[Entry("Spellcasting", "Spell save DC 15. At will: web, fireball")]
    )
    assert ("fireball" in cells["spells"], cells["traits"]) == (
        is_the_usual,
        None if is_the_usual else "Fireball",
    )


def test_a_list_of_spells_under_an_unknown_heading_is_quoted():
    cells = row(traits=[Entry("Spellcasting", "Spell save DC 15.\nAt will: web\n3 charges: fireball")])
    assert (cells["spells"], cells["traits"]) == ("DC 15: web (at will)", "Spellcasting (in part)")


def test_every_legendary_action_that_is_not_taken_is_named():
    entries = [
        Entry("Rake", "It makes one claw attack or casts a spell."),
        Entry("Slow Rake (Costs 2 Actions)", "It makes one claw attack."),
        Entry("Mythic Actions", "It can use these once it is hurt."),
        Entry("Shred", "It makes three claw attacks."),
    ]
    cells = row(actions=[CLAW], legendary_actions=entries)
    assert cells["legendary"].startswith("3 x Claw")
    assert set(cells["traits"].split("; ")) == {"Rake (in part)", "Slow Rake", "Mythic Actions", "Shred"}


def test_a_harmless_name_does_not_hide_a_trait_that_deals_damage():
    cells = row(traits=[Entry("Keen Edge", "Its claws deal an extra 3 (1d6) damage.")])
    assert cells["traits"] == "Keen Edge (on its own terms)"


def test_a_choice_of_defences_grants_none_of_them():
    assert row(resistances="one of fire, cold, or acid")["resistances"].startswith("not counted:")


@pytest.mark.parametrize(
    "hit", [AIM.replace("slashing", "magical slashing"), f"{AIM}. This attack is magical"]
)
def test_a_hit_can_say_that_it_is_magical(hit):
    cells = row(actions=[Entry("Claw", f"{hit}.")])
    assert (cells["weapons"], cells["traits"]) == ("magical", None)


@pytest.mark.parametrize(
    ("name", "text", "named"),
    [
        (
            "Regeneration (Ooze Form Only)",
            "It regains 5 hp at the start of its turn.",
            "Regeneration (on its own terms)",
        ),
        (
            "Runes",
            "In its hand, its claw is magical and deals 1d4 extra damage (included in its attacks).",
            "Runes",
        ),
    ],
)
def test_a_trait_with_more_than_its_rule_holds_is_named(name, text, named):
    assert row(actions=[CLAW], traits=[Entry(name, text)])["traits"] == named


@pytest.mark.parametrize(
    ("typed", "ac", "notices"),
    [
        ("12 while in human form, 13 while in wolf/hybrid form", 13, 0),
        ("12, or 13 as its other forms", 12, 1),
    ],
)
def test_the_ac_of_a_form_is_read_or_quoted(typed, ac, notices):
    cells = row(actions=[Entry("Claw (Hybrid Form Only)", CLAW.text)], ac=typed)
    assert (cells["ac"], len(cells["notices"])) == (ac, notices)


@pytest.mark.parametrize(
    ("words", "spells", "traits"),
    [
        (
            "It is a 16th level wizard (spell save DC 15, + 7 to hit).",
            "DC 15, +7, caster level 16: fire bolt",
            None,
        ),
        ("Its spell save DC 15. It has 9th-level spells.", "DC 15: fire bolt", "Spellcasting (in part)"),
    ],
)
def test_each_number_before_a_list_of_spells_is_used_or_quoted(words, spells, traits):
    cells = row(traits=[Entry("Spellcasting", f"{words}\nCantrips: fire bolt")])
    assert (cells["spells"], cells["traits"]) == (spells, traits)


def test_a_limit_in_the_name_of_several_lists_is_quoted_and_changes_none():
    cells = row(traits=[Entry("Spellcasting (2/Day)", "Spell save DC 15.\nAt will: web\n1/day: fireball")])
    assert cells["spells"] == "DC 15: web (at will), fireball (1/day)"
    assert "2/day" in cells["notices"][0]


def test_a_save_with_no_dc_is_not_taken_for_no_save():
    prose = "It hits one creature within 5 feet. The target must make a saving throw. The target takes 4d6 fire damage."
    cells = row(actions=[Entry("Lash", prose)])
    assert (cells["area"], cells["traits"]) == (None, "Lash")
