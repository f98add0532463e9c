"""The words of a write-up that cannot change a rating. All text here is in lower case.

A phrase gives kit only if every other word in it is listed here, since an unknown word may change its meaning.
"""

import re

from xlrules.games.mymics.importers.kit_words import ITEM

_COLOURS = "black|white|grey|gray|red|blue|green|yellow|brown|purple|crimson|scarlet|gold(?:en)?|silver|dark"
_MATERIALS = "ash|oak(?:en)?|yew|wood(?:en)?|wicker|horn|iron|steel|bronze|brass|hide|wool(?:len)?|fur"
_LOOKS = (
    "round|kite|oval|square|tower|tall|curved|barbed|spiked|polished|painted|lacquered|plumed|ornate|plain"
    "|shod|tipped|bound|rimmed|studded|covered|faced|hafted|pattern|style|made|sturdy|stout|trusty|matching|edged"
)
# Only adjectives are listed, because a noun such as "elves" could name just some of the troops.
_PEOPLES = (
    "elven|elvish|dwarven|dwarvish|gnomish|orcish|imperial|royal|thyatian|alphatian|karameikan|traladaran"
    "|darokinian|glantrian|ylari|ethengar(?:ian)?|heldannic|ostland|vestland|soderfjord|ierendi|minrothad"
    "|sindhi|hulean|atruaghin|alfheim|rockhome|milenian|nithian"
)
_ADJECTIVES = f"{_COLOURS}|{_MATERIALS}|{_LOOKS}|{_PEOPLES}"
_SUNDRIES = (
    r"(?:helm(?:et)?|cap|coif|cloak|cape|tabard|surcoat|tunic|uniform|boot|glove|gauntlet|greave|belt|plume"
    r"|drum|trumpet|flag|pennant|pennon|banner|tent|pack|ration|rope|shovel|quiver|saddle)s?"
)
_LEADS_TO_KIT = "over|under|armed|equipped|carrying|wearing|wielding|riding|mounted"
_DESCRIPTION = re.compile(
    rf"\b(?:emblazoned|embroidered|painted|decorated|(?<=shields )bearing)(?: with| an?| the) "
    rf"(?:(?!\b(?:{_LEADS_TO_KIT})\b)[\w' -])+$"
    rf"|\b(?:{_ADJECTIVES})\b(?! armou?r)"
    rf"|\b(?:leather|mail)[- ](?=shields?|slings?|{_SUNDRIES}|covered|faced|bound)"
    r"|\b(?:leather|scale|chain|banded|plate)(?: ?mail)? (?=barding)|(?<=mail )(?:shirt|coat)s?\b"
    r"|\b\d\d?(?:[- ](?:ft|foot)|')[- ](?=(?:spear|pike|lance)s?\b)"
    rf"|\b(?:{_SUNDRIES}) over\b|\bwith (?:\d+ )?(?:arrows|bolts|quarrels)$"
)
_OF_THE_TROOPS = re.compile(
    r"\b(?:elven|elvish|dwarven|dwarvish|gnomish|orcish|in (?:iron|steel|bronze|hide))\b"
)

# These words only join kit to those who have it.
_FILLER = re.compile(
    r"\b(?:all|each|every(?:one)?|an?(?! man| soldier)"
    r"|the|their|they|who|are|is|also|armed|equipped|armou?r(?:ed)?|with"
    r"|in|addition|on|of|ha(?:s|ve)|carr(?:y|ies|ying)|wear(?:s|ing)?|wield(?:s|ing)?|us(?:es?|ing)|clad"
    r"|mounted|rid(?:es?|ing)|m[ae]n|troops|soldiers?|manning|crew(?:ing)?|aboard|contains?|consists?|units?"
    r"|per banner|suits?(?= of)|see below|artillery|now|do(?:es)?|fight(?:s|ing)?(?= (?:with|in|on)\b))\b"
)
_SUBJECT = re.compile(r"([a-z ]+? )(?:ha(?:s|ve)|carr(?:y|ies)|wears?|wields?|uses?|rides?|are|is)\b")
_EVERYONE = re.compile(
    r"(?:(?:all|each|every(?:one)?|of|the|they|their|who|also|now|do|m[ae]n|troops|soldiers?|unit) )+"
)
# The parts of a stat line that no rule uses.
_STATISTICS = (
    r"(?:hp|ml|morale|thac0|xp|#? ?at|attacks?|dmg?|damage|d):? ?\d[\dd+/-]*(?: each)?|(?:dmg?|damage):? by weapon"
    r"|(?:save(?: as)?|sv):? ?(?:[a-z]{1,2}\d\d?|nm)|(?:al|alignment):? (?:[lnc][gne]?|lawful|neutral|chaotic)"
    r"|(?:they are )?(?:paid|pay:?|upkeep:?|cost:?) [\d,]+ ?[gsc]p(?: (?:a|per) (?:day|week|month|year))?"
)
_HERALDRY = r"emblem|device|badge|flag|standard|motto|crest|colou?rs"
# Whole phrases that may name kit without giving any.
_REMARK = re.compile(
    rf"(?:the |their |its )?(?:(?:{_HERALDRY})(?::| is| are| has| shows?| bears?)|(?:history|nickname):) .*"
    r"|(?:they are )?(?:known as|called|nicknamed) [\w' -]+"
    r"|(?:their )?uniforms?(?::| is| are) (?:(?!\b(?:over|under|mail|armou?r|leather)\b).)*"
    r"|\w+ are (?:used )?for (?:close combat|melee)(?: only)?|not as (?:missile|thrown) weapons"
    r"|(?:the|their|its) banner (?:shows|bears) .*|(?:excellent|good|high|poor|low) morale"
    r"|various enchantments|(?:gold(?:en)?|silver) chains?|(?:emblazoned|embroidered|painted|decorated) with [\w' -]+"
    rf"|{_STATISTICS}"
    r"|(?:they )?never (?:retreat|surrender)"
    r"|pack (?:horses|mules)|(?:pack horses|(?:pack )?mules) (?:carry|for) (?:the |their )?(?:baggage|supplies)"
)
# A remark may run on into kit or people, as in "known as the Ravens with longbows".
_MORE_THAN_A_REMARK = re.compile(
    rf"(?:(?<!ed )\bwith|\b(?:{_LEADS_TO_KIT})(?: with| on)?) (?:{ITEM.pattern}|shields\b)|\bby \d+ [a-z]"
)
# A place is known by its capital letters, so this pattern is for text as it was typed.
_HOME = re.compile(
    r"(?:(?:[Rr]aised|[Rr]ecruited|[Bb]ased) (?:in|at|from)|[Ff]rom)(?: the| of| [A-Z][\w'’-]+)+"
)


def without_description(text: str) -> str:
    """Drops colours, materials, peoples and heraldry: "long yew bows" becomes "long bows"."""
    return " ".join(_DESCRIPTION.sub(" ", text).split())


def says_what_they_are(text: str) -> bool:
    """Whether a phrase gives a people or a metal to the troops themselves, as "all elven" and "clad in steel" do."""
    return bool(_OF_THE_TROOPS.search(text)) and not unknown_words(without_description(text))


def picks_out_some(text: str) -> bool:
    """Whether a phrase's subject may be only some of the troops, as in "the heavy troops wear plate"."""
    subject = _SUBJECT.match(text)
    return bool(subject and not _EVERYONE.fullmatch(subject[1]))


def unknown_words(text: str) -> list[str]:
    """The words and numbers that are more than filler. A slash is one too, as it may mean "or"."""
    return re.findall(r"\w[\w'’-]*|[/?%]", _FILLER.sub(" ", text))


def is_remark(typed: str) -> bool:
    """Whether a whole phrase, as it was typed, is only about such things as clothes, emblems or home."""
    text = typed.lower()
    words = unknown_words(without_description(text))
    only_sundries = words and all(re.fullmatch(_SUNDRIES, word) for word in words)
    is_aside = _REMARK.fullmatch(text) and not _MORE_THAN_A_REMARK.search(text)
    return bool(only_sundries or is_aside or _HOME.fullmatch(typed))
