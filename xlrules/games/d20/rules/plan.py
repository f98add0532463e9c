"""The battle plan. These rules have no cover or frontage, and their own morale needs no column."""

from xlrules.games.d20.rules import units
from xlrules.model.plan import Plan

plan = Plan(units.campaign)
plan.finish()
