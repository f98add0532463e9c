"""The War Machine below, at and above each threshold and cap."""

import pytest

from tests.games.edge_cases import Game, battles, functions, page, roster, rows_of
from tests.games.war_machine import edge_tables as shared

FORCE = shared.BARE_FORCE

RATINGS = """
The five factors
leader_level         1
troop_level          1
weeks_trained        3
demihuman            yes
= leadership_factor  1
= experience_factor  2
= training_factor    3
= equipment_factor   5
= special_factor     15
= bfr                26

Months on duty past a year
months_on_duty     11  12  13
= training_factor  11  12  12

Troop classes
bfr_override  = troop_class
20            Untrained
21            Poor
35            Poor
36            Below Average
55            Below Average
56            Fair
70            Fair
71            Average
80            Average
81            Good
100           Good
101           Excellent
125           Excellent
126           Elite

Quick BR: hit dice round up, unless they are under 1
greatest_damage  1
troop_level      0.9  1   2   2.1  3   4   5   6   7   8   9   20
= quick_br       21   31  31  41   41  41  56  56  66  66  81  81

Quick BR: any archers, casters, magic or fliers at all
leader_level     1.1
greatest_damage  8
missiles         0   0.1%  0     0     0     100%
spellcasters     0   0     0.1%  0     0     100%
magical          0   0     0     0.1%  0     100%
flying           0   0     0     0     0.1%  100%
= quick_br       30  40    40    40    40    70
"""

FUNCTIONS = """
Numbers up to 5 to 1
troops        99  100  101  150  151  200  201  300  301  400  401  500
enemy_troops  100
= WM_NUMBERS  0   0    15   15   30   30   45   45   60   60   70   70

Numbers past 5 to 1
troops        501  600  601  700  701  1000  1001  1500  1501  2000  2001  3000
enemy_troops  100
= WM_NUMBERS  80   80   90   90   100  100   110   110   120   120   130   130

Modifiers
name                           = WM_MODIFIER
home ground                    10
beat this foe before           10
foe on the march               30
an ally routed                 -10
very favourable                25
very unfavourable              -25
night with infravision         20
high ground                    20
halflings in fields or woods   20
elves in woods                 10
dwarves in hills or mountains  20
mounted in woods               -20
mire                           -20
snow or sand                   -10
holding                        10
defile, pass or bridge         50
behind deep water              40
rough ground or a wall         20
stronghold                     50
wholly immune                  150
1% of the force immune         50
immune to 80% of attacks       50
moderate fatigue               -10
serious fatigue                -30

Odds: a tie is rolled again, and a lead of 99 cannot lose
br_a       1  2       100  124        198        199  200
br_b       100
= WM_ODDS  0  1/9998  1/2  7074/9924  9997/9998  1    1

Casualties round up
total            100
enemy_total      101
troops           1  10  11  19  20
= WM_CASUALTIES  1  1   2   2   2

A stronghold halves casualties, and cancels a rout
total            0
enemy_total      101
troops           100
stronghold       no                       yes
= WM_CASUALTIES  70                       35
= WM_AFTERMATH   routed; fatigue: routed  holds the stronghold; fatigue: serious

Tactics keep casualties within 0 and 100%
total            101   0
enemy_total      100   151
troops           100
tactic           hold  withdraw
enemy_tactic     trap  attack+
= WM_CASUALTIES  0     100
"""

# Each is the loser by 20, of whose 100 troops 20 fall before tactics.
TACTICS = {
    "attack+": ("0    0    10   0  0          20", "40  40  20  40  40  20"),
    "attack": ("-20  0    0    0  0          10", "20  30  30  30  20  20"),
    "envelop": ("0    -10  0    0  20         10", "30  20  20  10  20  20"),
    "trap": ("20   10   -20  0  -20        0", "20  20  20  20  20  10"),
    "hold": ("-25  0    0    0  no battle  no battle", "20  10  40  10  0   0"),
    "withdraw": ("0    0    0    0  no battle  no battle", "50  40  10  10  0   0"),
}
TACTIC = """
The tactic {0}
tactic           {0}
enemy_tactic     attack+  attack  envelop  trap  hold  withdraw
total            100
enemy_total      120
troops           100
= WM_TACTIC      {1}
= WM_CASUALTIES  {2}
"""

HOLDS = "holds the field"
# The least and greatest difference, then casualties in 100, fatigue and location, each for the winner and the loser.
RESULTS = [
    (1, 8, 0, 10, "none", "none", HOLDS, "retreats"),
    (9, 15, 0, 20, "none", "none", HOLDS, "retreats"),
    (16, 24, 10, 20, "none", "moderate", HOLDS, "retreats"),
    (25, 30, 10, 30, "none", "moderate", HOLDS, "retreats 1"),
    (31, 38, 20, 40, "moderate", "serious", "retreats", "retreats"),
    (39, 50, 0, 30, "none", "serious", HOLDS, "retreats 2"),
    (51, 63, 20, 50, "moderate", "serious", "advances 1", "retreats 3"),
    (64, 80, 30, 60, "moderate", "serious", "advances 1", "retreats 3"),
    (81, 90, 10, 50, "none", "serious", "advances 3", "retreats 2"),
    (91, 100, 0, 30, "none", "routed", "advances 3", "routed"),
    (101, 120, 20, 70, "none", "routed", "advances 3", "routed"),
    (121, 150, 10, 70, "none", "routed", "advances 3", "routed"),
    (151, 900, 10, 100, "none", "destroyed", "advances 5", "destroyed"),
]
RESULT = """
A difference of {0} to {1}
total            {0}  {1}  0    0
enemy_total      0    0    {0}  {1}
troops           100
= WM_CASUALTIES  {2}  {2}  {3}  {3}
= WM_AFTERMATH   {6}; fatigue: {4}  {6}; fatigue: {4}  {7}; fatigue: {5}  {7}; fatigue: {5}
"""

BATTLE_PAGE = """
Native or equipped troops ignore only mire, snow and sand
A modifier_1                  mire  snow or sand  mounted in woods
A modifier_2                  native or equipped
= A totals.modifier_1_points  0     0             -20

An enemy with only a typed BR gives nothing for numbers or class
A troops                100
A troop_class_override  Elite
B force                 -
B br                    100
= A totals.numbers      0
= A totals.troop_class  0

A sure lead of over 150, with a head count and without
A br                      350
B br                      100
A troops                  -    15
= A odds.expected_losses  10%  2/15
= B odds.expected_losses  100%

There is no result until both have rolled
A roll                        50  -
B roll                        -   50
= A aftermath.casualty_share  -

A tie has no result
A br                          100
B br                          100
A roll                        49   50  51
B roll                        50
= A aftermath.casualty_share  10%  -   0
= B aftermath.casualty_share  0    -   10%

An odd casualty is wounded
A br                   101
B br                   100
A roll                 50
B roll                 50
A mercy                yes
B troops               40  60  80
= B aftermath.dead     1   1   2
= B aftermath.wounded  1   2   2

At a difference of 31 to 38 the winner leaves its wounded too, and mercy is only for the loser
A br                       130  131  138  139  151
B br                       100
A roll                     50
B roll                     50
A troops                   100
B troops                   100
B mercy                    yes
= A aftermath.dead         5    20   20   0    10
= A aftermath.left_behind  0    10   10   0    0
= A aftermath.wounded      5    0    0    0    10
= B aftermath.wounded      0

What the characters do
A deed_1                      = A totals.deed_1_points
knows the enemy's plan        50
spy                           50
thorough scouting             20
some scouting                 10
false information             -25
ambush                        40
camp guards silenced          20
enemy leader removed          30
enemy officer removed         10
PC leader's heroics succeed   20
PC leader's heroics fail      -20
level 9 PC's heroics succeed  10
level 9 PC's heroics fail     -10

Information counts once, and only officers and other characters repeat
A br              100
A deed_1          spy            ambush  officer removed  hero succeeds  spy
A deed_2          some scouting  ambush  officer removed  hero succeeds  ambush
= A totals.total  -              -       120              120            190
"""

# A BR of 100 is 39 behind the Guard's, or 24 with 15 for numbers.
BATTLE = """
A battle's odds count the larger side's numbers
A units   100 Host   101 Host   150 Host
B units   100 Guard
= A wins  1830/9939  2850/9924  2850/9924
"""

GAME = Game("war-machine")
GAME.add(roster(**FORCE), shared.RATINGS + RATINGS)
GAME.add(roster(**FORCE), shared.AT_TWO_POINTS_A_MONTH, on_duty_points=2)
GAME.add(page("battle", FORCE, modifiers=shared.GREAT_WALL), shared.OWN_DEFENCE)
GAME.add(page("battle", FORCE), shared.BATTLES + BATTLE_PAGE)
GAME.add(page("battle", FORCE, battle_siege=shared.SIX_WEEKS), shared.SIEGE)
GAME.add(page("battle", FORCE, battle_pairs=shared.SECOND_PAIR), shared.SPLITS)
GAME.add(page("battle", FORCE, log=shared.PAST_BATTLE), shared.REMATCH)
GAME.add(rows_of("quick_br", [{"name": "Host", **FORCE}]), shared.QUICK_BR)
GAME.add(functions(), FUNCTIONS)
GAME.add(functions(), "".join(TACTIC.format(name, *effects) for name, effects in TACTICS.items()))
GAME.add(functions(), "".join(RESULT.format(*band) for band in RESULTS))
GAME.add(
    battles(
        {"name": "Host", **FORCE, "weeks_trained": 0, "victories": 0, "br_override": 100},
        {"name": "Guard", **FORCE, "weeks_trained": 0, "victories": 0, "br_override": 139},
    ),
    BATTLE,
)


@pytest.mark.parametrize("title", GAME.tables)
def test_edges(title):
    assert GAME.misses(title) == []


@pytest.mark.parametrize("rule", GAME.house_rules)
def test_nudging_a_house_rule_changes_some_case(rule):
    assert GAME.unnoticed_nudges(rule) == []
