"""What each force costs a month, on today's numbers."""

from dataclasses import dataclass

from xlrules.engine import BLANK, Amount, Condition, Number, NumberColumn, Table, when
from xlrules.engine.kinds import WHOLE, Kind, decimal
from xlrules.model.campaign import Campaign

# The section for fields that only the pay reads. No entry in one can cost a row its rating.
PAY = "Pay"
# Many a DM has a column of their own headed "Pay", so ours has another heading.
LABEL = "Pay each"
GOLD = Kind(number_format="#,##0")
# A larger figure on a roster is a whole force's, and not one soldier's.
SOLDIERS_PAY = decimal(0, 1000)
_TIMES_IN_WAR = 2


@dataclass(frozen=True)
class TypedPay:
    gold: NumberColumn
    # Holds where something was typed. If that could not be read, `gold` is blank and the pay is not known.
    is_typed: Condition

    def otherwise(self, usual: Amount) -> Number:
        return when(self.is_typed, self.gold, usual)


def typed_pay(table: Table, help: str, kind: Kind = SOLDIERS_PAY) -> TypedPay:
    table.section = PAY
    gold = table.number(
        "pay", kind, f"Gold a month for one soldier, in peace. {help}", BLANK, label=LABEL, dispensable=True
    )
    return TypedPay(gold, gold.given | table.flag_unreadable(gold))


class Pay:
    """`in_peace` is the gold for those whose pay is known, and `unknown` is how many troops that leaves out.

    `ruling` tells a DM where the figures come from.
    """

    def __init__(self, campaign: Campaign, in_peace: Number, unknown: Number, ruling: str) -> None:
        table, self.ruling = campaign.typed.table, ruling
        self.known = table.step("known_pay", in_peace * when(campaign.log.at_war, _TIMES_IN_WAR, 1), GOLD)
        self.unknown = table.step("troops_without_pay", unknown, WHOLE)
        is_known = (campaign.at_first > 0) & self.unknown.equals(0)
        self.monthly = table.step("monthly_pay", when(is_known, self.known, BLANK), GOLD)


def flat_pay(campaign: Campaign) -> Pay:
    """Pay at a rate that the DM types, for a game that cannot tell what kind its troops are."""
    table, heads = campaign.typed.table, campaign.strength
    gold = typed_pay(table, "It is doubled in war.").gold
    ruling = f"Type one soldier's gold a month under {LABEL}, on {table.title}. Leaders and heroes are not counted."
    return Pay(campaign, heads * gold.otherwise(0), when(gold.given, 0, heads), ruling)
