"""A banner is one body of troops, and one line of a division's breakdown: its troops, officers and mounts."""

import re
from dataclasses import dataclass, field, replace
from itertools import chain

from xlrules.errors import XlrulesError, quoted
from xlrules.games.mymics.importers.equipment import Equipment, gives_kit, kit_in
from xlrules.games.mymics.importers.groups import (
    END_OF_OFFICERS,
    OFFICER,
    RIDERS,
    Group,
    riders_among,
    shared_after,
)
from xlrules.games.mymics.importers.head_counts import count_doubts
from xlrules.games.mymics.importers.kit_words import is_engine, is_mount
from xlrules.games.mymics.importers.labels import label_doubts, numbering_doubts
from xlrules.games.mymics.importers.named_kit import kit_not_given, settled_in, weapon_in_name
from xlrules.games.mymics.importers.names import name_doubts, names_other_soldiers, says_they_fly
from xlrules.games.mymics.importers.notices import Weight
from xlrules.games.mymics.importers.numbering import TIMES, numbering_of
from xlrules.games.mymics.importers.owners import owner_doubts
from xlrules.games.mymics.importers.passage import COUNT, NUMBER, Passage, count_of, in_digits
from xlrules.games.mymics.importers.portions import PORTION, portion_size
from xlrules.games.mymics.importers.ranks import RANK, Rank, people_in, rank_of
from xlrules.games.mymics.importers.stat_lines import move_by_ac
from xlrules.rosters.grid import Cell

# This is about ten times the longest banner in the MyMiCS article, and keeps the searches below quick.
LONGEST_BANNER = 5_000

_WORD = rf"(?!(?:{COUNT}|with|and|has|have|each|apiece|are)\b)[^\W\d][\w'’/-]{{0,30}}"
_NAME = rf"{_WORD}(?:\s{_WORD}){{0,5}}"
_LED_BY = r"(?:led|commanded)\sby\s"
_HOLDS = (
    r"ha(?:s|ve)|contains?|comprises?|consists?\sof|made\sup\sof|holds?|numbers?|fields?|includes?|is|with|of"
)
_JOINED_BY = r"(?:supported|accompanied|backed|screened|joined|reinforced)\sby\s"
_LEAD_IN = (
    rf"(?:\beach\s(?:\w+\s)??(?:also\s)?(?:(?:{_HOLDS})\s){{0,2}}(?:{_LED_BY})?|\b{_LED_BY}|\b{_JOINED_BY})?"
)
# A counted body of people, as in "200 light infantry (F1)" or "4 sergeants".
_GROUP = re.compile(
    rf"{_LEAD_IN}(?<![\w,+-])(?P<count>{COUNT})\s(?:(?P<name>{_NAME})(?:,?\s(?:each|apiece))?\s?"
    rf"\((?:{RANK})?(?P<more>[^()]{{0,120}})\)|(?P<officer>{OFFICER}))",
    re.I,
)
_BARE_WORD = rf"(?!(?:armed|equipped|in|on|wearing|carrying|wielding|riding|mounted\son)\b){_WORD}"
_BARE_NAME = rf"{_BARE_WORD}(?:\s{_BARE_WORD}){{0,5}}"
# The two other ways to write one: "50 F1 archers", and "50 archers" at the very start.
_RANK_FIRST = re.compile(rf"\b(?P<count>{COUNT}\s)(?P<rank>{RANK})(?P<name>\s{_BARE_NAME})?", re.I)
# The class and level may also follow the name without brackets, or come late within them.
_RANK_AFTER = re.compile(
    rf"(?<![\w,+-])(?P<group>(?:{NUMBER})\s{_BARE_NAME})(?:,|\s[-–—])\s(?:all\s)?(?P<rank>{RANK})(?=\s?[-–—,.;]|\Z)",
    re.I,
)
_RANK_LATE = re.compile(rf"\((?P<before>ac:?\s?-?\d\d?)[,;]\s(?P<rank>{RANK})", re.I)
# Marks that change nothing: the "x" of "200 x F2", the stop of "Sgts." and the feet a round of "MV 90' (30')".
_NEEDLESS = re.compile(
    r"(?<=\d)\s?[x×](?=\s[a-z])|(?<=0['’])\s?\(\d+['’]\)"
    r"|(?:(?<=\bsgt|\bcpl|\bcpt|\bmaj)|(?<=\bsgts|\bcpls|\bcapt)|(?<=\blt)|(?<=\blts))\.(?=\s(?:\(|(?-i:[A-Z])\w+\s\())",
    re.I,
)
# One officer needs no number, as in "Led by Captain Bo (F5)".
_NAMED_OFFICER = re.compile(
    rf"(?:[.,;]\s+|\b{_LED_BY})(?={OFFICER}(?<!s)(?:\s{_WORD}){{0,4}}\s\({RANK}\)(?!\s[a-z]))", re.I
)
_OPENING = re.compile(
    rf"\s*{_LEAD_IN}(?P<group>(?:{NUMBER})\s(?!(?:\w+\s)?(?:ballista|catapult|\w+ship)){_BARE_NAME})", re.I
)
# A sentence about officers alone, as in "The Captain (F5) rides a griffon". It must not go on to speak of
# the troops, or be followed by a "They" that could mean either.
_ABOUT_OFFICERS = re.compile(
    r"(?:(?<=[.;])|(?<=,)(?=[^,.;]*(?:[.;]|\Z)))\s*(?:only\s)?(?:(?:the|their|its|each|all)\s){0,2}"
    rf"(?P<title>{OFFICER})(?:\s\({RANK}\))?\s(?:(?:alone|only)\s)?"
    r"(?=(?:also\s)?(?:ride|carr(?:y|ies)|ha(?:s|ve)|wear|wield|use|are|is)s?\b)"
    r"(?P<kit>(?:(?!\b(?:men|troops|soldiers|all|every\w*|rest|others)\b)[^.;])*)(?=[.;](?!\sthey\b)|\Z)",
    re.I,
)
_COMMON_KIT_FIRST = "Put what they all have before the parts"
# Words that only bring in the first troops.
_INTRODUCTION = re.compile(
    r"\b(?:(?:it|this \w+|the (?:banner|unit)|there|both|each)\s)?(?:(?:is|are|ha(?:s|ve)|contains)\s)?"
    r"(?:(?:composed|made up|comprised|consists)\sof\s)?(?:(?:about|around|roughly|approx(?:imately|\.)?|some)\s)?\Z",
    re.I,
)
_AFTER_A_PART = re.compile(
    r"(?:[.;]\s|(?:,|\band|\bbut)\s(?=(?:they\s)?(?:all|each|every\w*)\b))([^.;]*)", re.I
)
_OF_THE_LAST_PART = re.compile(r"\b(?:of (?:whom|which|these|them)|also)\b", re.I)
_ALL_BUT = re.compile(r"\b(?:all|none|nothing)\sbut\b[^.;]{0,80}", re.I)
_EACH = re.compile(r"\(each\)|\beach\b", re.I)


@dataclass(frozen=True)
class Contingent:
    line: int
    name: str
    role: str
    count: int
    rank: Rank
    kit: dict[str, Cell] = field(default_factory=dict)
    banner: str = ""
    # Weapon quality is a figure of the whole force, so it is not among the kit's columns.
    qualities: frozenset[str] = frozenset()

    @property
    def title(self) -> str:
        """Its count is already that of all its banners, so the title has no multiplier."""
        parts = (_EACH.sub("", TIMES.sub("", one)).split() for one in (self.banner, self.name))
        return ": ".join(" ".join(words) for words in parts if words)


def read_banner(label: str, passage: Passage) -> list[Contingent]:
    """The contingents of as many alike banners as the label stands for."""
    if len(passage.text) > LONGEST_BANNER:
        raise XlrulesError(
            f"Line {passage.line}: {quoted(label)} runs past the limit of {LONGEST_BANNER:,} characters. "
            "Remove the text that is not about its troops."
        )
    title, typed = replace(passage, text=label), passage.text
    numbering = numbering_of(label, says_each=bool(re.match(r"\W*each\b", typed, re.I)))
    banners = numbering.banners or 1
    passage, about_officers = _without_officers_sentences(
        replace(passage, text=_bracketed(in_digits(passage.text)))
    )
    before, matches = passage.split(_GROUP)
    before = replace(before, text=_INTRODUCTION.sub("", before.text))
    # Unknown words that run straight on into the troops may turn them round, as "will have" does.
    shared = Equipment().read_name(title).read(before, strict=before.text.rstrip()[-1:].isalpha())
    if exception := _ALL_BUT.search(passage.text):
        shared.doubt(passage.part(exception.start(), exception.end()))
    for doubt in count_doubts(title, banners, typed, passage, [found for found, _ in matches]):
        shared.doubts["ac"] = doubt
    groups: list[Group] = []
    for found, prose in matches:
        name = " ".join((found["name"] or found["officer"]).split())
        group = Group(name, count_of(found["count"]), rank_of(found), prose)
        if groups and (
            is_mount(name) or is_engine(name) or not (group.rank.level is not None or group.has_title)
        ):
            # "103 riding horses (2 HD)" and "a wand (fireballs)" are kit, not people.
            earlier = groups[-1].prose
            groups[-1].prose = replace(earlier, text=earlier.text + found[0] + prose.text)
        elif groups and found is matches[-1][0] and _are_unlisted_mounts(group, groups):
            shared.cells["mount"] = name
        else:
            group.kit.soldiers = group.count
            group.leads = bool(re.search(_LED_BY, found[0], re.I)) or any(
                one.leads and one.prose.words == "and" for one in groups[-1:]
            )
            group.kit.read_name(replace(prose, text=name))
            if says_they_fly(name) and not group.kit.denied:
                group.kit.cells["flying"] = "yes"
            group.kit.read(replace(prose, text=found["more"] or ""), strict=True)
            # A letter means the same all through a banner, as in "200 druids (D5), 5 Sergeants (D7)".
            alike = (one.rank.kind for one in groups if one.rank.letters == group.rank.letters != "")
            group.rank = replace(group.rank, kind=next(alike, group.rank.kind)).called(name)
            if group.rank.belies(name):
                words = replace(prose, text=found[0])
                group.kit.doubts["level"] = words.doubted("Make their name and their class agree")
            groups.append(group)
    if not groups:
        passage.note(
            f"no troops were found in {quoted(label)}. Write them as in 100 infantry (F1).", Weight.LOST
        )
        return []

    main = max(groups, key=lambda group: group.count)
    troops = [group for group in groups if not _is_officers(group, main)]
    officers = [group for group in groups if group not in troops]
    riders = riders_among(troops, passage)
    shared.soldiers = sum(group.count for group in riders)
    portions = []
    for group in officers:
        group.kit.read(_own_prose(group, END_OF_OFFICERS, shared))
    for found, prose in about_officers:
        _equip_officers(found, prose, officers, shared)
    for group in troops:
        common, parts = _own_prose(group, shared_after(group, troops), shared).split(PORTION)
        group.kit.read(common)
        if group.rank.level is None:
            group.rank = replace(group.rank, level=1)
            group.prose.note(f"the text gives no level for {quoted(group.name)}, so 1 is assumed.")
        portions.append(_portions(group, parts, shared))
    kits = [shared, *(group.kit for group in groups), *(own for split in portions for _, _, own in split)]
    for doubt in chain(
        owner_doubts(passage, groups, troops, shared),
        label_doubts(title, groups, kits),
        numbering_doubts(title, numbering, typed, groups, troops),
    ):
        shared.doubts["ac"] = doubt

    def contingent(group: Group, role: str, name: str, count: int, kit: dict[str, Cell]) -> Contingent:
        kit = kit | move_by_ac(kit, group.prose)
        return Contingent(group.prose.start_line, name, role, count * banners, group.rank, kit, label)

    contingents = []
    shared.artillery += sum(group.kit.artillery for group in officers)
    has_artillery = any(kit.artillery for kit in (shared, *(group.kit for group in groups)))
    for group, split in zip(troops, portions, strict=True):
        for kit_named in (group.kit, *(own for _, _, own in split)):
            kit_named.check_against(shared.denied)
        for name, count, own in split:
            equipment = (_shared_with(group, riders, shared) + group.kit).changed_by(own, are_troops=True)
            equipment = weapon_in_name(group, equipment) + equipment
            kit = equipment.columns() | kit_not_given(group, equipment, has_artillery)
            kit |= name_doubts(group, equipment, is_main=group is main)
            kit.setdefault(
                "artillery", (own.artillery + group.kit.artillery + shared.artillery) * banners or None
            )
            group.kit.artillery = shared.artillery = 0
            row = contingent(group, "troops", name, count, kit)
            contingents.append(replace(row, qualities=equipment.weapon_qualities()))
    for group in officers:
        led = max(troops, key=lambda kind: (kind.rank.kind == group.rank.kind, kind.count))
        equipment = _shared_with(led, riders, shared) + led.kit.for_officers()
        equipment = equipment.changed_by(group.kit, are_troops=False)
        kit = equipment.columns() | name_doubts(group, equipment, is_main=False)
        contingents.append(contingent(group, "officers", group.name, group.count, kit))
    return contingents


def lists_troops(text: str) -> bool:
    """Whether text under a label of any kind counts out some people of a class and level."""
    return any(rank_of(found).level is not None for found in _GROUP.finditer(_bracketed(in_digits(text))))


def _bracketed(text: str) -> str:
    """Writes "50 F1 archers" as "50 archers (F1)", and an opening "50 archers" as "50 archers ()"."""
    text = _NAMED_OFFICER.sub(r"\g<0>1 ", _NEEDLESS.sub("", text).replace("½ HD", "1/2 HD"))
    text = _RANK_LATE.sub(r"(\g<rank>, \g<before>", _RANK_AFTER.sub(r"\g<group> (\g<rank>)", text))
    text = _RANK_FIRST.sub(lambda m: f"{m['count']}{(m['name'] or ' troops')[1:]} ({m['rank']})", text)
    opening = _OPENING.match(text)
    if opening and not _GROUP.match(text, opening.start("group")):
        return f"{opening[0]} (){text[opening.end() :]}"
    return text


def _without_officers_sentences(passage: Passage) -> tuple[Passage, list[tuple[re.Match[str], Passage]]]:
    """Blanks out each sentence about officers alone, and returns it with the part that gives their kit."""
    text, sentences = passage.text, []
    for found in _ABOUT_OFFICERS.finditer(passage.text):
        if not lists_troops(found["kit"]):
            sentences.append((found, passage.part(*found.span("kit"))))
            text = text[: found.start()] + re.sub(r"\S", " ", found[0]) + text[found.end() :]
    return replace(passage, text=text), sentences


def _equip_officers(found: re.Match[str], prose: Passage, officers: list[Group], shared: Equipment) -> None:
    """Gives kit to the officers that a sentence names. One who comes with a class and level is added."""
    title, rank = found["title"], rank_of(found)
    singular = title.lower().removesuffix("s")
    named = [group for group in officers if singular == "officer" or singular in group.name.lower()]
    if not named and rank.level is not None and singular == title.lower():
        named = [Group(title, 1, rank, prose)]
        officers += named
    for group in named:
        group.kit.read(prose, strict=True)
    if not named:
        shared.doubts |= Equipment().read(prose, strict=True).doubts
        prose.note(
            f"{quoted(title)} is not counted among the officers, so {quoted(prose.words)} is left out."
        )


def _are_unlisted_mounts(last: Group, earlier: list[Group]) -> bool:
    """Mounts come last, with hit dice and no kit, and they follow riders or are one for each soldier."""
    ridden = RIDERS.search(earlier[0].name) or last.count == sum(group.count for group in earlier)
    beasts = earlier[0].rank.kind and not last.rank.kind and not last.prose.words
    return bool(ridden and beasts and last.count >= earlier[0].count)


def _is_officers(group: Group, main: Group) -> bool:
    """Officers are known by their title, or else by being few and of a higher level than the troops."""
    if group is main or group.has_title or group.leads:
        return group is not main
    level, troop_level = group.rank.level, main.rank.level or 0
    senior = isinstance(level, int) and isinstance(troop_level, int) and level > troop_level
    is_apart = names_other_soldiers(group.name, main.name) and (
        people_in(group.name) or gives_kit(group.prose.split(END_OF_OFFICERS)[0])
    )
    is_alike = group.rank.kind == main.rank.kind and not is_apart
    if senior and is_alike and group.count * 10 <= main.count:
        group.prose.note(f"{quoted(group.name)} is taken to be a rank of officer.")
        return True
    return False


def _own_prose(group: Group, ending: re.Pattern[str], shared: Equipment) -> Passage:
    """Reads what follows the ending as the whole banner's, and returns what comes before it."""
    end = ending.search(group.prose.text)
    if not end:
        return group.prose
    shared.read(group.prose.part(end.end()))
    return group.prose.part(0, end.start())


def _shared_with(group: Group, riders: list[Group], shared: Equipment) -> Equipment:
    """The part of the banner's kit that this group has."""
    return shared if group in riders else shared + Equipment({"mount": None})


def _portion_name(name: str, share: str, own: Equipment) -> str:
    """Names a portion by its ranks, or else by the kit that sets it apart."""
    if "rank" in share.lower():
        return f"{name}, {share}"
    kit = own.cells | own.weapons_kept()
    if own.doubts:
        return name
    if arms := kit.get("missile") or kit.get("weapon") or (kit.get("shield") and "shield"):
        return f"{name} with {str(arms).removesuffix('s')}s"
    if kit.get("mount"):
        return f"mounted {name}"
    return f"{name} in {kit['armour']}" if kit.get("armour", "none") != "none" else name


def _armour_after_the_parts(last: Passage, others: list[Equipment]) -> Passage | None:
    """In "half have bows, half have pikes, chain mail", the mail may be everyone's."""
    first, comma, _ = last.text.partition(",")
    later = last.part(len(first))
    is_only_armour = not any("armour" in settled_in(kit) or kit.has_ac for kit in others)
    return later if comma and is_only_armour and "armour" in kit_in(later).cells else None


def _portions(
    group: Group, parts: list[tuple[re.Match[str], Passage]], shared: Equipment
) -> list[tuple[str, int, Equipment]]:
    """Divides troops of whom "half carry bows", or "the first two ranks carry shields"."""
    portions: list[tuple[str, int, Equipment]] = []
    left = group.count
    for found, prose in parts:
        size = replace(prose, text=found["size"])
        count = portion_size(found, prose, group.count, left)
        # In "(half have shields), spears", the part ends with its bracket.
        if bracket := re.match(r"[^()]*\)", prose.text):
            group.kit.read(prose.part(bracket.end()), strict=True)
            prose = prose.part(0, bracket.end())
        own = Equipment(soldiers=count).read(prose, strict=True)
        fits = bool(portions) if found["rest"] else 0 < count <= left
        if (
            not fits
            or (portions and not found["rest"] and _OF_THE_LAST_PART.search(found[0] + prose.text[:5]))
            or own.shoots_less_far_than(group.kit)
        ):
            own.doubts["ac"] = size.doubted(f"Divide the {group.count:,} into parts that do not overlap")
            group.kit.doubts |= own.doubts
        # In "half carry bows; chain mail", the mail may be everyone's.
        for later in _AFTER_A_PART.finditer(prose.text):
            clause = prose.part(*later.span(1))
            if gives_kit(clause):
                own.doubts["ac"] = clause.doubted(_COMMON_KIT_FIRST)
        count = min(count, left)
        left -= count
        portions.append((_portion_name(group.name, size.words, own), count, own))
    if len(parts) > 1 and not any(found["rest"] or found["front"] for found, _ in parts):
        group.prose.note(
            f"the parts of {quoted(group.name)} are taken to be different troops, with no overlap."
        )
    if parts and (
        armour := _armour_after_the_parts(
            parts[-1][1], [group.kit, shared, *(own for _, _, own in portions[:-1])]
        )
    ):
        portions[-1][2].doubts["ac"] = armour.doubted(_COMMON_KIT_FIRST)
    for _, _, own in portions if left else ():
        if phrase := own.only_lacks_what_nobody_has(shared + group.kit):
            own.doubts["ac"] = phrase.doubted("Say how many have it, as in 180 have shields")
    if greater := round(left * group.kit.greater_wands):
        portions.append((f"{group.name} with greater wands", greater, Equipment({"high_caster": "yes"})))
    return [portion for portion in [(group.name, left - greater, Equipment()), *portions] if portion[1]]
