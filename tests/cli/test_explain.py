import json

from tests.support import EXAMPLES, rated, results, run
from xlrules.games import SYSTEM_KEYS, load_system
from xlrules.rosters.output import trial_rosters
from xlrules.rosters.output.nearest_changes import nearest_changes
from xlrules.rosters.reading import example_files

FORCE = {"name": "Levy", "leader_level": 10, "months_trained": 6, "months_prior": 24, "months_on_duty": 12}


def parts(crossbowmen=188, officers=25):
    rows = [
        ("Spearmen", "troops", 800, ""),
        ("Crossbowmen", "troops", crossbowmen, "crossbow"),
        ("Sergeants", "officers", officers, ""),
    ]
    return [
        {"force": "Levy", "name": name, "role": role, "count": count, "level": 5, "missile": missile}
        for name, role, count, missile in rows
    ]


def nearest(roster, row):
    (found,) = nearest_changes(roster, [row])
    return found


def test_gains_and_cliffs_are_the_nearest_and_are_true():
    found = {margin.change: margin for margin in nearest(rated("mymics", [FORCE], parts()), 0)}
    assert found["12 more Crossbowmen"].effect.startswith("missile bonus +3%")
    assert found["1 fewer Sergeants"].effect.startswith("experience factor −15")
    br = [results(rated("mymics", [FORCE], parts(count)))[0]["br"] for count in (188, 199, 200)]
    assert br[0] == br[1] < br[2]
    assert found["12 more Crossbowmen"].effect.endswith(f"BR +{br[2] - br[0]}")


def test_each_point_has_its_reason():
    result = run("explain", EXAMPLES / "mymics-units.csv", "--force", "elite unit", "--format", "json")
    (force,) = json.loads(result.stdout)
    steps = {step["step"]: (step["value"], step["reason"]) for step in force["steps"]}
    assert steps["br"] == (347, "167 × (100% + 57.5% + 50%), rounded")
    assert steps["for_heavy_cavalry"] == (0.15, "25% heavy cavalry: 3% per 5%, at most 30%")
    assert steps["for_large_mounts"] == (0.2, "25% on large mounts: 4% per 5%")


def test_every_system_explains_its_example():
    for system in map(load_system, SYSTEM_KEYS):
        result = run("explain", *example_files(system))
        assert result.exit_code == 0
        assert system.headline.label in result.stdout
        assert "{" not in result.stdout


def test_an_unknown_force_gets_a_suggestion():
    result = run("explain", EXAMPLES / "mymics-units.csv", "--force", "Peasent Levy")
    assert (result.exit_code, 'Did you mean "Peasant Levy"' in result.stderr) == (2, True)


def test_a_force_far_down_the_roster_has_the_nearest_changes_of_the_first():
    others = [{"name": f"Band {row}", "leader_level": 3, "troop_level": 1, "ac": 9} for row in range(700)]
    first = nearest(rated("mymics", [FORCE], parts()), 0)
    assert first and nearest(rated("mymics", [*others, FORCE], parts()), 700) == first


def test_forces_that_are_tried_together_keep_their_own_nearest_changes(monkeypatch):
    monkeypatch.setattr(trial_rosters, "_ROWS_AT_ONCE", 1_500)
    forces = [FORCE, FORCE | {"name": "Watch", "troop_level": 1, "ac": 9}, FORCE | {"name": "Host"}]
    own_parts = [parts(), [], [part | {"force": "Host"} for part in parts(95, 41)]]
    alone = [nearest(rated("mymics", [force], its), 0) for force, its in zip(forces, own_parts, strict=True)]
    interleaved = [part for pair in zip(own_parts[2], own_parts[0], strict=True) for part in pair]
    assert all(alone) and alone[0] != alone[2]
    assert list(nearest_changes(rated("mymics", forces, interleaved), [2, 1, 0])) == alone[::-1]


def test_blank_months_have_a_margin():
    force = {"name": "Levy", "leader_level": 4, "troop_level": 1, "ac": 9, "months_prior": 12}
    assert "Months on duty 2, not 0" in [
        margin.change for margin in nearest(rated("mymics", [force | {"months_trained": 12}], []), 0)
    ]
