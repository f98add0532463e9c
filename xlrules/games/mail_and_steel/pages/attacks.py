"""What a DM types about one attack, on the match-up page and in the tracker."""

from xlrules.engine import BLANK, Condition, Number, NumberColumn, Table, Text, join, largest, when, words
from xlrules.engine.kinds import SIGNED, WHOLE, whole
from xlrules.games.mail_and_steel.rules import combat
from xlrules.games.mail_and_steel.rules import house_rules as rules
from xlrules.games.mail_and_steel.rules.combat import AttackPools
from xlrules.games.mail_and_steel.rules.standing import Standing

KINDS = {"melee": "hand to hand; attack", "ranged": "shoot; missile; shooting"}
CANNOT = "Its troops lack that kind of attack: see Units."
NO_POOL = "Type its Melee pool or Ranged pool on Units, under The leader in a fight."


def roll_field(table: Table, name: str, **more: str) -> NumberColumn:
    help = "Successes on the dice alone. -1 is a botch."
    return table.number(f"{name}_successes", whole(combat.BOTCH, 200), help, BLANK, **more)


def pool(dice: Number, added: Number | None = None) -> Text:
    """A pool of dice in words, such as "9 dice +3"."""
    text = join(dice, words(dice.equals(1), " die", " dice"))
    if added is None:
        return text
    return join(text, words(added > 0, join(" +", added), words(added < 0, join(" ", added))))


def pool_against(dice: Number, difficulty: Number) -> Text:
    return join(pool(dice), ", difficulty ", difficulty)


def too_many(roll: str) -> str:
    return f"The {roll} dice cannot give so many successes. Type them without any bonus."


def impossible(roll: Number, dice: Number, tens_double: Condition = rules.tens_double) -> Condition:
    return roll.otherwise(0) > dice * when(tens_double, 2, 1)


class Exchange:
    """An attack as far as its dice have been typed. Steps are blank until the rolls that they need are there."""

    def __init__(self, table: Table, attack: AttackPools, attack_roll: Number, defence_roll: Number) -> None:
        self.rolled = table.flag_step(
            "attack_rolled",
            attack.has_pool
            & (attack_roll.given | attack.dice.equals(0))
            & (defence_roll.given | attack.defence_dice.equals(0)),
        )
        excess = attack.excess(attack_roll.otherwise(0), defence_roll.otherwise(0))
        self.excess = table.step(
            "excess", when(self.rolled, excess, BLANK), SIGNED, label="Beats the defence by"
        )
        self.damage_dice = table.step(
            "damage_dice", when(self.rolled, attack.damage_dice(self.excess), BLANK), WHOLE
        )


def what_is_left(table: Table, standing: Standing) -> list[NumberColumn]:
    """Magnitude, health levels and troops, as a DM reads them."""
    return [
        table.step("magnitude_left", largest(0, standing.magnitude), WHOLE),
        table.step("health_left", when(standing.beaten, 0, standing.health - standing.wounds), WHOLE),
        table.step("troops_left", standing.troops, WHOLE),
    ]
