"""MyMiCS below, at and above each threshold and cap."""

import pytest

from tests.games.edge_cases import Game, page, roster, rows_of
from tests.games.war_machine import edge_tables as war_machine

FORCE = {"leader_level": 0, "troop_level": 0, "ac": 9}

FACTORS = """
Leadership rounds half up
leader_level         1  2  3  5  40  0  0  0   0
tactics              0  0  0  0  0   1  1  40  0
leadership           0  0  0  0  0   0  1  0   40
= leadership_factor  1  1  2  3  20  0  1  10  10

Leadership of another class
different_class      yes
leader_level         1  2  5  6  40
= leadership_factor  0  1  1  2  10

Experience: levels round down, and veterans count in whole steps
officer_level        0.9  1  1.9  0    0  0    0     0   0     0    0
troop_level          0    0  0    0.9  1  1.9  0     0   0     0    0
veterans             0    0  0    0    0  0    4.9%  5%  9.9%  15%  100%
= experience_factor  0    3  3    0    2  2    0     1   1     3    20

Experience: one officer to 40 troops
officer_level        2
troops               39  40  41  80  81  900
officers             1   1   1   2   2   0
= experience_factor  6   6   0   6   0   6

Training: at most 24, 12 and 12
months_prior        48
months_trained      5   6   7   0   0   0   0   0
months_with_leader  0   0   0   5   6   7   0   0
months_on_duty      0   0   0   0   0   0   11  12
= training_factor   20  24  24  10  12  12  11  12

Training: history, on 48 points
months_trained      6
months_with_leader  6
months_on_duty      12
months_prior        5   6   7   12  13  18  19
= training_factor   12  12  24  24  36  36  48

Training: cohesion, on 48 points
months_trained      6
months_with_leader  6
months_on_duty      12
months_prior        48
replacements        24%  25%  25.1%  50%  50.1%  74.9%  75%  76%
= training_factor   48   48   24     24   12     12     0    0

Training rounds half up, once: 23.5, 17.25, 11.5 and 11.25
months_trained      6
months_with_leader  6
months_on_duty      11   10   10   9
months_prior        48   18   48   48
replacements        50%  50%  60%  60%
= training_factor   24   17   12   11

Equipment: weapons
weapon_quality      poor  average  superior  poor  average  superior
second_weapon       no    no       no        yes   yes      yes
= equipment_factor  0     5        10        0     10       15

Equipment: over half enchanted are superior
weapon_quality      poor
enchanted_weapons   49%  50%  50.1%
= equipment_factor  0    0    15

Equipment: armour
weapon_quality      poor
ac                  7  6.1  6  4  3.1  3   2
= equipment_factor  0  0    5  5  5    10  10

Equipment: enchantment, on 20 points
weapon_quality      superior
ac                  3
enchanted_weapons   4.9%  5%  9.9%  100%  0     0    0      0     100%
enchanted_armour    0     0   0     0     9.9%  10%  19.9%  100%  100%
= equipment_factor  20    21  21    40    20    21   21     30    50

Equipment rounds half up: 5.25 and 10.5
weapon_quality      average  superior
enchanted_weapons   5%
= equipment_factor  5        11

Special troops
special_troops    94.9%  95%  96%  0     0   0     0     0     0   0     0
nine_hd           0      0    0    0.9%  1%  1.9%  100%  0     0   0     0
inherent_magic    0      0    0    0     0   0     0     4.9%  5%  9.9%  100%
= special_factor  0      15   15   0     2   2     200   0     2   2     40

BFR is at most 273
nine_hd       100%
troop_level   33
leader_level  2    4    6
= bfr         272  273  273

The troop class follows the BFR, not the BR
bfr_override   80       81
flying         100%
= troop_class  Average  Good
"""

BONUSES = """
Cavalry: 2% for each 5%, at most 20%
cavalry          4.9%  5%  15%  49%  50%  55%
= mounted_bonus  0     2%  6%   18%  20%  20%

Heavy cavalry: 3% for each 5%, at most 30%
heavy_cavalry    4.9%  5%  49%  50%  55%
= mounted_bonus  0     3%  27%  30%  30%

Large mounts: 4% for each 5%, and at most 40% for all mounts
large_mounts     4.9%  5%  49%  50%  55%  0    0
cavalry          0     0   0    0    0    30%  50%
heavy_cavalry    0     0   0    0    0    45%  35%
= mounted_bonus  0     4%  36%  40%  40%  39%  40%

Missiles: 1%, 2% and 3% for each 5%, at most 30%
short_missiles   4.9%  5%  100%  0     0   0    0     0   10%  15%  20%
medium_missiles  0     0   0     4.9%  5%  75%  0     0   0    0    0
long_missiles    0     0   0     0     0   0    4.9%  5%  45%  45%  45%
= missile_bonus  0     1%  20%   0     2%  30%  0     3%  29%  30%  30%

Infantry: 1% and 2% for each 5%, at most 30%
set_weapons             4.9%  5%  100%  0     0   5%   0    5%
heavy_infantry          0     0   0     4.9%  5%  70%  75%  75%
= heavy_infantry_bonus  0     1%  20%   0     2%  29%  30%  30%

Artillery: 4% for each whole piece to 100 troops, at most 20%
troops             101  100  1000  1000  1000  1000  1000
artillery          1    1    19    49    50    60    500
= artillery_bonus  0    4%   4%    16%   20%   20%   20%

Manoeuvre: 10% for each share over half
move_12            50%  50.1%  0    0      0    0      100%
mobile_missiles    0    0      50%  50.1%  0    0      100%
move_24            0    0      0    0      50%  50.1%  100%
= manoeuvre_bonus  0    10%    0    10%    0    10%    30%

Conventional bonuses are halved past 50%, and stop at 100%
mounted_bonus_override  49%  50%  51%    149%   150%  152%
= conventional_bonus    49%  50%  50.5%  99.5%  100%  100%

The five caps together make exactly 100%
troops                100
artillery             5
large_mounts          50%
long_missiles         50%
heavy_infantry        75%
move_12               100%
mobile_missiles       100%
move_24               100%
= conventional_bonus  100%

Low casters: 1% for each 2%, at most 20%
low_casters          1.9%  2%  39%  40%  42%
= exceptional_bonus  0     1%  19%  20%  20%

High casters: 2% for each 2%, at most 20%
high_casters         1.9%  2%  19%  20%  22%
= exceptional_bonus  0     2%  18%  20%  20%

Healers: 1% for each 2%, at most 20%
healers              1.9%  2%  39%  40%  42%
= exceptional_bonus  0     1%  19%  20%  20%

Fliers: 2% for each 5%, at most 20%
flying               4.9%  5%  49%  50%  55%
= exceptional_bonus  0     2%  18%  20%  20%

Each exceptional bonus has its own cap
low_casters          100%
high_casters         100%
healers              100%
flying               100%
= exceptional_bonus  80%

BR rounds half up: 49.49, 50.5 and 103
bfr_override  49  50  100
healers       2%
cavalry       0   0   5%
= br          49  51  103

Shares that exclude each other come to at most 100%
cavalry         50%  50%  0    0    0    0
large_mounts    50%  51%  0    0    0    0
short_missiles  0    0    50%  50%  0    0
long_missiles   0    0    50%  51%  0    0
set_weapons     0    0    0    0    50%  50%
heavy_infantry  0    0    0    0    50%  51%
= bfr           5    -    5    -    5    -

AC is at most 10
ac     9  10  11
= bfr  5  5   -
"""

AT_TWO_POINTS_A_MONTH = """
Training: the cap on duty, which only a higher rate can pass
months_prior       48
months_on_duty     5   6   7
= training_factor  10  12  12
"""

AT_HALF_FOR_HISTORY = """
Training: history at a higher rate still stops at 1
months_trained     6
months_prior       6   12  18
= training_factor  12  24  24
"""

# A and B are contingents, of 100 troops at level 1 unless a line says otherwise.
CONTINGENTS = """
Level 9 counts as nine hit dice
A level           8  8.9  9    10
= special_factor  0  0    200  200

Only troops set the troop level, and only officers the officer level
A level              2       2         2         2
B level              4       4         4         4
B role               troops  officers  officers  heroes
B count              100     3         2         100
= experience_factor  6       16        4         4

Powers are shares of the whole force, but missiles of its troops
A count              95
A missile            javelin
B role               heroes
B count              5
B healer             yes
B level              9
= special_factor     10
= exceptional_bonus  2%
= missile_bonus      20%

A second weapon needs over half of the troops
A weapon            mace
A missile           dart
A count             99  100  101
B weapon            mace
= equipment_factor  5   5    10

Armour and shields, against AC 6 and 3
A armour            none  leather  leather  scale  chain  banded  banded  plate
A shield            yes   no       yes      no     yes    no      yes     no
= equipment_factor  5     5        10       10     10     10      15      15

Moves of 12, 15 with a far missile, and 24
A missile          sling  sling  sling  sling  sling  sling  javelin
A move             11     12     14     15     23     24     24
= manoeuvre_bonus  0      10%    10%    20%    20%    30%    20%

Moves on foot
A armour           none  leather  scale  chain  banded  plate
= manoeuvre_bonus  10%   10%      0      0      0       0

Mounts, with a bow
A mount                A missile  = mounted_bonus  = manoeuvre_bonus  = exceptional_bonus
riding horse           short bow  20%              30%                0
light warhorse         short bow  20%              20%                0
medium warhorse        short bow  20%              20%                0
heavy warhorse         short bow  20%              20%                0
barded heavy warhorse  short bow  20%              20%                0
pegasus                short bow  20%              30%                20%
griffon                short bow  40%              30%                20%
elephant               short bow  40%              20%                0

Heavy cavalry need all four things
A mount                A weapon  A shield  A ac  = mounted_bonus
barded heavy warhorse  lance     yes       3     30%
barded heavy warhorse  lance     yes       4     30%
barded heavy warhorse  lance     yes       5     20%
barded heavy warhorse  lance     no        4     20%
barded heavy warhorse  spear     yes       4     20%
heavy warhorse         lance     yes       4     20%

Heavy infantry, or else weapons to set
A weapon          A shield  A ac  A missile  A mount       = heavy_infantry_bonus
spear             yes       3     -          -             30%
spear             yes       4     -          -             30%
spear             yes       5     -          -             20%
spear             no        4     -          -             20%
spear             yes       4     javelin    -             30%
spear             yes       4     sling      -             20%
spear             yes       4     -          riding horse  0
pike              no        4     -          -             30%
pike              no        5     -          -             20%
halberd           no        4     -          -             30%
halberd           no        5     -          -             20%
two-handed sword  no        4     -          -             30%
two-handed sword  no        5     -          -             0
short sword       yes       4     -          -             30%
longsword         yes       4     -          -             30%
longsword         no        4     -          -             0
warhammer         yes       4     -          -             30%
mace              yes       4     -          -             0
axe               yes       4     -          -             0

Missile ranges, for a fifth of the troops: a rider's long missile is medium
A missile        javelin  dart  sling  short bow  light crossbow  heavy crossbow  longbow  longbow
A mount          -        -     -      -          -               -               -        elephant
B count          400
= missile_bonus  4%       4%    8%     8%         12%             12%             12%      8%
"""


def as_mymics(text):
    """The two War Machine names that MyMiCS has its own use for."""
    return text.replace("weapon_quality", "war_machine_weapons").replace("= br", "= war_machine_br")


BOTH_RATINGS = {as_mymics(name): value for name, value in war_machine.BARE_FORCE.items()}

GAME = Game("mymics")
GAME.add(roster(**FORCE), FACTORS + BONUSES)
GAME.add(roster(**FORCE), AT_TWO_POINTS_A_MONTH, on_duty_points=2)
GAME.add(roster(**FORCE), AT_HALF_FOR_HISTORY, history_rate=0.5)
GAME.add(roster(leader_level=0), CONTINGENTS)
GAME.add(roster(**BOTH_RATINGS), as_mymics(war_machine.RATINGS))
GAME.add(roster(**BOTH_RATINGS), as_mymics(war_machine.AT_TWO_POINTS_A_MONTH), war_machine_on_duty_points=2)
GAME.add(rows_of("quick_br", [{"name": "Host", **FORCE}]), war_machine.QUICK_BR)
GAME.add(page("battle", FORCE), war_machine.BATTLES)
GAME.add(page("battle", FORCE, battle_siege=war_machine.SIX_WEEKS), war_machine.SIEGE)
GAME.add(page("battle", FORCE, battle_pairs=war_machine.SECOND_PAIR), war_machine.SPLITS)
GAME.add(page("battle", FORCE, log=war_machine.PAST_BATTLE), war_machine.REMATCH)
GAME.add(page("battle", FORCE, modifiers=war_machine.GREAT_WALL), war_machine.OWN_DEFENCE)


@pytest.mark.parametrize("title", GAME.tables)
def test_edges(title):
    assert GAME.misses(title) == []


@pytest.mark.parametrize("rule", GAME.house_rules)
def test_nudging_a_house_rule_changes_some_case(rule):
    assert GAME.unnoticed_nudges(rule) == []
