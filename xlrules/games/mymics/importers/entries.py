"""Divides a division's text into entries, each a label and the words under it."""

import re
from dataclasses import dataclass, replace

from xlrules.games.mymics.importers.groups import OFFICER
from xlrules.games.mymics.importers.numbering import BANNER_NOUN, JOINT, LIST_MARK, NTH
from xlrules.games.mymics.importers.passage import COUNT, Passage

FIGURES = {
    "number of such units": "printed_such_units",
    "personnel": "printed_personnel",
    "bfr": "printed_war_machine_bfr",
    "br": "printed_war_machine_br",
    "leadership factor": "printed_leadership_factor",
    "experience factor": "printed_experience_factor",
    "training factor": "printed_training_factor",
    "equipment factor": "printed_equipment_factor",
    "magic factor": "printed_special_factor",
    "special factor": "printed_special_factor",
    "special troops factor": "printed_special_factor",
    "tf": "printed_training_factor",
    "special troop factor": "printed_special_factor",
    "total": "printed_bfr",
}
WORDS = {"type of division": "printed_type", "troop class": "printed_war_machine_troop_class"}
COMMANDERS = ("division commander", "commander")
DEPUTIES = (
    "deputy division commander",
    "deputy commanders",
    "deputy commander",
    "deputies",
    "deputy",
    "second in command",
    "second-in-command",
)
HEROES = (*DEPUTIES, "heroes", "hero")
BONUSES = ("br bonuses", "br bonus", "exceptional bonuses", "grand total")
SHARES = ("veterans", "replacements")
_OTHERS = (*SHARES, "weapon quality", "training", "division breakdown")
_KNOWN = "|".join([*FIGURES, *WORDS, *COMMANDERS, *HEROES, *BONUSES, *_OTHERS]).replace(" ", r"\s+")
_WORD = r"[\w'’-]{1,30}"
_LABEL_WORDS = r"""(?:[\w'’ &,–—×/+#"“”\[\]-]|\bNos?\.|\([^()\d\n]{1,40}\)){0,70}"""
_NICKNAME = r"""(?:\([^()]{1,60}\)|["“][^"“”]{1,60}["”])"""
_PLACES = rf"(?:{NTH}|\d\d?|(?-i:[IVX]{{1,5}}))(?:{JOINT}(?:{NTH}|\d\d?|(?-i:[IVX]{{1,5}})))*"
# The start of an entry: a label that we know, a numbered banner, or any other words and colon that open a line.
_LABEL = re.compile(
    rf"\b(?P<known>{_KNOWN})\s?:|\bdivision\sbreakdown\b"
    rf"|(?P<banner>(?:^{LIST_MARK})?\b(?:\d{{1,3}}\s?[-–—]\s?)?{NTH}(?:(?:(?:\s{BANNER_NOUN})?{JOINT}|\s){NTH}){{0,20}}"
    rf"(?:\s(?!(?:{_KNOWN})\s?:|\d){_WORD}){{0,5}}(?:\s{_NICKNAME})?)"
    r"(?:\s?:|(?:(?<=[a-z]{4})|(?<=\)))\s[-–—]\s(?=each\b|[\d,]{1,9}\s[a-z])(?![^\n:.()]{0,30}:))"
    rf"|(?:^|(?<=\. )(?={BANNER_NOUN} {_PLACES}:))(?![^:]{{0,60}}\b(?:{_KNOWN})\s?:)(?!AC:)"
    rf"""(?P<other>(?:{LIST_MARK})?(?-i:Nos?\.|["“]?[A-Z\d]){_LABEL_WORDS}(?:\([^()]{{1,60}}\))?):""",
    re.I | re.M,
)
# A banner's label with no colon: a heading, a table's first cell, or the subject of a sentence.
_BARE_LABEL = re.compile(
    rf"^(?P<label>(?:The )?(?:{_PLACES} (?:(?-i:[A-Z])\w+ )?{BANNER_NOUN}|{BANNER_NOUN} {_PLACES}\b"
    rf"|(?-i:(?:[A-Z][a-z]+ ){{1,2}}(?=[A-Z])){BANNER_NOUN}(?=(?: {_NICKNAME})?\.?$))(?:\s{_NICKNAME})?)"
    r"(?:[.,]| [-–—|])?(?: (?:has|have|contains?|consists? of|comprises?)\b)?"
    rf"(?=\s+(?:each\b|{COUNT} [a-z][^:\n]*$|troops:))",
    re.I | re.M,
)
# Labels that carry on the banner above them, each with the words that stand in for it.
_DETAILS = {
    "troops|composition|officers|equipment|gear|kit|arms|weapons?|missiles?|armou?r|artillery": "",
    "mounts?": "Mounted on ",
    "armou?r class": "AC ",
    "move(?:ment)?|mv": "Move ",
}
_NONE = re.compile(r"none|no|nil|n/a|[-–—]?", re.I)


@dataclass
class Entry:
    label: re.Match[str]
    words: Passage
    # Its first line with a label of its own, as "Armour: chain mail" has under a banner.
    detail: Passage | None = None


def entries_in(passage: Passage) -> tuple[Passage, list[Entry]]:
    """What comes before the first label, and each entry."""
    before, labelled = replace(passage, text=_BARE_LABEL.sub(r"\g<label>:", passage.text)).split(_LABEL)
    entries: list[Entry] = []
    for label, words in labelled:
        lead = _lead_of_detail(label["other"] or "", words, entries[-1]) if entries else None
        if lead is None:
            entries.append(Entry(label, words))
            continue
        banner, name = entries[-1], label["other"].lower()
        text = (
            f"No {name}" + "\n" * words.text.count("\n")
            if _NONE.fullmatch(words.words)
            else lead + words.text
        )
        stop = "" if not banner.words.words or banner.words.text.rstrip().endswith(".") else ". "
        banner.words = replace(banner.words, text=banner.words.text + stop + text)
        banner.detail = banner.detail or replace(words, text=label[0] + words.text)
    return before, entries


def _lead_of_detail(label: str, words: Passage, above: Entry) -> str | None:
    """The words that join a labelled line to the banner above it, or None if it is an entry by itself."""
    is_a_banner = above.label["banner"] or re.search(
        rf"\b{BANNER_NOUN}|^troops$", above.label["other"] or "", re.I
    )
    # Unless they come first, more troops are another banner, and officers or engines may be the whole force's.
    is_apart = (label.lower() in ("troops", "composition") and above.words.words) or (
        label.lower() in ("officers", "artillery") and not above.detail
    )
    titles = re.findall(rf"\b{OFFICER}", words.text, re.I)
    lacks_titles = label.lower() == "officers" and len(titles) < words.text.count("(")
    if not is_a_banner or is_apart or lacks_titles or above.words.text.endswith("\n\n"):
        return None
    return next((lead for names, lead in _DETAILS.items() if re.fullmatch(names, label, re.I)), None)
