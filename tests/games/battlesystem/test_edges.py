"""Battlesystem for 5E below, at and above each threshold and cap."""

import pytest

from tests.games.edge_cases import Game, battles, functions, roster, rows_of
from tests.games.pages_support import Pages
from tests.support import rated
from xlrules import udfs
from xlrules.rosters.plan_files import with_plan_rows

UNIT = {"count": 10, "ac": 13, "hp": 10, "hit_dice": 1, "attack_bonus": 3, "damage": "1d8"}

UNITS = """
The ratio by hit dice
count             100
hit_dice          3   4   4.5  5   8   8.5  9
= ratio           10  10  5    5   5   2    2
= ratio_modifier  0   0   5    5   5   10   10
= attack_rating   17  17  22   22  22  27   27

A lone creature, or under half a figure, is 1 to 1
hit_dice          1   1   1   5   5  9   9
count             1   4   5   2   3  1   2
= ratio           1   1   10  1   5  1   2
= ratio_modifier  15  15  0   15  5  15  10
= figures         1   4   1   2   1  1   1

Figures round half up
hit_dice   1  1   1   1   1   9  9
count      0  14  15  24  25  3  5
= figures  0  1   2   2   3   2  3

A row takes from its namesake only if it leaves its AC, hp or attack blank
name             Troll  Troll  Hill Giant
ac               13     13     -
hit_dice         1      -      1
= round_damage   4      4      8
= from_bestiary  -      -      Hill Giant

Without hit dice, only a lone creature or one with an override has a ratio
hit_dice         -
count            1   2  2
ratio_override   -   -  2
= ratio          1   -  2
= figures        1   -  1
= attack_rating  32  -  27
= round_damage   4

A THAC0 of 20 is +0, and a typed bonus comes first
attack_bonus     -   -   -   3
thac0            21  20  19  10
= attack_rating  21  20  19  17

A conditional part is not in round damage
damage          1d8 fire plus 1d8 cold  1d8 plus 3d6 poison (Con 11 half)  1d8 plus 1d4 (with advantage)
= round_damage  9                       4                                  4

A name in both editions is the 2014 monster, and a name in one is found there
monster          guard  guards (2024)  guard (2014)  toughs  orc (2014)  goblin warriors
= from_bestiary  Guard  Guard (2024)   Guard         Tough   Orc         Goblin Warrior

Static damage rounds down once for each attack
damage          1d8  1d8  2d6  1d10+4+1d6  5
attacks         1    2    1    1           1
= round_damage  4    8    7    13          5
"""

EDITION_2024 = """
Under edition 2024, a name in both editions is the 2024 monster
monster          guards        guard (2014)  orc  scouts with longbow
= from_bestiary  Guard (2024)  Guard         Orc  Scout (2024) with longbow
"""

# On a roll of 18 all ten attackers hit, so the damage is ten times that of one hit.
DAMAGE_TYPES = """
Immune is nothing, resistant half and vulnerable double, and the sum of 7.5 and 7 is rounded down
roll                   18
A damage               1d8+3 piercing plus 2d6 fire
B immunities           -    fire  -     -     fire, piercing  -     fire  poisoned
B resistances          -    -     fire  -     -               fire  fire  cold
B vulnerabilities      -    -     -     fire  -               fire  -     -
= BS_HIT_TABLE.Damage  140  70    110   210   0               140   70    140

Poisoned is a condition, and not the type poison
roll                   18
A damage               8 poison
B immunities           poisoned  poison; poisoned
= BS_HIT_TABLE.Damage  80        0

Damage with no type is resisted only as far as all three physical types are
roll                   18
A damage               8
B resistances          bludgeoning, piercing  bludgeoning, piercing, slashing  slashing               -
B immunities           -                      -                                bludgeoning, piercing  -
B vulnerabilities      -                      -                                -                      bludgeoning
= BS_HIT_TABLE.Damage  80                     40                               40                     80

Only magic, or the metal that is named, gets past a defence against nonmagical attacks
roll                   18
A damage               8 slashing plus 2 cold
B immunities           cold; slashing from nonmagical attacks that aren't silvered
A weapons              -  silvered  adamantine  magical  -
A traits               -  -         -           -        Magic Weapons
= BS_HIT_TABLE.Damage  0  80        0           80       80

A weapon's name says what it is
roll                   18
A damage               8 slashing
B immunities           slashing from nonmagical attacks that aren't silvered
A weapons              silvered spears  +1 longswords  longbow  unsilvered spears
= BS_HIT_TABLE.Damage  80               80             0        0

So does a name under Attack, unless Weapons says ordinary
roll                   18
A damage               8 slashing
B immunities           slashing from nonmagical attacks that aren't silvered
A weapons              -               -             -                  ordinary
A attack               Silvered spear  Longsword +1  Non-magical sword  Silver axe
= BS_HIT_TABLE.Damage  80              80            0                  0

A magic weapon is known by its own name, or by its damage
roll                   18
B immunities           slashing from nonmagical attacks
A attack               Flame Tongue  Sun Blade (two-handed)  Tongue      Sword
A damage               8 slashing    8 slashing              8 slashing  8 magical slashing
= BS_HIT_TABLE.Damage  80            80                      0           80

Magic does not get past a defence that holds against all attacks
roll                   18
A weapons              magical
A damage               8 slashing  8 piercing
B immunities           slashing; piercing from nonmagical attacks
= BS_HIT_TABLE.Damage  0           80

An attack that cannot hurt gives way to the best that can, and one that is only resisted does not
roll                   18
A damage               8 fire
A other_attacks        1 x Torch +3 20 fire; 1 x Fist +3 2 bludgeoning; 2 x Knife +3 3 piercing
B immunities           fire  fire, piercing  fire, piercing, bludgeoning  -
B resistances          -     -               -                            fire
= BS_HIT_TABLE.Damage  60    20              0                            40

What is left of a routine is kept unless another attack does better
roll                   18
A damage               8 fire
A damage_2             5 cold
A other_attacks        1 x Club +3 4  1 x Club +3 5  1 x Club +3 6
B immunities           fire
= BS_HIT_TABLE.Damage  50             50             60

On the CRT the multiplied mean scales the cell
roll                    7
A damage                1d8 fire
B resistances           -  fire
= BS_CRT_ODDS.Hit dice  5  2.5

A descending AC of 7 is an ascending 13, which +3 hits half the time on a 10
roll                      10
B ac                      -
B descending_ac           8    7    6    -1
= BS_HIT_TABLE.Hit share  60%  50%  40%  0
"""

WITHOUT_TRAITS = """
With monster_traits off, damage has no types
roll                   18
A damage               1d8+3 piercing plus 2d6 fire
B immunities           -  fire, piercing
= BS_HIT_TABLE.Damage  140
"""

# A attacks B. As they stand, the target number is 10, and a CRT roll of 7 is row 17, for 5 hit dice.
HIT_TABLES = """
The hit share stays within 0 and 100%
ac              13
attack_bonus    3
roll            4  5  6    9    10   11   14   15    16
= BS_HIT_SHARE  0  0  10%  40%  50%  60%  90%  100%  100%

3d6 damage rounds down: 2.8, 14 and 25.2
A count                7
roll                   6  10  14
= BS_HIT_TABLE.Damage  2  14  25

3d6 kills from 20 damage round down, and stop at the defenders
roll                  10
B hp                  21  20  11  10  2  2   2
B count               10  10  10  10  9  10  11
= BS_HIT_TABLE.Kills  0   1   1   2   9  10  10

The CRT's row
ac            16
attack_bonus  3
ratio         10  10  5   2   1
roll          2   12  7   7   7
= BS_CRT_ROW  15  25  25  30  35

The reconstructed CRT, at and beside each of its points
damage           1d8
row              7   8   9    12  13   17  18   22  23   27  28   32   33    41    42  43
= BS_CRT_DAMAGE  10  10  9.5  8   7.4  5   4.6  3   2.6  1   0.9  0.5  0.45  0.05  0   0

The CRT scales to the attack's mean damage
row              17
damage           1d4   1d8  2d8
= BS_CRT_DAMAGE  25/9  5    10

A remainder of over a quarter of a figure is a wound
roll                        7
B ratio_override            1
B hit_dice                  21  20  19.9  5.1  5  4  3.9
= BS_CRT_ODDS.Figures lost  0   0   0     0    1  1  1
= BS_CRT_ODDS.Wound         0   0   1     1    0  0  1

Losses of two and a half figures stop at the last, which leaves none to wound
roll                        7
B ratio_override            1
B hit_dice                  2
B count                     1  2  3
= BS_CRT_ODDS.Figures lost  1  2  2
= BS_CRT_ODDS.Wound         0  0  1

The last figure takes the whole unit with it
roll                 7
B hit_dice           0.5
B count              5  14  15
= BS_CRT_ODDS.Kills  5  14  10

In plain 5E, a 1 misses and a 20 hits
A count           1
B hp              1
at_least          1
B ac              3    4    5    6    22   23  24
= BS_KILL_CHANCE  95%  95%  95%  90%  10%  5%  5%

In plain 5E, a 20 doubles the dice but not the bonus
A count           1
A damage          1d4+2
B ac              30
at_least          1
B hp              4   5       10     11
= BS_KILL_CHANCE  5%  15/320  1/320  0

In plain 5E, a killing blow's excess is lost
A count           2
A damage          20
at_least          1        2        3
= BS_KILL_CHANCE  319/400  121/400  0
"""

HIT_DICE_FROM_HP = """
Hit dice as hp / 4.5
roll                        7
B ratio_override            1
B hp                        22  23  89  90
= BS_CRT_ODDS.Figures lost  1   0   0   0
= BS_CRT_ODDS.Wound         0   1   1   0
"""

# Reds and Blues are 10 creatures of 10 hp that always hit for 5. A figure of the Horde has 100 hp.
TRACKED = [
    *({**UNIT, "name": name, "attack_bonus": 30, "damage": 5} for name in ("Reds", "Blues")),
    {**UNIT, "name": "Horde", "count": 100},
    {
        **UNIT,
        "name": "Imps",
        "count": 100,
        "resistances": "cold",
        "immunities": "fire",
        "vulnerabilities": "acid",
    },
]

TRACKER_BREAKS = """
The tracker's pool of hit points, with a break point of 50%
action  flat damage
target  Reds
amount  9   1  39  1       49      1
= left  10  9  6   5       1       0
= fate  -   -  -   Broken  Broken  Destroyed
"""

TRACKER_ROUNDS = """
Blows in the same round land at once, and only those still standing attack
round      1      1      2      3
attacker   Reds   Blues  Reds   Blues
target     Blues  Reds   Blues  Reds
creatures  -      -      -      10
roll       10
= left     5      5      3      4
"""

TRACKER_ATTACKERS = """
No more can attack than there are, each for 5 damage
attacker   Reds
target     Horde
roll       10
creatures  9   10  11
= left     96  91  -
"""

TRACKER_AREAS = """
No creature in an area loses more than its own hit points, and a save halves damage, rounded down
action     area damage
target     Horde
creatures  10  10  10  10  1
amount     10  11  20  22  19
saved      0   0   10  10  1
= killed   10  10  10  10  0
"""

TRACKER_TYPES = """
A target's defences apply to area and flat damage of a type, after any save
action              area damage  area damage  area damage  area damage  flat damage  flat damage
target              Imps
damage_type         -            fire         cold         acid         cold         acid
creatures           2            2            2            2            -            -
saved               1            1            1            1            0            0
amount              7
= amount_taken      7            0            3            14           3            14
= amount_on_a_save  3            0            1            6            0            0
"""

TRACKER_MORALE = """
A unit holds on a Wisdom save of 10
action  morale check
target  Reds
d20     10  9
= left  10  0
"""

TRACKER_WOUNDS = """
The tracker's wounds: over a quarter of a figure is one, and two kill
action  flat damage
target  Horde
amount  25   25   26   26  100  125  25  126  26
= left  100  100  100  90  80   70   70  60   50
"""

# By every method, one of the Reds or Blues kills at most one creature a round. Under 3d6 and crt it always does.
FIGHTER = {**UNIT, "hp": 4, "hit_dice": 10, "attack_bonus": 30, "ac": 10, "ratio_override": 1}
FIGHTERS = [
    {**FIGHTER, "name": "Reds"},
    {**FIGHTER, "name": "Blues"},
    {**FIGHTER, "name": "Dummies", "damage": "0"},
    {**FIGHTER, "name": "Duellist", "count": 1, "attack_bonus": -1, "damage": "4"},
    {
        **FIGHTER,
        "name": "Witch",
        "count": 1,
        "damage": "0",
        "area": "blast 9d6 fire, 50-foot cube, Dex 10, 1 use",
    },
]

# One unit a side is worked out exactly, and several are simulated.
BREAK_POINTS = """
Break points under {method}, against {enemy}
method              {method}
A units             Reds
A frontage          1
B units             {enemy}
B break_point       49%  50%  51%
= A wins            1
= B likeliest left  5    5    4
"""

BATTLES = """
Both sides breaking in the same round is a draw
method         3d6
A units        Reds
B units        Blues
A frontage     1
B frontage     1
A break_point  40%  50%  60%
B break_point  50%
= A wins       0    0    1
= draw         0    1    0
= rounds       4    5    5

A frontage limits the attackers
method      3d6
A units     Reds
B units     Dummies
A frontage  4  5  9  10  11
= rounds    3  2  2  1   1

Volleys go unanswered
method              3d6
A units             Reds
B units             Blues  Blues  5 Blues, 5 Blues
A frontage          1
B frontage          1
A volleys           1      2      2
= A likeliest left  1      2      2

Sides that cannot hurt each other draw
method   5e  3d6  crt
A units  Dummies
B units  Dummies
= draw   1

An area of 100 squares catches 50, and even half of its least roll kills
A units             Witch
B units             49 Reds  50 Reds  51 Reds  60 Reds
B break_point       100%
= B likeliest left  0        0        1        10

One blow before it falls, needing an 11, with disadvantage and advantage
A units        Duellist
B units        20 Reds
B break_point  5%
A advantage    -1   0    1
= draw         25%  50%  75%
"""

GAME = Game("battlesystem")
GAME.add(roster(**UNIT), UNITS)
GAME.add(functions(**UNIT), HIT_DICE_FROM_HP, hit_dice_from_hp=1)
GAME.add(functions(**UNIT), HIT_TABLES)
GAME.add(roster(**UNIT), EDITION_2024, edition=2024)
GAME.add(functions(**UNIT), DAMAGE_TYPES)
GAME.add(functions(**UNIT), WITHOUT_TRAITS, monster_traits=0)
for blows in (
    TRACKER_BREAKS,
    TRACKER_ROUNDS,
    TRACKER_ATTACKERS,
    TRACKER_AREAS,
    TRACKER_TYPES,
    TRACKER_MORALE,
):
    GAME.add(rows_of("tracker", TRACKED, tracker_setup=[{"method": "3d6", "break_point": 0.5}]), blows)
GAME.add(rows_of("tracker", TRACKED, tracker_setup=[{"method": "CRT"}]), TRACKER_WOUNDS)


def morale_is_due(key, cases, rules):
    plan = [{"side": "A", "unit": "Horde", "morale": "yes"}, {"side": "B", "unit": "Reds"}]
    roster = with_plan_rows(rated(key, TRACKED, **rules), plan)
    for given in cases:
        page = Pages(roster, tracker=[{"action": "flat", "target": "Horde", **given}])
        yield lambda label, page=page: page[f"tracker_status.{label}"][0]


GAME.add(
    morale_is_due,
    """
A unit with Morale on the plan must check once it is down to half
amount           499  500  999  1000
= left           51   50   1    0
= morale_is_due  0    1    1    0
""",
)
GAME.add(battles(*FIGHTERS), BATTLES)
for method in ("5e", "3d6", "crt"):
    for enemy in ("Dummies", "3 Dummies, 7 Dummies"):
        GAME.add(battles(*FIGHTERS), BREAK_POINTS.format(method=method, enemy=enemy))


@pytest.mark.parametrize(("damage", "hit_dice"), [(3, 6), (4, 8), ("1d8", 9), (5, 20), (11, 44)])
def test_a_dms_crt_uses_the_nearest_column_and_the_lower_on_a_tie(damage, hit_dice):
    crt = [["row", "1d6", "1d10"], [10, 7, 22], [20, 0, 0]]
    assert udfs.BS_CRT_DAMAGE(10, damage, crt) == pytest.approx(hit_dice)


@pytest.mark.parametrize("title", GAME.tables)
def test_edges(title):
    assert GAME.misses(title) == []


@pytest.mark.parametrize("rule", GAME.house_rules)
def test_nudging_a_house_rule_changes_some_case(rule):
    assert GAME.unnoticed_nudges(rule, [2024] if rule == "edition" else None) == []
