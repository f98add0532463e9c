"""What a banner's label says that its troops do not bear out. Each doubt is reported, and given as a cell."""

import re
from collections.abc import Iterator

from xlrules.games.mymics.importers.equipment import Equipment
from xlrules.games.mymics.importers.groups import OFFICER, Group
from xlrules.games.mymics.importers.passage import Passage
from xlrules.games.mymics.importers.ranks import Rank

_NOT_ITS_TROOPS = re.compile(
    r"(?:^|\()(?:\w+,? )?(?:casualties|losses|dead|killed|wounded|sick|missing|deserters|prisoners|captives"
    r"|enem(?:y|ies)|opponents|camp followers|civilians|non-?combatants|reinforcements)(?:$|\)| \()"
    r"|^(?:\w+ )?(?:summary|strength|totals?|in all)$"
    r"|\(.*\b(?:planned|proposed|expected|arriv\w+|due|en route|absent|away|not|until|if)\b",
    re.I,
)
_ONLY_OFFICERS = re.compile(rf"(?:\w+ )?{OFFICER}|ncos|staff", re.I)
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
