"""A force as it stands today: what the log does to its head count, its veterans, its replacements and its training.

Losses and recruits fall evenly on every kind of troops, and on officers and engines. So the rating's other shares and
ratios stay as they are on the roster.
"""

from xlrules.engine import Amount, Number, NumberColumn, largest, least, rarely, total, when
from xlrules.engine.kinds import SHARE, WHOLE
from xlrules.engine.operations import POWER
from xlrules.games.mymics.rules import contingents as parts
from xlrules.games.mymics.rules import forces as force
from xlrules.model.campaign import Campaign
from xlrules.model.log import MONTHS_A_YEAR, Log
from xlrules.model.training import Yearly, Years

# The article's "Training Factor" looks back over this many years.
_YEARS_PRIOR = 4
_typed = force.typed_fields

log = Log(force.listing)
ruling = log.entry("veterans", SHARE, "Your ruling on the share of veterans from now on.", force.veterans)
_trained, _with_leader, _on_duty = (
    Yearly(log, _typed[name], habit, MONTHS_A_YEAR, f"Months {spent} in this row's year.")
    for name, habit, spent in (
        ("months_trained", force.months_trained, "of training"),
        ("months_with_leader", force.months_with_leader, "of training with the leader"),
        ("months_on_duty", force.months_on_duty, "on active duty"),
    )
)
campaign = Campaign(log, _typed["troops"], force.troops, force.may_lack_contingents)

# The troops today for each one on the roster. Heroes never die by the log, so it is not applied to them.
scale = force.table.step(
    "scale_today", rarely(log.has_rows & (force.troops > 0), campaign.strength / force.troops, 1)
)


def _scaled(heads: NumberColumn) -> Number:
    """Rounds the running total of a force's contingents rather than each one, so that they add up to their whole."""
    owner, row = parts.force.row, parts.table.row
    to_here, by = heads.sum_between(owner, owner, row, 1, row), scale.at(owner)
    return (to_here * by).rounded() - ((to_here - heads) * by).rounded()


_is_scaled = log.has_rows.at(parts.force.row)
part_count = parts.table.step(
    "count_today",
    rarely(
        _is_scaled & ~parts.role.is_("heroes"),
        when(parts.troops > 0, _scaled(parts.troops), _scaled(parts.officers)),
        parts.count,
    ),
    WHOLE,
    label=parts.count.label,
)
part_artillery = rarely(_is_scaled, (parts.artillery * scale.at(parts.force.row)).rounded(), parts.artillery)
listed_officers = (force.listed_officers * scale).rounded()

# A sheet can sum a force's rows but cannot multiply them, so each row's share of old hands is kept as a logarithm.
_old_hands = campaign.rolls_before - log.dead
dilution = log.table.step(
    "dilution", when((log.recruits > 0) & (_old_hands > 0), (_old_hands / (_old_hands + log.recruits)).log2())
)


def _share_left(dilutions: Number) -> Number:
    return Number(POWER, 2, dilutions)


# Only the recruits who joined after the latest ruling dilute it. A row's own recruits join before its ruling.
_is_ruling = log.table.step("is_ruling", when(ruling.given))
_rulings_above = log.table.step("rulings_above", log.above(_is_ruling))
_dilution_so_far = log.table.step("dilution_so_far", when(log.date <= log.today, dilution))
_rulings = force.table.step("veteran_rulings", log.so_far(_is_ruling))
_ruled = rarely(_rulings > 0, log.total(ruling, _rulings_above, _rulings - 1, _rulings - 1), force.veterans)
veterans = campaign.today(
    force.veterans,
    force.veterans,
    _ruled * _share_left(log.total(_dilution_so_far, _rulings_above, _rulings, _rulings)),
)


def up_to_latest_ruling(amounts: NumberColumn) -> Number:
    """On the roster: each force's sum over its rows down to the latest ruling on its veterans."""
    return log.total(amounts, _rulings_above, 0, _rulings - 1)


def share_of_new(at_first: Amount, dilutions: Number) -> Number:
    """The share of replacements, from those of the roster's who are still new and the recruiting since."""
    return 1 - (1 - at_first) * _share_left(dilutions)


_new_at_first = when(log.today - log.start < MONTHS_A_YEAR, force.replacements)
replacements = campaign.today(
    force.replacements, force.replacements, share_of_new(_new_at_first, log.so_far(dilution, MONTHS_A_YEAR))
)

years = Years(log)


def _months(name: str, at_first: NumberColumn, figure: Number) -> NumberColumn:
    return campaign.today(_typed[name], at_first, years.from_new_year(figure, at_first))


def _trained_years_ago(years_ago: int) -> Number:
    """The year before the campaign is the roster's Months trained. The three before that share the rest."""
    earlier = largest(0, force.months_prior - force.months_trained) / (_YEARS_PRIOR - 1)
    before_campaign = when(years.turned.equals(years_ago), force.months_trained, earlier)
    return when(years.turned > years_ago, _trained.in_year(years.last - years_ago), before_campaign)


months_trained = _months("months_trained", force.months_trained, _trained.in_year(years.last))
months_with_leader = _months(
    "months_with_leader", force.months_with_leader, least(months_trained, _with_leader.in_year(years.last))
)
campaign.ceilings[months_with_leader] = months_trained
months_on_duty = _months("months_on_duty", force.months_on_duty, _on_duty.in_year(years.last))
months_prior = _months(
    "months_prior",
    force.months_prior,
    total(months_trained, *map(_trained_years_ago, range(1, _YEARS_PRIOR))),
)

_entries = (log.total(one.is_entered, log.date, 1, log.latest) for one in (_trained, _with_leader, _on_duty))
force.table.check(
    force.table.step("months_logged_for_printed", rarely(force.uses_printed_training, total(*_entries), 0))
    > 0,
    "The log has months for it, but here it has only a printed Training Factor. Type its months here too.",
    _typed["months_trained"],
)
