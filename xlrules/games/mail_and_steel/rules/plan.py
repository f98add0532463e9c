"""The battle plan. These rules have no frontage, and every unit checks for rout without being asked to."""

from xlrules.engine.kinds import whole
from xlrules.games.mail_and_steel.rules import units
from xlrules.model.plan import Plan

plan = Plan(units.campaign)
cover = plan.table.number("cover", whole(0, 10), "What its cover adds to the difficulty to hit it.")
plan.finish(cover=cover)
