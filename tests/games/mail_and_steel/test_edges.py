"""Mail and Steel below, at and above each threshold and cap."""

import pytest

from tests.games.edge_cases import Game, battles, functions, page, roster, rows_of

UNITS = """
Magnitude up to 5
troops       1  2  10  11  75  76  150  151  300  301  650
= magnitude  0  1  1   2   2   3   3    4    4    5    5

Magnitude from 6, and 1 more for each doubling past 10,000
troops       651  1250  1251  2500  2501  5000  5001  10000  10001  20000  20001  40000  40001
= magnitude  6    6     7     7     8     8     9     9      10     10     11     11     12

Attack bonuses round up, and Might does not help a parry
might           1
dexterity       2
melee           2  2.1  3  4  -    0
ranged          -  4    3  2  2.1  0
= parry_bonus   2  3    3  3  -    -
= melee_bonus   3  4    4  4  -    -
= ranged_bonus  -  4    4  3  4    -

Without its troops' abilities, a solo unit adds only its Might
troops          1
might           1
dexterity       2
ranged_pool     5
melee           0  1
ranged          0  1
= melee_bonus   1  3
= ranged_bonus  1  3

Orders, of which only close doubles melee
order                  close  relaxed  skirmish  unordered
dexterity              2
melee                  4
ranged                 4
= parry_bonus          5      3        3         3
= ranged_bonus         3
= hesitation_modifier  -2     0        2         2
= move_multiplier      0.5    1        1.5       1

A third of damage and soak, rounded up
melee                  1
ranged                 1
damage                 0  3  4  6  7
ranged_damage          7  6  4  3  0
soak                   3  4  0  7  6
= damage_bonus         0  1  2  2  3
= ranged_damage_bonus  3  2  2  1  0
= soak_bonus           1  2  0  3  2

Might's four lines, which a solo unit keeps
troops               150  150  150  150  150  1
essence              1
nature               1    0    0    0    5    5
gear                 0    1    0    0    4    4
warstriders          no   no   yes  no   yes  yes
group_charms         no   no   no   yes  yes  yes
= total_might        1    1    2    2    13   13
= defensive_essence  2    2    3    3    14   14

The lower Valour, of those that are given
leader_valour  -  3  3  3  3  3  3  0  -
troop_valour   3  -  0  1  2  3  4  3  -
= valour       3  3  0  1  2  3  3  0  0

Initiative, and singling someone out
charisma            2
presence            1
troops              75  75  75  75  75  5000
drill               1   2   3   4   5   1
= initiative        2   3   4   5   6   -4
= hero_penalty      2   2   3   4   5   8
= sorcerer_penalty  4   4   4   4   5   16
"""

# These have Magnitude 3, add 2 successes to attacks and parries, and have 6 damage against 6 soak.
UNIT = {
    **{"troops": 150, "drill": 2, "dexterity": 2, "melee": 2, "ranged": 2, "troop_valour": 3},
    **{"damage": 3, "ranged_damage": 3, "soak": 3, "leader_valour": 3, "essence": 2},
    **{"melee_pool": 10, "ranged_pool": 10, "parry_pool": 6, "dodge_pool": 6},
    **{"leader_damage": 5, "leader_ranged_damage": 5, "leader_soak": 5},
}

# Each figure is of A's attack on B, so the parry, the dodge and the rout are B's.
MATCH_UPS = """
A difference in Magnitude stays within 3
A troops                            300
B troops                            1   10  75  300  1250  2500  5000
= A strikes.attack_successes_added  5   5   4   2    0     -1    -1
= A strikes.parry_added             -1  -1  0   2    4     5     5
= A strikes.dodge_added             -3  -3  -2  0    2     3     3

Orders in melee, with a shield and cover of 1 each
A order                          relaxed  relaxed  relaxed   relaxed    close     close
B order                          close    relaxed  skirmish  unordered  skirmish  relaxed
B shield                         1
B cover                          1
= A strikes.magnitude_counts_as  3        3        6         3          9         3
= A strikes.least_damage_dice    3        3        6         3          9         3
= A strikes.added_difficulty     4        2        2         2          2         2

Orders against missiles, with a shield and cover of 1 each
A attack                         ranged
B order                          close  relaxed  skirmish  unordered
B shield                         1
B cover                          1
= A strikes.magnitude_counts_as  6      3        3         3
= A strikes.added_difficulty     4      4        7         2

A hit exceeds the defence, and rolls at least Magnitude dice
B defence                dodge
A attack_successes       3
A defence_successes      6   5  4  3  2  1
= A strikes.excess       -1  0  1  2  3  4
= A strikes.damage_dice  0   0  3  3  3  4

A solo unit rolls at least its Essence, which is never under 1
A troops                 1  1  1  1  2
A essence                -  1  2  5  5
A attack_successes       10
B defence                no defence
B leader_soak            30
= A strikes.damage_dice  1  1  2  5  1

A smaller unit's dodge loses 3 successes, but has no fewer than none
A troops             1250
B defence            dodge
A attack_successes   0
A defence_successes  2  3  4
= A strikes.excess   5  5  4

A botch keeps the added successes
B defence           no defence
A attack_successes  -1  0  1
= A strikes.excess  2   2  3

Wound penalties
A wounds                 0   1   2  3  4  5  6
A parry_pool             3
A dodge_pool             3
= A strikes.attack_dice  10  10  9  9  8  8  6
= B strikes.parry_dice   3   3   2  2  1  1  0
= B strikes.dodge_dice   3   3   2  2  1  1  0

The manual's ruling: a leader's extra health levels go first, at no penalty
A health_levels          9   9  5   5
A wounds                 3   4  1   2
= A strikes.attack_dice  10  9  10  9

Without a ranged ability, only a solo unit with a ranged pool can shoot
A attack              ranged
A ranged              -
A troops              1  1  2
A ranged_pool         0  1  1
= A strikes.possible  0  1  0

Singling someone out costs dice
A aim                    hero  sorcerer  sorcerer
A melee_pool             10    10        5
= A strikes.attack_dice  7     4         0

Range is at most the troops'
A range            100
A leader_range     99  100  101
= A strikes.range  99  100  100
"""

LOSSES = """
The seventh health level costs a Magnitude, and heals the unit
B defence                   no defence
A attack_successes          10
A damage_successes          6    7   8
= A outcome.magnitude_left  3    2   2
= A outcome.health_left     1    7   7

Each success short in a rout check costs a Magnitude
B defence                    no defence
A attack_successes           10
A damage_successes           7
B order                      close  relaxed  relaxed  relaxed  skirmish  skirmish  skirmish  skirmish
A rout_successes             0      -1       0        1        0         2         3         4
= A strikes.rout_dice        5      3        3        3        3         3         3         3
= A strikes.rout_difficulty  1      1        1        1        3         3         3         3
= A strikes.magnitude_after  1      1        1        2        0         1         2         2
"""

STRICT_BOTCHES = """
Under the house rule, only a botch loses the added successes
B defence           no defence
A attack_successes  -1  0
= A strikes.excess  0   2
"""

FUNCTIONS = """
A rout check rolls at least one die
valour           3
drill            2
magnitude        2  3  4  5  6
= MNS_ROUT_DICE  3  2  1  1  1

A d10 succeeds on 7, a 10 counts twice, and matching the Magnitude lost is enough
dice                  1  1    1    1  2    2
magnitude_lost        0  1    2    3  1    4
= MNS_SURVIVE_CHANCE  1  40%  10%  0  64%  1%

With no dice, 3 added successes beat a parry of 2, and a 10 counts once on the 3 damage dice
A melee_pool                0
B parry_pool                0
B dodge_pool                0
A might                     0  1
= MNS_ATTACK.Hits           0  1
= MNS_ATTACK.Health levels  0  1.2
"""

TRACKED = [{**UNIT, "name": "Reds"}, {**UNIT, "name": "Champion", "troops": 1}]

TRACKER = """
The tracker's health and Magnitude, down to a unit's end and a solo unit's
action            flat damage
target            Reds  Reds  Reds  Reds  Reds  Champion  Champion
amount            6     1     8     6     1     6         1
rout_successes    -     1     1     -     -     -         -
= magnitude_left  3     2     1     1     0     0         0
= health_left     1     7     7     1     0     1         0
= troops_left     150   75    10    10    0     1         0
"""

CHARACTERS = [
    {"name": "Captain", "unit": "Reds", "role": "leader"},
    {"name": "Mage", "unit": "Reds", "role": "sorcerer", "soak": 1, "health_levels": 3},
]

SINGLING_OUT = """
Singling out costs Magnitude in dice, or twice that, and spares the unit
attacker                   Blues
target                     Reds
singles_out                -  Captain  Mage
defence                    no defence
attack_successes           3
damage_successes           0  2        4
= attack_dice              10  7       4
= levels_to_the_character  0  2        3
= health_left              7
"""

WOUNDED_LEADER = """
A unit rolls at the worse of its own wound penalty and its leader's, until a deputy takes over
action                   flat damage
target                   Reds
singles_out              Captain  Captain  -  Captain  Captain  -
amount                   1        3        2  2        1        0
= targets_wound_penalty  0        0        2  2        4        1
= health_left            7        7        5  5        5        5
"""

HESITATION = """
A failed rout check makes a unit hesitate through its next turn
attacker              -           Reds  -           Reds        Reds  Reds
action                rout check  wait  rout check  initiative  wait  wait
target                Reds        -     Reds        -           -     -
rout_successes        1           -     0           -           -     -
initiative_roll       -           -     -           6           -     -
= attacker_hesitates  0           0     0           0           1     0
"""

# The Dummies cannot attack and all but never rout, so they go from 150 troops to 75, to 10 and to none.
FIGHTERS = [
    {**UNIT, "name": "Reds"},
    {**UNIT, "name": "Dummies", "melee": None, "ranged": None, "troop_valour": 20, "leader_valour": 20},
]

BATTLES = """
Break points
A units             Reds
B units             Dummies
B break_point       49%  50%  51%  100%
= B likeliest left  75   75   10   0
"""

GAME = Game("mail-and-steel")
GAME.add(roster(troops=150), UNITS)
GAME.add(functions(**UNIT), FUNCTIONS)
GAME.add(page("match_up", UNIT), LOSSES)
GAME.add(page("match_up", UNIT), MATCH_UPS)
GAME.add(page("match_up", UNIT), STRICT_BOTCHES, botch_loses_bonus=1)
GAME.add(rows_of("tracker", TRACKED), TRACKER)
for blows in (SINGLING_OUT, WOUNDED_LEADER, HESITATION):
    GAME.add(rows_of("tracker", [*TRACKED, {**UNIT, "name": "Blues"}], characters=CHARACTERS), blows)
GAME.add(battles(*FIGHTERS), BATTLES)


@pytest.mark.parametrize("title", GAME.tables)
def test_edges(title):
    assert GAME.misses(title) == []


@pytest.mark.parametrize("rule", GAME.house_rules)
def test_nudging_a_house_rule_changes_some_case(rule):
    assert GAME.unnoticed_nudges(rule) == []
