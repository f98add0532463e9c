"""d20 mass combat below, at and above each threshold and cap."""

import pytest

from tests.games.edge_cases import Game, battles, functions, page, roster, rows_of

# These have 40 unit hp and a damage bonus of 4, move 15 cm, and shoot in increments of 30 cm.
UNIT = {
    **{"troops": 200, "hp": 15, "hit_die": 10, "ac": 16, "attack_bonus": 4},
    **{"damage": "1d8", "speed": 30, "range": 60},
}

UNITS = """
Whole blocks of 50
troops          49  50  99  100  149  150  200
= blocks        0   1   1   2    2    3    4
= damage_bonus  0   1   1   2    2    3    4
= unit_hp       15  25  25  30   30   35   40

Unit hp rounds down, once: 22.5, 23 and 25.9
troops     100  100   50
hp         15   15.5  15.9
hit_die    5    5     10
= unit_hp  22   23    25

Half the feet, rounded down
speed       29  30  31
range       -   60  61
= move_cm   14  15  15
= range_cm  -   30  30
"""

GREAT_UNITS = """
Whole blocks of 500, but of 50 for monsters
scale      500
troops     499  500  999  1000  100
monsters   no   no   no   no    yes
= blocks   0    1    1    2     2
= unit_hp  15   25   25   30    30
"""

MATCH_UPS = """
Each point short of the AC costs 1 damage, down to 0
A damage_dice      5
A attack_roll      2  3  4  11  12  13
= A struck.damage  0  0  1  8   9   9

Charge, flank and rear
A attack_roll      12
A damage_dice      5
A attack           charge  melee  melee  charge
A facing           front   flank  rear   rear
= A struck.damage  10      10     12     13
= A now.move       30      15     15     30

Shooting halves 9, 10 and 51 damage, rounded down
A attack           shoot
A attack_roll      12
A damage           1d8  1d8  1d8+42
A damage_dice      5    6    5
= A struck.damage  4    5    25

Each whole range increment costs 1 damage, down to 0
A attack           shoot
A attack_roll      12
A damage_dice      6
A distance         29  30  59  60  149  150  180
= A struck.damage  5   4   4   3   1    0    0

Troops left round up, and the damage bonus follows them
A troops              200  200  200  200  201  201
A damage_taken        0    1    10   11   1    39
= A now.troops_left   200  195  150  145  196  6
= A now.damage_bonus  4    3    3    2    3    0

A unit that strikes second has felt the blow, but not on a tie, and morale counts
A attack_roll      12
B attack_roll      12
A damage_dice      5
B damage_dice      5
A initiative_roll  9  10  11  9
A damage_dealt     0  0   0   3
B initiative_roll  10
= A struck.damage  8  9   9   9
= B struck.damage  9  9   8   9

Who strikes first, once both have rolled
A initiative_roll       9       10                11     -   10
B initiative_roll       10      10                10     10  -
= A initiative.strikes  second  at the same time  first  -   -

A unit destroyed by the first blow does not answer, and its hp stop at 0
A attack_roll      12
B attack_roll      12
A damage_dice      5
B damage_dice      5
A initiative_roll  1
B initiative_roll  20
A damage_taken     30  31  32
= A struck.damage  5   0   0
= A after.hp_left  1   0   0

An overridden damage bonus stops at 0
A damage_bonus_override  1
A damage_taken           0  1  11
= A now.damage_bonus     1  0  0

Withdrawal needs the AC plus the damage bonus, and not in the round of contact
A withdrawal_roll           -    15       16         17         20
A engaged_this_round        no   no       no         no         yes
= A now.withdrawal          -    is held  gets away  gets away  not this round
= A now.chance_to_withdraw  25%  25%      25%        25%        0

Concentration, only under attack
A under_attack            yes  yes  yes  yes  no
A other_bonuses           0    0    0    2    0
A concentration           17   18   19   17   1
A spell_damage            10
= A now.concentration_dc  18   18   18   20   -
= A now.caster_takes      1    0    0    3    -
= A now.spell_damage      0    2    2    0    2

A lone hero fights ten rounds, and each whole 50 kills cost half a hit die
A hero_kills          1    49   50   99   100  199  200
= A now.hero_rounds   10
= A hero.hp_left      40   40   35   35   30   25   0
= A hero.troops_left  199  151  150  101  100  1    0

The manual's rulings: a hero's toll of 2.5 rounds down, and survivors keep 1 hp
A hero_kills        50
A hit_die           5   10  10  10
A unit_hp_override  20  6   5   4
= A hero.hp_left    18  1   1   1

At the large scale, it takes 500 kills
A troops          2000
A scale           500
A hero_kills      499  500
= A hero.hp_left  40   35

A battle has one scale: a blank follows, two that differ are refused, and monsters keep to 50
A scale               -   -    500  50   -
A monsters            no  no   no   no   yes
B scale               -   500  -    500  500
= A now.hp_left       40  15   15   -    40
= A now.damage_bonus  4   0    0    -    4
"""

FUNCTIONS = """
Morale: each total rounds down by itself, and the result stays within 3
dealt         2  3  0  0   3  5  8  9  12  0   0   0   15
taken         0  0  2  3   2  3  0  0  0   8   9   12  6
= D20_MORALE  0  1  0  -1  1  0  2  3  3   -2  -3  -3  3

Spells deal a fifth, or a fiftieth, rounded down
block               50  50  50  50  500  500  500  500
damage              4   5   9   10  49   50   99   100
= D20_SPELL_DAMAGE  0   1   1   2   0    1    1    2

The chance to withdraw stays within 0 and 100%
attack_bonus           10
damage_bonus           0
ac                     10    11    12   30  31  32
= D20_WITHDRAW_CHANCE  100%  100%  95%  5%  0   0
"""

TRACKED = [{**UNIT, "name": name} for name in ("Reds", "Blues")] + [{**UNIT, "name": "Host", "scale": 500}]

TRACKER_LOSSES = """
The tracker's hit points, troops and morale
action         flat damage
target         Reds
amount         2    1    5    1    3    27  2
= hp_left      38   37   32   31   28   1   0
= troops_left  190  185  160  155  140  5   0
= morale       0    -1   -2   -3   -3   -3  -3
"""

TRACKER_HERO = """
A hero's kills add up in the tracker
action         hero's kills
target         Reds
amount         49   1    49   1    100
= hp_left      40   35   35   30   0
= troops_left  151  150  101  100  0
"""

TRACKER_SCALE = """
A later row's scale holds for the whole tracker
action     flat damage
target     Reds  Host
amount     1
= hp_left  14
"""

TRACKER_TURNS = """
A tie in the tracker strikes before it feels the blow
attacker     Reds   Blues  Reds
target       Blues  Reds   Blues
same_time    no     yes    no
attack_roll  12
damage_dice  5
= damage     9      9      8
= morale     -3     0      -2
"""

TRACKER_INITIATIVE = """
Initiative is d20 + bonus + morale, and equal scores strike at the same time
attacker         Reds        Blues       Reds   Blues  Reds        Blues       Reds   Blues
action           initiative  initiative  melee  melee  initiative  initiative  melee  melee
target           -           -           Blues  Reds   -           -           Blues  Reds
initiative_roll  10          10          -      -      10          10          -      -
attack_roll      -           -           12     12     -           -           12     12
damage_dice      -           -           8      2      -           -           8      2
= initiative     10          10          0      0      12          8           2      -3
= round_in_use   1           1           1      1      2           2           2      2
= damage         -           -           12     6      -           -           11     3
"""

TRACKER_WITHDRAWAL = """
A withdrawal needs the AC plus the damage bonus that the enemy has left, and deals no damage
attacker           Reds      Reds         Reds
action             withdraw  flat damage  withdraw
target             Blues
attack_roll        20        -            20
amount             -         1            -
= withdrawal_roll  16        16           15
= hp_left          40        39           39
"""

TRACKER_SPELLS = """
Concentration is against 14 and the bonuses that the foes around have left, and each point short costs 1
attacker            Reds
action              spell
target              Blues
amount              10
foe_in_front        Blues  Blues  Blues  Blues   -
foe_behind          -      -      -      Greens  -
concentration       -      17     18     15      -
= concentration_dc  18     18     18     21      -
= caster_takes      0      1      0      6       0
= damage            -      0      2      0       2
"""

# Blues and the Quick deal exactly 1 damage a round, which is one of 10 troops. The Quick and the Archers strike first.
FIGHTER = {**UNIT, "troops": 10, "hp": 10, "attack_bonus": 20, "damage": "1", "initiative": 0}
FIGHTERS = [
    {**FIGHTER, "name": "Blues"},
    {**FIGHTER, "name": "Quick", "initiative": 40},
    {**FIGHTER, "name": "Archers", "initiative": 40, "damage": "2"},
    {**FIGHTER, "name": "Dummies", "damage": "0"},
    {**FIGHTER, "name": "Great Dummies", "damage": "0", "scale": 500},
]

BATTLES = """
Break points
A units             Blues
B units             Dummies
B break_point       49%  50%  51%  100%
= A wins            1
= B likeliest left  5    5    4    0

Break points of several units, which are simulated
A units             Blues
B units             Dummies, Dummies
B break_point       20%  21%
= B likeliest left  16   15

Fifty troops have a damage bonus at the small scale, but not at the enemy's large one
A units   50 Blues
B units   Dummies  Great Dummies
= rounds  5        10

Each volley deals half of the Archers' 2 damage, unanswered
A units             Archers
B units             Blues
A volleys           0  1  2
= A likeliest left  6  6  7
= rounds            5  6  6

A side broken by the first blow does not answer it
A units             Quick
B units             Blues
A break_point       40%  50%  60%
B break_point       50%
= A wins            0    1    1
= A likeliest left  6    6    6
"""

GAME = Game("d20")
GAME.add(roster(**UNIT), UNITS)
GAME.add(roster(**UNIT), GREAT_UNITS)
GAME.add(functions(), FUNCTIONS)
GAME.add(page("match_up", UNIT), MATCH_UPS)
for blows in (TRACKER_LOSSES, TRACKER_HERO, TRACKER_SCALE, TRACKER_TURNS):
    GAME.add(rows_of("tracker", TRACKED), blows)
for blows in (TRACKER_INITIATIVE, TRACKER_WITHDRAWAL, TRACKER_SPELLS):
    GAME.add(rows_of("tracker", [*TRACKED, {**UNIT, "name": "Greens"}]), blows)
GAME.add(battles(*FIGHTERS), BATTLES)


@pytest.mark.parametrize("title", GAME.tables)
def test_edges(title):
    assert GAME.misses(title) == []


@pytest.mark.parametrize("rule", GAME.house_rules)
def test_nudging_a_house_rule_changes_some_case(rule):
    assert GAME.unnoticed_nudges(rule) == []
