"""A DM's labels and abbreviations within an entry, which must be spelt out before they pass for an entry's name."""

import re

from xlrules.games.battlesystem.importers.wording import TYPE
from xlrules.games.battlesystem.rules.notation.saves import ABILITY

_DICE = r"\d+d\d+(?: ?[-+] ?\d+)?"
_SAVE = rf"(?P<save>DC ?\d\d? (?:{ABILITY})) (?:save|saving throw) or"
_AFTER_DAMAGE = rf"(?P<damage>\d\)? {TYPE}(?: damage)?)(?:,| and|, and|;) "
# Published stat blocks seldom have these, and to look for them is far quicker than the patterns below.
_SIGNS = (
    *(
        "elee:",
        "anged:",
        "o hit:",
        "o Hit:",
        "o hit.",
        "o hit)",
        "hit for",
        "amage: ",
        " dmg",
        "handed)",
        " & ",
    ),
    *(
        "Fail:",
        " fail,",
        " fail.",
        " fail or",
        ". On a hit",
        "must pass",
        "must roll",
        ", DC ",
        "; DC ",
        "and DC ",
    ),
    *("half HP)", "half hp)", "half its hit points)"),
)
_IN_FULL = tuple(
    (re.compile(short, re.I), full)
    for short, full in {
        r"(?<=[a-z\d)] )dmg\b(?!\|)": "damage",
        r"\bto hit: ?([-+]\d\d?)\b(?!d)": r"\1 to hit",
        r"(?<![\w ]\w )\b(melee|ranged): ?(?=[-+]\d)": r"\1 Weapon Attack: ",
        r"(\d to hit[^\n:]{0,60}?)[.,;]?\s+damage: (?=\d)": r"\1. Hit: ",
        r"(\d to hit) for (?=\d)": r"\1. Hit: ",
        r"(\bsave DC \d\d?, \+\d\d? to hit)(?=[.)])": r"\1 with spell attacks",
        r"\bfail:(?= \d)": "Failure:",
        r"\bon (?:a )?fail\b(?! by)": "on a failed save",
        rf" \(({_DICE}) (?:(?:if|when) )?two-handed\)": r", or \1 damage if used with two hands",
        rf"(?<=damage) \(({_DICE}) (if [a-z ]+ half[a-z ]*)\)": r", or \1 damage \2",
        r"(\d to hit[^\n:]{0,60}?)\. on a hit,? (?:the target takes|it deals) (?=\d)": r"\1. Hit: ",
        r"(?<=[a-z]) & (?=\d)": " and ",
        r"\bmust (?:pass|roll)(?= a DC)": "must make",
        rf"{_AFTER_DAMAGE}{_SAVE}(?: takes?)? (?=\d)": r"\g<damage>, and the target must make a \g<save> save or take ",
        rf"{_AFTER_DAMAGE}{_SAVE}(?: be)? (?=[a-z]+ed\b|prone)": (
            r"\g<damage>, and the target must make a \g<save> save or be "
        ),
    }.items()
)


def spelt_out(text: str) -> str:
    if any(map(text.__contains__, _SIGNS)):
        for short, full in _IN_FULL:
            text = short.sub(full, text)
    return text
