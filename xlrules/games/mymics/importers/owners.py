"""Kit in a banner that could be some people's or everyone's. Each doubt is reported, and given as a cell."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from xlrules.errors import quoted
from xlrules.games.mymics.importers.equipment import Equipment, gives_kit, kit_in
from xlrules.games.mymics.importers.groups import (
    END_OF_OFFICERS,
    RIDERS,
    SHARED,
    Group,
    all_ride,
    may_be_shared_after,
    riders_among,
)
from xlrules.games.mymics.importers.harmless import is_remark, unknown_words, without_description
from xlrules.games.mymics.importers.passage import Passage
from xlrules.games.mymics.importers.portions import PORTION
from xlrules.games.mymics.importers.ranks import people_in

# After a list of officers, these words could be about the last of them or about the whole banner.
_WHOSE_KIT = re.compile(
    r"(?:[.;]\s(?=(?:rides|carries|wears|wields|has|is|(?:mounted\son|riding)\san?)\b)|\A\n+(?=(?-i:[A-Z])))([^.;]*)",
    re.I,
)
_WHOSE_MOUNTS = re.compile(r"\A[^.;]*,\s(?:and\s)?((?:mounted|riding)\b[^.;]*)", re.I)
_ALL_OF_THEM = re.compile(r"[^.;]*?,\s(all\b[^.;]*)", re.I)
_PART_OF_THE_LAST = re.compile(r"\b(?:includ\w+|of(?: wh(?:om|ich))?|among them)\W*$", re.I)
_LATER_SENTENCE = re.compile(r"\.\s+(?!the(?:y|se|ir)\b)([^.]+)", re.I)
_OF_NOBODY_NAMED = re.compile(
    r"[.;]\s+(?!(?:all|each|every\w*|the|they|their|both|troops|men)\b)([^.;]+)", re.I
)
_ONE_THING = re.compile(r"\b(?:an?|the)\s(?:(?!\b(?:and|plus|with|on)\b)[^.;,()])+", re.I)
_FOR_EACH = re.compile(r"\b(?:each|every\w*|apiece|per)\b", re.I)
_RIDING = re.compile(r"\b(?:mounted|rid(?:e|ing)|on)\b|\d", re.I)
_ADDS_PEOPLE = re.compile(
    r"\b(?:and|plus|there|it|attached|additionally|as well as|along|together|under|by|led"
    r"|commanded|includ\w+|to|banner)\b"
)
_SELDOM_RIDERS = re.compile(
    r"(?<!horse )\b(?:\w*(?:pike|spear|axe|swords|bow|bill)m[ae]n|halberdier|archer|slinger|militia|lev(?:y|ies))",
    re.I,
)
_SCARCE_KIT = {"mount", "enchanted_weapons", "enchanted_armour", "low_caster"}
_PERSONAL_KIT = {"armour", "shield", "missile", "enchanted_weapons", "enchanted_armour"}
# A banner's mounts may be this many times its troops, with those for its officers and some spare.
_WITH_REMOUNTS = 1.25
_SAY_WHOSE = 'Say whose it is, as in "All ride horses" or "Officers ride horses"'
_GIVE_EACH_ITS_OWN = 'Give each kind its own kit, or write ". All have chain mail"'


def owner_doubts(
    banner: Passage, groups: list[Group], troops: list[Group], shared: Equipment
) -> Iterator[str]:
    yield from _after_officers(groups, troops)
    yield from _one_among_many(groups, troops)
    yield from _in_a_list(groups, troops)
    yield from _before_more_people(groups)
    yield from _beasts_for_each(troops)
    yield from _between_troops(troops)
    yield from _mounts_after_a_part(troops)
    yield from _total_before_its_parts(groups, troops)
    # In "100 guards, pikes. 100 archers, bows. Leather armour", the leather may be everyone's.
    *earlier, last = (_kit_in_later_sentence(group) for group in troops)
    if last and earlier and not any(earlier):
        yield last.doubted(_GIVE_EACH_ITS_OWN)
    for column in ("armour", "mount"):
        own = [group.kit.cells.get(column) for group in troops]
        if (common := shared.cells.get(column)) and all(own) and common not in own:
            yield replace(banner, text=str(common)).doubted(f"The troops have other {column}. {_SAY_WHOSE}")
    riders = riders_among(troops, banner)
    if (
        shared.cells.get("mount")
        and not all_ride(banner)
        and not all(RIDERS.search(one.name) for one in riders)
        and riders[1:]
    ):
        banner.note(f"{' and '.join(quoted(one.name) for one in riders)} are all taken to be mounted.")
    if shared.cells.get("mount") and not all_ride(banner) and any(RIDERS.search(one.name) for one in troops):
        for group in riders:
            if _SELDOM_RIDERS.search(group.name) and not (
                RIDERS.search(group.name) or "mount" in group.kit.cells
            ):
                yield replace(banner, text=group.name).doubted(
                    'Call them infantry, or write "All ride horses"'
                )


def _between_troops(troops: list[Group]) -> Iterator[str]:
    for group, later in pairwise(troops):
        for _, words in group.prose.split(may_be_shared_after(group, troops))[1]:
            # What follows the first troops is theirs, unless it is said of all.
            is_theirs = group is troops[0] and not re.match(r"all\b|the ", words.text, re.I)
            if not is_theirs and gives_kit(words) and not kit_in(words).artillery:
                yield words.doubted("Put it after all of the banner's troops, or in their own sentence")
        # In "100 men (F1), spears. 20 men (F1) have bows", the 20 may be among the 100.
        if later.name == group.name and re.match(r"\s(?:also|have|carry|are|wear|ride)\b", later.prose.text):
            yield later.prose.doubted('Write "20 have bows" for some of the same troops, or else rename them')


def _mounts_after_a_part(troops: list[Group]) -> Iterator[str]:
    """In "half have lances, mounted on war horses", the horses may be only that half's."""
    for group in troops:
        for _, part in [] if RIDERS.search(group.name) else group.prose.split(PORTION)[1]:
            if mounts := _WHOSE_MOUNTS.search(part.text):
                yield part.part(*mounts.span(1)).doubted(_SAY_WHOSE)


def _total_before_its_parts(groups: list[Group], troops: list[Group]) -> Iterator[str]:
    """In "300 men, 200 pikemen, 100 archers", there may be only 300."""
    whole, *parts = groups
    in_parts = (sum(one.count for one in parts), sum(one.count for one in parts if one in troops))
    if parts[1:] and whole.count in in_parts and not gives_kit(whole.prose):
        total = replace(whole.prose, text=f"{whole.count} {whole.name}")
        yield total.doubted("Leave out a total, and list each kind once")


def _beasts_for_each(troops: list[Group]) -> Iterator[str]:
    """In "100 goblins (1 HD), spears. 100 wolves (2 HD), AC 7", the wolves may be ridden."""
    for riders, beasts in pairwise(troops):
        is_unarmed = not (
            beasts.rank.kind or beasts.kit.weapons or (people_in(beasts.name) and not riders.rank.kind)
        )
        if is_unarmed and beasts.kit.has_ac and riders.count <= beasts.count <= riders.count * _WITH_REMOUNTS:
            yield replace(beasts.prose, text=beasts.name).doubted(
                'Write "mounted on" before them, or give them a banner of their own'
            )


def _after_officers(groups: list[Group], troops: list[Group]) -> Iterator[str]:
    are_riders = RIDERS.search(max(groups, key=lambda group: group.count).name)
    is_apart = False
    for earlier, group in zip([groups[0], *groups], groups, strict=False):
        text = "" if group in troops else group.prose.text
        unclear = _WHOSE_KIT.search(text) or (None if are_riders else _WHOSE_MOUNTS.search(text))
        # In "200 archers, bows. 5 sergeants, all with swords", the troops are not in the sentence.
        is_apart = is_apart or (earlier in troops and earlier.ends_a_sentence)
        if is_apart and not unclear and (alone := _ALL_OF_THEM.match(text)):
            unclear = None if are_riders and _RIDING.search(alone[1]) else alone
        if unclear and gives_kit(words := group.prose.part(*unclear.span(1))):
            yield words.doubted(_SAY_WHOSE)
        elif any(gives_kit(one.prose) for one in troops):
            # The troops have their kit already, so more after some officers may be only theirs.
            for later in _OF_NOBODY_NAMED.finditer(text):
                if _arms_someone(words := group.prose.part(*later.span(1))):
                    yield words.doubted(_SAY_WHOSE)


def _arms_someone(words: Passage) -> bool:
    trial = kit_in(words)
    is_bare_mount = "mount" in trial.cells and not (_RIDING.search(words.text) or words.words.endswith("s"))
    return bool(trial.weapons or trial.has_ac or trial.cells.keys() & _PERSONAL_KIT) or is_bare_mount


def _one_among_many(groups: list[Group], troops: list[Group]) -> Iterator[str]:
    """In "200 infantry, plus an elephant", the elephant cannot carry them all. "A spear" is one each."""
    for group in groups if max(one.count for one in troops) > 1 else ():
        prose = group.prose.split(PORTION)[0]
        if group not in troops:
            end = END_OF_OFFICERS.search(prose.text)
            prose = prose.part(end.end() if end else len(prose.text))
        for sentence in prose.text.lower().split("."):
            said = [] if _FOR_EACH.search(sentence) else sentence.split(",")
            phrases = [without_description(one) for one in said if not is_remark(one.strip())]
            for words in _ONE_THING.findall(",".join(phrases)):
                thing = replace(prose, text=words)
                if (
                    not thing.words.partition(" of ")[0].endswith("s")
                    and kit_in(thing).cells.keys() & _SCARCE_KIT
                ):
                    yield thing.doubted(
                        'Say how many have it, as in "1 in 10 has a wand" or "each on a horse"'
                    )


def _before_more_people(groups: list[Group]) -> Iterator[str]:
    """In "They once defeated 300 orcs (1 HD)", the orcs are none of the banner's."""
    for group, following in pairwise(groups):
        lead = group.prose.part(max(map(group.prose.text.rfind, ".;,")) + 1)
        if unknown_words(_ADDS_PEOPLE.sub("", lead.words.lower())) and not gives_kit(lead):
            words = replace(lead, text=f"{lead.words} {following.name}")
            yield words.doubted("List only those who fight with the force, each after a full stop")


def _in_a_list(groups: list[Group], troops: list[Group]) -> Iterator[str]:
    """In "200 infantry and 5 sergeants, chain mail", the mail may be everyone's. And "including" counts some twice."""
    for place, (group, following) in enumerate(pairwise(groups)):
        words = replace(group.prose, text=f"{group.name} {group.prose.words} {following.name}")
        lacks_kit = not gives_kit(group.prose) if group in troops else group.prose.words == "and"
        if group in troops and _PART_OF_THE_LAST.search(group.prose.text):
            yield words.doubted("Count each kind apart, as in 180 infantry (F1), 20 clerics (C3)")
        elif lacks_kit and any(map(gives_kit, _later_kit(groups[place:], troops))):
            yield words.doubted(_GIVE_EACH_ITS_OWN)


def _later_kit(groups: list[Group], troops: list[Group]) -> Iterator[Passage]:
    """What follows the first group and might be its kit too: that of its sentence, and for troops any troops'."""
    is_same_sentence = True
    for earlier, group in pairwise(groups):
        is_same_sentence = is_same_sentence and "." not in earlier.prose.text
        if is_same_sentence or (group in troops and groups[0] in troops):
            yield group.prose.split(SHARED if group in troops else END_OF_OFFICERS)[0]


def _kit_in_later_sentence(group: Group) -> Passage | None:
    own = group.prose.split(SHARED)[0].split(PORTION)[0]
    return next(
        filter(gives_kit, (own.part(*one.span(1)) for one in _LATER_SENTENCE.finditer(own.text))), None
    )
