"""Cards, explanations, battles and data frames all use the figures of the campaign's today."""

import json

import pandas as pd
import pytest

import xlrules
from tests.cards.reading import faces
from tests.oracles import stored
from tests.sheets.random_rosters import random_log, random_rows
from tests.support import EXAMPLES, example_rows, rated, run
from xlrules.cards.formats import Printing
from xlrules.cards.printed_text import card_contents
from xlrules.errors import XlrulesError
from xlrules.games import SYSTEM_KEYS, load_system
from xlrules.rosters.output.listed import as_rows, entries
from xlrules.rosters.reading import example_files, example_roster

WAR = EXAMPLES / "campaign-forces.csv", EXAMPLES / "campaign-log.csv"


def row(force, **more):
    return {"year": 1, "month": 1, "force": force} | more


def first_unit(key, heads):
    system = load_system(key)
    unit = as_rows(entries(example_roster(system), system.roster))[0] | {system.campaign.typed.name: heads}
    return unit | ({"troop_level": 1, "ac": 5} if system.parts else {})


def explained(*arguments):
    (force,) = json.loads(run("explain", *arguments, "--format", "json").stdout)
    return force, {step["step"]: step for step in force["steps"]}


@pytest.mark.parametrize("players", [False, True])
@pytest.mark.parametrize("key", SYSTEM_KEYS)
def test_a_card_is_that_of_a_unit_with_todays_head_count(key, players):
    unit, printing = first_unit(key, 400), Printing(players=players)
    (card,) = card_contents(rated(key, [unit], log=[row(unit["name"], dead=150, wounded=90)]), printing)
    assert card["lines"].pop(0) == {"label": "As of", "text": "1-1: 90 wounded away"}
    assert [card] == card_contents(rated(key, [first_unit(key, 160)]), printing)


@pytest.mark.parametrize("key", SYSTEM_KEYS)
def test_a_card_shows_that_nobody_is_left(key):
    units = [first_unit(key, 400), first_unit(key, 400) | {"name": "Other", "monster": "guard"}]
    log = [row(units[0]["name"], dead=400), row("Other", wounded=400)]
    dead, away = card_contents(rated(key, units, log=log), Printing(players=True))
    assert dead["lines"][0]["text"] == "1-1: destroyed"
    assert away["lines"][0]["text"] == "1-1: nobody left to fight, 400 wounded away"
    assert dead["track"]["boxes"] == away["track"]["boxes"] == []


@pytest.mark.parametrize(("override", "alone"), [(None, 15), (90, 90)])
def test_a_d20_unit_with_nobody_left_has_no_hit_points(override, alone):
    losses = {"Dead": {"dead": 400}, "Away": {"dead": 1, "wounded": 399}, "Alone": {"dead": 399}}
    soldier = first_unit("d20", 400) | {"hp": 15, "unit_hp_override": override}
    units = pd.DataFrame([soldier | {"name": name} for name in losses]).drop(columns="troop_level")
    log = pd.DataFrame([row(name, **lost) for name, lost in losses.items()])
    with pytest.warns(UserWarning, match="destroyed"):
        results = xlrules.recalculate(units, system="d20", log=log)
    assert list(results["unit_hp"]) == [0, 0, alone]


@pytest.mark.parametrize("seed", range(4))
def test_a_cards_parts_add_up_to_its_total(seed):
    forces = [{"name": f"Force {number}", "leader_level": 9} for number in range(8)]
    sizes = [int(part["count"]) for part in random_rows("mymics", seed)[1]]
    parts = [
        {
            "force": force["name"],
            "name": "Foot",
            "count": 100 + sizes.pop() % 900,
            "level": 1,
            "armour": "chain",
        }
        for force in forces
        for _ in range(5)
    ]
    log = random_log("mymics", seed, [force["name"] for force in forces])
    cards = card_contents(rated("mymics", forces, parts, log), Printing())
    assert len(cards) > 3
    for card in cards:
        counts = [int(part["count"].replace(",", "")) for part in card["parts"]["rows"]]
        assert f"{sum(counts):,}" == card["figures"][0]["text"]


@pytest.mark.parametrize(
    ("dates", "more", "changed"),
    [
        (("1014-8", "1014-9"), [], ["Old Guard"]),
        # A ruling on veterans changes only what the players do not see.
        (("1015-1", "1015-2"), [], ["New Levy"]),
        (("1015-1", "1015-2"), ["--players"], []),
        (("1014-6", "1014-8"), [], []),
    ],
)
def test_since_prints_only_the_cards_that_changed(dates, more, changed, tmp_path):
    for output in tmp_path / "cards.pdf", tmp_path / "cards.xlsx":
        result = run("cards", *WAR, "--since", dates[0], "--today", dates[1], *more, "-o", output)
        assert (result.exit_code, output.exists()) == (0, bool(changed))
        assert ("No card has changed" in result.stderr) != bool(changed)
    if changed:
        assert len(faces((tmp_path / "cards.pdf").read_bytes())) == len(changed)
        cells = str(stored(tmp_path / "cards.xlsx"))
        assert [one["name"] for one in example_rows("campaign-forces.csv") if one["name"] in cells] == changed
        assert dates[1] in cells


def test_since_needs_a_log_and_an_earlier_date(tmp_path):
    for files, date, said in (WAR[:1], "1014-1", "needs a log"), (WAR, "1016-1", "after today"):
        result = run("cards", *files, "--since", date, "-o", tmp_path / "cards.pdf")
        assert (result.exit_code, said in result.stderr) == (2, True)


def test_explain_and_the_army_sheet_say_how_the_strength_came_about(tmp_path):
    story = "800 on the roster − 160 dead + 240 recruits − 40 wounded away"
    _, steps = explained(*WAR, "--force", "Old Guard", "--today", "1014-10")
    assert (steps["strength_today"]["value"], steps["strength_today"]["reason"]) == (840, story)
    assert "strength_today" not in explained(WAR[0], "--force", "Old Guard")[1]
    run("build", *WAR, "--today", "1014-10", "-o", tmp_path / "army.xlsx")
    assert any(story in cells for cells in stored(tmp_path / "army.xlsx")["Army sheet"])


def test_next_steps_are_ones_that_the_log_can_take():
    force, steps = explained(*WAR, "--force", "Old Guard", "--today", "1014-10")
    assert (steps["cohesion"]["value"], steps["cohesion"]["next"]) == (0.5, "")
    assert steps["veteran_points"]["next"] == "Veterans to 75%: +1"
    assert not any("Replacements" in gain["change"] for gain in force["gains"])
    _, steps = explained(*WAR, "--force", "Border Horse")
    assert steps["trained_points"]["next"] == "Months trained to 5 this year: +4"
    # No more months can be spent with the leader than in training.
    assert steps["with_leader_points"]["next"] == ""


def test_a_destroyed_force_has_no_next_step(tmp_path):
    (tmp_path / "log.csv").write_text("year,month,force,dead\n1,1,Old Guard,800\n")
    force, steps = explained(WAR[0], tmp_path / "log.csv", "--force", "Old Guard")
    assert not (force["gains"] or force["cliffs"] or any(step["next"] for step in steps.values()))


@pytest.mark.parametrize("key", SYSTEM_KEYS)
def test_a_battle_and_its_workbook_use_todays_strength(key, tmp_path):
    system, log, output = load_system(key), tmp_path / "log.csv", tmp_path / "battle.xlsx"
    roster = example_roster(system)
    names, sizes = roster.names[:2], roster.values.column(system.size)[:2].tolist()
    log.write_text(f"year,month,force,dead\n1,1,{names[0]},30\n1,2,{names[1]},2\n")
    files = [word for file in (*example_files(system), log) for word in ("--roster", file)]
    result = run("battle", *names, *files, "--today", "1-1", "--format", "json", "-o", output)
    expected = [sizes[0] - 30, sizes[1]]
    assert [unit["count"] for unit in json.loads(result.stdout)["units"]] == expected
    saved = json.loads(run("recalc", output, "--format", "json").stdout)
    assert [one["strength_today"] for one in saved[:2]] == expected


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_a_log_goes_with_a_frame():
    expected = pd.read_csv(EXAMPLES / "campaign-expected.csv")
    forces, log = map(pd.read_csv, WAR)
    for today, rows in expected.groupby("today"):
        wanted = rows.drop(columns="today").set_index("name")
        for frame in (
            xlrules.recalculate(xlrules.read_roster(*WAR, today=today)),
            xlrules.recalculate(xlrules.read_roster(*WAR, today="1-1"), today=today),
            xlrules.recalculate(forces, log=log, today=today),
        ):
            assert frame.set_index("name").loc[wanted.index, wanted.columns].equals(wanted)
    with pytest.raises(XlrulesError, match="year, month and force"):
        xlrules.recalculate(forces, log=log.drop(columns="month"))


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_a_log_outlasts_joining_frames_or_its_loss_is_refused(tmp_path):
    army = xlrules.read_roster(*WAR, today="1014-3")
    notes = pd.DataFrame({"name": army["name"], "banner": "red"})
    newcomer = army.drop(columns="read_with").head(1).assign(name="Newcomers")
    newcomer.attrs = {}
    for joined in army.merge(notes), notes.merge(army), pd.concat([army, newcomer]):
        assert xlrules.recalculate(joined).set_index("name").loc["Old Guard", "strength_today"] == 560
    with pytest.raises(XlrulesError, match="several calls of read_roster"):
        xlrules.recalculate(pd.concat([army, xlrules.read_roster(*WAR)]))
    army.to_csv(tmp_path / "saved.csv", index=False)
    with pytest.raises(XlrulesError, match="no longer carries"):
        xlrules.recalculate(pd.read_csv(tmp_path / "saved.csv"))


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_rows_that_were_saved_as_text_need_their_log_again(tmp_path):
    army = xlrules.read_roster(*WAR)
    army.to_csv(tmp_path / "saved.csv", index=False)
    saved = pd.read_csv(tmp_path / "saved.csv")
    again = xlrules.recalculate(saved, log=pd.read_csv(WAR[1]), today="1014-3")
    assert again["strength_today"].tolist()[:2] == [560, 700]
    # The saved rows may be of another war, so the log that the others carry does not stand in for theirs.
    with pytest.raises(XlrulesError, match="no longer carries"):
        xlrules.recalculate(pd.concat([army.head(1), saved.tail(2)]))


def test_filtering_a_frame_changes_no_figure(recwarn):
    army = xlrules.read_roster(*WAR)
    # Only the last row of the log, which is another force's, makes today 1015-4.
    for name, figures in ("Old Guard", [880, 100]), ("New Levy", [700, 73]):
        recwarn.clear()
        rated = xlrules.recalculate(army[army["name"] == name])
        assert rated[["strength_today", "br"]].to_numpy().tolist() == [figures]
        assert not recwarn.list
    # In this log, the last two forces have no rows.
    log = pd.DataFrame({"year": [1], "month": [1], "force": ["old guard"], "dead": [5]})
    newcomer = pd.read_csv(WAR[0]).tail(1).assign(name="Newcomers", cavalry=None, veterans=None)
    joined = pd.concat([army.tail(2), newcomer])
    assert xlrules.recalculate(joined, log=log)["strength_today"].tolist() == [1000, 400, 400]
    outcome = xlrules.battle("New Levy", "Border Horse", roster=army.tail(2), log=log)
    assert [unit.count for unit in outcome.units] == [1000, 400]


def test_filtering_a_frame_keeps_each_forces_contingents(recwarn):
    army = xlrules.read_roster(*example_files(load_system("mymics")))
    whole = xlrules.recalculate(army)["br"]
    recwarn.clear()
    assert xlrules.recalculate(army.iloc[1::2])["br"].tolist() == whole.iloc[1::2].tolist()
    assert not recwarn.list


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_a_renamed_force_or_a_misspelt_row_is_not_taken_for_a_filtered_one():
    army, log = xlrules.read_roster(*WAR), pd.read_csv(WAR[1])
    for frame in army, army.drop(columns="read_with"):
        assert xlrules.recalculate(frame.head(1).assign(name="Greybeards"))["br"].isna().all()
    log.loc[0, "force"] = "Old Gaurd"
    assert xlrules.recalculate(army.head(1), log=log)["br"].isna().all()


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_a_file_saved_from_a_frame_says_that_its_log_is_missing(tmp_path):
    saved = tmp_path / "saved.csv"
    xlrules.read_roster(*WAR).to_csv(saved, index=False)
    assert "without its log" in run("recalc", saved).stderr
    assert "without its log" not in run("recalc", saved, WAR[1]).stderr


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_a_battle_from_python_takes_a_log():
    log = pd.read_csv(WAR[1])
    for given in {"roster": WAR[0], "log": log}, {"roster": xlrules.read_roster(*WAR)}:
        outcome = xlrules.battle("Old Guard", "New Levy", today="1014-3", **given)
        assert [unit.count for unit in outcome.units] == [560, 700]
