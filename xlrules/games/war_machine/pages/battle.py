"""The Battle page. One force against one needs only its top, and all that a longer battle needs is below that."""

from collections.abc import Sequence
from dataclasses import replace

from xlrules.engine import BLANK, Choice, FlagColumn, NumberColumn, Table, when
from xlrules.engine.kinds import whole
from xlrules.games.war_machine.rules import lists
from xlrules.games.war_machine.rules.battle import WEEKS_SHOWN, Battle, battle_of
from xlrules.games.war_machine.rules.forces import LEVEL, POINTS
from xlrules.games.war_machine.rules.house_rules import Rules
from xlrules.games.war_machine.rules.rating import Forces, quick_battle_rating
from xlrules.model.pages import At, Block, Item, Page, Tone, form, lines
from xlrules.model.pairs import across

# The rows for the log must lie in unmerged cells, so the first columns have the widths that those need.
_WIDTHS = [11, 9, 29, 9, 20, 9, 9, 8, 10, 10, *[9] * 6]
_RIGHT = 8
_LEFT_SPANS, _RIGHT_SPANS = [2, 1, 2], [2, 3, 3]


def _points(column: NumberColumn) -> list[Item]:
    return across(column)[1:]


def _picks(battle: Battle, picks: Sequence[Choice]) -> list[list[Item]]:
    return [[*across(pick), *_points(battle.points_for[pick])] for pick in picks]


def _points_block(battle: Battle, title: str, rows: Sequence[Sequence[Item]], note: str) -> Block:
    headings: list[Item] = ["", At(battle.pair.title, 0), At(battle.pair.title, 1), "Points A", "Points B"]
    return Block(title, headings, rows, note, _LEFT_SPANS, centred=True)


def _sides_block(battle: Battle) -> Block:
    terms = battle.terms
    return Block(
        "The two sides",
        ["", "Side A", "Side B", "Points A", "Points B"],
        [
            [*across(terms.pair.pick), *_points(battle.br)],
            *([*across(one), "", ""] for one in (terms.typed_br, terms.typed_troops, terms.reinforced)),
            [*across(terms.tactic), *_points(battle.tactic_points)],
            *([*across(one), "", ""] for one in (terms.mercy, terms.roll)),
        ],
        spans=_LEFT_SPANS,
        problems=[terms.table, battle.rounds.lines.table, battle.rounds.table],
        centred=True,
    )


def _odds_block(battle: Battle, other_ratings: Sequence[NumberColumn]) -> Block:
    unit = battle.unit
    compared = [
        battle.totals.step(one.name, when(unit > 0, one.blank_or_at(unit), BLANK), one.kind, label=one.label)
        for one in other_ratings
    ]
    return battle.pair.block(
        "The odds",
        [battle.total, battle.chance, battle.losses, battle.troops_lost, battle.tactic_casualties, *compared],
        [battle.chance],
        note="Exact, over every pair of rolls.",
        spans=_RIGHT_SPANS,
        left=_RIGHT,
    )


def _modifiers_block(battle: Battle) -> Block:
    rows = [
        [*across(battle.troops), *_points(battle.numbers)],
        [*across(battle.class_name), *_points(battle.class_points)],
        [*across(battle.remembered), *_points(battle.log_points)],
        *_picks(battle, battle.terms.modifiers),
        [*across(battle.terms.other_points), *_points(battle.other_points)],
    ]
    note = "Numbers, class, the enemy's fliers and past battles apply by themselves. Battle tables lists the rest."
    return _points_block(battle, "Modifiers", rows, note)


def _result_block(battle: Battle) -> Block:
    note = (
        "Once both rolls are typed. Moves are in terrain units. A force that leaves the field loses its wounded,"
        " unless it is shown mercy. Moderate fatigue ends in 1d4 days, and serious turns moderate in 1d4."
        " A routed force's survivors reach home in 1d10 weeks."
    )
    shown = [battle.score, battle.verdict, *battle.aftermath]
    return battle.pair.block(
        "The result", shown, [battle.verdict], note=note, spans=_RIGHT_SPANS, left=_RIGHT
    )


def _quick_block(rules: Rules) -> Block:
    table = Table("quick_br", room=1)
    level = table.number("leader_level", LEVEL, "The leader's level.")
    hit_dice = table.number("hit_dice", LEVEL, "The troops' average hit dice.", label="Average hit dice")
    damage = table.number(
        "greatest_damage", whole(0, 1000), "The most that its commonest creature deals in a round."
    )
    talents = [
        table.flag(who, f"Yes if it has any {who.replace('_', ' ')}.", label=f"Any {who.replace('_', ' ')}")
        for who in ("archers", "casters", "magical_beings", "fliers")
    ]
    quick = quick_battle_rating(rules, level, hit_dice, talents, damage)
    rating = table.step("rating", when(level + hit_dice + damage > 0, quick, BLANK), POINTS)
    block = form("Quick BR", [level, hit_dice, damage, *talents])
    note = "For a force that is not on the roster."
    rows: list[Sequence[Item]] = [*block.rows, ["Quick BR", At(rating, strong=True)]]
    return replace(block, rows=rows, note=note, spans=[2], problems=[table], centred=True)


def _tactics_block(battle: Battle) -> Block:
    count = len(lists.TACTICS)
    tints: list[tuple[FlagColumn, Tone]] = [(battle.tactics_picked, "green")]
    rows: list[list[Item]] = [
        [name, *(At(battle.tactic_chances, top * count + index, tints) for index in range(count))]
        for top, name in enumerate(lists.TACTICS)
    ]
    note = "Side A's tactics are down the side, and side B's along the top. A blank is no battle."
    return Block("Side A's chance, for every pair of tactics", ["", *lists.TACTICS], rows, note, [2], _RIGHT)


def _siege_block(battle: Battle) -> Block:
    terms = battle.terms
    rows: list[list[Item]] = [
        *(across(one)[:2] for one in terms.siege.fields),
        ["Besiegers' points", At(battle.besiegers_points)],
        ["Garrison starved", At(battle.garrison_starved)],
    ]
    note = (
        'Pick the modifier "stronghold" for the defenders. A sally is an ordinary battle, without it.'
        " The starved count among the dead."
    )
    return Block("A siege", (), rows, note, [2], problems=[terms.siege], centred=True)


def _weeks_block(battle: Battle) -> Block:
    columns, half = [battle.week, battle.garrison, battle.storm_chance], WEEKS_SHOWN // 2
    tints: list[tuple[FlagColumn, Tone]] = [(battle.is_this_week, "green")]
    rows = [
        [At(one, row, tints, one is battle.storm_chance) for row in (top, top + half) for one in columns]
        for top in range(half)
    ]
    note = "The odds of the two forces at the top, if the besiegers storm after so many weeks."
    return Block("When to storm", [one.label for one in columns] * 2, rows, note, [1, 1, 2] * 2, _RIGHT)


def _pairs_block(battle: Battle) -> Block:
    rounds = battle.rounds
    block = lines(
        "More pairs, for several forces a side",
        [rounds.label, *rounds.lines.table.fields, *rounds.shown, rounds.remark],
        "The two forces at the top are the first pair. The side with fewer forces splits until the counts match,"
        " and forces pick their foes in order of BR. Winners who hold the field fight on in a new round."
        " Tactics, modifiers and deeds hold for a whole side. Fatigue and an ally's rout follow by themselves.",
        [*[1] * 11, 5],
    )
    rows = [
        [*line[:-1], At(rounds.remark, row, [(rounds.is_wrong, "red")])]
        for row, line in enumerate(block.rows)
    ]
    return replace(block, rows=rows)


def _losses_block(battle: Battle) -> Block:
    each = battle.by_force
    columns = [each.side, each.troops, each.name, each.result, each.fatigue, each.staying]
    return lines(
        "Force by force",
        [*columns, each.dead, each.wounded, each.scattered, each.foes],
        "Over all the pairs so far. A force's result is that of most of its troops in its last round.",
        [*[1] * 9, 7],
    )


def battle_page(forces: Forces, other_ratings: Sequence[NumberColumn]) -> Page:
    battle = battle_of(forces)
    deeds = _picks(battle, battle.terms.deeds)
    blocks = [
        _sides_block(battle),
        _odds_block(battle, other_ratings),
        _modifiers_block(battle),
        _result_block(battle),
        _points_block(
            battle, "What the characters do", deeds, "Scouting, surprise, a foe removed, and heroics."
        ),
        _tactics_block(battle),
        _quick_block(forces.rules),
        _siege_block(battle),
        _weeks_block(battle),
        _pairs_block(battle),
        _losses_block(battle),
        *battle.log_rows.blocks(
            "Wounded who were left behind count as dead, and the survivors of a rout as wounded.",
            len(_WIDTHS),
        ),
    ]
    purpose = (
        "Pick two forces and the situation to see who should win, then type the two d100 rolls."
        " Sieges, more forces and the rows for the Log are further down."
    )
    return Page("Battle", purpose, _WIDTHS, blocks, landscape=True, opening=battle.pair.opening)
