"""What a banner's label says that its troops do not bear out. Each doubt is reported, and given as a cell."""

import re
from collections.abc import Iterator

from xlrules.errors import quoted
from xlrules.games.mymics.importers.equipment import Equipment
from xlrules.games.mymics.importers.groups import OFFICER, ON_FOOT, Group
from xlrules.games.mymics.importers.head_counts import says_each
from xlrules.games.mymics.importers.kit_words import ITEM, item_of
from xlrules.games.mymics.importers.named_kit import is_kept, promised_by, settled_in, weapon_in_name
from xlrules.games.mymics.importers.names import NOT_FIGHTING, names_a_body, says_they_fly
from xlrules.games.mymics.importers.numbering import BANNER_NOUN, Numbering, numbering_of
from xlrules.games.mymics.importers.passage import Passage
from xlrules.games.mymics.importers.ranks import RANK, Rank, rank_of
from xlrules.games.mymics.importers.stat_lines import AC
from xlrules.rosters.files.prose import CARDINALS, ORDINALS

_NOT_ITS_TROOPS = re.compile(
    rf"(?:^|\()(?:\w+,? )?(?:{NOT_FIGHTING})(?:$|\)| \()|^(?-i:(?=[A-Z][a-z]+ [a-z]))(?:{NOT_FIGHTING})\b"
    r"|^(?:enemy|rival|opposing)\b|\b(?:left|sent|stationed|kept|staying|still|back) (?:at|in|to|behind|home)\b"
    r"|\bon (?:leave|loan|order|the way)\b|\bto (?:be|come|hire|raise|recruit)\b|(?-i:\b(?:lost|needed|required)\b)"
    r"|\b(?:destroyed|planned|proposed|future|captured|disbanded|routed|deserted|defected|mutinied|detached|absent"
    r"|projected|possible|hypothetical|previous|former)\b|^(?:the )?(?:ex|dead|late|old)[- ](?=\d|banner)"
    r"|^(?:\w+ )?(?:summary|strength|totals?|in all)$"
    r"|\(.*\b(?:planned|proposed|expected|arriv\w+|due|en route|absent|away|not|until|if)\b",
    re.I,
)
_ONLY_OFFICERS = re.compile(rf"(?:\w+ )?{OFFICER}|ncos|staff", re.I)
_NUMBERED = re.compile(rf"\d|\b(?:{'|'.join(ORDINALS | CARDINALS)})\b", re.I)
_MOUNTED = re.compile(r"\b(?:mounted|cavalry)\b", re.I)
_RANK = re.compile(rf"\b{RANK}", re.I)
_SAY_HOW_MANY = "Say how many banners there are, as in 1st - 3rd Banners"
_MOVE_TO_THE_TROOPS = "Give it with the troops, after the colon, or rename the banner"


def label_doubts(label: Passage, groups: list[Group], kits: list[Equipment]) -> Iterator[str]:
    if _NOT_ITS_TROOPS.search(label.text):
        yield label.doubted("List only those who fight with the force now, and each of them once")
    if _ONLY_OFFICERS.fullmatch(label.text) or all(group.has_title for group in groups):
        yield label.doubted("List officers after their banner's troops, on its line")
    if (race := Rank().called(label.text).race) and not any(
        race in (one.rank.race, one.rank.kind) for one in groups
    ):
        yield label.doubted(
            "Name their people with the troops, as in 200 elven archers (E1), or rename the banner"
        )
    if not any(kit.doubts for kit in kits) and _gives_more_than_its_troops(label.text, groups, kits):
        yield label.doubted(_MOVE_TO_THE_TROOPS)


def _gives_more_than_its_troops(label: str, groups: list[Group], kits: list[Equipment]) -> bool:
    """Whether a label such as "Archers", "Guards (F3)" or "1st Banner (plate mail)" says what its troops do not."""
    text, ranks = label.lower(), [group.rank for group in groups]
    settled = {column for kit in kits for column in settled_in(kit)}
    settled |= {column for rank in ranks for column in rank.columns()}
    settled |= {"weapon"} if any(kit.weapons for kit in kits) else set()
    settled |= {"artillery"} if any(kit.artillery for kit in kits) else set()
    settled |= {"flying"} if any(kit.has_flying_mount for kit in kits) else set()
    for group in groups:
        settled |= {
            *promised_by(group.name.lower(), []),
            *settled_in(named := weapon_in_name(group, Equipment())),
        }
        settled |= {"weapon"} if named.weapons else set()
    # The infantry of a Griffon Banner do not ride, and its Red Dragons do not fly.
    if all(ON_FOOT.search(group.name) for group in groups if not group.has_title) and not _MOUNTED.search(
        label
    ):
        settled |= {"mount"}
    promised = [column for column in promised_by(text, kits) if column not in ("flying", "low_caster")]
    promised += ["flying"] if says_they_fly(label) or re.search(r"(?:sky|air) ?ship", text) else []
    aside = " ".join(re.findall(r"\((.*?)\)", text))
    held = {str(name) for kit in kits for name in (*kit.cells.values(), *kit.weapons)}
    return (
        not all(is_kept(column, settled) for column in promised)
        or any(item_of(found)[1] not in held for found in ITEM.finditer(aside) if found[0] in label)
        or any(
            int(found[1]) not in (one.ac for kit in kits for one in kit.acs) for found in AC.finditer(text)
        )
        or any(rank_of(found).level not in (rank.level for rank in ranks) for found in _RANK.finditer(label))
        or any(
            all(rank.belies(words) for rank in ranks) for words in re.split(r" ?[(),] ?| (?=[A-Z])", label)
        )
        or bool(re.search(r"\+\d|\b(?:superior|poor|excellent)\b.* weapons", text))
    )


def numbering_doubts(
    label: Passage, numbering: Numbering, text: str, groups: list[Group], troops: list[Group]
) -> Iterator[str]:
    """A head count in a label must be that of some of its people, or of its troops with any of their officers."""
    if not numbering.is_clear:
        yield label.doubted(_SAY_HOW_MANY)
    fewest, most = (sum(group.count for group in some) for some in (troops, groups))
    # Under "1st - 4th Banners (400 men)", 400 infantry may be all four banners' together.
    multiples = {numbering.banners, *([1] if says_each(label.text, text) else [])}
    for count in numbering.head_counts:
        if not any(
            fewest * times <= count <= most * times or count in (one.count * times for one in groups)
            for times in multiples
        ):
            yield label.doubted("Make its number agree with the troops after the colon, or leave it out")


def stray_label_doubts(labels: list[Passage]) -> Iterator[str]:
    """Among plain banners, a label such as "Allies" or "Ravens" may or may not be one."""
    odd = [one for one in labels if not (_NUMBERED.search(one.text) or names_a_body(one.text))]
    for label in odd:
        if _NOT_ITS_TROOPS.search(label.text):
            continue
        if len(odd) < len(labels):
            yield label.doubted(f'If they fight with the force, label them "{label.words} Banner"')
        else:
            label.note(f"{quoted(label.words)} is taken to be a banner that fights with the force.")


def nesting_doubts(labels: list[Passage], strengths: list[int]) -> Iterator[str]:
    """A regiment whose troops come to those of the companies below it may be listed twice over."""
    nouns = [" ".join(re.findall(rf"\b{BANNER_NOUN}", one.text.lower()))[:4] for one in labels]
    for place, label in enumerate(labels):
        end = next((at for at in range(place + 1, len(labels)) if nouns[at] == nouns[place]), len(labels))
        parts = strengths[place + 1 : end]
        if nouns[place] and len(parts) > 1 and sum(parts) == strengths[place]:
            yield label.doubted("List it or its parts, or give a Personnel that counts them all")


def overlap_doubts(labels: list[Passage]) -> Iterator[str]:
    """After "1st - 4th Banners", a "4th Banner" may be one more or one of them."""
    taken: dict[str, list[set[int]]] = {}
    for label in labels:
        read = numbering_of(label.text, says_each=False)
        earlier = taken.setdefault(read.noun, [])
        if any(places & read.places and places != read.places for places in earlier):
            yield label.doubted("List each banner once, or give a Personnel that counts them all")
        earlier.append(read.places)


def note_repeated_labels(labels: list[Passage]) -> None:
    seen = set()
    for label in labels:
        if label.words in seen:
            label.note(f"{quoted(label.words)} is listed more than once, and each is counted.")
        seen.add(label.words)
