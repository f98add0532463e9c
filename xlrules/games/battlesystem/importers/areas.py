"""Breaths and other actions that deal damage with no attack roll."""

import re
from dataclasses import replace

from xlrules.errors import XlrulesError
from xlrules.games.battlesystem.importers.area_targets import account_for_targets, shape_in
from xlrules.games.battlesystem.importers.area_wording import FELLING_DAMAGE, in_usual_order
from xlrules.games.battlesystem.importers.entries import split_entries
from xlrules.games.battlesystem.importers.passage import IN_PART, Passage
from xlrules.games.battlesystem.importers.stat_block import Entry
from xlrules.games.battlesystem.importers.vocabulary import is_description, words_in
from xlrules.games.battlesystem.importers.wording import (
    LONGEST_PROSE,
    ONCE_A_TURN,
    SOMETIMES,
    TYPE,
    Remarks,
    added_together,
    halves_damage,
    limit_in,
    plain,
    rolls_in,
    save_against,
    saves_in,
    sentence_end,
    sentence_start,
    short_name,
    with_remarks,
)
from xlrules.games.battlesystem.rules.notation import Area, Damage, parse_areas
from xlrules.rosters.files.prose import CARDINALS

# Before the damage, these words show that the action needs something first, or does not act at once.
_NOT_ALWAYS = re.compile(
    r"\b(?:grappl\w+|swallow\w*|engulf(?:ed|ing)|prone|charmed|frightened|restrained|incapacitated|unconscious|stunned"
    r"|paralyzed|poisoned|cursed|attached|sleeping|constricted|willing|if|while|when|whenever|until|starts"
    r"|ends|enters?|following|option"
    r"|combine their|bonus action|must be|bleeding|(?:last|past|previous) (?:min|minute|round|turn|hour)|focus of"
    # Any such word after the targets, as in "each creature coated in paint", is a state that they must be in.
    r"|(?:creature|target)s? (?!centered|affected|located)[a-z]{2,}ed (?:by|in|on|with)"
    r"|random(?:ly)?(?! and)|roll a d\d+|with one or more|below|creature directly (?:underneath|beneath)"
    r"|dies|destroyed|makes (?:an?|one) [a-z ]+ attack|for \d+ (?:minute|hour|round)s?)\b"
)
_ONE_TYPE_ONLY = re.compile(
    r"(?<!or )(?<!than )\b(?:each|all|every|one|an?)"
    r" (?:undead|fiend|construct|celestial|fey|elemental|plant|beast|dragon)s?"
    r"(?: (?:creature|(?:or|and) [a-z]+))? (?:within|in|it can see|who|that)\b"
)
_DESTROYS_ITSELF = re.compile(
    r"\b(?:is then destroyed|destroy(?:s|ing) (?:itself|the)|is reduced to an? |then dies)"
)
_ONLY_AT_TIMES = re.compile(
    r"\b(?:can (?:only )?(?:use|take) this(?: action| ability| attack)? (?:only )?(?:if|while|when|on|against|after)"
    r"|must be [a-z ]+ to use this|to use this,? (?:\w+ ){0,3}must|can't use [a-z ]+ unless)\b"
)
_OWN_RECHARGE = "Recharge Special"
_LIST_OF_TYPES = re.compile(rf"\b{TYPE}(?=(?:, {TYPE})*,? or {TYPE})")
# A type of damage after these words is that of a defence, such as a web's.
_A_DEFENCE = re.compile("immun|resist|vulnerab")
_HALF_OF_A_TYPE = re.compile(rf"\bhalf (?:[a-z]+ ){{0,2}}{TYPE} damage")
_SO_MANY_USES = re.compile(
    rf"can use this \w+ (?P<count>{'|'.join(CARDINALS)}) times"
    r"|(?:\(but )?can't (?:do (?:this|so)|use (?:it|this \w+)) again until \w+ finishes"
    r" a (?:short|long|short or long) rest\)?"
)
_HOLDS_NOBODY = re.compile(r"\b(?:if|provided that) (?:it|the [a-z ]+) has no creatures? grappled")
_NO_OBSTACLE = re.compile(
    r"\b(?:if (?:it|the target) (?=isn't an? ))?(?:isn't|not) [a-z]+"
    r"|\bif (?:it|the (?:target|creature)) can (?:hear|see)"
    r"|\bwhen it (?:lands|leaps|does|hits)|\bif (?:it fails|they fail)|\b(?:with|has) disadvantage if [^.,)]*"
    r"|\bwithers and dies"
    r"|\bif (?:underground|indoors|outdoors)|\bwhile (?:chanting|targeting|touching (?:natural |the )?ground)"
    rf"|{_HOLDS_NOBODY.pattern}"
    # An area that lasts deals its first damage as it appears.
    r"|\bwhen (?:it|the [a-z]+) (?:re)?appears(?: or that (?:starts|ends) its turn there)?"
)
_OFFERS_A_CHOICE = re.compile(
    r"(?P<lead>(?:(?!\b(?:under|in|at|on|near|within)\b).)*)\bone of the following(?: [a-z]+){0,2}(?: its choice)?"
)
_UP_TO_THE_OPTIONS = re.compile(r"[^:]*? one of the following[^.:]*[.:]")
_THE_OFFER = re.compile(
    r",? (?:that has|[a-z]+ing) one of the following effects(?:, chosen by [\w ]+| \([^()]*choice\))?$"
    r"|( )one of the following "
)


def _shared_targets(text: str) -> str:
    """The words before a list of options, if they say whom each option catches."""
    offer = _UP_TO_THE_OPTIONS.match(text[:LONGEST_PROSE]) if "one of the following" in text else None
    lead = plain(offer[0]) if offer else ""
    is_plain = not (saves_in(lead) or rolls_in(lead) or "random" in lead)
    return offer[0] if offer and is_plain and shape_in(lead) else ""


def _each_option(entry: Entry) -> list[Entry]:
    """A dragon's "Breath Weapons (Recharge 5-6)" is an action for each breath, with that limit."""
    if shared := _shared_targets(entry.text):
        listed = re.sub(r"(?m)^\d+[.:] ", "", entry.text[len(shared) :])
        shared = _THE_OFFER.sub(r"\1", shared[:-1]) + ". "
    elif re.match(r"(?![^.:]*random)[^.:]*following(?:\s+breath|[a-z\s]*(?:\([^()]*\))?:)", entry.text):
        listed = re.sub(r"^[^.:]*[.:]", "", entry.text)
    else:
        return [entry]
    bracket = "".join(re.findall(r" ?\([^()]*\)", entry.name))
    return [Entry(name + bracket, shared + text) for name, text in split_entries(listed) if name] or [entry]


def read_options(entry: Entry, form: str, remarks: Remarks, owner: str = "") -> list[Area]:
    """The areas of one action. Of options that share a limit or their targets, only the strongest is kept."""
    read, unread = [], []
    options, shared = _each_option(entry), _shared_targets(entry.text)
    for option in options:
        own = Remarks()
        try:
            # A Multiattack that uses such an action calls it by its own name.
            area = _read_area(Entry(entry.name, option.text) if shared else option, form, own, owner)
        except XlrulesError as error:
            area = None
            remarks.notices.append(f"its {short_name(option.name)} is not counted. {error}")
        else:
            if not area and limit_in(option.name).allows(form) and rolls_in(plain(option.text)):
                remarks.unused(short_name(option.name), plain(option.text))
        if area:
            read.append((area, own, short_name(option.name) if shared else area.name))
        else:
            unread.append(short_name(option.name))
    remarks.left_out += unread if read else [short_name(entry.name)]
    if shared or not limit_in(entry.name).every_round:
        read.sort(key=lambda one: -one[0].damage.dice.mean * max(1, one[0].shape.square_feet))
        remarks.left_out += [name for _, _, name in read[1:]]
        del read[1:]
    offer = re.split(r"[.:]", plain(entry.text))[0] if read and options != [entry] else ""
    if offer and not (shared or _only_offers_a_choice(words_in(offer, owner))):
        remarks.partly_used(short_name(entry.name), offer)
        remarks.left_out.append(f"{short_name(entry.name)} ({IN_PART})")
    for _, own, _ in read:
        remarks.add(own)
    return [area for area, _, _ in read]


def _only_offers_a_choice(words: str) -> bool:
    offer = _OFFERS_A_CHOICE.fullmatch(words)
    return bool(offer and is_description(offer["lead"]))


def _read_area(entry: Entry, form: str, remarks: Remarks, owner: str) -> Area | None:
    """None for an action that deals no damage, or not in a way that an area can hold.

    Raises XlrulesError if it seems to be an area, but its figures cannot be read.
    """
    limit = limit_in(ONCE_A_TURN.sub("", entry.name).replace(_OWN_RECHARGE, "1/Day"))
    if limit.is_other or not limit.allows(form) or not re.search(r"\d", entry.text):
        return None
    text, name = in_usual_order(plain(entry.text), owner), short_name(entry.name)
    if limit.forms and not form:
        remarks.left_out.append(f"{name} (only in one form)")
    groups = added_together(text, rolls_in(text))
    if not groups or not groups[0][0].is_dealt_at_once:
        return None
    rolls = groups[0]
    start, end = rolls[0].start, rolls[-1].end
    saved = save_against(text, start, end)
    save, outcome = (saved.save, saved.outcome) if saved else (None, start)
    lead = _NO_OBSTACLE.sub("", _SO_MANY_USES.sub("", text[:outcome]))
    if _NOT_ALWAYS.search(lead) or _ONE_TYPE_ONLY.search(_NO_OBSTACLE.sub("", text[:start])):
        return None
    if _ONLY_AT_TIMES.search(text):
        return None
    # No monster can blow itself up every round, and a fight has no rule for one that does it once.
    if limit.every_round and _DESTROYS_ITSELF.search(text, end):
        return None
    # A breath that varies with the dragon lists its shapes after its dice, and the first is taken.
    shape = shape_in(lead) or ("in the area" in lead and shape_in(text[end:])) or None
    if not (save or _always_deals(text, start, end)):
        if shape and not saves_in(text) and "saving throw" in text:
            raise XlrulesError("Its save has no DC that can be read.")
        return None
    if not shape:
        raise XlrulesError("Its area or targets were not understood.")
    # A breath whose type varies lists the types before or after its dice.
    after = _A_DEFENCE.split(text[end:])[0]
    if listed := _LIST_OF_TYPES.search(text, 0, start) or re.search(rf"\b{TYPE}", after):
        rolls = [roll if roll.type else replace(roll, type=listed[0], has_choice=True) for roll in rolls]
    damage = Damage(tuple(roll.part() for roll in rolls))
    stated = _SO_MANY_USES.search(text)
    uses = limit.uses or (CARDINALS[stated["count"] or "one"] if stated else None)
    (area,) = parse_areas(str(Area(re.sub(r"\d", "", name), damage, shape, save, uses, limit.recharge)))
    passage = Passage(text, owner)
    if saved:
        passage.use_save(saved)
    passage.use(start, end)
    if free := _HOLDS_NOBODY.search(text, 0, start):
        passage.use(*free.span())
    if stated:
        passage.use(
            stated.start() if stated.start() < start else sentence_start(text, stated.start()), stated.end()
        )
    halves_one_type = len({roll.type for roll in rolls}) > 1 and _HALF_OF_A_TYPE.search(text, end)
    if halves_one_type or not passage.leaves_damage_alone(end):
        passage.doubt(start)
    left_out = account_for_targets(passage, shape, start, name, remarks) + passage.left_out(name, remarks)
    if rolls[0].dice == FELLING_DAMAGE:
        remarks.notices.append(
            f"its {name} drops a creature to 0 hit points, which counts as {damage} damage."
        )
    if _OWN_RECHARGE in entry.name:
        remarks.notices.append(f"its {name} recharges by a rule of its own, so it counts once.")
    if limit.unread:
        remarks.partly_used(name, limit.unread)
        left_out.append(IN_PART)
    if len(groups) > 1:
        left_out.append("further damage")
    if any(roll.has_choice for roll in rolls):
        left_out.append("choice of damage type")
    if not all(roll.type for roll in rolls):
        left_out.append("damage type")
    remarks.left_out += with_remarks(name, left_out)
    remarks.notices += [doubt for roll in rolls for doubt in roll.doubts(name)]
    return area


def _always_deals(text: str, start: int, end: int) -> bool:
    """Whether damage that no save is found for is plainly dealt to the targets."""
    lead = text[sentence_start(text, start) : start]
    own_clause = re.split(r"\band\b", text[end : sentence_end(text, end)])[0]
    is_taken = re.search(r"\b(?:creature|target)s?\b.*\b(?:takes?|suffers?) $", lead)
    return bool(is_taken) and not (
        "saving throw" in text[:start]
        or saves_in(text[:start])
        or halves_damage(text)
        or SOMETIMES.search(own_clause)
    )
