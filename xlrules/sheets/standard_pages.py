"""The House rules page, which every system has."""

from itertools import groupby

from xlrules.engine import Column
from xlrules.model.pages import At, Block, Fixed, Item, Note, Page
from xlrules.model.system import System


def house_rules_page(system: System) -> Page:
    blocks = []
    for section, rules in groupby(system.house_rules.fields, lambda rule: rule.section):
        rows: list[list[Item]] = [[rule.label, At(rule), _published(rule), Note(rule.help)] for rule in rules]
        blocks.append(Block(section, ["Rule", "Yours", "Published", "What it does"], rows))
    blocks.insert(0, Block("", (), [], spans=[4], problems=[system.house_rules]))
    purpose = "Change any figure, and every rating follows. A blank means the published one."
    return Page("House rules", purpose, [36, 11, 11, 72], blocks)


def _published(rule: Column) -> Fixed:
    if rule.kind.form == "flag" or rule.default != rule.default:
        return Fixed(rule.kind.show(rule.default) or "none")
    return Fixed(rule.default, rule.kind)
