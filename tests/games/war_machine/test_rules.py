import pytest

from tests.games.pages_support import Typed
from tests.games.war_machine.test_edges import RESULTS
from tests.support import grid, rated, results
from xlrules.games.war_machine.rules.lists import TACTICS
from xlrules.rosters.rating import rate

PLAIN = {"name": "Levy", "leader_level": 5, "troop_level": 1, "ac": 9}


def rating(rules=None, **fields):
    return results(rated("war-machine", [PLAIN | fields], **(rules or {})))[0]


@pytest.mark.parametrize(
    ("fields", "result", "expected"),
    [
        ({"leader_modifiers": -2, "name_level": "2.1%"}, "leadership_factor", 5 - 2 + 6),
        ({"officer_level": 3.2, "troop_level": 1.1}, "experience_factor", 12 + 4),
        ({"officer_level": 3, "troops": 400, "officers": 10}, "experience_factor", 9 + 2),
        ({"officer_level": 3, "troops": 401, "officers": 10}, "experience_factor", 2),
        ({"victories": 14, "routs": 3}, "experience_factor", 2 + 10 - 3),
        ({"routs": 14}, "experience_factor", 2 - 10),
        ({"weeks_trained": 7, "weeks_with_leader": 5, "months_on_duty": 3}, "training_factor", 15),
        ({"weeks_trained": 30, "weeks_with_leader": 30, "months_on_duty": 30}, "training_factor", 52),
        ({"ac": 5.1}, "equipment_factor", 5),
        ({"weapon_quality": "Good", "ac": 5}, "equipment_factor", 15),
        ({"weapon_quality": "excellent", "second_weapon": "yes"}, "equipment_factor", 20),
        ({"demihuman": "yes", "special_monsters": "7%"}, "special_factor", 15 + 14),
        ({"training_factor_override": 40}, "bfr", 5 + 2 + 40 + 5),
        ({}, "quick_br", None),
        ({"greatest_damage": 8, "missiles": "1%", "flying": "1%"}, "quick_br", 5 + 30 + 20 + 8),
    ],
)
def test_worked_ratings(fields, result, expected):
    assert rating(**fields)[result] == expected


@pytest.mark.parametrize(
    ("field", "value", "bonuses"),
    [
        *(("mounted", share, times) for share, times in {"19%": 0, "19.1%": 1, "49%": 1, "50%": 2}.items()),
        *(("magical", share, times) for share, times in {"0.1%": 1, "20%": 2, "99%": 2, "100%": 3}.items()),
        *(("spellcasters", share, times) for share, times in {"4%": 0, "5%": 1, "30%": 2}.items()),
        *(("flying", share, times) for share, times in {"1%": 1, "19%": 1, "20%": 2}.items()),
        *(("missiles", share, times) for share, times in {"19%": 0, "20%": 1}.items()),
        *(("long_missiles", share, times) for share, times in {"19%": 0, "20%": 2}.items()),
        ("move", 99, 0),
        ("move", 100, 1),
    ],
)
def test_each_threshold_adds_a_tenth_rounded_up(field, value, bonuses):
    assert rating(bfr_override=71, **{field: value})["br"] == 71 + 8 * bonuses


def test_troop_classes():
    tops = [20, 35, 55, 70, 80, 100, 125]
    names = ["Untrained", "Poor", "Below Average", "Fair", "Average", "Good", "Excellent", "Elite"]
    rows = [PLAIN | {"bfr_override": top + over} for over in (0, 1) for top in tops]
    assert [row["troop_class"] for row in results(rated("war-machine", rows))] == names[:-1] + names[1:]


def test_house_rules_change_the_rating():
    assert rating({"troop_level_points": 5, "bonus_rate": "50%"}, move=120)["br"] == 15 + 8


@pytest.mark.parametrize(
    ("hit_dice", "points"),
    [(0.5, 20), (1, 30), (2, 30), (2.5, 40), (4, 40), (5, 55), (8, 65), (9, 80), (30, 80)],
)
def test_quick_br(hit_dice, points):
    talents = dict.fromkeys(["archers", "casters", "magical_beings", "fliers"], "yes")
    typed = {"leader_level": 7, "hit_dice": hit_dice, "greatest_damage": 6} | talents
    assert Typed("war-machine", [PLAIN], quick_br=[typed])["quick_br.rating"] == [7 + points + 40 + 6]


def test_mymics_gives_this_rating_only_when_asked():
    shared = PLAIN | {"officer_level": 3, "months_on_duty": 6, "flying": "2%"}
    own = {"weeks_trained": 12, "leader_modifiers": -1, "magical": "25%"}
    rows = [shared | {"tactics": 12, "cavalry": "60%"} | more for more in ({}, own)]
    silent, both = results(rated("mymics", rows))
    assert silent["war_machine_br"] is None
    assert both["war_machine_br"] == rating(**shared, **own, mounted="60%")["br"] == 38 + 4 * 5
    assert both["br"] == silent["br"]


def test_a_roster_is_recognised_by_its_headings():
    assert rate([grid([PLAIN | {"weeks_trained": 4}])]).system.key == "war-machine"
    both = {"weeks_trained": 4, "victories": 2, "tactics": 12, "leadership": 12, "months_trained": 1}
    assert rate([grid([PLAIN | both])]).system.key == "mymics"


def battle(a=None, b=None, forces=({}, {}), rules=None, key="war-machine"):
    rows = [
        PLAIN | {"name": name, "troops": 100, "br_override": 100} | more
        for name, more in zip("AB", forces, strict=True)
    ]
    return Typed(key, rows, rules, battle=[{"force": "A"} | (a or {}), {"force": "B"} | (b or {})])


def picks(*names):
    return {f"modifier_{slot}": name for slot, name in enumerate(names, 1)}


@pytest.mark.parametrize("key", ["war-machine", "mymics"])
def test_the_odds_of_124_against_100(key):
    page = battle({"br": 124}, key=key)
    assert page["battle_odds.chance_to_win"] == pytest.approx([0.7128, 0.2872], abs=5e-5)
    assert page["battle_odds.expected_losses"] == pytest.approx([0.1583, 0.2784], abs=5e-5)


@pytest.mark.parametrize(
    ("troops", "points"),
    [
        *{100: 0, 101: 15, 150: 15, 151: 30, 200: 30, 300: 45, 400: 60, 500: 70, 600: 80, 700: 90}.items(),
        *{701: 100, 1000: 100, 1500: 110, 2000: 120, 3000: 130, 3001: 140, 4000: 140, 4001: 150}.items(),
    ],
)
def test_numbers(troops, points):
    assert battle(forces=({"troops": troops}, {}))["battle_totals.numbers"] == [points, 0]


def test_two_classes_higher():
    def points(better):
        return battle(forces=({"bfr_override": better}, {"bfr_override": 20}))["battle_totals.troop_class"]

    assert (points(35), points(36)) == ([0, 0], [10, 0])


@pytest.mark.parametrize(
    ("names", "points"),
    [
        (["home ground", "beat this foe before", "foe on the march", "an ally routed"], 40),
        (["very favourable", "night with infravision"], 45),
        (["Very unfavorable"], -25),
        (["high ground", "halflings", "elves in woods", "dwarves", "mounted in woods"], 50),
        (["mire", "snow"], -30),
        (["mire", "sand", "native", "mounted in mountains"], -20),
        # A garrison also counts four to one, which is worth 60.
        (["holding", "bridge", "deep water", "wall", "stronghold"], 170 + 60),
        (["wholly immune", "moderate fatigue"], 140),
        (["1% of the force immune", "serious fatigue"], 20),
        (["immune to 80% of attacks"], 50),
    ],
)
def test_modifiers(names, points):
    assert battle(picks(*names))["battle_totals.total"] == [100 + points, 100]


@pytest.mark.parametrize(("fliers", "points"), [("4%", 80), ("5%", 50), ("99%", 50), ("100%", 20)])
def test_fliers_weaken_defences(fliers, points):
    page = battle(picks("holding", "bridge", "high ground"), forces=({}, {"flying": fliers}))
    assert page["battle_totals.total"][0] == 100 + points


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        (picks("wholly immune", "mire", "mostly immune"), "only one"),
        (picks("mire", "marsh"), "once"),
        ({"tactic": "hold"}, "both sides"),
        ({"force": None, "troops": 5}, "type its BR"),
        ({"force": None}, "other side"),
        ({"roll": 101}, "Roll d100"),
    ],
)
def test_a_wrong_entry_blanks_the_odds(typed, message):
    page = battle(typed)
    assert message in "".join(filter(None, page["battle.problem"]))
    assert page["battle_odds.chance_to_win"] == [None, None]


@pytest.mark.parametrize("key", ["war-machine", "mymics"])
@pytest.mark.parametrize(
    ("own", "typed", "fighting"),
    [
        (100, {"troops": 99}, 99),
        (100, {"troops": 100}, 100),
        (100, {"troops": 101}, None),
        (100, {"troops": 101, "br": 50}, None),
        (100, {"troops": 101, "reinforced": "yes"}, 101),
        (100, {"troops": 101, "br": 50, "force": None}, 101),
        (None, {"troops": 101}, 101),
    ],
)
def test_a_force_fights_with_no_more_troops_than_it_has(key, own, typed, fighting):
    page = battle(typed, forces=({"troops": own}, {}), key=key)
    assert page["battle_totals.troops"][0] == fighting
    assert ("more troops" in (page["battle.problem"][0] or "")) == (fighting is None)


@pytest.mark.parametrize("band", RESULTS)
def test_combat_results(band):
    for difference in band[:2]:
        page = battle({"br": 100 + difference, "roll": 50}, {"roll": 50})
        found = [
            one for step in ("fallen", "fatigue", "location") for one in page[f"battle_aftermath.{step}"]
        ]
        assert found == list(band[2:])


def test_casualties_round_up_and_mercy_halves_the_losers():
    page = battle({"roll": 80, "mercy": "yes"}, {"roll": 50, "mercy": "yes"}, [{"troops": 105}] * 2)
    assert page["battle_totals.result"] == ["wins by 30", "loses"]
    assert (page["battle_aftermath.dead"], page["battle_aftermath.wounded"]) == ([5, 8], [6, 8])
    assert page["battle_aftermath.troops_left"] == [94, 89]


def test_a_tie_is_rolled_again():
    page = battle({"roll": 7}, {"roll": 7})
    assert page["battle_totals.result"] == ["a tie: roll again"] * 2
    assert page["battle_aftermath.dead"] == [None, None]


TACTIC_EFFECTS = [
    "C2 C2 +10 C2 C2 +20",
    "-20 C1 C1 C1 0 +10",
    "C1 -10 0 C-1 +20 +10",
    "+20 +10 -20 0 -20 C-1",
    "-25 C-1 C2 C-1 NC NC",
    "C3 C2 C-1 C-1 NC NC",
]


@pytest.mark.parametrize(("mine", "effects"), list(zip(TACTICS, TACTIC_EFFECTS, strict=True)))
def test_tactics(mine, effects):
    for theirs, effect in zip(TACTICS, effects.split(), strict=True):
        page = battle({"tactic": mine}, {"tactic": theirs})
        points, casualties = (page[f"battle_totals.tactic_{step}"][0] for step in ("points", "casualties"))
        if effect == "NC":
            assert (page["battle_totals.result"][0], page["battle_odds.chance_to_win"][0]) == (
                "no battle",
                None,
            )
        else:
            assert (points, casualties) == ((0, int(effect[1:]) / 10) if "C" in effect else (int(effect), 0))


def test_tactics_keep_casualties_within_0_and_100():
    page = battle({"br": 300, "tactic": "trap", "roll": 1}, {"tactic": "attack+", "roll": 1})
    assert page["battle_aftermath.fallen"] == [10, 100]
    page = battle({"tactic": "hold", "roll": 9}, {"tactic": "attack", "roll": 1})
    assert page["battle_aftermath.fallen"] == [0, 10]


@pytest.mark.parametrize("missiles", ["", "0%", "10%"])
def test_troops_with_long_missiles_have_missiles(missiles):
    force = {
        "name": "Guard",
        "leader_level": 9,
        "officer_level": 4,
        "troop_level": 2,
        "ac": 5,
        "weeks_trained": 10,
    }
    (row,) = results(rated("war-machine", [force | {"missiles": missiles, "long_missiles": "40%"}]))
    assert (row["bfr"], row["br"]) == (45, 45 + 5 + 5)


@pytest.mark.parametrize(("share", "br"), [("0.3%", 112), ("0%", 99)])
def test_the_articles_phalanx_has_its_printed_rating_only_without_its_heroes(share, br):
    # 12 + 18 + 2 + 52 + 15 is 99. One per cent at name level adds 2, and one that is magical adds a tenth of 101.
    phalanx = {"leader_level": 12, "officer_level": 5.76, "troop_level": 1, "ac": 3, "second_weapon": "yes"}
    training = {"weeks_trained": 20, "weeks_with_leader": 20, "months_on_duty": 12}
    assert rating(**phalanx, **training, name_level=share, magical=share)["br"] == br
