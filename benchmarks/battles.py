"""Odds, from Python and from the command line."""

from collections.abc import Iterator

from benchmarks.inputs import SYSTEMS
from benchmarks.scratch import FOLDER, SEED, drawn
from benchmarks.timing import IMPORTING_PANDAS, Line, import_pandas, job, xlrules

_LOOP = "a plain Python loop"
_EVEN_FIGHTS = (
    ("60 guard", "45 wolf"),
    ("60 guard", "35 hobgoblin"),
    ("60 guard", "52 zombie"),
    ("60 guard", "8 troll"),
    ("60 guard", "1 young red dragon"),
    ("200 guard", "40 wolf, 30 hobgoblin, 6 troll, 1 young red dragon"),
)
_LARGE_PLAN = """\
Side,Unit,Count,Rank,Target,Arrives,Cover,Frontage,Morale
Crown,guard,1500,,,,half,300,yes
Crown,veteran,120,,,,,,yes
Crown,knight,60,,,2,,,
Crown,scouts with longbow,300,rear,,,half,,yes
Crown,mage,6,rear,,,,,
Crown,priest,12,rear,,,,,
Crown,archmage,1,rear,Adult Red Dragon,,,,
Crown,berserker,80,,,,,,
Crown,treant,3,,,3,,,
Crown,druid,10,rear,,,,,
Horde,orc,1400,,,,,300,yes
Horde,goblin,800,,,,,200,yes
Horde,hobgoblin,200,rear,,,,,yes
Horde,ogre,50,,,,,,yes
Horde,troll,20,,,,,,
Horde,zombie,300,,,,,100,
Horde,hell hound,20,,,2,,,
Horde,wolf,100,,,,,,yes
Horde,Adult Red Dragon,1,,,3,,,
Horde,hill giant,8,rear,,,,,
"""


def odds() -> Iterator[Line]:
    loop = job("plain_battles", 10_000, SEED)
    yield Line("10,000 battles of 272 creatures", job("battles", 1, SEED), _LOOP, loop)
    yield Line("10,000 battles of 2,720 creatures", job("battles", 10, SEED))
    for a, b in _EVEN_FIGHTS:
        ours, loop = job("trait_battles", a, b, SEED), job("die_by_die_battles", a, b, SEED)
        yield Line(f"10,000 battles, {a} against {b}", ours, _LOOP, loop)
    ours, loop = job("planned_battles", SEED), job("planned_die_by_die_battles", SEED)
    yield Line("10,000 battles from the example plan", ours, _LOOP, loop)
    ours, loop = job("war_battles", SEED), job("plain_war_battles", SEED)
    yield Line("40,000 War Machine battles, 4 forces against 3", ours, _LOOP, loop)
    for method in ("5e", "3d6", "crt"):
        work = f"`xlrules.battle`, 45 guards against 30 orcs, exact by {method}"
        yield Line(work, job("battle_api", "45 guards", "30 orcs", method))


def commands() -> Iterator[Line]:
    """Each is timed against the least that a tool built on pandas could take."""
    (no_traits := FOLDER / "no-traits.toml").write_text("monster_traits = false\n")
    plain = "--rules", no_traits, "--frontage", 12
    work: dict[str, tuple[object, ...]] = {
        "`--help`": ("--help",),
        "`table`, two monsters": ("table", "200 guards", "12 hill giants"),
        "`battle`, guards against four kinds of monster": ("battle", *_EVEN_FIGHTS[-1]),
        "`battle`, commoners against the tarrasque": ("battle", "5000 commoners", "tarrasque", *plain),
        "`battle --balance`, the same": ("battle", "commoners", "tarrasque", *plain, "--balance"),
        "`battle --balance`, guards against trolls": ("battle", "guards", "8 trolls", "--balance"),
    }
    xlrules("demo", demo := FOLDER / "demo", "--overwrite")
    plan = "battle", "--plan", demo / "hit-tables.xlsx"
    (large := FOLDER / "large-plan.csv").write_text(_LARGE_PLAN)
    work |= {
        "`battle --plan`, the example": plan,
        "`battle --plan --balance`, the same": (*plan, "--balance"),
        "`battle --plan --method crt`, the example": (*plan, "--method", "crt"),
        "`battle --plan`, 5,000 creatures in 20 units": ("battle", "--plan", large),
        "`battle --plan --balance`, those 5,000": ("battle", "--plan", large, "--balance"),
    }
    for system in SYSTEMS:
        pair = "battle", "Division 0", "Division 1", "--roster", drawn(30, kind=system)
        several = "battle", "Division 0, Division 2, Division 4", "Division 1, Division 3", *pair[3:]
        work[f"`battle`, {system}, one against one"] = pair
        work[f"`battle`, {system}, three against two"] = several
        work[f"`battle --balance`, {system}"] = (*pair, "--balance")
    pandas = import_pandas()
    for name, arguments in work.items():
        yield Line(name, xlrules(*arguments), IMPORTING_PANDAS, pandas)
