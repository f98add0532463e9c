"""Parts an action that offers a choice of attacks into an action for each."""

import re

from xlrules.games.battlesystem.importers.attacks import ATTACK
from xlrules.games.battlesystem.importers.entries import is_multiattack
from xlrules.games.battlesystem.importers.stat_block import Entry
from xlrules.games.battlesystem.importers.wording import short_name

# The monster must be free to choose. With any other terms, the action stays whole and they are quoted.
_OFFER = re.compile(
    r"(?:[\w'’-]+ ){0,4}?(?:[Uu]ses|has|choose) one (?:or more )?of (?:the following|these) (?:attack )?options"
    r"(?: \((?:choose one or roll a d\d+|roll a d\d+ or choose one)\)|, provided it has the appropriate anatomy)?"
    r"(?P<daily>; [\w -]+ can use each one no more than once per day)?:"
)
_TITLE = r"[A-Z][\w'’-]+(?: (?:(?!(?:Melee|Ranged) \w+ Attack)[A-Z][\w'’-]+|fire|of|on|in|an?)){0,4}?"
_OPTION = re.compile(
    rf"(?:^|\n)[\s•]*(?:\d+(?:[-–]\d+)?[.:] )?(?P<listed>{_TITLE})[.:] "
    rf"|(?:^|(?<=\.)) ?(?!Melee|Ranged)(?P<run_on>{_TITLE})[.:]? (?=(?:Melee|Ranged) \w+ Attack)"
)


def with_options_apart(entries: list[Entry]) -> list[Entry]:
    """Parts the first such action. The Multiattack then offers its attacks by their own names."""
    for place, entry in enumerate(entries):
        options = _options(entry) if " options" in entry.text else []
        if attacks := " or ".join(short_name(name) for name, text in options if ATTACK.search(text)):
            name = re.compile(rf"(?i)\b{re.escape(short_name(entry.name))}s?\b")
            return [
                Entry(one.name, name.sub(attacks, one.text)) if is_multiattack(one) else one
                for one in (*entries[:place], *options, *entries[place + 1 :])
            ]
    return entries


def _options(entry: Entry) -> list[Entry]:
    offer = _OFFER.match(entry.text)
    if not offer or "(" in entry.name:
        return []
    text = entry.text[offer.end() :]
    headings = list(_OPTION.finditer(text))
    if not headings or headings[0].start():
        return []
    limit = " (1/Day)" if offer["daily"] else ""
    ends = [heading.start() for heading in headings[1:]] + [len(text)]
    return [
        Entry((heading["listed"] or heading["run_on"]) + limit, text[heading.end() : end])
        for heading, end in zip(headings, ends, strict=True)
    ]
