"""The War Machine's cases that hold in a MyMiCS workbook too, which has the same rules under a prefix."""

# With nothing else, this force has 5 for its average weapons.
BARE_FORCE = {"leader_level": 0, "troop_level": 0, "ac": 9, "weapon_quality": "average", "missiles": 0}

RATINGS = """
War Machine leadership: levels and shares round up
leader_level      0  1  1.1  10  10  0     0   0     0
leader_modifiers  0  0  0    3   -3  0     0   0     0
name_level        0  0  0    0   0   0.1%  1%  1.1%  50%
= br              5  6  7    18  12  7     7   9     105

War Machine experience: levels round up
officer_level  1  1.1  2   0  0    0
troop_level    0  0    0   1  1.1  2
= br           8  11   11  7  9    9

War Machine experience: one officer to 40 troops
officer_level  2
troops         39  40  41  80  81  900
officers       1   1   1   2   2   0
= br           11  11  5   11  5   11

War Machine experience: at most 10 victories and 10 routs
leader_level  20
victories     9   10  11  0   0   0   12
routs         0   0   0   9   10  11  3
= br          34  35  35  16  15  15  32

War Machine training: at most 20, 20 and 12
weeks_trained      19  20  21  0   0   0   0   0
weeks_with_leader  0   0   0   19  20  21  0   0
months_on_duty     0   0   0   0   0   0   11  12
= br               24  25  25  24  25  25  16  17

War Machine training: part of a month rounds up
months_on_duty  0.1  1  1.1
= br            6    6  7

War Machine equipment
weapon_quality  good  excellent  average  average  average  average  average
second_weapon   no    no         yes      no       no       no       no
ac              9     9          9        6        5.1      5        4
= br            10    15         10       5        5        10       10

War Machine special troops
demihuman         yes  no    no  no    no
special_monsters  0    0.1%  1%  1.1%  50%
= br              20   7     7   9     105

War Machine bonus: a tenth of a BFR of 99, 100 and 101, rounded up
leader_level  94   95   96
mounted       20%
= br          109  110  112

War Machine bonus: mounted
leader_level  95
mounted       19%  19.1%  20%  21%  49%  50%  51%
= br          100  110    110  110  110  120  120

War Machine bonus: missiles
leader_level   95
missiles       19%  20%  21%  50%  50%  50%
long_missiles  0    0    0    19%  20%  21%
= br           100  110  110  110  120  120

War Machine bonus: magic
leader_level  95
magical       0    0.1%  1%   2%   19%  20%  21%  99%  100%
= br          100  110   110  110  110  120  120  120  130

War Machine bonus: spellcasters
leader_level  95
magical       0
spellcasters  4%   5%   6%   29%  30%  31%
= br          100  110  110  110  120  120

War Machine bonus: flight and speed
leader_level  95
flying        0.1%  1%   2%   19%  20%  21%  0    0     0    0
move          0     0    0    0    0    0    99   99.1  100  101
= br          110   110  110  110  120  120  100  110   110  110
"""

# Months on duty stop at 12 in MyMiCS, so only a higher rate can pass the cap there.
AT_TWO_POINTS_A_MONTH = """
War Machine training: the cap on duty
months_on_duty  5   6   7
= br            15  17  17
"""

QUICK_BR = """
Quick BR on the Battle page
leader_level     9
hit_dice         2
greatest_damage  8
archers          yes
= rating         57
"""

# Halved points round up, so the book's defences are too small to tell 49% from 50%.
GREAT_WALL = [{"name": "great wall", "points": 99, "kind": "defence"}]
OWN_DEFENCE = """
Fliers halve a DM's own defence
A modifier_1                  great wall
B flying                      4%  5%
= A totals.modifier_1_points  99  50
"""

BATTLES = """
Numbers past the table
A troops            3000  3001  4000  4001
B troops            100
= A totals.numbers  130   140   140   150
= B totals.numbers  0

Two classes higher
A troop_class_override  Poor  Below Average  Fair
B troop_class_override  Untrained
= A totals.troop_class  0     10             10
= B totals.troop_class  0

Fliers halve defences at 5%, and void them at 100%
A modifier_1                  stronghold
A modifier_2                  high ground
B flying                      4%  5%  99%  100%
= A totals.modifier_1_points  50  25  25   0
= A totals.modifier_2_points  20

Half of the casualties die, and mercy halves only the loser's
A br                   120
B br                   100
A roll                 50
B roll                 50
A troops               1000
B troops               1000  1000  1000
A mercy                no    yes   no
B mercy                no    no    yes
= A aftermath.dead     50
= A aftermath.wounded  50
= B aftermath.dead     200   50    200
= B aftermath.wounded  0     50    0

Each defender of a stronghold counts as four
A troops            799  800  801  1200  1201
B troops            200
B modifier_1        stronghold
= A totals.numbers  0    0    15   15    30
= B totals.numbers  15   0    0    0     0

A garrison takes half its casualties, keeps its wounded, and neither retreats nor routs
A br                    84        140   170       241      301
B br                    100
A roll                  50
B roll                  50
A troops                4000
B troops                1000
B modifier_1            stronghold
= B aftermath.dead      75        0     50        75       250
= B aftermath.wounded   75        0     50        75       250
= B aftermath.fatigue   moderate  none  moderate  serious  serious
= B aftermath.location  holds the stronghold
"""

SIEGE = """
Six weeks of siege, on four weeks of food
B modifier_1             stronghold
B troops                 1000  1
= A totals.siege_points  30
= B totals.siege_points  0
= B totals.troops        810   1
"""
SIX_WEEKS = [{"weeks": 6, "food_weeks": 4}]

PAST_BATTLE = [
    {"year": 1000, "month": 3, "force": "Side A", "battle": "victory", "foe": "Ogres; side b"},
    {"year": 1000, "month": 3, "force": "Side B", "battle": "defeat", "foe": "Side A", "note": "Shown mercy"},
]
REMATCH = """
A victory in the log counts once, and mercy costs the loser 20
A br              100
B br              100
A modifier_1      -    beat this foe before
= A totals.total  110
= B totals.total  80
"""

# Side A's other part has the troops that the first pair leaves it.
SECOND_PAIR = [{"force": "Side A"}, {"force": "Side B"}]
SPLITS = """
A force splits into parts of at least 10
A troops           18  20
B troops           100
= A totals.troops  -   10
"""
