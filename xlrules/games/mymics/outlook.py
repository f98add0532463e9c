"""What the Campaign sheet foresees for a MyMiCS force: recruits settling in, veterans, and too many recruits."""

from xlrules.engine import Extension, Number, Table, Text, join, largest, least, when, words, words_first
from xlrules.engine.kinds import MOST_CREATURES, SHARE
from xlrules.games.mymics.rules import forces as force
from xlrules.games.mymics.rules import house_rules as rules
from xlrules.games.mymics.rules import rating, today
from xlrules.games.mymics.rules.today import campaign, log
from xlrules.model.log import MONTHS_A_YEAR, date_text
from xlrules.model.outlook import Forecast, Outlook, Topic, new_years_training, plural

_steps = Extension(force.table, "outlook")
_first_anniversary = log.start + MONTHS_A_YEAR


def _in_part(cohesion: Number) -> Text:
    cases = [(cohesion.equals(1), "in full"), (cohesion.equals(0), "for nothing")]
    return words_first(cases, join("at ", SHARE.shown(cohesion)))


def _restored(steps: Table, name: str, owner: Number, joined: Number) -> Text:
    """What follows for the force on row `owner`, when those who joined at the date `joined` stop being new."""

    def cohesion(moment: str, since: Number, at_first: Number | float) -> Number:
        dilutions = today.dilution.sum_between(log.force.row, owner, log.date, since, log.today)
        share = steps.step(f"{name}_share_{moment}", today.share_of_new(at_first, dilutions))
        return steps.step(f"{name}_cohesion_{moment}", rating.cohesion_at(share))

    before = cohesion("before", joined, when(joined.equals(log.start), force.replacements.at(owner)))
    after = cohesion("after", joined + 1, 0)
    return words(
        after.equals(before),
        join(" Its training still counts ", _in_part(after), "."),
        join(" Its training then counts ", _in_part(after), ", not ", _in_part(before), "."),
    )


def _recruits_settle(steps: Table, row: Number, name: Text) -> Text:
    owner, joined = log.force.row.at(row), log.date.at(row)
    count = steps.step("recruits", log.recruits.sum_between(log.force.row, owner, log.date, joined, joined))
    who = plural(count, "recruit settles", "recruits settle")
    restored = _restored(steps, "recruits", owner, joined)
    return join("In ", date_text(joined + MONTHS_A_YEAR), ", ", who, " into ", name, ".", restored)


def _replacements_settle(steps: Table, row: Number, name: Text) -> Text:
    restored = _restored(steps, "replacements", row, log.start)
    return join(
        "In ", date_text(_first_anniversary), ", the first replacements of ", name, " settle in.", restored
    )


# A force's recruits of one month settle together, so only the last of their rows has a sentence.
_is_last_of_month = (log.above(log.recruits) + log.recruits).equals(
    log.own(log.recruits, log.date, 1, log.date)
)
_months_to_settle = log.date + MONTHS_A_YEAR - log.today
_recruits = Forecast(
    "recruits",
    log.table,
    (log.recruits > 0) & (log.date <= log.today) & (_months_to_settle > 0) & _is_last_of_month,
    _months_to_settle,
    _recruits_settle,
)
# The roster's own replacements settle with any recruits of the campaign's first month, and share their sentence.
_has_first_recruits = (log.today >= log.start) & (log.total(log.recruits, log.date, log.start, log.start) > 0)
_replacements = Forecast(
    "replacements",
    force.table,
    log.has_begun & (force.replacements > 0) & (_first_anniversary > log.today) & ~_has_first_recruits,
    _first_anniversary - log.today,
    _replacements_settle,
)


def _may_be_veterans(_: Table, row: Number, name: Text) -> Text:
    served = words(
        _first_anniversary > log.today,
        join("By ", date_text(_first_anniversary), ", ", name, " will have"),
        join("As of ", date_text(log.today), ", ", name, " has"),
    )
    share = SHARE.shown((today.veterans.at(row) * 100).rounded_down() / 100)
    return join(
        served, " fought and served 12 months. Its veterans stand at ", share, " until you log a ruling."
    )


# A row's outcome is above 0 if it was a battle, so the sums differ if one has followed the latest ruling.
_has_fought = log.so_far(log.battle.row) > today.up_to_latest_ruling(log.battle.row)
_veterans = Forecast(
    "veterans",
    force.table,
    _has_fought & (today.veterans < 1),
    largest(0, _first_anniversary - log.today),
    _may_be_veterans,
)


def _share_with(recruits: Number) -> Number:
    return 1 - (1 - today.replacements) * campaign.on_rolls.over(campaign.on_rolls + recruits)


def _recruits_to_pass(name: str, limit: Number, is_reached_at_limit: bool = False) -> Number:
    """The fewest recruits that take the replacements past a limit, if that lowers the training."""
    exactly = campaign.on_rolls * ((1 - today.replacements).over(1 - limit) - 1)
    whole = exactly.rounded_up() if is_reached_at_limit else exactly.rounded_down() + 1
    recruits = _steps.step(f"recruits_to_{name}", largest(1, whole))
    share = _steps.step(f"share_at_{name}", _share_with(recruits))
    return when(rating.cohesion_at(share) < rating.cohesion, recruits, MOST_CREATURES + 1)


_too_many = _steps.step(
    "too_many_recruits",
    least(
        _recruits_to_pass("few", rules.few_replacements),
        _recruits_to_pass("some", rules.some_replacements),
        _recruits_to_pass("many", rules.many_replacements, is_reached_at_limit=True),
    ),
)
_training_left = _steps.step(
    "training_left", rating.cohesion_at(_share_with(_too_many)).over(rating.cohesion)
)


def _cliff(_: Table, row: Number, name: Text) -> Text:
    left = _training_left.at(row)
    effect = words_first(
        [(left.equals(0.5), "halve its training"), (left.equals(0), "wipe out its training")],
        join("cut its training by ", SHARE.shown(1 - left)),
    )
    return join(
        name, ": ", plural(_too_many.at(row), "more recruit", "more recruits"), " would ", effect, "."
    )


_override = force.table.columns["training_factor_override"]
assert isinstance(_override, Number)
_can_lose_training = (rating.training_factor > 0) & ~_override.given
_cliffs = Forecast(
    "cliff",
    force.table,
    _can_lose_training & (campaign.on_rolls > 0) & (_too_many <= MOST_CREATURES),
    _too_many,
    _cliff,
)

OUTLOOK = Outlook(
    [_recruits, _replacements, new_years_training(campaign, rating.training_factor)],
    [
        Topic("Who might be veterans", [_veterans], 6, "nobody awaits a ruling"),
        Topic("Before you recruit", [_cliffs], 7, "no force has training to lose"),
    ],
)
