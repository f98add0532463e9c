"""Each stated next step is made on the roster itself, which is then rated afresh."""

import math
import re

import pytest

from tests.sheets.random_rosters import random_rows, random_rules
from tests.support import rated
from xlrules.games import SYSTEM_KEYS, load_system
from xlrules.rosters.output.explanation import next_step_texts

LEVY = {"name": "Levy", "leader_level": 4, "troop_level": 1, "ac": 9, "troops": 400}


def stated(roster, row=0):
    return {step.name: text for step, text in next_step_texts(roster, [row])[0].items()}


@pytest.mark.parametrize(
    ("key", "row", "rules", "step", "text"),
    [
        # 22% of 400 is 88, and the next whole 5% is 100.
        ("mymics", LEVY | {"cavalry": "22%"}, {}, "for_cavalry", "12 more cavalry: +2%"),
        ("mymics", LEVY | {"cavalry": "22%"}, {"cavalry_step": "10%"}, "for_cavalry", "32 more cavalry: +2%"),
        ("mymics", LEVY | {"cavalry": "22%", "troops": None}, {}, "for_cavalry", "Cavalry to 25%: +2%"),
        ("mymics", LEVY | {"cavalry": "50%"}, {}, "for_cavalry", None),
        ("mymics", LEVY | {"cavalry": "22%", "large_mounts": "50%"}, {}, "for_cavalry", None),
        ("mymics", LEVY | {"cavalry": "22%", "mounted_bonus_override": "5%"}, {}, "for_cavalry", None),
        ("mymics", LEVY, {}, "mounted_bonus", "20 more cavalry: +2%"),
        ("mymics", LEVY | {"move_12": "50%"}, {}, "manoeuvre_bonus", "1 more at move 12: +10%"),
        ("mymics", LEVY, {}, "armour_points", "AC to 6: +5"),
        ("mymics", LEVY, {}, "troop_class", "BFR to 21: Poor"),
        ("war-machine", LEVY | {"routs": 1}, {}, "rout_penalty", None),
        # Shares round up, so 77 of 400 count as 20%.
        ("war-machine", LEVY | {"mounted": "10%"}, {}, "for_mounted", "37 more mounted: +2"),
        ("mail-and-steel", {"name": "A", "troops": 300}, {}, "magnitude", "1 more troop: +1"),
        ("mail-and-steel", {"name": "A", "troops": 12_000}, {}, "magnitude", "8,001 more troops: +1"),
        ("battlesystem", {"name": "Guards", "count": 200}, {}, "figures", "5 more creatures: +1"),
        ("battlesystem", {"name": "Guards", "count": 200}, {}, "attack_rating", "Attack bonus to +4: −1"),
    ],
)
def test_next_steps_worked_from_the_rules(key, row, rules, step, text):
    assert stated(rated(key, [row], **rules)).get(step) == text


def test_a_share_of_contingents_is_counted_in_their_heads():
    def levy(healers):
        rows = [("troops", 900 - healers, "no"), ("troops", healers, "yes"), ("officers", 100, "no")]
        parts = [{"force": "Levy", "role": a, "count": b, "healer": c, "level": 1} for a, b, c in rows]
        return rated("mymics", [LEVY], parts)

    # Healers are a share of all 1,000, whatever Troops says, and earn 1% for each 2%.
    assert stated(levy(25))["for_healers"] == "15 more healers: +1%"
    earned = load_system("mymics").roster.columns["for_healers"]
    assert [levy(healers).values.column(earned)[0] for healers in (39, 40)] == [0.01, 0.02]


def _number(text):
    return float(text.replace(",", "").replace("−", "-").rstrip("%")) / (100 if text.endswith("%") else 1)


def _entries(roster, row, move):
    """What a DM would type for this move, and for one notch less, by the field's name."""
    system = roster.system
    columns = system.roster.columns

    def now(column):
        return roster.values.column(columns.get(f"{column.name}_in_use", column))[row]

    if heads := re.fullmatch(r"([\d,]+) (more|fewer) (.*)", move):
        count, sign = _number(heads[1]), 1 if heads[2] == "more" else -1
        field = next(one for one in system.roster.fields if one.counted(count) == heads[3])
        if field.kind.form != "share":
            return field.name, now(field) + count, now(field) + count - 1
        among = columns.get(f"{field.name}_in_use", field).share_of
        size = roster.values.of(system.size if among is None else among)[row]
        return field.name, *(f"{100 * (now(field) + sign * n / size):.13f}%" for n in (count, count - 1))
    label, _, target = move.partition(" to ")
    if label == "BFR":
        return "bfr_override", _number(target), _number(target) - 1
    field = next(one for one in system.roster.fields if one.label == label)
    if not target:
        return field.name, "yes", "no"
    if field.listing:
        names = [None, *(one["name"] for one in field.listing.table.rows)]
        return field.name, target, names[names.index(target) - 1]
    end, start = _number(target), now(field)
    notch = 0.01 if field.kind.form == "share" else 1
    short = min(start, end + notch) if end < start else max(end - notch, 0 if math.isnan(start) else start)
    return field.name, *(f"{100 * one:.13f}%" if notch < 1 else one for one in (end, short))


@pytest.mark.parametrize("key", SYSTEM_KEYS)
@pytest.mark.parametrize("house_rules", [False, True])
def test_each_next_step_gives_its_gain_and_one_less_does_not(key, house_rules):
    rows, parts = random_rows(key, seed=5, size=24)
    table = load_system(key).roster
    free_text = {one.name for one in table.fields if one.kind.form == "text" and not one.listing} - {"name"}
    rows = [{name: cell for name, cell in row.items() if name not in free_text} for row in rows]
    rules = random_rules(key, seed=5) if house_rules else {}
    roster = rated(key, rows, parts, **rules)
    sound = [row for row, name in enumerate(roster.results(roster.system.name)) if name]
    claims, tried, tried_parts = [], [], []
    for row, steps in zip(sound, next_step_texts(roster, sound), strict=True):
        for step, text in steps.items():
            move, _, gain = text.rpartition(": ")
            field, *entries = _entries(roster, row, move)
            claims.append((row, step, gain, text))
            for entry in entries:
                name, mine = f"Trial {len(tried)}", rows[row]["name"].upper()
                tried.append(rows[row] | {"name": name, field: entry})
                owner = "in_unit" if key == "d20" else "force"
                tried_parts += [part | {owner: name} for part in parts if part[owner] == mine]
    assert len(claims) >= 12
    again = rated(key, tried, tried_parts, **rules)
    assert all(again.results(again.system.name))
    for index, (row, step, gain, text) in enumerate(claims):
        before = roster.values.column(step)[row]
        after, one_less = again.values.column(step)[2 * index : 2 * index + 2]
        if step.kind.is_text:
            assert (after, one_less) == (gain, before), text
        else:
            shown_to = 0.0051 / (100 if step.kind.form == "share" else 1)
            assert after - before == pytest.approx(_number(gain), abs=shown_to), text
            assert (one_less - before) * _number(gain) <= 1e-9, text
