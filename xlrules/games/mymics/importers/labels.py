"""What a banner's label says that its troops do not bear out. Each doubt is reported, and given as a cell."""

import re
from collections.abc import Iterator

from xlrules.errors import quoted
from xlrules.games.mymics.importers.equipment import Equipment
from xlrules.games.mymics.importers.groups import OFFICER, Group
from xlrules.games.mymics.importers.names import NOT_FIGHTING, names_a_body
from xlrules.games.mymics.importers.passage import Passage
from xlrules.games.mymics.importers.ranks import Rank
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


def label_doubts(label: Passage, groups: list[Group], shared: Equipment) -> Iterator[str]:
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
    kits = [shared, *(group.kit for group in groups)]
    speaks_of_mounts = any(
        "mount" in (*kit.cells, *kit.doubts, *(one.column for one in kit.denied)) for kit in kits
    )
    if _MOUNTED.search(label.text) and not speaks_of_mounts:
        yield label.doubted("Name their mounts, or write no mounts")


def stray_label_doubts(labels: list[Passage], is_count_confirmed: bool) -> Iterator[str]:
    """Among plain banners, a label such as "Allies" or "Ravens" may or may not be one. Personnel can settle it."""
    odd = [one for one in labels if not (_NUMBERED.search(one.text) or names_a_body(one.text))]
    for label in [] if is_count_confirmed else odd:
        if _NOT_ITS_TROOPS.search(label.text):
            continue
        if len(odd) < len(labels):
            yield label.doubted(f'If they fight with the force, label them "{label.words} Banner"')
        else:
            label.note(f"{quoted(label.words)} is taken to be a banner that fights with the force.")


def note_repeated_labels(labels: list[Passage]) -> None:
    seen = set()
    for label in labels:
        if label.words in seen:
            label.note(f"{quoted(label.words)} is listed more than once, and each is counted.")
        seen.add(label.words)
