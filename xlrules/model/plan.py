"""A battle plan: one row for each unit in a fight. The odds and the trackers both read it.

No rating depends on it, so a faulty plan costs no unit its results.
"""

from typing import NamedTuple

from xlrules.engine import (
    BLANK,
    Condition,
    Listing,
    Number,
    NumberColumn,
    Table,
    Text,
    TextColumn,
    choose,
    fixed_listing,
    join,
    when,
    words,
)
from xlrules.engine.kinds import MOST_CREATURES, WHOLE, whole
from xlrules.engine.overflow import rows_past_end
from xlrules.model.campaign import Campaign
from xlrules.model.pairs import other_side

ROOM = 20
HEADS = whole(1, MOST_CREATURES)
_LAST_ARRIVAL = 100
_RANKS = fixed_listing("ranks", {"front": "front rank; front line", "rear": "rear rank; back; back rank"})


class Named(NamedTuple):
    """The rows that a name means on the roster and in the bestiary. At most one of them is above 0."""

    roster_row: NumberColumn
    monster_row: NumberColumn

    @property
    def identity(self) -> Number:
        """A number that no other unit or monster has, or 0 for an unknown name."""
        return when(self.monster_row > 0, 2 * self.monster_row + 1, 2 * self.roster_row)


class Plan:
    """The columns that every game's plan has. A game adds its own fields to `table`, and then calls `finish`.

    A row's steps are `side` (1 for the side that is named first, or 2), `roster_row`, `monster_row`, `name`, `count`,
    `is_rear`, `target_row` (a row of the plan, or 0) and `arrives`. `listing` has the names, which all differ.
    """

    def __init__(self, campaign: Campaign, bestiary: Listing | None = None) -> None:
        self._campaign, self._roster, self._bestiary = campaign, campaign.log.force.listing, bestiary
        table = self.table = Table("plan")
        table.section = "Plan"
        self.side_name = table.text("side", "One of the battle's two sides.", required=True)
        self.unit = table.text(
            "unit",
            f"A name on {self._roster.table.title}" + (", or a monster." if bestiary else "."),
            required=True,
            aliases=["name", "monster", "creature", "force"],
            listing=self._roster,
        )
        self._typed_count = table.number(
            "count",
            HEADS,
            "How many fight. Blank means all that it has today"
            + (", or one of a monster that is not on the roster." if bestiary else "."),
            BLANK,
            aliases=["number", "qty", "size", "troops"],
        )
        rank = choose(
            table,
            "rank",
            _RANKS,
            "Blank means front. The rear attacks only from a distance, and is out of reach of melee,"
            " until its side's front has gone.",
            "front",
        )
        self.target = table.text(
            "target",
            "An enemy unit to attack while it can. Otherwise it spreads its attacks over those within reach.",
            listing=self._roster,
        )
        self.arrives = table.number(
            "arrives",
            whole(1, _LAST_ARRIVAL),
            "The round in which it joins. Blank means 1.",
            1,
            aliases=["arrival", "arrives in round", "round"],
        )
        self.is_rear = table.flag_step("is_rear", rank.is_("rear"))
        self._named = self.look_up("unit", self.unit)
        self.roster_row, self.monster_row = self._named

    def finish(self, **own_orders: Number) -> None:
        """Adds the last field, and the steps and checks that compare rows.

        `own_orders` are the game's figures for further fields of `Orders`. A blank figure means no such order.
        """
        table, self.own_orders = self.table, own_orders
        self._called = table.text(
            "called", "A name for it in this battle, if its own will not do.", aliases=["label"]
        )
        self._identity = table.step("identity", self._named.identity, always=True)
        self._entrance = table.step(
            "entrance", 2 * self.arrives.otherwise(1) + when(self.is_rear), always=True
        )
        self._check_units()
        self._number_sides()
        self._count_heads()
        self._name_rows()
        self._find_targets()
        faulty = table.step("faulty", when(table.problem.given), always=True)
        whole_plan = Table("whole_plan", rows=[{}])
        # Holds once the plan has rows, all of which fit and are sound. Give no figure from it otherwise.
        self.is_sound = whole_plan.flag_step(
            "is_sound",
            (table.one.sum() > 0) & faulty.sum().equals(0) & rows_past_end(table).equals(0),
            always=True,
        )

    def name_of_side(self, side: Number | int) -> Text:
        return self.side_name.at(self.side.position_of(side))

    def leads(self, group: NumberColumn) -> Condition:
        """Holds on the one row of a group that takes the field before the rest: by arrival, and then front first.

        A name that several rows share means that row, so adding reinforcements never changes what it means.
        """
        return self.table.one.sum_between(group, group, self._entrance, 0, self._entrance) <= 1

    def look_up(self, name: str, text: Text) -> Named:
        """Adds the steps that find a unit as a battle does: on the roster, with or without an s, or as a monster."""
        table, roster = self.table, self._roster
        key = roster.key_step(table, name, text)
        stem = key.first(when(key.given, key.length - 1))
        other_number = table.text_step(
            f"{name}_other_key",
            words(key.given, words(join(stem, "s").equals(key), stem, join(key, "s"))),
            always=True,
        )
        exact = roster.find_key(table, f"{name}_exact", key)
        row = when(exact > 0, exact, roster.find_key(table, f"{name}_other", other_number))
        if self._bestiary is None:
            own = table.step(f"{name}_row", row, always=True)
            return Named(own, table.step(f"{name}_bestiary_row", own * 0, always=True))
        monster = self._bestiary.find(table, f"{name}_monster", text)
        # "Wolves" means the DM's own Wolf, if the roster has one.
        namesake = roster.find(table, f"{name}_namesake", self._bestiary.names.at(monster))
        asks_edition = ~key.swapped("(2014)", "").equals(key)
        own = table.step(f"{name}_row", when((row > 0) | asks_edition, row, namesake), always=True)
        return Named(own, table.step(f"{name}_bestiary_row", when(own > 0, 0, monster), always=True))

    def _check_units(self) -> None:
        table, roster, row = self.table, self._roster, self.roster_row
        title, key = roster.table.title, table.columns["unit_key"]
        assert isinstance(key, TextColumn)
        roster.check_it_fits(self.unit, key, row)
        where = f"neither on {title} nor in the bestiary" if self._bestiary else f"not a name on {title}"
        table.check(self._identity.equals(0), f"Unit is {where}.", self.unit, roster)
        table.check(roster.namesakes.at(row) > 1, f"Unit names two rows of {title}: rename one.", self.unit)
        table.check(
            (row > 0) & ~roster.table.sound.at(row),
            f"Unit has a problem on {title}: fix that first.",
            self.unit,
        )
        table.check(
            self._campaign.none_left.at(row),
            "Nobody is left to fight today: by the log, all are dead or wounded.",
            self.unit,
        )

    def _number_sides(self) -> None:
        table = self.table
        first = Listing(self.side_name).find(table, "first_on_side", self.side_name)
        starts = table.step("starts_a_side", when(first.equals(table.row)), always=True)
        self.side = table.step(
            "side_number", when(first > 0, starts.sum_below(table.row, first + 1)), always=True
        )
        table.check(
            self.side > 2, "This is a third side, and a battle has two. Check its spelling.", self.side_name
        )
        table.check(self.side.max() < 2, "The plan has only one side. Add the enemy's units.", self.side_name)

    def _count_heads(self) -> None:
        table, row = self.table, self.roster_row
        today = self._campaign.strength.at(row)
        self.count = table.step("count_in_use", self._typed_count.otherwise(when(row > 0, today, 1)), WHOLE)
        table.check(self.count < 1, "Count is needed, as the unit has none of its own.", self._typed_count)
        fielded = self.count.sum_between(row, row, self.side, self.side, self.side)
        is_over = table.flag_step("is_over_strength", (row > 0) & (today > 1) & (fielded > today))
        table.caution(is_over, "Its side has more of it here than the roster has today.", self._typed_count)

    def _name_rows(self) -> None:
        """Of rows that share a name, all but the one that leads are marked with their side, rank and arrival."""
        table = self.table
        own: Text = self._roster.names.at(self.roster_row)
        if self._bestiary:
            own = own.otherwise(self._bestiary.names.at(self.monster_row))
        plain = table.text_step("plain_name", self._called.otherwise(own))
        marks = join(
            " (",
            self.side_name,
            words(self.is_rear, ", rear"),
            words(self.arrives > 1, join(", round ", self.arrives)),
            ")",
        )
        first = Listing(plain).find(table, "first_plain_name", plain)
        self.name = table.text_step(
            "name_in_battle", join(plain, words((first > 0) & ~self.leads(first), marks))
        )
        # Holds on a row that has taken the name from one above it, as one that is added in mid-fight may.
        self.usurps = table.flag_step("usurps", (first > 0) & (first < table.row) & self.name.equals(plain))
        self.listing = Listing(self.name)
        first = self.listing.find(table, "first_name_in_battle", self.name)
        table.check(
            (first > 0) & (table.one.sum_where(first, first) > 1),
            "Another row cannot be told from this one. Join them, or give one a name under Called.",
            self.unit,
        )

    def _find_targets(self) -> None:
        table, target = self.table, self.target
        enemy = other_side(self.side)

        def on_side(row: Number, side: Number) -> Condition:
            return (row > 0) & self.side.at(row).equals(side)

        by_name = self.listing.find(table, "target_by_name", target)
        identity = table.step("target_identity", self.look_up("target", target).identity)
        matches = table.step(
            "target_matches",
            when(identity > 0, table.one.sum_between(self._identity, identity, self.side, enemy, enemy)),
        )
        unit_on_side = table.step("unit_on_side", 2 * self._identity + when(self.side > 1), always=True)
        place = table.step("place", when(table.used & self.leads(unit_on_side), table.row), always=True)
        by_unit = when(identity > 0, place.sum_between(self._identity, identity, self.side, enemy, enemy))
        self.target_row = table.step("row_of_target", when(on_side(by_name, enemy), by_name, by_unit))
        unfound = target.given & self.target_row.equals(0) & (self.side <= 2)
        table.check(
            unfound & (matches > 1),
            "Target could be several rows. Give one a name under Called, and type that here.",
            target,
        )
        table.check(unfound, "Target is not a unit of the other side.", target, self.listing)
