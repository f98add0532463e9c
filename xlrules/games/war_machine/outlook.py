"""What the Campaign sheet foresees for a War Machine force."""

from xlrules.engine import NumberColumn
from xlrules.games.war_machine.rules import forces
from xlrules.model.outlook import Outlook, new_years_training

_training = forces.table.columns["training_factor"]
assert isinstance(_training, NumberColumn)
OUTLOOK = Outlook([new_years_training(forces.campaign, _training)])
