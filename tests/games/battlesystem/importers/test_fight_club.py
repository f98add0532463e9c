import pytest
from click.testing import CliRunner

from xlrules.cli import main
from xlrules.errors import XlrulesError
from xlrules.games.battlesystem.importers.from_fight_club import blocks_from_fight_club

TOUGH = """<monster><name>Férry Tough</name><size>L</size><ac>14 (hide)</ac><hp>22 (4d8+4)</hp><cr>1/2</cr>
<str>15</str><save>Con +3, Wisdom -1</save><resist/><!-- a remark -->
<trait><name>Proficiency Bonus</name><text>+2</text></trait>
<action><name>Hook</name><text>Melee Weapon Attack: +4 to hit, reach 5 ft., one target.</text>
<text>Hit: 6 (1d8 + 2) slashing damage.</text><attack>Hook|+9|9d9</attack></action>
<action><name>Spit</name><recharge>D5</recharge><text>It spits.</text></action>
<action><name>Duck (Bonus Action)</name><text>It hides.</text></action>
<action><name>Variant: Pike</name><text>Melee Weapon Attack: +9 to hit. Hit: 9 damage.</text></action>
<legendary><name>Legendary Actions (2/Turn)</name></legendary>
<legendary><name>Shove</name><text>It shoves.</text></legendary>
<legendary><name>Lair Actions</name></legendary><legendary><name>Flood</name></legendary></monster>"""


def compendium(monsters):
    return f'<?xml version="1.0" encoding="ISO-8859-1"?>\n<compendium version="5">{monsters}</compendium>'


def test_a_monster_becomes_a_row(imported):
    (row,), _ = imported(compendium(TOUGH), "monsters.xml")
    assert [row[key] for key in ("name", "ac", "hp", "hit_dice", "cr")] == ["Férry Tough", 14, 22, 4, 0.5]
    assert (row["attack"], row["attack_bonus"]) == ("Hook", 4)


def test_each_element_goes_to_its_section():
    (block,) = blocks_from_fight_club(compendium(TOUGH)).blocks
    sections = block.traits, block.actions, block.bonus_actions, block.legendary_actions
    names = [[entry.name for entry in section] for section in sections]
    assert names == [["Lair Actions"], ["Hook", "Spit (Recharge 5-6)"], ["Duck"], ["", "Shove"]]
    assert "2 legendary actions" in block.legendary_actions[0].text
    assert (block.size, block.scores, block.saves) == ("Large", {"str": 15}, {"con": 3, "wis": -1})


def test_one_notice_names_the_monsters_whose_variants_are_skipped():
    (notice,) = blocks_from_fight_club(compendium(TOUGH + "<monster><name>Newt</name></monster>")).notices
    assert "variant" in notice and "Férry Tough" in notice and "Newt" not in notice


def test_the_dice_rollers_figures_stand_in_for_missing_prose(imported):
    action = "<action><name>Oar</name><attack>Oar|3|1d6+1</attack></action>"
    (row,), _ = imported(
        compendium(f"<monster><name>A</name><ac>9</ac><hp>5</hp>{action}</monster>"), "a.xml"
    )
    assert (row["attack_bonus"], row["damage"]) == (3, "1d6+1")


def test_a_namesake_does_not_supply_missing_hit_points(tmp_path):
    path = tmp_path / "monsters.xml"
    path.write_text(compendium(f"<monster><name>Ogre</name><ac>11</ac></monster>{TOUGH}"), "utf-8")
    result = CliRunner().invoke(main, ["recalc", str(path), "--format", "csv"])
    assert result.exit_code == 1 and "gives it no hit points" in result.stderr
    assert "Greatclub" not in result.stdout and "Hook" in result.stdout


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('<!DOCTYPE c [<!ENTITY e "x">]><c><monster><name>&e;</name></monster></c>', "defines entities"),
        ("<compendium>\n<monster><name>A</monster>", "broken at line 2"),
        (compendium("<spell><name>Light</name></spell>"), "holds no 5E stat blocks"),
    ],
)
def test_bad_xml(imported, text, message):
    with pytest.raises(XlrulesError, match=rf"monsters\.xml.*{message}"):
        imported(text, "monsters.xml")


def test_a_proficiency_bonus_that_is_not_counted_is_reported(imported):
    _, notices = imported(compendium(TOUGH.replace("+4 to hit", "+4 plus PB to hit")), "a.xml")
    assert any("adds a proficiency bonus" in notice for notice in notices)


def test_a_magic_weapon_named_in_a_bracket(imported):
    (row,), _ = imported(compendium(TOUGH.replace("<name>Hook", "<name>Gaffer (+1 Hook)")), "a.xml")
    assert row["weapons"] == "magical"


def test_the_ac_of_the_form_that_fights(imported):
    forms = TOUGH.replace("14 (hide)", "11 (in humanoid form, 12 natural armor in wolf or hybrid form)")
    (row,), _ = imported(compendium(forms.replace("<name>Hook", "<name>Hook (Hybrid Form Only)")), "a.xml")
    assert row["ac"] == 12


def test_a_damage_type_inside_the_bracket(imported):
    (row,), _ = imported(compendium(TOUGH.replace("2) slashing", "2 necrotic)")), "a.xml")
    assert row["damage"] == "1d8+2 necrotic"


def test_a_variable_left_by_5etools_is_the_monsters_name(imported):
    text = "&lt;$title_short_name$&gt; has advantage if one of its allies is within 5 feet."
    trait = f"<trait><name>Pack Tactics</name><text>{text}</text></trait>"
    (row,), _ = imported(compendium(TOUGH.replace("<trait>", f"{trait}<trait>")), "monsters.xml")
    assert row["traits"].startswith("Pack Tactics; ")
